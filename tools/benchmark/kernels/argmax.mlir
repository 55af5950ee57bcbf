// x.argmax(1): the first of equal values

#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

func.func @argmax(%x: tensor<?x?xf16>) -> tensor<?xi64> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf16>
  %lowest_value = arith.constant 0xFC00 : f16
  %lowest_empty = tensor.empty(%m) : tensor<?xf16>
  %lowest = linalg.fill ins(%lowest_value : f16)
      outs(%lowest_empty : tensor<?xf16>) -> tensor<?xf16>
  %first_value = arith.constant 0 : i64
  %first_empty = tensor.empty(%m) : tensor<?xi64>
  %first = linalg.fill ins(%first_value : i64) outs(%first_empty : tensor<?xi64>) -> tensor<?xi64>
  %max, %result = linalg.generic {
      indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xf16>) outs(%lowest, %first : tensor<?xf16>, tensor<?xi64>)
      attrs = {sched.name = "ARGMAX"} {
  ^bb0(%value: f16, %best: f16, %best_index: i64):
    %j = linalg.index 1 : index
    %index = arith.index_cast %j : index to i64
    %wins = arith.cmpf ogt, %value, %best : f16
    %new_best = arith.select %wins, %value, %best : f16
    %new_index = arith.select %wins, %index, %best_index : i64
    linalg.yield %new_best, %new_index : f16, i64
  } -> (tensor<?xf16>, tensor<?xi64>)
  return %result : tensor<?xi64>
}
