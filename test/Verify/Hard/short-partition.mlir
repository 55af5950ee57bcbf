// A partition leaves a loop that may be shorter than its stride.

// RUN: selvage run %s --target emulator --values -4..4 --input '1' --input '7' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<1xf32>, %arg1: tensor<?xf32>) -> (tensor<?xf32>, tensor<?x1xf32>) {
  %0 = tensor.empty() : tensor<1xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<1xf32>) outs(%0 : tensor<1xf32>) attrs =  {sched.name = "D"} {
  ^bb0(%in: f32, %out: f32):
    %cst = arith.constant 0.000000e+00 : f32
    %4 = arith.addf %in, %cst : f32
    linalg.yield %4 : f32
  } -> tensor<1xf32>
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg1, %c0 : tensor<?xf32>
  %2 = tensor.empty(%dim) : tensor<?x1xf32>
  %3 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%1 : tensor<1xf32>) outs(%2 : tensor<?x1xf32>) attrs =  {sched.name = "E"} {
  ^bb0(%in: f32, %out: f32):
    %cst = arith.constant 0.000000e+00 : f32
    %4 = arith.addf %in, %cst : f32
    linalg.yield %4 : f32
  } -> tensor<?x1xf32>
  return %arg1, %3 : tensor<?xf32>, tensor<?x1xf32>
}
sched.schedule @drawn for @f {
  %E_2 = sched.stage "E"
  %l2_25_0, %l2_25_1 = sched.loops %E_2 innermost
  sched.split %l2_25_0 into 2
  %E_3 = sched.stage "E"
  %l3_25_0 = sched.loops %E_3 innermost
  sched.split %l3_25_0 by 2
  %E_5 = sched.stage "E"
  %l5_25_0, %l5_25_1, %l5_25_2, %l5_25_3 = sched.loops %E_5 innermost
  sched.bind %l5_25_0 to thread_x
  %E_7 = sched.stage "E"
  sched.cache_read %E_7 input 0 in shared
  %D.shared_8 = sched.stage "D.shared"
  %E_8 = sched.stage "E"
  %l8_64_0, %l8_64_1, %l8_64_2, %l8_64_3 = sched.loops %E_8 innermost
  sched.compute_at %D.shared_8 under %l8_64_0
  %E_10 = sched.stage "E"
  %l10_26_0, %l10_26_1, %l10_26_2 = sched.loops %E_10 innermost
  sched.partition %l10_26_0 at 3
}
