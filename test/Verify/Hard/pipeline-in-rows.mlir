// Each row has its own count of commits.

// RUN: selvage run %s --target emulator --values -4..4 --input '4x7' --input '7x1' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<4x?xf32>, %arg1: tensor<?x1xf32>) -> tensor<4x1xf32> {
  %cst = arith.constant 0.000000e+00 : f32
  %0 = tensor.empty() : tensor<4x1xf32>
  %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<4x1xf32>) -> tensor<4x1xf32>
  %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<4x?xf32>, tensor<?x1xf32>) outs(%1 : tensor<4x1xf32>) attrs =  {sched.name = "B"} {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %3 = arith.mulf %in, %in_0 : f32
    %4 = arith.addf %out, %3 : f32
    linalg.yield %4 : f32
  } -> tensor<4x1xf32>
  return %2 : tensor<4x1xf32>
}
sched.schedule @drawn for @f {
  %B_2 = sched.stage "B"
  sched.permute %B_2 [0, 2, 1]
  %B_4 = sched.stage "B"
  %l4_25_0, %l4_25_1 = sched.loops %B_4 innermost
  sched.split %l4_25_0 by 2 aligned to %B_4 input 0
  %B_6 = sched.stage "B"
  sched.cache_read %B_6 input 1 in shared
  %arg1.shared_7 = sched.stage "arg1.shared"
  %B_7 = sched.stage "B"
  %l7_70_0, %l7_70_1, %l7_70_2 = sched.loops %B_7 innermost
  sched.compute_at %arg1.shared_7 under %l7_70_0
  %B_10 = sched.stage "B"
  %l10_26_0, %l10_26_1, %l10_26_2 = sched.loops %B_10 innermost
  sched.pipeline %l10_26_0 depth 2
}
