// a @ b, summed in f32

#all = affine_map<(i, j) -> (i, j)>

func.func @matmul_f16(%a: tensor<?x?xf16>, %b: tensor<?x?xf16>) -> tensor<?x?xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xf16>
  %n = tensor.dim %b, %c1 : tensor<?x?xf16>
  %zeros_value = arith.constant 0.0 : f32
  %zeros_empty = tensor.empty(%m, %n) : tensor<?x?xf32>
  %zeros = linalg.fill ins(%zeros_value : f32)
      outs(%zeros_empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %sum = linalg.matmul {sched.name = "C"} ins(%a, %b : tensor<?x?xf16>, tensor<?x?xf16>)
      outs(%zeros : tensor<?x?xf32>) -> tensor<?x?xf32>
  %empty = tensor.empty(%m, %n) : tensor<?x?xf16>
  %result = linalg.generic {
      indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%sum : tensor<?x?xf32>) outs(%empty : tensor<?x?xf16>)
      attrs = {sched.name = "Y"} {
  ^bb0(%total: f32, %unused: f16):
    %r = arith.truncf %total : f32 to f16
    linalg.yield %r : f16
  } -> tensor<?x?xf16>
  return %result : tensor<?x?xf16>
}
