// x.topk(50).values: a sort and a slice, as in torch-mlir's output

func.func @top_50(%x: tensor<?x?xf32>) -> tensor<?x50xf32> {
  %sorted = tm_tensor.sort dimension(1) outs(%x : tensor<?x?xf32>) {
  ^bb0(%a: f32, %b: f32):
    %ordered = arith.cmpf oge, %a, %b : f32
    tm_tensor.yield %ordered : i1
  } -> tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %first = tensor.extract_slice %sorted[0, 0] [%m, 50] [1, 1] : tensor<?x?xf32> to tensor<?x50xf32>
  return %first : tensor<?x50xf32>
}
