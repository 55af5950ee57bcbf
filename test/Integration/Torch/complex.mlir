// RUN: %python %S/Inputs/complex_numbers.py %s %t
//
// DEFINE: %{run} = %both %s --require-proof --function
// RUN: %{run} rotate --input 7x10 --input 7x5 --misalign 1
// RUN: %{run} rotate --input 0x10 --input 0x5
// RUN: %{run} layer
// RUN: %{run} moves
// RUN: %{run} running_product

// A rotary embedding is one kernel, and a matmul is four real ones.
// RUN: selvage explain %s --function rotate --format json | FileCheck %s --check-prefix ROTATE
// ROTATE: "launches": 1,
// RUN: selvage-opt %s --convert-linalg-to-loop=function=layer | FileCheck %s
// CHECK-LABEL: func @layer
// CHECK-SAME: memref<5x3x2xf32> {loop.read_only, loop.tensor, selvage.complex}
// CHECK-SAME: -> (memref<5x2x2xf32> {selvage.complex}, memref<5x2xf32> {selvage.complex})
// CHECK: loop.stage "matmul.rr"
// CHECK: loop.stage "matmul.re"
// CHECK: loop.stage "matmul.ri"
// CHECK: loop.stage "matmul.im"
// CHECK: loop.stage "reduce.re"
// CHECK: loop.stage "reduce.im"

#each = affine_map<(i, j) -> (i, j)>
#pair = affine_map<(i, j, part) -> (i, j)>
#part = affine_map<(i, j, part) -> (i, j, part)>

// view_as_real(view_as_complex(x) * turns), in torch-mlir's spelling.
func.func @rotate(%x: tensor<?x10xf32>, %turns: tensor<?x5xcomplex<f32>>) -> tensor<?x10xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %turns, %c0 : tensor<?x5xcomplex<f32>>
  %pairs = tensor.expand_shape %x [[0], [1, 2]] output_shape [%n, 5, 2] : tensor<?x10xf32> into tensor<?x5x2xf32>
  %empty = tensor.empty(%n) : tensor<?x5xcomplex<f32>>
  %z = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel", "parallel"]} outs(%empty : tensor<?x5xcomplex<f32>>) {
  ^bb0(%out: complex<f32>):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %re = tensor.extract %pairs[%i, %j, %c0] : tensor<?x5x2xf32>
    %im = tensor.extract %pairs[%i, %j, %c1] : tensor<?x5x2xf32>
    %number = complex.create %re, %im : complex<f32>
    linalg.yield %number : complex<f32>
  } -> tensor<?x5xcomplex<f32>>
  %turned = linalg.mul ins(%z, %turns : tensor<?x5xcomplex<f32>>, tensor<?x5xcomplex<f32>>) outs(%empty : tensor<?x5xcomplex<f32>>) -> tensor<?x5xcomplex<f32>>
  %room = tensor.empty(%n) : tensor<?x5x2xf32>
  %parts = linalg.generic {indexing_maps = [#pair, #part], iterator_types = ["parallel", "parallel", "parallel"]} ins(%turned : tensor<?x5xcomplex<f32>>) outs(%room : tensor<?x5x2xf32>) {
  ^bb0(%in: complex<f32>, %out: f32):
    %re = complex.re %in : complex<f32>
    %im = complex.im %in : complex<f32>
    %k = linalg.index 2 : index
    %first = arith.cmpi eq, %k, %c0 : index
    %picked = arith.select %first, %re, %im : f32
    linalg.yield %picked : f32
  } -> tensor<?x5x2xf32>
  %y = tensor.collapse_shape %parts [[0], [1, 2]] : tensor<?x5x2xf32> into tensor<?x10xf32>
  return %y : tensor<?x10xf32>
}

func.func @layer(%x: tensor<5x3xcomplex<f32>>) -> (tensor<5x2xcomplex<f32>>, tensor<5xcomplex<f32>>) {
  %w = arith.constant dense_resource<weights> : tensor<3x2xcomplex<f32>>
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %empty = tensor.empty() : tensor<5x2xcomplex<f32>>
  %zeros = linalg.fill ins(%zero : complex<f32>) outs(%empty : tensor<5x2xcomplex<f32>>) -> tensor<5x2xcomplex<f32>>
  %y = linalg.matmul ins(%x, %w : tensor<5x3xcomplex<f32>>, tensor<3x2xcomplex<f32>>) outs(%zeros : tensor<5x2xcomplex<f32>>) -> tensor<5x2xcomplex<f32>>
  %start = arith.constant dense<(1.0, -2.0)> : tensor<5xcomplex<f32>>
  %sums = linalg.reduce { complex.add } ins(%x : tensor<5x3xcomplex<f32>>) outs(%start : tensor<5xcomplex<f32>>) dimensions = [1]
  return %y, %sums : tensor<5x2xcomplex<f32>>, tensor<5xcomplex<f32>>
}

func.func @functions(%z: tensor<?xcomplex<f64>>, %w: tensor<?xcomplex<f64>>) -> (tensor<?xcomplex<f64>>, tensor<?xf64>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %z, %c0 : tensor<?xcomplex<f64>>
  %y = linalg.map ins(%z, %w : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>) outs(%z : tensor<?xcomplex<f64>>)
    (%a: complex<f64>, %b: complex<f64>, %out: complex<f64>) {
      %mirrored = complex.conj %b : complex<f64>
      %quotient = complex.div %a, %mirrored : complex<f64>
      %root = complex.sqrt %quotient : complex<f64>
      linalg.yield %root : complex<f64>
    }
  %empty = tensor.empty(%n) : tensor<?xf64>
  %size = linalg.map { complex.abs } ins(%y : tensor<?xcomplex<f64>>) outs(%empty : tensor<?xf64>)
  return %y, %size : tensor<?xcomplex<f64>>, tensor<?xf64>
}

func.func @moves(%z: tensor<3x4xcomplex<f16>>, %flip: i1) -> tensor<5x5xcomplex<f16>> {
  %empty = tensor.empty() : tensor<4x3xcomplex<f16>>
  %t = linalg.transpose ins(%z : tensor<3x4xcomplex<f16>>) outs(%empty : tensor<4x3xcomplex<f16>>) permutation = [1, 0]
  %two = scf.if %flip -> tensor<4x2xcomplex<f16>> {
    %right = tensor.extract_slice %t[0, 1] [4, 2] [1, 1] : tensor<4x3xcomplex<f16>> to tensor<4x2xcomplex<f16>>
    scf.yield %right : tensor<4x2xcomplex<f16>>
  } else {
    %left = tensor.extract_slice %t[0, 0] [4, 2] [1, 1] : tensor<4x3xcomplex<f16>> to tensor<4x2xcomplex<f16>>
    scf.yield %left : tensor<4x2xcomplex<f16>>
  }
  %both = tensor.concat dim(1) %t, %two : (tensor<4x3xcomplex<f16>>, tensor<4x2xcomplex<f16>>) -> tensor<4x5xcomplex<f16>>
  %edge = complex.constant [1.0 : f16, 2.0 : f16] : complex<f16>
  %padded = tensor.pad %both low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %edge : complex<f16>
  } : tensor<4x5xcomplex<f16>> to tensor<5x5xcomplex<f16>>
  return %padded : tensor<5x5xcomplex<f16>>
}

// Each part of the product needs both, so they stay in one stage.
func.func @running_product(%z: tensor<9x4xcomplex<f32>>) -> tensor<9xcomplex<f32>> {
  %ones = arith.constant dense<(1.0, 0.0)> : tensor<9xcomplex<f32>>
  %product = linalg.reduce { complex.mul } ins(%z : tensor<9x4xcomplex<f32>>) outs(%ones : tensor<9xcomplex<f32>>) dimensions = [1]
  return %product : tensor<9xcomplex<f32>>
}

// 0 + 1j, 2 + 3j, and so on.
{-# dialect_resources: { builtin: {
  weights: "0x08000000000000000000803F0000004000004040000080400000A0400000C0400000E04000000041000010410000204100003041"
} } #-}
