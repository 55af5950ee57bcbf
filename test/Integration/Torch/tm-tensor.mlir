// The reference expands these ops as the compiler does, so NumPy is the judge.
//
// RUN: %python %S/Inputs/tm_tensor.py %s %t

func.func @scan(%x: tensor<3x?xi32>, %last: tensor<3xi32>) -> (tensor<3x?xi32>, tensor<3xi32>) {
  %r:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%x : tensor<3x?xi32>) outs(%x, %last : tensor<3x?xi32>, tensor<3xi32>) {
  ^bb0(%sum: i32, %next: i32):
    %new = arith.addi %sum, %next : i32
    tm_tensor.yield %new : i32
  } -> tensor<3x?xi32>, tensor<3xi32>
  return %r#0, %r#1 : tensor<3x?xi32>, tensor<3xi32>
}

func.func @scatter(%table: tensor<6x4xf32>, %rows: tensor<9x1xi64>, %updates: tensor<9x1x4xf32>) -> tensor<6x4xf32> {
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false)
      ins(%updates, %rows : tensor<9x1x4xf32>, tensor<9x1xi64>) outs(%table : tensor<6x4xf32>) {
  ^bb0(%update: f32, %old: f32):
    %new = arith.addf %old, %update : f32
    tm_tensor.yield %new : f32
  } -> tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}

func.func @sort(%x: tensor<3x37xf32>, %tags: tensor<3x37xi64>) -> (tensor<3x37xf32>, tensor<3x37xi64>) {
  %r:2 = tm_tensor.sort dimension(1) outs(%x, %tags : tensor<3x37xf32>, tensor<3x37xi64>) {
  ^bb0(%a: f32, %b: f32, %i: i64, %j: i64):
    %ordered = arith.cmpf ole, %a, %b : f32
    tm_tensor.yield %ordered : i1
  } -> tensor<3x37xf32>, tensor<3x37xi64>
  return %r#0, %r#1 : tensor<3x37xf32>, tensor<3x37xi64>
}

func.func @topk(%x: tensor<2x21xf32>, %v: tensor<2x4xf32>, %i: tensor<2x4xi32>) -> (tensor<2x4xf32>, tensor<2x4xi32>) {
  %r:2 = tm_tensor.topk dimension(1) ins(%x : tensor<2x21xf32>) outs(%v, %i : tensor<2x4xf32>, tensor<2x4xi32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    tm_tensor.yield %wins : i1
  } -> tensor<2x4xf32>, tensor<2x4xi32>
  return %r#0, %r#1 : tensor<2x4xf32>, tensor<2x4xi32>
}

func.func @attention(%q: tensor<2x5x8xf32>, %k: tensor<2x7x8xf32>, %v: tensor<2x7x3xf32>, %mask: tensor<2x5x7xi1>) -> tensor<2x5x3xf32> {
  %e = tensor.empty() : tensor<2x5x3xf32>
  %r = tm_tensor.attention ins(%q, %k, %v, %mask : tensor<2x5x8xf32>, tensor<2x7x8xf32>, tensor<2x7x3xf32>, tensor<2x5x7xi1>)
      outs(%e : tensor<2x5x3xf32>) -> tensor<2x5x3xf32>
  return %r : tensor<2x5x3xf32>
}
