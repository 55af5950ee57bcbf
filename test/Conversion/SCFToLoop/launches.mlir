// RUN: selvage-opt %s --convert-scf-to-loop | FileCheck %s
// RUN: selvage-opt %s --convert-scf-to-loop --selvage-loop-passes=require-proof | FileCheck %s --check-prefix=PASSES

// CHECK-LABEL: func @guarded
// CHECK-SAME:    %[[A:[^:]+]]: memref<?xf32>, %{{.+}}: f32, %[[N:.+]]: index
// CHECK:         %[[SIZE:.+]] = loop.dim %[[A]][0]
// CHECK:         loop.require (%[[N]] >= 0) "a size that is used as unsigned must not be negative"
// CHECK:         loop.require (%[[N]] <= %[[SIZE]]) "this access must stay inside dimension 0
// CHECK:         loop.kernel (%block_x = block_x in %[[N]] ceildiv 64, %thread_x = thread_x in 64)
// CHECK-NEXT:      loop.if (%block_x * 64 + %thread_x < %[[N]])
// CHECK-NEXT:        loop.store

// Whole blocks lose the guard.
// PASSES-LABEL: func @guarded
// PASSES:         loop.if (%block_x * 64 + 63 < %{{.+}})
// PASSES-NEXT:      loop.store
func.func @guarded(%a: memref<?xf32>, %x: f32, %n: index) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %blocks = arith.ceildivui %n, %c64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    %inside = arith.cmpi ult, %i, %n : index
    scf.if %inside {
      memref.store %x, %a[%i] : memref<?xf32>
    }
    gpu.terminator
  }
  return
}

// CHECK-LABEL: func @mapped
// CHECK:         loop.for %i in 2 block_y
// CHECK-NEXT:      loop.for %j in 3 block_x
// CHECK-NEXT:        loop.for %k in 4 thread_x
func.func @mapped(%a: memref<2x3x4xf32>, %x: f32) {
  scf.forall (%i, %j) in (2, 3) {
    scf.forall (%k) in (4) {
      memref.store %x, %a[%i, %j, %k] : memref<2x3x4xf32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<y>, #gpu.block<x>]}
  return
}

// CHECK-LABEL: func @all_reduce
// CHECK:         loop.stage "all_reduce" (reduce %{{.+}} = %thread_x in 24)
// PASSES-LABEL: func @all_reduce
// PASSES:         gpu.shuffle
func.func @all_reduce(%a: memref<24xf32>) {
  %c1 = arith.constant 1 : index
  %c24 = arith.constant 24 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c24, %sy = %c1, %sz = %c1) {
    %x = memref.load %a[%tx] : memref<24xf32>
    %sum = gpu.all_reduce add %x uniform {} : (f32) -> f32
    memref.store %sum, %a[%tx] : memref<24xf32>
    gpu.terminator
  }
  return
}
