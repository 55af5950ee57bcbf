// RUN: selvage-opt %s --convert-linalg-to-loop --sched-auto | FileCheck %s
// RUN: %both %s --function chain
// RUN: %both %s --function costly_and_shared

// CHECK-LABEL: @auto for @chain
// CHECK:         sched.compute_inline %exp
// CHECK:         sched.compute_inline %negf
func.func @chain(%a: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %0 = math.exp %a : tensor<5x7xf32>
  %1 = arith.negf %0 : tensor<5x7xf32>
  %2 = arith.mulf %1, %1 : tensor<5x7xf32>
  return %2 : tensor<5x7xf32>
}

// Each element of the operand meets every column of the other, so it is computed
// in the fetch of a tile, and not in the product.
// CHECK-LABEL: @auto for @costly_and_shared
// CHECK-NOT:     sched.compute_inline
// CHECK:         sched.as_matmul
// CHECK-NEXT:    sched.compute_inline %exp
func.func @costly_and_shared(%a: tensor<5x7xf32>, %b: tensor<7x3xf32>, %c: tensor<5x3xf32>) -> tensor<5x3xf32> {
  %0 = math.exp %a : tensor<5x7xf32>
  %1 = linalg.matmul ins(%0, %b : tensor<5x7xf32>, tensor<7x3xf32>) outs(%c : tensor<5x3xf32>) -> tensor<5x3xf32>
  return %1 : tensor<5x3xf32>
}
