// RUN: selvage-opt %s --convert-linalg-to-loop --sched-apply --split-input-file --verify-diagnostics | FileCheck %s

// The intermediate follows the axes.
// CHECK-LABEL: func @permuted
// CHECK:         loop.alloc "B" {{.*}} memref<7x3x5xf32>
func.func @permuted(%a: tensor<3x5x7xf32>) -> tensor<3x5x7xf32> {
  %b = math.exp %a {sched.name = "B"} : tensor<3x5x7xf32>
  %c = arith.negf %b {sched.name = "C"} : tensor<3x5x7xf32>
  return %c : tensor<3x5x7xf32>
}
sched.schedule @s for @permuted {
  %b = sched.stage "B"
  sched.permute %b [2, 0, 1]
}

// -----

// The bias tells the last axis apart, and the others join.
// CHECK-LABEL: func @joined
// CHECK:         loop.for %{{.+}} in 15 {
// CHECK-NEXT:      loop.for %{{.+}} in 7 {
// CHECK-NEXT:        loop.stage
func.func @joined(%a: tensor<3x1x5x7xf32>, %bias: tensor<7xf32>) -> tensor<3x1x5x7xf32> {
  %b = linalg.broadcast ins(%bias : tensor<7xf32>) outs(%a : tensor<3x1x5x7xf32>) dimensions = [0, 1, 2] {sched.name = "B"}
  return %b : tensor<3x1x5x7xf32>
}
sched.schedule @s for @joined {
  %b = sched.stage "B"
  sched.coalesce %b
}

// -----

func.func @twice(%a: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %b = math.exp %a {sched.name = "B"} : tensor<3x5xf32>
  return %b : tensor<3x5xf32>
}
sched.schedule @s for @twice {
  %b = sched.stage "B"
  // expected-error @below {{once}}
  sched.permute %b [1, 1]
}
