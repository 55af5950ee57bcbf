// x *= factor, in place.
func.func @scale(%x: memref<?x?xf32>, %factor: f32) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
                  iterator_types = ["parallel", "parallel"]}
      outs(%x : memref<?x?xf32>) {
  ^bb0(%value: f32):
    %scaled = arith.mulf %value, %factor : f32
    linalg.yield %scaled : f32
  }
  return
}
