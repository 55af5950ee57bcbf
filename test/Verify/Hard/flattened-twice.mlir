// A shifted index survives two flattenings.

// RUN: selvage run %s --target emulator --values -4..4 --input '1x7x7' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<1x?x?xf32>) -> tensor<1x?x?xf32> {
  %cst = arith.constant 0.000000e+00 : f32
  %padded = tensor.pad %arg0 low[0, 1, 0] high[0, 0, 0] {
  ^bb0(%arg1: index, %arg2: index, %arg3: index):
    tensor.yield %cst : f32
  } {sched.name = "B"} : tensor<1x?x?xf32> to tensor<1x?x?xf32>
  return %padded : tensor<1x?x?xf32>
}
sched.schedule @drawn for @f {
  %B_4 = sched.stage "B"
  sched.flatten %B_4 input 0 from 1 to 2
  %B_5 = sched.stage "B"
  sched.flatten %B_5 input 0 from 0 to 1
}
