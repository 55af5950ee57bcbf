// RUN: %both %s --function matmul --input 13x7 --input 7x9
// RUN: %both %s --function matmul --input 3x0 --input 0x2
// RUN: %both %s --function batch_matmul
// RUN: %both %s --function widening_matvec
// RUN: %both %s --function dot
// RUN: not selvage run %s --function matmul --target cpu --input 3x4 --input 5x2 2>&1 | FileCheck %s

func.func @matmul(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %m = tensor.dim %a, %c0 : tensor<?x?xf32>
  %n = tensor.dim %b, %c1 : tensor<?x?xf32>
  %e = tensor.empty(%m, %n) : tensor<?x?xf32>
  %start = linalg.fill ins(%one : f32) outs(%e : tensor<?x?xf32>) -> tensor<?x?xf32>
  // CHECK: contractions.mlir:[[@LINE+1]]:{{.*}}dimension 0 of input 1 must equal dimension 1 of input 0
  %c = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%start : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %c : tensor<?x?xf32>
}

// The sum starts from an argument, which must not be written.
func.func @batch_matmul(%a: tensor<2x5x7xf32>, %b: tensor<2x7x3xf32>, %c: tensor<2x5x3xf32>) -> (tensor<2x5x3xf32>, tensor<2x5x3xf32>) {
  %d = linalg.batch_matmul ins(%a, %b : tensor<2x5x7xf32>, tensor<2x7x3xf32>) outs(%c : tensor<2x5x3xf32>) -> tensor<2x5x3xf32>
  return %d, %c : tensor<2x5x3xf32>, tensor<2x5x3xf32>
}

func.func @widening_matvec(%a: tensor<11x37xi8>, %x: tensor<37xi8>) -> tensor<11xi32> {
  %start = arith.constant dense<5> : tensor<11xi32>
  %y = linalg.matvec ins(%a, %x : tensor<11x37xi8>, tensor<37xi8>) outs(%start : tensor<11xi32>) -> tensor<11xi32>
  return %y : tensor<11xi32>
}

func.func @dot(%x: tensor<19xf64>, %y: tensor<19xf64>, %start: tensor<f64>) -> tensor<f64> {
  %d = linalg.dot ins(%x, %y : tensor<19xf64>, tensor<19xf64>) outs(%start : tensor<f64>) -> tensor<f64>
  return %d : tensor<f64>
}
