// RUN: selvage-opt %s --convert-loop-to-scf | FileCheck %s
// RUN: selvage-opt %s --convert-loop-to-scf=masked-bytes=1 \
// RUN:   | FileCheck /dev/null --allow-empty --implicit-check-not vector.reduction
// DEFINE: %{argmax} = %root/tools/benchmark/kernels/argmax.mlir --target cpu --cpu x86-64
// RUN: selvage compile %{argmax} --emit llvm | FileCheck %s --check-prefix ARGMAX
// RUN: selvage run %{argmax} --input 9x20011
// RUN: selvage run %{argmax} --input 9x20011 --values=-2..2

// Sixteen positions and their keys fit the registers, and twice as many do not.
// ARGMAX: freeze <16 x i1>

// CHECK-LABEL: func @skipped.run
// CHECK:         vector.reduction <or>
// CHECK:         scf.if
// CHECK-COUNT-2:   arith.select
// CHECK-COUNT-2:   llvm.store
func.func @skipped(%a: memref<8000xf32> {loop.read_only}, %tags: memref<8000xi32> {loop.read_only},
    %result: memref<8xi32>) {
  %best = loop.alloc "best" local : memref<8xf32>
  %tag = loop.alloc "tag" local : memref<8xi32>
  %lowest = arith.constant dense<-2.0> : vector<8xf32>
  %none = arith.constant dense<0> : vector<8xi32>
  loop.store %lowest, %best[0] : memref<8xf32>, vector<8xf32>
  loop.store %none, %tag[0] : memref<8xi32>, vector<8xi32>
  loop.for %i in 1000 {
    %x = loop.load %a[%i * 8] : memref<8000xf32>, vector<8xf32>
    %t = loop.load %tags[%i * 8] : memref<8000xi32>, vector<8xi32>
    %old = loop.load %best[0] : memref<8xf32>, vector<8xf32>
    %old_tag = loop.load %tag[0] : memref<8xi32>, vector<8xi32>
    %wins = arith.cmpf ogt, %x, %old : vector<8xf32>
    %new = arith.select %wins, %x, %old : vector<8xi1>, vector<8xf32>
    %new_tag = arith.select %wins, %t, %old_tag : vector<8xi1>, vector<8xi32>
    loop.store %new, %best[0] : memref<8xf32>, vector<8xf32>
    loop.store %new_tag, %tag[0] : memref<8xi32>, vector<8xi32>
  }
  %found = loop.load %tag[0] : memref<8xi32>, vector<8xi32>
  loop.store %found, %result[0] : memref<8xi32>, vector<8xi32>
  return
}

// CHECK-LABEL: func @losers_change_too.run
// CHECK-NOT:     vector.reduction
func.func @losers_change_too(%a: memref<8000xf32> {loop.read_only}, %tags: memref<8000xi32> {loop.read_only},
    %result: memref<8xi32>) {
  %best = loop.alloc "best" local : memref<8xf32>
  %tag = loop.alloc "tag" local : memref<8xi32>
  %lowest = arith.constant dense<-2.0> : vector<8xf32>
  %none = arith.constant dense<0> : vector<8xi32>
  loop.store %lowest, %best[0] : memref<8xf32>, vector<8xf32>
  loop.store %none, %tag[0] : memref<8xi32>, vector<8xi32>
  loop.for %i in 1000 {
    %x = loop.load %a[%i * 8] : memref<8000xf32>, vector<8xf32>
    %t = loop.load %tags[%i * 8] : memref<8000xi32>, vector<8xi32>
    %old = loop.load %best[0] : memref<8xf32>, vector<8xf32>
    %old_tag = loop.load %tag[0] : memref<8xi32>, vector<8xi32>
    %wins = arith.cmpf ogt, %x, %old : vector<8xf32>
    %new = arith.select %wins, %x, %old : vector<8xi1>, vector<8xf32>
    %new_tag = arith.select %wins, %t, %none : vector<8xi1>, vector<8xi32>
    loop.store %new, %best[0] : memref<8xf32>, vector<8xf32>
    loop.store %new_tag, %tag[0] : memref<8xi32>, vector<8xi32>
  }
  %found = loop.load %tag[0] : memref<8xi32>, vector<8xi32>
  loop.store %found, %result[0] : memref<8xi32>, vector<8xi32>
  return
}
