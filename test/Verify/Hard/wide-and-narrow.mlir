// One store spans the lanes of several elements, and its tail does not.

// RUN: selvage run %s --target cpu --values -4..4 --input '1x7' --input '3x7' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<1x?xvector<2xf32>>, %arg1: tensor<3x?xvector<2xf32>>) -> tensor<3x?xvector<2xf32>> {
  %c1 = arith.constant 1 : index
  %dim = tensor.dim %arg0, %c1 : tensor<1x?xvector<2xf32>>
  %inserted_slice = tensor.insert_slice %arg0 into %arg1[2, 0] [1, %dim] [1, 1] : tensor<1x?xvector<2xf32>> into tensor<3x?xvector<2xf32>>
  %c1_0 = arith.constant 1 : index
  %dim_1 = tensor.dim %inserted_slice, %c1_0 : tensor<3x?xvector<2xf32>>
  %0 = tensor.empty(%dim_1) : tensor<3x?xvector<2xf32>>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%inserted_slice : tensor<3x?xvector<2xf32>>) outs(%0 : tensor<3x?xvector<2xf32>>) attrs =  {sched.name = "B"} {
  ^bb0(%in: vector<2xf32>, %out: vector<2xf32>):
    %cst = arith.constant dense<0.000000e+00> : vector<2xf32>
    %2 = arith.addf %in, %cst : vector<2xf32>
    linalg.yield %2 : vector<2xf32>
  } -> tensor<3x?xvector<2xf32>>
  return %1 : tensor<3x?xvector<2xf32>>
}
sched.schedule @drawn for @f {
  %B_0 = sched.stage "B"
  sched.cache_write %B_0 output 0 in local
  %B.local_2 = sched.stage "B.local"
  %B_2 = sched.stage "B"
  %l2_62_0 = sched.loops %B_2 innermost
  sched.reverse_compute_at %B.local_2 under %l2_62_0
}
