// RUN: selvage-opt %s --convert-linalg-to-loop --verify-diagnostics \
// RUN:   --sched-auto="gpu=false vector-bytes=32 report-refusals" | FileCheck %s
// DEFINE: %{run} = selvage run %s --target cpu --require-proof --misalign 1 --function
// RUN: %{run} batched
// RUN: %{run} transposed
// RUN: %{run} transposed --cpu x86-64
// RUN: %{run} with_epilogue
// RUN: %{run} bytes
// RUN: %{run} convolution

// CHECK-LABEL: @auto for @batched
// CHECK:         sched.as_matmul
// CHECK:         sched.split %{{.+}} by 5, 6
// CHECK-NEXT:    sched.split %{{.+}} by 4, 16
// CHECK:         sched.transform_layout
func.func @batched(%a: tensor<2x29x17xf32>, %b: tensor<2x17x67xf32>, %c: tensor<2x29x67xf32>) -> tensor<2x29x67xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<2x29x17xf32>, tensor<2x17x67xf32>) outs(%c : tensor<2x29x67xf32>) -> tensor<2x29x67xf32>
  return %r : tensor<2x29x67xf32>
}

// The columns of `b` lie apart, so it is packed however few rows there are.
// CHECK-LABEL: @auto for @transposed
// CHECK:         %{{[^,]+}}, %[[B:[^,]+]], %{{.+}} = sched.as_matmul
// CHECK:         sched.transform_layout %[[B]]
func.func @transposed(%a: tensor<19x7xf32>, %b: tensor<65x19xf32>, %c: tensor<7x65xf32>) -> tensor<7x65xf32> {
  %r = linalg.matmul
      indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %b : tensor<19x7xf32>, tensor<65x19xf32>) outs(%c : tensor<7x65xf32>) -> tensor<7x65xf32>
  return %r : tensor<7x65xf32>
}

// CHECK-LABEL: @auto for @with_epilogue
// CHECK:         sched.reverse_compute_inline %tanh
func.func @with_epilogue(%a: tensor<53x9xf32>, %b: tensor<9x33xf32>, %c: tensor<53x33xf32>) -> tensor<53x33xf32> {
  %p = linalg.matmul ins(%a, %b : tensor<53x9xf32>, tensor<9x33xf32>) outs(%c : tensor<53x33xf32>) -> tensor<53x33xf32>
  %r = math.tanh %p : tensor<53x33xf32>
  return %r : tensor<53x33xf32>
}

// CHECK-LABEL: @auto for @bytes
// CHECK:         sched.unroll
func.func @bytes(%a: tensor<7x2051xi8>, %b: tensor<2051x5xi8>, %c: tensor<7x5xi32>) -> tensor<7x5xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<7x2051xi8>, tensor<2051x5xi8>) outs(%c : tensor<7x5xi32>) -> tensor<7x5xi32>
  return %r : tensor<7x5xi32>
}

// A copy of the image would hold each pixel many times.
// CHECK-LABEL: @auto for @convolution
// CHECK-NOT:     sched.as_matmul
// CHECK:         sched.unroll
func.func @convolution(%x: tensor<1x3x6x23xf32>, %w: tensor<7x3x3x3xf32>, %y: tensor<1x7x4x21xf32>) -> tensor<1x7x4x21xf32> {
  %r = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x3x6x23xf32>, tensor<7x3x3x3xf32>) outs(%y : tensor<1x7x4x21xf32>) -> tensor<1x7x4x21xf32>
  return %r : tensor<1x7x4x21xf32>
}
