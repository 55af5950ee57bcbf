// A panel of 3 x 3 x 1031 weights would crowd the L2 cache. So each row of the window is
// one pass over all tiles of a block.

// RUN: selvage run %s --target cpu --values -4..4 --require-proof | FileCheck %s --check-prefix=RUNS
// RUNS: matches the reference
// RUN: selvage compile %s --target cpu --cpu haswell --emit loop | FileCheck %s
// CHECK:      loop.for %k_outer in 3 {
// CHECK-NEXT:   loop.for %m_middle in 5 {
// CHECK-NEXT:     loop.for %k_inner in 3093 {

func.func @conv(%x: tensor<1x7x9x1031xf32>, %w: tensor<3x3x1031x19xf32>) -> tensor<1x5x7x19xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x5x7x19xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<1x5x7x19xf32>) -> tensor<1x5x7x19xf32>
  %y = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x7x9x1031xf32>, tensor<3x3x1031x19xf32>)
      outs(%start : tensor<1x5x7x19xf32>) -> tensor<1x5x7x19xf32>
  return %y : tensor<1x5x7x19xf32>
}
