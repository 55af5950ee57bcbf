// A matmul with few tiles gives slices of its depth to the warps of a block,
// and so stays one launch.
//
// RUN: selvage-opt %s --convert-linalg-to-loop --sched-auto | FileCheck %s
// DEFINE: %{run} = selvage run %s --target emulator --require-proof --values=-2..2 --function
// RUN: %{run} single
// RUN: %{run} single --misalign 1
// RUN: %{run} half
// RUN: %{run} half --misalign 1

// CHECK-LABEL: @auto for @single
// CHECK:         sched.rfactor
// CHECK:         to thread_z
func.func @single(%a: tensor<77x387xf32>, %b: tensor<387x383xf32>, %c: tensor<77x383xf32>) -> tensor<77x383xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<77x387xf32>, tensor<387x383xf32>) outs(%c : tensor<77x383xf32>) -> tensor<77x383xf32>
  return %r : tensor<77x383xf32>
}

// CHECK-LABEL: @auto for @half
// CHECK:         sched.rfactor
// CHECK:         sched.tensorize
func.func @half(%a: tensor<77x776xf16>, %b: tensor<776x376xf16>, %c: tensor<77x376xf32>) -> tensor<77x376xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<77x776xf16>, tensor<776x376xf16>) outs(%c : tensor<77x376xf32>) -> tensor<77x376xf32>
  return %r : tensor<77x376xf32>
}
