// Attention within each of some sequences that lie end to end, for heads of 64.
!rows = tensor<?x?x64xf16>
!sums = tensor<?x?x64xf32>
!table = tensor<?x?x?xf32>
#queries = affine_map<(h, i, j, d) -> (i, h, d)>
#keys = affine_map<(h, i, j, d) -> (j, h, d)>
#scores = affine_map<(h, i, j, d) -> (h, i, j)>
#table = affine_map<(h, i, j) -> (h, i, j)>
func.func @packed_f16(%q: tensor<?x?x64xf16>, %k: tensor<?x?x64xf16>, %v: tensor<?x?x64xf16>,
    %offsets: tensor<?xi64>) -> tensor<?x?x64xf16> {
  %zero = arith.constant 0.0 : f32
  %scale = arith.constant 0.125 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tokens = tensor.dim %q, %c0 : !rows
  %heads = tensor.dim %q, %c1 : !rows
  %ends = tensor.dim %offsets, %c0 : tensor<?xi64>
  %count = arith.subi %ends, %c1 : index
  %empty = tensor.empty(%tokens, %heads) : !rows
  %out = scf.for %s = %c0 to %count step %c1 iter_args(%done = %empty) -> !rows {
    %following = arith.addi %s, %c1 : index
    %first = tensor.extract %offsets[%s] : tensor<?xi64>
    %last = tensor.extract %offsets[%following] : tensor<?xi64>
    %begin = arith.index_cast %first : i64 to index
    %end = arith.index_cast %last : i64 to index
    %n = arith.subi %end, %begin : index
    %qs = tensor.extract_slice %q[%begin, 0, 0] [%n, %heads, 64] [1, 1, 1] : !rows to !rows
    %ks = tensor.extract_slice %k[%begin, 0, 0] [%n, %heads, 64] [1, 1, 1] : !rows to !rows
    %vs = tensor.extract_slice %v[%begin, 0, 0] [%n, %heads, 64] [1, 1, 1] : !rows to !rows
    %table = tensor.empty(%heads, %n, %n) : !table
    %zeros = linalg.fill ins(%zero : f32) outs(%table : !table) -> !table
    %scores = linalg.contract indexing_maps = [#queries, #keys, #scores]
        ins(%qs, %ks : !rows, !rows) outs(%zeros : !table) -> !table
    %scaled = linalg.generic {indexing_maps = [#table, #table],
        iterator_types = ["parallel", "parallel", "parallel"]}
        ins(%scores : !table) outs(%table : !table) {
    ^bb0(%score: f32, %unused: f32):
      %x = arith.mulf %score, %scale : f32
      linalg.yield %x : f32
    } -> !table
    %weights = linalg.softmax dimension(2) ins(%scaled : !table) outs(%table : !table) -> !table
    %sums = tensor.empty(%n, %heads) : !sums
    %start = linalg.fill ins(%zero : f32) outs(%sums : !sums) -> !sums
    %mix = linalg.contract indexing_maps = [#scores, #keys, #queries]
        ins(%weights, %vs : !table, !rows) outs(%start : !sums) -> !sums
    %short = arith.truncf %mix : !sums to !rows
    %next = tensor.insert_slice %short into %done[%begin, 0, 0] [%n, %heads, 64] [1, 1, 1]
        : !rows into !rows
    scf.yield %next : !rows
  }
  return %out : !rows
}
