// table.index_add(0, ids, rows)

func.func @index_add(%table: tensor<?x?xf32>, %ids: tensor<?x1xi64>,
                     %rows: tensor<?x1x?xf32>) -> tensor<?x?xf32> {
  %sums = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false)
      ins(%rows, %ids : tensor<?x1x?xf32>, tensor<?x1xi64>) outs(%table : tensor<?x?xf32>) {
  ^bb0(%x: f32, %old: f32):
    %sum = arith.addf %old, %x : f32
    tm_tensor.yield %sum : f32
  } -> tensor<?x?xf32>
  return %sums : tensor<?x?xf32>
}
