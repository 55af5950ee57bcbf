// Sums of products in other forms than a plain matmul, with no schedule.

// REQUIRES: full-tier
// DEFINE: %{run} = selvage run %s --target emulator --require-proof --stats - --function
// DEFINE: %{ptx} = selvage compile %s --emit ptx --function

// ONE:  "launches": 1,
// TWO:  "launches": 2,
// MMA:  mma.sync
// TILE: ld.shared

// RUN: %{run} batched --misalign 1 | FileCheck %s --check-prefix=ONE
// RUN: %{ptx} batched | FileCheck %s --check-prefix=MMA
func.func @batched(%a: tensor<3x33x17xbf16>, %b: tensor<3x17x21xbf16>, %start: tensor<3x33x21xf32>) -> tensor<3x33x21xf32> {
  %c = linalg.batch_matmul ins(%a, %b : tensor<3x33x17xbf16>, tensor<3x17x21xbf16>)
      outs(%start : tensor<3x33x21xf32>) -> tensor<3x33x21xf32>
  return %c : tensor<3x33x21xf32>
}

// RUN: %{run} in_place | FileCheck %s --check-prefix=ONE
// RUN: %{ptx} in_place | FileCheck %s --check-prefix=TILE
func.func @in_place(%a: memref<19x35xf64>, %b: memref<35x9xf64, strided<[?, ?], offset: ?>>, %c: memref<19x9xf64>) {
  linalg.matmul ins(%a, %b : memref<19x35xf64>, memref<35x9xf64, strided<[?, ?], offset: ?>>)
      outs(%c : memref<19x9xf64>)
  return
}

// RUN: %{run} unsigned_by_signed | FileCheck %s --check-prefix=ONE
// RUN: %{ptx} unsigned_by_signed | FileCheck %s --check-prefix=MIXED
// MIXED: mma.sync.aligned.m16n8k32.row.col.s32.u8.s8.s32
func.func @unsigned_by_signed(%a: tensor<17x65xi8>, %b: tensor<65x23xi8>, %start: tensor<17x23xi32>) -> tensor<17x23xi32> {
  %c = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%b, %a : tensor<65x23xi8>, tensor<17x65xi8>) outs(%start : tensor<17x23xi32>) {
  ^bb0(%y: i8, %x: i8, %sum: i32):
    %wide_x = arith.extui %x : i8 to i32
    %wide_y = arith.extsi %y : i8 to i32
    %product = arith.muli %wide_y, %wide_x : i32
    %total = arith.addi %product, %sum : i32
    linalg.yield %total : i32
  } -> tensor<17x23xi32>
  return %c : tensor<17x23xi32>
}

#all = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>

// Dequantize, multiply, add a bias and rectify, in one kernel.
// RUN: %{run} layer | FileCheck %s --check-prefix=ONE
// RUN: %{ptx} layer | FileCheck %s --check-prefix=MMA
func.func @layer(%x: tensor<37x70xf16>, %w: tensor<70x45xi8>, %scale: tensor<45xf16>, %bias: tensor<45xf32>) -> tensor<37x45xf16> {
  %w_empty = tensor.empty() : tensor<70x45xf16>
  %weights = linalg.generic {indexing_maps = [#all, #column, #all], iterator_types = ["parallel", "parallel"]}
      ins(%w, %scale : tensor<70x45xi8>, tensor<45xf16>) outs(%w_empty : tensor<70x45xf16>) {
  ^bb0(%q: i8, %s: f16, %unused: f16):
    %real = arith.sitofp %q : i8 to f16
    %scaled = arith.mulf %real, %s : f16
    linalg.yield %scaled : f16
  } -> tensor<70x45xf16>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<37x45xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<37x45xf32>) -> tensor<37x45xf32>
  %sums = linalg.matmul ins(%x, %weights : tensor<37x70xf16>, tensor<70x45xf16>)
      outs(%zeros : tensor<37x45xf32>) -> tensor<37x45xf32>
  %y_empty = tensor.empty() : tensor<37x45xf16>
  %y = linalg.generic {indexing_maps = [#all, #column, #all], iterator_types = ["parallel", "parallel"]}
      ins(%sums, %bias : tensor<37x45xf32>, tensor<45xf32>) outs(%y_empty : tensor<37x45xf16>) {
  ^bb0(%sum: f32, %b: f32, %unused: f16):
    %shifted = arith.addf %sum, %b : f32
    %rectified = arith.maximumf %shifted, %zero : f32
    %narrow = arith.truncf %rectified : f32 to f16
    linalg.yield %narrow : f16
  } -> tensor<37x45xf16>
  return %y : tensor<37x45xf16>
}

// Few outputs and a long depth: blocks share the depth, and a second kernel merges.
// RUN: %{run} skinny | FileCheck %s --check-prefix=TWO
func.func @skinny(%a: tensor<3x4099xf32>, %b: tensor<4099x5xf32>, %start: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %c = linalg.matmul ins(%a, %b : tensor<3x4099xf32>, tensor<4099x5xf32>)
      outs(%start : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %c : tensor<3x5xf32>
}

// RUN: %{run} padded_nhwc | FileCheck %s --check-prefix=ONE
// RUN: %{ptx} padded_nhwc | FileCheck %s --check-prefixes=ASYNC,MMA
// ASYNC: cp.async.cg
func.func @padded_nhwc(%image: tensor<2x9x11x16xf16>, %filter: tensor<3x3x16x24xf16>) -> tensor<2x5x6x24xf32> {
  %black = arith.constant 0.0 : f16
  %padded = tensor.pad %image low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    tensor.yield %black : f16
  } : tensor<2x9x11x16xf16> to tensor<2x11x13x16xf16>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<2x5x6x24xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x5x6x24xf32>) -> tensor<2x5x6x24xf32>
  %out = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%padded, %filter : tensor<2x11x13x16xf16>, tensor<3x3x16x24xf16>)
      outs(%zeros : tensor<2x5x6x24xf32>) -> tensor<2x5x6x24xf32>
  return %out : tensor<2x5x6x24xf32>
}

// RUN: %{run} dilated_nchw --misalign 1 | FileCheck %s --check-prefix=ONE
// RUN: %{ptx} dilated_nchw | FileCheck %s --check-prefix=TILE
func.func @dilated_nchw(%image: tensor<2x3x13x11xf32>, %filter: tensor<7x3x3x3xf32>, %start: tensor<2x7x9x7xf32>) -> tensor<2x7x9x7xf32> {
  %out = linalg.conv_2d_nchw_fchw {strides = dense<1> : tensor<2xi64>, dilations = dense<2> : tensor<2xi64>}
      ins(%image, %filter : tensor<2x3x13x11xf32>, tensor<7x3x3x3xf32>)
      outs(%start : tensor<2x7x9x7xf32>) -> tensor<2x7x9x7xf32>
  return %out : tensor<2x7x9x7xf32>
}
