// The bound on a slice of whole rows holds when multiplied by the length of a row.

// RUN: selvage run %s --target emulator --values -4..4 --input '11x7' --input '5' --input '7x7' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<?x?xf32>, %arg1: tensor<5xf32>, %arg2: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0 + d2, d1)>, affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<?x?xf32>, tensor<5xf32>) outs(%arg2 : tensor<?x?xf32>) attrs =  {sched.name = "B"} {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %3 = arith.mulf %in, %in_1 : f32
    %4 = arith.addf %out, %3 : f32
    linalg.yield %4 : f32
  } -> tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %0, %c0 : tensor<?x?xf32>
  %c1 = arith.constant 1 : index
  %dim_0 = tensor.dim %0, %c1 : tensor<?x?xf32>
  %1 = tensor.empty(%dim, %dim_0) : tensor<?x?xf32>
  %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<?x?xf32>) outs(%1 : tensor<?x?xf32>) attrs =  {sched.name = "C"} {
  ^bb0(%in: f32, %out: f32):
    %cst = arith.constant 0.000000e+00 : f32
    %3 = arith.addf %in, %cst : f32
    linalg.yield %3 : f32
  } -> tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}
sched.schedule @drawn for @f {
  %C_0 = sched.stage "C"
  %l0_25_0, %l0_25_1 = sched.loops %C_0 innermost
  sched.reorder %l0_25_0, %l0_25_1
}
