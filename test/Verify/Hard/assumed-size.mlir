// An assume bounds an index that would not fit 64 bits.

// RUN: selvage run %s --target emulator --values -4..4 --input '2x7x130' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<2x?x130xf32>) -> (tensor<2x?x130xf32>, tensor<2x?x130xf32>) {
  %c1 = arith.constant 1 : index
  %dim = tensor.dim %arg0, %c1 : tensor<2x?x130xf32>
  %0 = tensor.empty(%dim) : tensor<2x?x130xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<2x?x130xf32>) outs(%0 : tensor<2x?x130xf32>) attrs =  {sched.name = "B"} {
  ^bb0(%in: f32, %out: f32):
    %cst = arith.constant 0.000000e+00 : f32
    %2 = arith.addf %in, %cst : f32
    linalg.yield %2 : f32
  } -> tensor<2x?x130xf32>
  return %arg0, %1 : tensor<2x?x130xf32>, tensor<2x?x130xf32>
}
sched.schedule @drawn for @f {
  %result_0 = sched.stage "result"
  sched.cache_write %result_0 output 0 in global
  %result_1 = sched.stage "result"
  %l1_35_0, %l1_35_1 = sched.loops %result_1 innermost
  sched.assume %l1_35_0 max 2048
  %result_2 = sched.stage "result"
  %l2_35_0, %l2_35_1, %l2_35_2 = sched.loops %result_2 innermost
  sched.fuse %l2_35_0, %l2_35_1, %l2_35_2
  %result_3 = sched.stage "result"
  %l3_35_0 = sched.loops %result_3 innermost
  sched.split %l3_35_0 by 8
  %result_5 = sched.stage "result"
  %l5_35_0, %l5_35_1 = sched.loops %result_5 innermost
  sched.bind %l5_35_0 to block_x
  %result.global_6 = sched.stage "result.global"
  %result_6 = sched.stage "result"
  %l6_84_0, %l6_84_1 = sched.loops %result_6 innermost
  sched.reverse_compute_at %result.global_6 under %l6_84_0
}
