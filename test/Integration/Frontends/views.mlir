// RUN: %both %s --function strided_slice
// RUN: %both %s --function moving_slice --input 20 --input 3 --input 9
// RUN: %both %s --function reshapes --input 3x4x5
// RUN: %both %s --function reshaped_result --input 7x6
// RUN: not selvage run %s --function moving_slice --target emulator --input 20 --input 12 --input 9 2>&1 | FileCheck %s

func.func @strided_slice(%a: tensor<4x9x11xi8>) -> tensor<3x4xi8> {
  %s = tensor.extract_slice %a[2, 1, 0] [1, 3, 4] [1, 3, 3] : tensor<4x9x11xi8> to tensor<3x4xi8>
  return %s : tensor<3x4xi8>
}

func.func @moving_slice(%a: tensor<?xf32>, %offset: index, %size: index) -> tensor<?xf32> {
  // CHECK: views.mlir:[[@LINE+1]]:{{.*}}a slice must lie inside dimension 0 of its source
  %s = tensor.extract_slice %a[%offset] [%size] [1] : tensor<?xf32> to tensor<?xf32>
  %r = arith.negf %s : tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @reshapes(%a: tensor<?x4x?xi32>) -> tensor<?x2xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %m = tensor.dim %a, %c0 : tensor<?x4x?xi32>
  %n = tensor.dim %a, %c2 : tensor<?x4x?xi32>
  %flat = tensor.collapse_shape %a [[0, 1, 2]] : tensor<?x4x?xi32> into tensor<?xi32>
  %mn = arith.muli %m, %n : index
  %rows = arith.muli %mn, %c2 : index
  %pairs = tensor.expand_shape %flat [[0, 1]] output_shape [%rows, 2] : tensor<?xi32> into tensor<?x2xi32>
  %r = arith.muli %pairs, %pairs : tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}

func.func @reshaped_result(%a: tensor<?x6xf32>) -> (tensor<?xf32>, tensor<?x6xf32>) {
  %r = arith.negf %a : tensor<?x6xf32>
  %flat = tensor.collapse_shape %r [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  return %flat, %r : tensor<?xf32>, tensor<?x6xf32>
}
