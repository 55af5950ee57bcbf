// A short loop multiplies a size.

// REQUIRES: full-tier
// RUN: selvage run %s --target emulator --values -4..4 --input '1031x1x7' --input '1031x1x7' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<1031x1x?xf32>, %arg1: tensor<1031x1x?xf32>) -> tensor<1031x2x?xf32> {
  %c2 = arith.constant 2 : index
  %dim = tensor.dim %arg0, %c2 : tensor<1031x1x?xf32>
  %0 = tensor.empty(%dim) : tensor<1031x1x?xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0, %arg1 : tensor<1031x1x?xf32>, tensor<1031x1x?xf32>) outs(%0 : tensor<1031x1x?xf32>) attrs =  {sched.name = "B"} {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %2 = arith.addf %in, %in_0 : f32
    linalg.yield %2 : f32
  } -> tensor<1031x1x?xf32>
  %cst = arith.constant 0.000000e+00 : f32
  %padded = tensor.pad %1 low[0, 1, 0] high[0, 0, 0] {
  ^bb0(%arg2: index, %arg3: index, %arg4: index):
    tensor.yield %cst : f32
  } {sched.name = "C"} : tensor<1031x1x?xf32> to tensor<1031x2x?xf32>
  return %padded : tensor<1031x2x?xf32>
}
sched.schedule @drawn for @f {
  %C_0 = sched.stage "C"
  sched.flatten %C_0 input 0 from 1 to 2
  %C_1 = sched.stage "C"
  %l1_25_0 = sched.loops %C_1 innermost
  sched.split %l1_25_0 by 4 tail shift_inward
  %C_2 = sched.stage "C"
  %l2_25_0 = sched.loops %C_2 innermost
  sched.vectorize %l2_25_0
  %C_3 = sched.stage "C"
  %l3_25_0, %l3_25_1 = sched.loops %C_3 innermost
  sched.split %l3_25_0 by 4
  %C_5 = sched.stage "C"
  %l5_25_0, %l5_25_1, %l5_25_2, %l5_25_3, %l5_25_4 = sched.loops %C_5 innermost
  sched.split %l5_25_0 by 33
  %C_7 = sched.stage "C"
  %l7_25_0, %l7_25_1, %l7_25_2, %l7_25_3, %l7_25_4, %l7_25_5 = sched.loops %C_7 innermost
  sched.bind %l7_25_0 to block_x
  %C_8 = sched.stage "C"
  %l8_25_0, %l8_25_1, %l8_25_2, %l8_25_3 = sched.loops %C_8 innermost
  sched.bind %l8_25_0 to block_y
  %C_9 = sched.stage "C"
  sched.cache_read %C_9 input 0 in shared
  %B.shared_10 = sched.stage "B.shared"
  %C_10 = sched.stage "C"
  %l10_66_0, %l10_66_1, %l10_66_2 = sched.loops %C_10 innermost
  sched.compute_at %B.shared_10 under %l10_66_0
  %B_17 = sched.stage "B"
  sched.cache_read %B_17 input 1 in shared
  %arg1.shared_18 = sched.stage "arg1.shared"
  %B_18 = sched.stage "B"
  %l18_72_0 = sched.loops %B_18 innermost
  sched.compute_at %arg1.shared_18 under %l18_72_0
}
