func.func @row_sums(%x: tensor<?x?xf32>, %start: tensor<?xf32>) -> tensor<?xf32> {
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<?x?xf32>) outs(%start : tensor<?xf32>) dimensions = [1] {sched.name = "sum"}
  return %sums : tensor<?xf32>
}

func.func @half_sum(%x: tensor<16384xf16>) -> tensor<f16> {
  %zero = arith.constant dense<0.0> : tensor<f16>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<16384xf16>) outs(%zero : tensor<f16>) dimensions = [0] {sched.name = "sum"}
  return %sum : tensor<f16>
}

func.func @column_sums(%x: tensor<301x67xf32>, %start: tensor<67xf32>) -> tensor<67xf32> {
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<301x67xf32>) outs(%start : tensor<67xf32>) dimensions = [0]
  return %sums : tensor<67xf32>
}

func.func @transposed(%x: tensor<67x45xf32>) -> tensor<45x67xf32> {
  %empty = tensor.empty() : tensor<45x67xf32>
  %y = linalg.transpose ins(%x : tensor<67x45xf32>) outs(%empty : tensor<45x67xf32>) permutation = [1, 0]
  return %y : tensor<45x67xf32>
}

func.func @product(%a: tensor<29x131xf32>, %b: tensor<131x35xf32>) -> tensor<29x35xf32> {
  %zeros = arith.constant dense<0.0> : tensor<29x35xf32>
  %c = linalg.matmul ins(%a, %b : tensor<29x131xf32>, tensor<131x35xf32>) outs(%zeros : tensor<29x35xf32>) -> tensor<29x35xf32>
  return %c : tensor<29x35xf32>
}

func.func @twins(%x: tensor<5001xf32>, %y: tensor<5001xf32>) -> (tensor<5001xf32>, tensor<5001xf32>) {
  %first = arith.mulf %x, %x {sched.name = "first"} : tensor<5001xf32>
  %second = arith.mulf %y, %y {sched.name = "second"} : tensor<5001xf32>
  return %first, %second : tensor<5001xf32>, tensor<5001xf32>
}
