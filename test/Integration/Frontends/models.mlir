// Small models, lowered by upstream's own TOSA pipeline and given no schedule.
//
// REQUIRES: full-tier
// RUN: mlir-opt %s -o %t.mlir --pass-pipeline='builtin.module(func.func( \
// RUN:   tosa-to-linalg-named, tosa-to-linalg, tosa-to-arith{include-apply-rescale}, tosa-to-tensor, canonicalize, cse))'
// RUN: %both %t.mlir --function argmax
// RUN: %both %t.mlir --function attention
// RUN: %both %t.mlir --function conv_block
// RUN: %both %t.mlir --function separable
// RUN: %both %t.mlir --function crop_flip_join
// RUN: %both %t.mlir --function dynamic_rows --input 5x37 --input 1x37
// RUN: %both %t.mlir --function broadcast_at_run_time --input 1x9 --input 4x1
// RUN: %both %t.mlir --function embedding --values=0..10
// RUN: %both %t.mlir --function quantized
// RUN: %both %t.mlir --function upsample

func.func @argmax(%x: tensor<5x333xf32>) -> tensor<5xi32> {
  %0 = tosa.argmax %x {axis = 1 : i32} : (tensor<5x333xf32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

func.func @attention(%q: tensor<2x9x7xf32>, %k: tensor<2x13x7xf32>, %v: tensor<2x13x5xf32>) -> tensor<2x9x5xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.transpose %k {perms = array<i32: 0, 2, 1>} : (tensor<2x13x7xf32>) -> tensor<2x7x13xf32>
  %1 = tosa.matmul %q, %0, %zero, %zero : (tensor<2x9x7xf32>, tensor<2x7x13xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x9x13xf32>
  %2 = tosa.reduce_max %1 {axis = 2 : i32} : (tensor<2x9x13xf32>) -> tensor<2x9x1xf32>
  %3 = tosa.sub %1, %2 : (tensor<2x9x13xf32>, tensor<2x9x1xf32>) -> tensor<2x9x13xf32>
  %4 = tosa.exp %3 : (tensor<2x9x13xf32>) -> tensor<2x9x13xf32>
  %5 = tosa.reduce_sum %4 {axis = 2 : i32} : (tensor<2x9x13xf32>) -> tensor<2x9x1xf32>
  %6 = tosa.reciprocal %5 : (tensor<2x9x1xf32>) -> tensor<2x9x1xf32>
  %7 = tosa.mul %4, %6, %shift : (tensor<2x9x13xf32>, tensor<2x9x1xf32>, tensor<1xi8>) -> tensor<2x9x13xf32>
  %8 = tosa.matmul %7, %v, %zero, %zero : (tensor<2x9x13xf32>, tensor<2x13x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x9x5xf32>
  return %8 : tensor<2x9x5xf32>
}

func.func @conv_block(%x: tensor<1x6x10x3xf32>, %w: tensor<5x3x3x3xf32>, %b: tensor<5xf32>) -> tensor<1x3x5x5xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %b, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
      : (tensor<1x6x10x3xf32>, tensor<5x3x3x3xf32>, tensor<5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x10x5xf32>
  %1 = tosa.clamp %0 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<1x6x10x5xf32>) -> tensor<1x6x10x5xf32>
  %2 = tosa.max_pool2d %1 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x6x10x5xf32>) -> tensor<1x3x5x5xf32>
  return %2 : tensor<1x3x5x5xf32>
}

func.func @separable(%x: tensor<1x7x9x3xf32>, %w: tensor<3x3x3x2xf32>, %b: tensor<6xf32>) -> tensor<1x4x5x6xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.depthwise_conv2d %x, %w, %b, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>}
      : (tensor<1x7x9x3xf32>, tensor<3x3x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x5x6xf32>
  %1 = tosa.avg_pool2d %0, %zero, %zero {acc_type = f32, kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
      : (tensor<1x4x5x6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x5x6xf32>
  return %1 : tensor<1x4x5x6xf32>
}

func.func @crop_flip_join(%x: tensor<9x21xf16>) -> tensor<10x34xf16> {
  %start = tosa.const_shape {values = dense<[3, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[5, 17]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %twice = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.slice %x, %start, %size : (tensor<9x21xf16>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<5x17xf16>
  %1 = tosa.reverse %0 {axis = 1 : i32} : (tensor<5x17xf16>) -> tensor<5x17xf16>
  %2 = tosa.concat %0, %1 {axis = 1 : i32} : (tensor<5x17xf16>, tensor<5x17xf16>) -> tensor<5x34xf16>
  %3 = tosa.tile %2, %twice : (tensor<5x34xf16>, !tosa.shape<2>) -> tensor<10x34xf16>
  return %3 : tensor<10x34xf16>
}

func.func @dynamic_rows(%x: tensor<?x37xf32>, %b: tensor<1x37xf32>) -> tensor<?x1xf32> {
  %0 = tosa.add %x, %b : (tensor<?x37xf32>, tensor<1x37xf32>) -> tensor<?x37xf32>
  %1 = tosa.sigmoid %0 : (tensor<?x37xf32>) -> tensor<?x37xf32>
  %2 = tosa.reduce_sum %1 {axis = 1 : i32} : (tensor<?x37xf32>) -> tensor<?x1xf32>
  return %2 : tensor<?x1xf32>
}

// Whether a dimension is broadcast is tested in an `scf.if`.
func.func @broadcast_at_run_time(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %0 = tosa.maximum %a, %b : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

func.func @embedding(%table: tensor<1x11x19xf16>, %ids: tensor<1x7xi32>) -> tensor<1x7x19xf32> {
  %0 = tosa.gather %table, %ids : (tensor<1x11x19xf16>, tensor<1x7xi32>) -> tensor<1x7x19xf16>
  %1 = tosa.cast %0 : (tensor<1x7x19xf16>) -> tensor<1x7x19xf32>
  return %1 : tensor<1x7x19xf32>
}

func.func @quantized(%a: tensor<1x5x19xi8>, %b: tensor<1x19x7xi8>, %table: tensor<256xi8>) -> tensor<1x5x7xi8> {
  %point = "tosa.const"() {values = dense<3> : tensor<1xi8>} : () -> tensor<1xi8>
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %times = "tosa.const"() {values = dense<1234567890> : tensor<1xi32>} : () -> tensor<1xi32>
  %shift = "tosa.const"() {values = dense<39> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.matmul %a, %b, %point, %point : (tensor<1x5x19xi8>, tensor<1x19x7xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x7xi32>
  %1 = tosa.rescale %0, %times, %shift, %zero, %point {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
      : (tensor<1x5x7xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x5x7xi8>
  %2 = tosa.table %1, %table : (tensor<1x5x7xi8>, tensor<256xi8>) -> tensor<1x5x7xi8>
  return %2 : tensor<1x5x7xi8>
}

func.func @upsample(%x: tensor<1x4x5x3xf32>) -> tensor<1x7x9x3xf32> {
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %scale, %none, %none {mode = BILINEAR} : (tensor<1x4x5x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x9x3xf32>
  return %0 : tensor<1x7x9x3xf32>
}
