// a @ x, summed in f32

#line = affine_map<(i) -> (i)>

func.func @gemv(%a: tensor<?x?xf16>, %x: tensor<?xf16>) -> tensor<?xf16> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xf16>
  %zeros_value = arith.constant 0.0 : f32
  %zeros_empty = tensor.empty(%m) : tensor<?xf32>
  %zeros = linalg.fill ins(%zeros_value : f32) outs(%zeros_empty : tensor<?xf32>) -> tensor<?xf32>
  %sum = linalg.matvec {sched.name = "SUM"} ins(%a, %x : tensor<?x?xf16>, tensor<?xf16>)
      outs(%zeros : tensor<?xf32>) -> tensor<?xf32>
  %empty = tensor.empty(%m) : tensor<?xf16>
  %result = linalg.generic {
      indexing_maps = [#line, #line], iterator_types = ["parallel"]}
      ins(%sum : tensor<?xf32>) outs(%empty : tensor<?xf16>)
      attrs = {sched.name = "Y"} {
  ^bb0(%total: f32, %unused: f16):
    %r = arith.truncf %total : f32 to f16
    linalg.yield %r : f16
  } -> tensor<?xf16>
  return %result : tensor<?xf16>
}
