// Causal attention, for heads of 64.
#table = affine_map<(h, i, j) -> (h, i, j)>
func.func @causal_f16(%q: tensor<?x?x64xf16>, %k: tensor<?x?x64xf16>,
    %v: tensor<?x?x64xf16>) -> tensor<?x?x64xf16> {
  %zero = arith.constant 0.0 : f32
  %hidden = arith.constant 0xFF800000 : f32
  %scale = arith.constant 0.125 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %heads = tensor.dim %q, %c0 : tensor<?x?x64xf16>
  %tokens = tensor.dim %q, %c1 : tensor<?x?x64xf16>
  %table = tensor.empty(%heads, %tokens, %tokens) : tensor<?x?x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%table : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %scores = linalg.batch_matmul indexing_maps = [affine_map<(h, i, j, d) -> (h, i, d)>,
      affine_map<(h, i, j, d) -> (h, j, d)>, affine_map<(h, i, j, d) -> (h, i, j)>]
      ins(%q, %k : tensor<?x?x64xf16>, tensor<?x?x64xf16>)
      outs(%zeros : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %masked = linalg.generic {indexing_maps = [#table, #table], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%scores : tensor<?x?x?xf32>) outs(%table : tensor<?x?x?xf32>) {
  ^bb0(%score: f32, %unused: f32):
    %i = linalg.index 1 : index
    %j = linalg.index 2 : index
    %is_future = arith.cmpi sgt, %j, %i : index
    %scaled = arith.mulf %score, %scale : f32
    %x = arith.select %is_future, %hidden, %scaled : f32
    linalg.yield %x : f32
  } -> tensor<?x?x?xf32>
  %shares = linalg.softmax dimension(2) ins(%masked : tensor<?x?x?xf32>)
      outs(%table : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %weights = arith.truncf %shares : tensor<?x?x?xf32> to tensor<?x?x?xf16>
  %empty = tensor.empty(%heads, %tokens) : tensor<?x?x64xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x?x64xf32>) -> tensor<?x?x64xf32>
  %out = linalg.batch_matmul ins(%weights, %v : tensor<?x?x?xf16>, tensor<?x?x64xf16>)
      outs(%start : tensor<?x?x64xf32>) -> tensor<?x?x64xf32>
  %short = arith.truncf %out : tensor<?x?x64xf32> to tensor<?x?x64xf16>
  return %short : tensor<?x?x64xf16>
}
