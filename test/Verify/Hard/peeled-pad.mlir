// A branch decides one digit of a peel offset, in the load and not in the guard.

// RUN: selvage run %s --target cpu --values -4..4 --input '1x1x7' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<1x1x?xf32>) -> tensor<2x3x?xf32> {
  %cst = arith.constant 0.000000e+00 : f32
  %padded = tensor.pad %arg0 low[0, 1, 0] high[1, 1, 0] {
  ^bb0(%arg1: index, %arg2: index, %arg3: index):
    tensor.yield %cst : f32
  } {sched.name = "B"} : tensor<1x1x?xf32> to tensor<2x3x?xf32>
  %c2 = arith.constant 2 : index
  %dim = tensor.dim %padded, %c2 : tensor<2x3x?xf32>
  %0 = tensor.empty(%dim) : tensor<2x3x?xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%padded : tensor<2x3x?xf32>) outs(%0 : tensor<2x3x?xf32>) attrs =  {sched.name = "C"} {
  ^bb0(%in: f32, %out: f32):
    %cst_0 = arith.constant 0.000000e+00 : f32
    %2 = arith.addf %in, %cst_0 : f32
    linalg.yield %2 : f32
  } -> tensor<2x3x?xf32>
  return %1 : tensor<2x3x?xf32>
}
sched.schedule @drawn for @f {
  %C_0 = sched.stage "C"
  %l0_25_0, %l0_25_1 = sched.loops %C_0 innermost
  sched.fuse %l0_25_0, %l0_25_1
}
