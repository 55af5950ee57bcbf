// The low digit of an index gives its peel offset.

// RUN: selvage run %s --target emulator --values -4..4 --input '4' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = tensor.empty() : tensor<4xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<4xf32>) outs(%0 : tensor<4xf32>) attrs =  {sched.name = "B"} {
  ^bb0(%in: f32, %out: f32):
    %cst = arith.constant 0.000000e+00 : f32
    %2 = arith.addf %in, %cst : f32
    linalg.yield %2 : f32
  } -> tensor<4xf32>
  return %arg0, %1 : tensor<4xf32>, tensor<4xf32>
}
sched.schedule @drawn for @f {
  %result_0 = sched.stage "result"
  %l0_35_0 = sched.loops %result_0 innermost
  sched.split %l0_35_0 by 3
  %result_1 = sched.stage "result"
  %l1_35_0 = sched.loops %result_1 innermost
  %l1_80_0, %l1_80_1 = sched.loops %result_1 innermost
  sched.reorder %l1_35_0, %l1_80_0
  %result_3 = sched.stage "result"
  %l3_35_0 = sched.loops %result_3 innermost
  sched.split %l3_35_0 by 8 aligned to %result_3 output 0
  %result_5 = sched.stage "result"
  sched.cache_read %result_5 input 0 in shared
  %arg0.shared_6 = sched.stage "arg0.shared"
  %result_6 = sched.stage "result"
  %l6_80_0 = sched.loops %result_6 innermost
  sched.compute_at %arg0.shared_6 under %l6_80_0
}
