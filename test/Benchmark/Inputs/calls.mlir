// The lit test whose calls become the cases of the bundles that the tests build.

// RUN: %both %s --function scale --input 5x7 --input 2.5 --misalign 1
// RUN: selvage run - --target cpu --function scale --input 1x3 --input -2 < %s
// RUN: not selvage run --target cpu %s --function gather --values 9..12
// RUN: not selvage run --target emulator %s --function gather --values 9..12
// RUN: %both %s --function gather
// RUN: selvage run %s --target cpu --function gather --values 0..8 --skip-proof
// RUN: not selvage run %s --function absent

#each = affine_map<(i, j) -> (i, j)>

func.func @scale(%x: memref<?x?xbf16, strided<[?, 1]>>, %by: bf16) {
  linalg.generic {indexing_maps = [#each], iterator_types = ["parallel", "parallel"]}
      outs(%x : memref<?x?xbf16, strided<[?, 1]>>) {
  ^bb0(%old: bf16):
    %new = arith.mulf %old, %by : bf16
    linalg.yield %new : bf16
  }
  return
}

func.func @gather(%table: tensor<9xf32>, %indices: tensor<4xi32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %picked = linalg.map ins(%indices : tensor<4xi32>) outs(%empty : tensor<4xf32>)
      (%index: i32, %old: f32) {
    %at = arith.index_cast %index : i32 to index
    %value = tensor.extract %table[%at] : tensor<9xf32>
    linalg.yield %value : f32
  }
  return %picked : tensor<4xf32>
}
