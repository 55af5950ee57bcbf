// x.sort(1).values

func.func @sort(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %sorted = tm_tensor.sort dimension(1) outs(%x : tensor<?x?xf32>) {
  ^bb0(%a: f32, %b: f32):
    %ordered = arith.cmpf ole, %a, %b : f32
    tm_tensor.yield %ordered : i1
  } -> tensor<?x?xf32>
  return %sorted : tensor<?x?xf32>
}
