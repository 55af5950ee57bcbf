// RUN: %both %s --function strided_conv
// RUN: %both %s --function depthwise
// RUN: %both %s --function pool --input 1x9x8x3
// RUN: %both %s --function conv_1d --input 10 --input 3 --input 8
// RUN: not selvage run %s --function conv_1d --target cpu --input 10 --input 3 --input 9 2>&1 | FileCheck %s

func.func @strided_conv(%x: tensor<1x2x9x11xf32>, %w: tensor<3x2x3x3xf32>) -> tensor<1x3x4x5xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<1x2x9x11xf32> to tensor<1x2x11x13xf32>
  %e = tensor.empty() : tensor<1x3x4x5xf32>
  %start = linalg.fill ins(%zero : f32) outs(%e : tensor<1x3x4x5xf32>) -> tensor<1x3x4x5xf32>
  %y = linalg.conv_2d_nchw_fchw {strides = dense<2> : vector<2xi64>, dilations = dense<2> : vector<2xi64>}
      ins(%padded, %w : tensor<1x2x11x13xf32>, tensor<3x2x3x3xf32>) outs(%start : tensor<1x3x4x5xf32>) -> tensor<1x3x4x5xf32>
  return %y : tensor<1x3x4x5xf32>
}

func.func @depthwise(%x: tensor<1x6x7x3xi32>, %w: tensor<2x3x3xi32>, %bias: tensor<1x5x5x3xi32>) -> tensor<1x5x5x3xi32> {
  %y = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<1> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}
      ins(%x, %w : tensor<1x6x7x3xi32>, tensor<2x3x3xi32>) outs(%bias : tensor<1x5x5x3xi32>) -> tensor<1x5x5x3xi32>
  return %y : tensor<1x5x5x3xi32>
}

// The window is an empty tensor, of which only the shape counts.
func.func @pool(%x: tensor<1x?x?x3xf32>) -> tensor<1x4x4x3xf32> {
  %start = arith.constant dense<0xFF800000> : tensor<1x4x4x3xf32>
  %window = tensor.empty() : tensor<3x2xf32>
  %y = linalg.pooling_nhwc_max {strides = dense<2> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}
      ins(%x, %window : tensor<1x?x?x3xf32>, tensor<3x2xf32>) outs(%start : tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xf32>
  return %y : tensor<1x4x4x3xf32>
}

func.func @conv_1d(%x: tensor<?xf32>, %w: tensor<?xf32>, %start: tensor<?xf32>) -> tensor<?xf32> {
  // CHECK: windows.mlir:[[@LINE+1]]:{{.*}}dimension 0 of input 0 must hold every index that is used
  %y = linalg.conv_1d ins(%x, %w : tensor<?xf32>, tensor<?xf32>) outs(%start : tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
