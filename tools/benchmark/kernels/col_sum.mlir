// x.sum(0)

func.func @col_sum(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %init_value = arith.constant 0.0 : f32
  %init_empty = tensor.empty(%n) : tensor<?xf32>
  %init = linalg.fill ins(%init_value : f32) outs(%init_empty : tensor<?xf32>) -> tensor<?xf32>
  %result = linalg.reduce { arith.addf } ins(%x : tensor<?x?xf32>) outs(%init : tensor<?xf32>)
      dimensions = [0] {sched.name = "SUM"}
  return %result : tensor<?xf32>
}
