// The size of a padded layout is a product of clamped sizes.

// RUN: selvage run %s --target emulator --values -4..4 --input '1x7x7' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<1x?x?xf32>) -> tensor<1x?x?xf32> {
  %c1 = arith.constant 1 : index
  %dim = tensor.dim %arg0, %c1 : tensor<1x?x?xf32>
  %c2 = arith.constant 2 : index
  %dim_0 = tensor.dim %arg0, %c2 : tensor<1x?x?xf32>
  %0 = tensor.empty(%dim, %dim_0) : tensor<1x?x?xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x?x?xf32>) outs(%0 : tensor<1x?x?xf32>) attrs =  {sched.name = "B"} {
  ^bb0(%in: f32, %out: f32):
    %cst = arith.constant 0.000000e+00 : f32
    %4 = arith.addf %in, %cst : f32
    linalg.yield %4 : f32
  } -> tensor<1x?x?xf32>
  %c1_1 = arith.constant 1 : index
  %dim_2 = tensor.dim %1, %c1_1 : tensor<1x?x?xf32>
  %c2_3 = arith.constant 2 : index
  %dim_4 = tensor.dim %1, %c2_3 : tensor<1x?x?xf32>
  %2 = tensor.empty(%dim_2, %dim_4) : tensor<1x?x?xf32>
  %3 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1 : tensor<1x?x?xf32>) outs(%2 : tensor<1x?x?xf32>) attrs =  {sched.name = "C"} {
  ^bb0(%in: f32, %out: f32):
    %cst = arith.constant 0.000000e+00 : f32
    %4 = arith.addf %in, %cst : f32
    linalg.yield %4 : f32
  } -> tensor<1x?x?xf32>
  return %3 : tensor<1x?x?xf32>
}
sched.schedule @drawn for @f {
  %B_0 = sched.stage "B"
  sched.transform_layout %B_0 output 0 to affine_map<(d0, d1, d2) -> (d0, d2, d1)>
  %B_1 = sched.stage "B"
  sched.storage_align %B_1 output 0 dim 0 factor 4 offset 2
  %C_5 = sched.stage "C"
  %l5_25_0 = sched.loops %C_5 innermost
  sched.split %l5_25_0 by 4
  %C_6 = sched.stage "C"
  %l6_25_0 = sched.loops %C_6 innermost
  sched.vectorize %l6_25_0
}
