// RUN: selvage-opt %s --convert-scf-to-loop | FileCheck %s --check-prefix=IMPORTED
// RUN: selvage-opt %s --convert-scf-to-loop --loop-lower-reductions --loop-bound-segments \
// RUN:   --loop-inline-stages --loop-partition --loop-verify-safety=require-proof | FileCheck %s
// RUN: selvage run %s --target cpu --schedule none --values 0..100 --require-proof

// IMPORTED:      reduce %[[R:.+]] = %{{.+}} in 100)
// IMPORTED:        %[[FIRST:.+]] = arith.minui
// IMPORTED:        loop.fail
// IMPORTED:        %[[LAST:.+]] = arith.minui
// IMPORTED:        loop.if (%[[FIRST]] <= %[[R]], %[[R]] < %[[LAST]]) -> i32
// IMPORTED-NOT:    loop.fail

// One check for each segment, and none for its elements.
// CHECK:       loop.for %{{.+}} in 9 {
// CHECK:         loop.fail
// CHECK:         %[[FIRST:.+]] = arith.minui
// CHECK:         %[[LAST:.+]] = arith.minui
// CHECK:         loop.for %[[R:.+]] from %[[FIRST]] to %[[LAST]] {
// CHECK-NOT:       {{loop.if|loop.fail}}
// CHECK:           loop.load %arg1[%[[R]]]
// CHECK-NOT:       {{loop.if|loop.fail}}
func.func @sums(%offsets: memref<10xindex>, %x: memref<100xi32>, %y: memref<9xi32>) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  affine.for %b = 0 to 9 {
    %begin = affine.load %offsets[%b] : memref<10xindex>
    %end = affine.load %offsets[%b + 1] : memref<10xindex>
    %sum = scf.for %r = %begin to %end step %c1 iter_args(%partial = %zero) -> i32 {
      %term = memref.load %x[%r] : memref<100xi32>
      %next = arith.addi %partial, %term : i32
      scf.yield %next : i32
    }
    affine.store %sum, %y[%b] : memref<9xi32>
  }
  return
}
