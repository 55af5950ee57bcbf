// A gather into one element, from a stage that has versions.

// RUN: selvage run %s --target emulator --values -4..4 --input '3' --input '()' --input '1' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<3xvector<2xf32>>, %arg1: tensor<vector<2xf32>>, %arg2: tensor<1xi32>) -> tensor<1xvector<2xf32>> {
  %0 = tensor.empty() : tensor<3xvector<2xf32>>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0, %arg1 : tensor<3xvector<2xf32>>, tensor<vector<2xf32>>) outs(%0 : tensor<3xvector<2xf32>>) attrs =  {sched.name = "B"} {
  ^bb0(%in: vector<2xf32>, %in_0: vector<2xf32>, %out: vector<2xf32>):
    %4 = arith.addf %in, %in_0 : vector<2xf32>
    linalg.yield %4 : vector<2xf32>
  } -> tensor<3xvector<2xf32>>
  %c3 = arith.constant 3 : index
  %2 = tensor.empty() : tensor<1xvector<2xf32>>
  %3 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg2 : tensor<1xi32>) outs(%2 : tensor<1xvector<2xf32>>) attrs =  {sched.name = "D"} {
  ^bb0(%in: i32, %out: vector<2xf32>):
    %4 = arith.index_castui %in : i32 to index
    %5 = arith.remui %4, %c3 : index
    %extracted = tensor.extract %1[%5] : tensor<3xvector<2xf32>>
    linalg.yield %extracted : vector<2xf32>
  } -> tensor<1xvector<2xf32>>
  return %3 : tensor<1xvector<2xf32>>
}
sched.schedule @drawn for @f {
  %D_3 = sched.stage "D"
  sched.cache_read %D_3 input 0 in local
  %arg2.local_4 = sched.stage "arg2.local"
  %D_4 = sched.stage "D"
  %l4_68_0 = sched.loops %D_4 innermost
  sched.compute_at %arg2.local_4 under %l4_68_0
}
