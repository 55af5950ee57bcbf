// RUN: %both %s --function layouts
// RUN: %both %s --function softmax --input 5x33
// RUN: %both %s --function shared_fill
// RUN: %both %s --function scalars --input 2.5 --input 7
// RUN: %both %s --function diagonal
// RUN: %both %s --function tensor_arithmetic --input 3x5 --input 3x5

func.func @layouts(%a: tensor<3x5x7xf16>, %b: tensor<5xf16>) -> tensor<7x3x5xf16> {
  %e = tensor.empty() : tensor<7x3x5xf16>
  %t = linalg.transpose ins(%a : tensor<3x5x7xf16>) outs(%e : tensor<7x3x5xf16>) permutation = [2, 0, 1]
  %w = linalg.broadcast ins(%b : tensor<5xf16>) outs(%e : tensor<7x3x5xf16>) dimensions = [0, 1]
  %m = linalg.map { arith.subf } ins(%t, %w : tensor<7x3x5xf16>, tensor<7x3x5xf16>) outs(%e : tensor<7x3x5xf16>)
  return %m : tensor<7x3x5xf16>
}

func.func @softmax(%a: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %s = linalg.softmax dimension(1) ins(%a : tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %s : tensor<?x?xf32>
}

// Two reductions start from one fill, which is a result too.
func.func @shared_fill(%a: tensor<6x6xi32>) -> (tensor<6xi32>, tensor<6xi32>, tensor<6xi32>) {
  %three = arith.constant 3 : i32
  %e = tensor.empty() : tensor<6xi32>
  %start = linalg.fill ins(%three : i32) outs(%e : tensor<6xi32>) -> tensor<6xi32>
  %rows = linalg.reduce { arith.addi } ins(%a : tensor<6x6xi32>) outs(%start : tensor<6xi32>) dimensions = [1]
  %columns = linalg.reduce { arith.maxsi } ins(%a : tensor<6x6xi32>) outs(%start : tensor<6xi32>) dimensions = [0]
  return %rows, %columns, %start : tensor<6xi32>, tensor<6xi32>, tensor<6xi32>
}

func.func @scalars(%scale: f32, %a: tensor<?xf32>) -> (tensor<?xf32>, tensor<f32>) {
  %scaled = linalg.generic {
      indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%scale : f32) outs(%a : tensor<?xf32>) {
  ^bb0(%s: f32, %x: f32):
    %r = arith.mulf %s, %x : f32
    linalg.yield %r : f32
  } -> tensor<?xf32>
  %e = tensor.empty() : tensor<f32>
  %kept = linalg.fill ins(%scale : f32) outs(%e : tensor<f32>) -> tensor<f32>
  return %scaled, %kept : tensor<?xf32>, tensor<f32>
}

// The op writes only part of its output, and the rest must keep its values.
func.func @diagonal(%d: tensor<5xi16>, %m: tensor<5x5xi16>) -> tensor<5x5xi16> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%d : tensor<5xi16>) outs(%m : tensor<5x5xi16>) {
  ^bb0(%x: i16, %old: i16):
    %s = arith.addi %x, %old : i16
    linalg.yield %s : i16
  } -> tensor<5x5xi16>
  return %r : tensor<5x5xi16>
}

func.func @tensor_arithmetic(%a: tensor<?x5xf32>, %b: tensor<?x5xf32>) -> (tensor<?x5xi1>, tensor<?x5xf32>) {
  %less = arith.cmpf olt, %a, %b : tensor<?x5xf32>
  %least = arith.select %less, %a, %b : tensor<?x5xi1>, tensor<?x5xf32>
  return %less, %least : tensor<?x5xi1>, tensor<?x5xf32>
}
