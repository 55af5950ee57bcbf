// embedding_bag(indices, table, offsets, mode="sum", include_last_offset=True)

func.func @embedding_bag(%table: tensor<?x?xf32>, %indices: tensor<?xi64>,
                         %offsets: tensor<?xi64>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %ends = tensor.dim %offsets, %c0 : tensor<?xi64>
  %bags = arith.subi %ends, %c1 : index
  %n = tensor.dim %table, %c1 : tensor<?x?xf32>
  %empty = tensor.empty(%bags, %n) : tensor<?x?xf32>
  %sums = linalg.generic {indexing_maps = [affine_map<(b, d) -> (b, d)>],
      iterator_types = ["parallel", "parallel"]} outs(%empty : tensor<?x?xf32>) {
  ^bb0(%unused: f32):
    %bag = linalg.index 0 : index
    %column = linalg.index 1 : index
    %following = arith.addi %bag, %c1 : index
    %first = tensor.extract %offsets[%bag] : tensor<?xi64>
    %last = tensor.extract %offsets[%following] : tensor<?xi64>
    %begin = arith.index_cast %first : i64 to index
    %end = arith.index_cast %last : i64 to index
    %sum = scf.for %position = %begin to %end step %c1 iter_args(%partial = %zero) -> f32 {
      %listed = tensor.extract %indices[%position] : tensor<?xi64>
      %row = arith.index_cast %listed : i64 to index
      %x = tensor.extract %table[%row, %column] : tensor<?x?xf32>
      %next = arith.addf %partial, %x : f32
      scf.yield %next : f32
    }
    linalg.yield %sum : f32
  } -> tensor<?x?xf32>
  return %sums : tensor<?x?xf32>
}
