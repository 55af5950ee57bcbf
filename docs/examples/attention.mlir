// Causal attention over 4 heads of 100 tokens, as plain linalg.
#table = affine_map<(h, i, j) -> (h, i, j)>
func.func @attention(%q: tensor<4x100x32xf16>, %k: tensor<4x100x32xf16>,
                     %v: tensor<4x100x32xf16>) -> tensor<4x100x32xf32> {
  %zero = arith.constant 0.0 : f32
  %hidden = arith.constant 0xFF800000 : f32
  %table = tensor.empty() : tensor<4x100x100xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%table : tensor<4x100x100xf32>) -> tensor<4x100x100xf32>
  %scores = linalg.batch_matmul indexing_maps = [affine_map<(h, i, j, d) -> (h, i, d)>,
      affine_map<(h, i, j, d) -> (h, j, d)>, affine_map<(h, i, j, d) -> (h, i, j)>]
      ins(%q, %k : tensor<4x100x32xf16>, tensor<4x100x32xf16>)
      outs(%zeros : tensor<4x100x100xf32>) -> tensor<4x100x100xf32>
  %masked = linalg.generic {indexing_maps = [#table, #table], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%scores : tensor<4x100x100xf32>) outs(%table : tensor<4x100x100xf32>) {
  ^bb0(%score: f32, %unused: f32):
    %i = linalg.index 1 : index
    %j = linalg.index 2 : index
    %is_future = arith.cmpi sgt, %j, %i : index
    %x = arith.select %is_future, %hidden, %score : f32
    linalg.yield %x : f32
  } -> tensor<4x100x100xf32>
  %shares = linalg.softmax dimension(2) ins(%masked : tensor<4x100x100xf32>)
      outs(%table : tensor<4x100x100xf32>) -> tensor<4x100x100xf32>
  %weights = arith.truncf %shares : tensor<4x100x100xf32> to tensor<4x100x100xf16>
  %empty = tensor.empty() : tensor<4x100x32xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x100x32xf32>) -> tensor<4x100x32xf32>
  %out = linalg.batch_matmul ins(%weights, %v : tensor<4x100x100xf16>, tensor<4x100x32xf16>)
      outs(%start : tensor<4x100x32xf32>) -> tensor<4x100x32xf32>
  return %out : tensor<4x100x32xf32>
}
