// The five core passes serve nests that came as scf loops.

// DEFINE: %{run} = selvage run %s --target emulator --require-proof --stats - --function

// Guards, a partition, and accesses as wide as each buffer's alignment allows.
// RUN: %{run} shift --input 1030 --input 1029 | FileCheck %s --check-prefix=SHIFT
// SHIFT: "global_stores": {
// SHIFT-DAG: "16": 128
// SHIFT-DAG: "2": 5
func.func @shift(%a: memref<?xf16>, %b: memref<?xf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %b, %c0 : memref<?xf16>
  scf.for %i = %c0 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    %v = memref.load %a[%next] : memref<?xf16>
    memref.store %v, %b[%i] : memref<?xf16>
  } {sched.name = "B"}
  return
}

sched.schedule @wide for @shift {
  %b = sched.stage "B"
  %i = sched.loops %b
  %block, %thread, %lane = sched.split %i by 64, 8
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}

// RUN: %{run} pixels --misalign 1 | FileCheck %s --check-prefix=PIXELS
// PIXELS: "global_stores": {
// PIXELS-NOT: "4"
// PIXELS: }
func.func @pixels(%a: memref<7xvector<3xi8>>) {
  scf.forall (%i) in (7) {
    %v = memref.load %a[%i] : memref<7xvector<3xi8>>
    %w = arith.addi %v, %v : vector<3xi8>
    memref.store %w, %a[%i] : memref<7xvector<3xi8>>
  } {mapping = [#gpu.thread<x>]}
  return
}

// RUN: %{run} row_sums | FileCheck %s --check-prefix=SUMS
// SUMS: "shuffles": {{[1-9]}}
func.func @row_sums(%a: memref<3x100xf32>, %sums: memref<3xf32>) {
  %start = arith.constant 1.0 : f32
  affine.for %i = 0 to 3 {
    %sum = affine.for %k = 0 to 100 iter_args(%acc = %start) -> f32 {
      %v = affine.load %a[%i, %k] : memref<3x100xf32>
      %s = arith.addf %acc, %v : f32
      affine.yield %s : f32
    }
    affine.store %sum, %sums[%i] {sched.name = "S"} : memref<3xf32>
  }
  return
}

sched.schedule @warps for @row_sums {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %ko, %ki = sched.split %k by 24
  sched.bind %i to block_x
  sched.bind %ki to thread_x
  %cache = sched.cache_read %s input 0 in local
  sched.compute_at %cache under %ki
}

// RUN: %exits 1 %{run} prefix 2>&1 | FileCheck %s --check-prefix=PREFIX
func.func @prefix(%a: memref<64xi32>) {
  affine.for %i = 1 to 64 {
    %l = affine.load %a[%i - 1] : memref<64xi32>
    affine.store %l, %a[%i] : memref<64xi32>
  }
  return
}

sched.schedule @racing for @prefix {
  %s = sched.stage "for"
  %i = sched.loops %s
  // PREFIX: scheduled.mlir:[[@LINE+1]]:3: error:
  sched.bind %i to thread_x
}
