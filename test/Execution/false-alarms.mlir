// Right kernels that the check must pass.

// RUN: %both %s --function overlapping_rows
func.func @overlapping_rows(%a: memref<5x9xi32, strided<[1, 1]>>,
                            %b: memref<5x9xi32, strided<[0, 1]>>, %c: memref<5x9xi32>) {
  linalg.add ins(%a, %b : memref<5x9xi32, strided<[1, 1]>>, memref<5x9xi32, strided<[0, 1]>>)
      outs(%c : memref<5x9xi32>)
  return
}

// RUN: %both %s --function clamped_sincos
func.func @clamped_sincos(%a: tensor<99xf32>) -> (tensor<99xf32>, tensor<99xf32>) {
  %low = arith.constant dense<-0.5> : tensor<99xf32>
  %high = arith.constant dense<0.75> : tensor<99xf32>
  %sin, %cos = math.sincos %a : tensor<99xf32>
  %clamped = math.clampf %sin to [%low, %high] : tensor<99xf32>
  return %clamped, %cos : tensor<99xf32>, tensor<99xf32>
}

// RUN: %both %s --function mask_in_a_resource
func.func @mask_in_a_resource() -> tensor<5xi1> {
  %mask = arith.constant dense_resource<mask> : tensor<5xi1>
  return %mask : tensor<5xi1>
}

// RUN: %both %s --function conversions --values -100000000..100000000
func.func @conversions(%n: tensor<4099xi32>)
    -> (tensor<4099xbf16>, tensor<4099xbf16>, tensor<4099xi8>, tensor<4099xi32>) {
  %once = arith.sitofp %n : tensor<4099xi32> to tensor<4099xbf16>
  %x = arith.sitofp %n : tensor<4099xi32> to tensor<4099xf32>
  %up = arith.truncf %x upward : tensor<4099xf32> to tensor<4099xbf16>
  %byte = arith.fptosi %x : tensor<4099xf32> to tensor<4099xi8>
  %word = arith.fptoui %x : tensor<4099xf32> to tensor<4099xi32>
  return %once, %up, %byte, %word
      : tensor<4099xbf16>, tensor<4099xbf16>, tensor<4099xi8>, tensor<4099xi32>
}

// A plain sum keeps its negative zero, and a matrix product need not.
// RUN: %both %s --function negative_zeros --values 0..0 --print | FileCheck %s
// CHECK-COUNT-2: {{^}}-0 -0 -0{{$}}
func.func @negative_zeros(%a: tensor<3x70xf32>, %b: tensor<70x33xf32>)
    -> (tensor<3xf32>, tensor<3x33xf32>) {
  %minus = arith.negf %a : tensor<3x70xf32>
  %column = arith.constant dense<-0.0> : tensor<3xf32>
  %sums = linalg.reduce { arith.addf } ins(%minus : tensor<3x70xf32>)
      outs(%column : tensor<3xf32>) dimensions = [1]
  %table = arith.constant dense<-0.0> : tensor<3x33xf32>
  %product = linalg.matmul ins(%minus, %b : tensor<3x70xf32>, tensor<70x33xf32>)
      outs(%table : tensor<3x33xf32>) -> tensor<3x33xf32>
  return %sums, %product : tensor<3xf32>, tensor<3x33xf32>
}

{-# dialect_resources: { builtin: { mask: "0x010000000001010001" } } #-}
