// RUN: selvage-opt %s --convert-loop-to-scf=masked-bytes=4 | FileCheck %s
// RUN: selvage run %s --function tail --target cpu --input 13 --input 13 --output %t.npy
// RUN: selvage run %s --function tail --target cpu --input 13 --input 13 --output %t.plain.npy --cpu x86-64
// RUN: cmp %t.npy %t.plain.npy

// CHECK-LABEL: func @tail.run
// CHECK-NOT:     scf.for
// CHECK:         %[[MASK:.+]] = arith.cmpi slt, {{.+}} : vector<16xi32>
// CHECK:         llvm.intr.masked.load %{{.+}}, %[[MASK]]
// CHECK:         arith.mulf {{.+}} : vector<16xf32>
// CHECK:         llvm.intr.masked.store {{.+}}, %[[MASK]]
func.func @tail(%a: memref<?xf32> {loop.read_only}, %b: memref<?xf32>) {
  %m = loop.dim %a[0] : memref<?xf32>
  %n = loop.dim %b[0] : memref<?xf32>
  loop.for %i in min(min(%m, %n), 15) {
    %x = loop.load %a[%i] : memref<?xf32>
    %y = arith.mulf %x, %x : f32
    loop.store %y, %b[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @guard_of_all_steps.run
// CHECK-NOT:     scf.for
// CHECK-COUNT-2: scf.if
// CHECK:         llvm.intr.masked.store
func.func @guard_of_all_steps(%a: memref<4x16xf32>, %x: f32, %row: index, %n: index) {
  loop.for %i in min(%n, 15) {
    loop.if (%row >= 0, %row < 4) {
      loop.store %x, %a[%row, %i] : memref<4x16xf32>
    }
  }
  return
}

// CHECK-LABEL: func @private_buffer_stays_plain.run
// CHECK:         arith.select {{.+}} : vector<8xi1>, vector<8xf32>
// CHECK-NEXT:    llvm.store
func.func @private_buffer_stays_plain(%x: f32, %n: index) {
  %t = loop.alloc "T" local : memref<8xf32>
  loop.for %i in min(%n, 7) {
    loop.store %x, %t[%i] : memref<8xf32>
  }
  return
}

// A step that needs the one before, a lane that could trap, too narrow a lane,
// and a guard that tells steps apart.
// CHECK-LABEL:   func @these_stay_loops.run
// CHECK-COUNT-4:   scf.for
func.func @these_stay_loops(%a: memref<16xi32>, %b: memref<16xi8>, %n: index, %byte: i8) {
  loop.for %i in min(%n, 15) {
    %x = loop.load %a[%i] : memref<16xi32>
    loop.store %x, %a[%i + 1] : memref<16xi32>
  }
  loop.for %i in min(%n, 15) {
    %x = loop.load %a[%i] : memref<16xi32>
    %y = arith.divsi %x, %x : i32
    loop.store %y, %a[%i] : memref<16xi32>
  }
  loop.for %i in min(%n, 15) {
    loop.store %byte, %b[%i] : memref<16xi8>
  }
  %zero = arith.constant 0 : i32
  loop.for %i in min(%n, 15) {
    loop.if (%i mod 2 == 0) {
      loop.store %zero, %a[%i] : memref<16xi32>
    }
  }
  return
}

// RUN: selvage-opt %s --convert-loop-to-scf=masked-bytes=1 | FileCheck %s --check-prefix=BYTES
// RUN: selvage run %s --function float8 --target cpu --input 13 --input 13 --output %t.npy
// RUN: selvage run %s --function float8 --target cpu --input 13 --input 13 --output %t.plain.npy --cpu x86-64
// RUN: cmp %t.npy %t.plain.npy
// BYTES-LABEL: func @float8.run
// BYTES:         %[[LOADED:.+]] = llvm.intr.masked.load {{.+}} -> vector<16xi8>
// BYTES:         arith.bitcast %[[LOADED]] : vector<16xi8> to vector<16xf8E5M2>
// BYTES:         %[[STORED:.+]] = arith.bitcast {{.+}} : vector<16xf8E5M2> to vector<16xi8>
// BYTES:         llvm.intr.masked.store %[[STORED]]
func.func @float8(%a: memref<?xf8E5M2> {loop.read_only}, %b: memref<?xf8E5M2>) {
  %m = loop.dim %a[0] : memref<?xf8E5M2>
  %n = loop.dim %b[0] : memref<?xf8E5M2>
  loop.for %i in min(min(%m, %n), 15) {
    %x = loop.load %a[%i] : memref<?xf8E5M2>
    %y = arith.mulf %x, %x : f8E5M2
    loop.store %y, %b[%i] : memref<?xf8E5M2>
  }
  return
}
