// x.sum()

func.func @total_sum(%x: tensor<?xf32>) -> tensor<f32> {
  %init_value = arith.constant 0.0 : f32
  %init_empty = tensor.empty() : tensor<f32>
  %init = linalg.fill ins(%init_value : f32) outs(%init_empty : tensor<f32>) -> tensor<f32>
  %result = linalg.reduce { arith.addf } ins(%x : tensor<?xf32>) outs(%init : tensor<f32>)
      dimensions = [0] {sched.name = "SUM"}
  return %result : tensor<f32>
}
