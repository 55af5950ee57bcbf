// Each kind of convolution and pooling has a tuned rule on both targets: any
// other would warn.
//
// RUN: selvage-opt %s --convert-linalg-to-loop --sched-auto --verify-diagnostics | FileCheck %s
// RUN: selvage-opt %s --convert-linalg-to-loop --sched-auto=gpu=false --verify-diagnostics -o /dev/null
// DEFINE: %{run} = %both %s --require-proof --misalign 1 --values=-3..3 --function
// RUN: %{run} strided_dilated
// RUN: %{run} grouped
// RUN: %{run} depthwise
// RUN: %{run} transposed
// RUN: %{run} pooled
// RUN: %{run} any_image --input 2x3x9x70 --input 20x3x3x3 --input 2x20x7x68

// CHECK-LABEL: @auto for @strided_dilated
// CHECK:         sched.as_matmul
func.func @strided_dilated(%x: tensor<2x5x17x19xf32>, %w: tensor<9x5x3x3xf32>, %y: tensor<2x9x7x8xf32>) -> tensor<2x9x7x8xf32> {
  %r = linalg.conv_2d_nchw_fchw {strides = dense<2> : vector<2xi64>, dilations = dense<2> : vector<2xi64>}
      ins(%x, %w : tensor<2x5x17x19xf32>, tensor<9x5x3x3xf32>) outs(%y : tensor<2x9x7x8xf32>) -> tensor<2x9x7x8xf32>
  return %r : tensor<2x9x7x8xf32>
}

// CHECK-LABEL: @auto for @grouped
// CHECK:         sched.as_matmul
func.func @grouped(%x: tensor<1x3x4x9x11xf32>, %w: tensor<3x10x4x3x3xf32>, %y: tensor<1x3x10x7x9xf32>) -> tensor<1x3x10x7x9xf32> {
  %r = linalg.conv_2d_ngchw_gfchw ins(%x, %w : tensor<1x3x4x9x11xf32>, tensor<3x10x4x3x3xf32>)
      outs(%y : tensor<1x3x10x7x9xf32>) -> tensor<1x3x10x7x9xf32>
  return %r : tensor<1x3x10x7x9xf32>
}

// CHECK-LABEL: @auto for @depthwise
// CHECK-NOT:     sched.as_matmul
func.func @depthwise(%x: tensor<2x7x11x21xf32>, %w: tensor<7x3x3xf32>, %y: tensor<2x7x9x19xf32>) -> tensor<2x7x9x19xf32> {
  %r = linalg.depthwise_conv_2d_nchw_chw ins(%x, %w : tensor<2x7x11x21xf32>, tensor<7x3x3xf32>)
      outs(%y : tensor<2x7x9x19xf32>) -> tensor<2x7x9x19xf32>
  return %r : tensor<2x7x9x19xf32>
}

// Front ends put zeros between the pixels.
// CHECK-LABEL: @auto for @transposed
// CHECK:         sched.as_matmul
func.func @transposed(%x: tensor<1x4x5x6xf32>, %w: tensor<9x4x3x3xf32>, %y: tensor<1x9x11x13xf32>) -> tensor<1x9x11x13xf32> {
  %zeros = arith.constant dense<0.0> : tensor<1x4x13x15xf32>
  %spread = tensor.insert_slice %x into %zeros[0, 0, 2, 2] [1, 4, 5, 6] [1, 1, 2, 2] : tensor<1x4x5x6xf32> into tensor<1x4x13x15xf32>
  %r = linalg.conv_2d_nchw_fchw ins(%spread, %w : tensor<1x4x13x15xf32>, tensor<9x4x3x3xf32>)
      outs(%y : tensor<1x9x11x13xf32>) -> tensor<1x9x11x13xf32>
  return %r : tensor<1x9x11x13xf32>
}

func.func @pooled(%x: tensor<2x5x15x39xf32>, %y: tensor<2x5x7x19xf32>) -> tensor<2x5x7x19xf32> {
  %window = tensor.empty() : tensor<3x3xf32>
  %r = linalg.pooling_nchw_max {strides = dense<2> : vector<2xi64>}
      ins(%x, %window : tensor<2x5x15x39xf32>, tensor<3x3xf32>) outs(%y : tensor<2x5x7x19xf32>) -> tensor<2x5x7x19xf32>
  return %r : tensor<2x5x7x19xf32>
}

// CHECK-LABEL: @auto for @any_image
// CHECK:         sched.as_batch_matmul
func.func @any_image(%x: tensor<?x3x?x?xf32>, %w: tensor<20x3x3x3xf32>, %y: tensor<?x20x?x?xf32>) -> tensor<?x20x?x?xf32> {
  %r = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<?x3x?x?xf32>, tensor<20x3x3x3xf32>)
      outs(%y : tensor<?x20x?x?xf32>) -> tensor<?x20x?x?xf32>
  return %r : tensor<?x20x?x?xf32>
}
