// Copies of a nest each run a pipeline, under a loop of run-time extent.

// RUN: selvage run %s --target emulator --values -4..4 --input '7x4x1' --input '7x2x1' --input '2' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<?x4x1xf32>, %arg1: tensor<?x2x1xf32>, %arg2: tensor<2xf32>) -> tensor<?x1x1xf32> {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?x4x1xf32>
  %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [%dim, 2, 1] [1, 2, 1] : tensor<?x4x1xf32> to tensor<?x2x1xf32>
  %0 = tensor.empty(%dim) : tensor<?x2x1xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice, %arg1 : tensor<?x2x1xf32>, tensor<?x2x1xf32>) outs(%0 : tensor<?x2x1xf32>) attrs =  {sched.name = "C"} {
  ^bb0(%in: f32, %in_2: f32, %out: f32):
    %5 = arith.addf %in, %in_2 : f32
    linalg.yield %5 : f32
  } -> tensor<?x2x1xf32>
  %c0_0 = arith.constant 0 : index
  %dim_1 = tensor.dim %1, %c0_0 : tensor<?x2x1xf32>
  %cst = arith.constant 0.000000e+00 : f32
  %2 = tensor.empty(%dim_1) : tensor<?x1x1xf32>
  %3 = linalg.fill ins(%cst : f32) outs(%2 : tensor<?x1x1xf32>) -> tensor<?x1x1xf32>
  %4 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 + d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%1, %arg2 : tensor<?x2x1xf32>, tensor<2xf32>) outs(%3 : tensor<?x1x1xf32>) attrs =  {sched.name = "D"} {
  ^bb0(%in: f32, %in_2: f32, %out: f32):
    %5 = arith.mulf %in, %in_2 : f32
    %6 = arith.addf %out, %5 : f32
    linalg.yield %6 : f32
  } -> tensor<?x1x1xf32>
  return %4 : tensor<?x1x1xf32>
}
sched.schedule @drawn for @f {
  %D_2 = sched.stage "D"
  %l2_25_0, %l2_25_1, %l2_25_2, %l2_25_3 = sched.loops %D_2 innermost
  sched.split %l2_25_0 by 3
  %D_4 = sched.stage "D"
  sched.cache_read %D_4 input 1 in shared
  %arg2.shared_5 = sched.stage "arg2.shared"
  %D_5 = sched.stage "D"
  %l5_70_0 = sched.loops %D_5 innermost
  sched.compute_at %arg2.shared_5 under %l5_70_0
  %D_7 = sched.stage "D"
  %l7_25_0 = sched.loops %D_7 innermost
  sched.pipeline %l7_25_0 depth 2
}
