// A fused index, less its quotient, is in bounds by its digits.

// RUN: selvage run %s --target emulator --values -4..4 --input '1x7' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<1x?xf32>) -> tensor<5x?xf32> {
  %cst = arith.constant 0.000000e+00 : f32
  %padded = tensor.pad %arg0 low[2, 0] high[1, 2] {
  ^bb0(%arg1: index, %arg2: index):
    tensor.yield %cst : f32
  } {sched.name = "B"} : tensor<1x?xf32> to tensor<4x?xf32>
  %cst_0 = arith.constant 0.000000e+00 : f32
  %padded_1 = tensor.pad %padded low[0, 1] high[1, 2] {
  ^bb0(%arg1: index, %arg2: index):
    tensor.yield %cst_0 : f32
  } {sched.name = "C"} : tensor<4x?xf32> to tensor<5x?xf32>
  return %padded_1 : tensor<5x?xf32>
}
sched.schedule @drawn for @f {
  %B_2 = sched.stage "B"
  %l2_25_0 = sched.loops %B_2 innermost
  sched.partition %l2_25_0 at 1
  %B.1_3 = sched.stage "B.1"
  %l3_29_0, %l3_29_1 = sched.loops %B.1_3 innermost
  sched.partition %l3_29_0 at 3
}
