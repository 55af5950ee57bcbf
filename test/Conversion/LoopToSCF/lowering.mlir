// RUN: selvage-opt %s --convert-loop-to-scf --cse | FileCheck %s --implicit-check-not=loop.

// CHECK-LABEL: func @plan_tests_and_sizes.plan
// CHECK-SAME:    %[[CALL:[^:]+]]: !llvm.ptr {llvm.noalias}, %{{[^:]+}}: !llvm.ptr {llvm.noalias}, %[[N:[^:]+]]: i64
// CHECK:         scf.if
// CHECK:           llvm.store %[[N]]
// CHECK:         } else {
// CHECK:           %[[FIRST:.+]] = arith.constant 1 : i32
// CHECK:           llvm.store %[[FIRST]], %[[CALL]]
// CHECK-LABEL: func @plan_tests_and_sizes.run
// CHECK-NEXT:    return
func.func @plan_tests_and_sizes(%a: memref<?xf32>) -> memref<?xf32> {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.require (%n >= 2) "too short"
  %b = loop.alloc "B" global [%n] : memref<?xf32>
  return %b : memref<?xf32>
}

// CHECK-LABEL: func @a_bit_takes_a_byte.run
// CHECK:         %[[BYTES:.+]] = llvm.load %{{.+}} {alignment = 1 : i64} : !llvm.ptr -> vector<4xi8>
// CHECK:         %[[BITS:.+]] = arith.cmpi ne, %[[BYTES]]
// CHECK:         arith.extui %[[BITS]] : vector<4xi1> to vector<4xi8>
// CHECK:         llvm.store %{{.+}} {alignment = 4 : i64} : vector<4xi8>
func.func @a_bit_takes_a_byte(%a: memref<8xi1>) {
  %x = loop.load %a[0] : memref<8xi1>, vector<4xi1>
  loop.store %x, %a[4] align 4 : memref<8xi1>, vector<4xi1>
  return
}

// CHECK-LABEL: func @outermost_parallel_loop_takes_the_threads.run
// CHECK:         scf.parallel
// CHECK:           llvm.alloca {{.+}} x !llvm.array<4 x f32> {alignment = 64
// CHECK-NOT:       scf.parallel
// CHECK:           scf.for
func.func @outermost_parallel_loop_takes_the_threads(%x: f32) {
  loop.for %i in 8 parallel {
    loop.for %j in 4 parallel {
      %t = loop.alloc "T" local : memref<4xf32>
      loop.store %x, %t[%j] : memref<4xf32>
    }
  }
  return
}

// CHECK-LABEL: func @unbounded_buffer_is_on_the_heap.run
// CHECK:         %[[MEMORY:.+]] = llvm.call @aligned_alloc
// CHECK:         scf.if
// CHECK:           llvm.store %{{.+}} : f32
// CHECK:           llvm.call @free(%[[MEMORY]])
func.func @unbounded_buffer_is_on_the_heap(%x: f32, %n: index) {
  %t = loop.alloc "T" local [%n] : memref<?xf32>
  loop.store %x, %t[0] : memref<?xf32>
  return
}

// CHECK-LABEL: func @other_functions_stay(
func.func @other_functions_stay(%x: f32) -> f32 {
  return %x : f32
}
