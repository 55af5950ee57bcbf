// x.amax(1)

func.func @row_max(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %init_value = arith.constant 0xFF800000 : f32
  %init_empty = tensor.empty(%m) : tensor<?xf32>
  %init = linalg.fill ins(%init_value : f32) outs(%init_empty : tensor<?xf32>) -> tensor<?xf32>
  %result = linalg.reduce { arith.maximumf } ins(%x : tensor<?x?xf32>) outs(%init : tensor<?xf32>)
      dimensions = [1] {sched.name = "MAX"}
  return %result : tensor<?xf32>
}
