// Attention of all tokens to all, for heads of 64.
#table = affine_map<(h, i, j) -> (h, i, j)>
func.func @attention_f32(%q: tensor<?x?x64xf32>, %k: tensor<?x?x64xf32>,
    %v: tensor<?x?x64xf32>) -> tensor<?x?x64xf32> {
  %zero = arith.constant 0.0 : f32
  %scale = arith.constant 0.125 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %heads = tensor.dim %q, %c0 : tensor<?x?x64xf32>
  %tokens = tensor.dim %q, %c1 : tensor<?x?x64xf32>
  %table = tensor.empty(%heads, %tokens, %tokens) : tensor<?x?x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%table : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %scores = linalg.batch_matmul indexing_maps = [affine_map<(h, i, j, d) -> (h, i, d)>,
      affine_map<(h, i, j, d) -> (h, j, d)>, affine_map<(h, i, j, d) -> (h, i, j)>]
      ins(%q, %k : tensor<?x?x64xf32>, tensor<?x?x64xf32>)
      outs(%zeros : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %logits = linalg.generic {indexing_maps = [#table, #table], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%scores : tensor<?x?x?xf32>) outs(%table : tensor<?x?x?xf32>) {
  ^bb0(%score: f32, %unused: f32):
    %scaled = arith.mulf %score, %scale : f32
    linalg.yield %scaled : f32
  } -> tensor<?x?x?xf32>
  %shares = linalg.softmax dimension(2) ins(%logits : tensor<?x?x?xf32>)
      outs(%table : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %empty = tensor.empty(%heads, %tokens) : tensor<?x?x64xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x?x64xf32>) -> tensor<?x?x64xf32>
  %out = linalg.batch_matmul ins(%shares, %v : tensor<?x?x?xf32>, tensor<?x?x64xf32>)
      outs(%start : tensor<?x?x64xf32>) -> tensor<?x?x64xf32>
  return %out : tensor<?x?x64xf32>
}
