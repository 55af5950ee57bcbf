// The cache holds the one element that a thread needs, so a pad that chooses wrongly
// reads in bounds, and finds nothing there.

// RUN: selvage run %s --target emulator --require-proof
// RUN: selvage compile %s --emit loop | FileCheck %s
// CHECK: %[[CHOICE:.*]] = loop.domain "P.choice"
// CHECK: loop.if (%i >= 3, %i < 23) -> f32
// CHECK-NEXT: loop.step %[[CHOICE]][%i]

// RUN: selvage compile %s --emit loop | sed 's/(%i >= 3, %i < 23) ->/(%i < 23) ->/' \
// RUN:   | %exits 1 selvage-opt --loop-verify-safety 2>&1 | FileCheck %s --check-prefix WRONG
// WRONG: error: extra iteration: stage 'P.choice' runs (thread_x = {{[012]}})

func.func @f(%a: tensor<20xf32>) -> tensor<25xf32> {
  %empty = tensor.empty() : tensor<20xf32>
  %negated = linalg.negf {sched.name = "N"} ins(%a : tensor<20xf32>)
      outs(%empty : tensor<20xf32>) -> tensor<20xf32>
  %one = arith.constant 1.0 : f32
  %padded = tensor.pad %negated low[3] high[2] {
  ^bb0(%i: index):
    tensor.yield %one : f32
  } {sched.name = "P"} : tensor<20xf32> to tensor<25xf32>
  return %padded : tensor<25xf32>
}

sched.schedule @each for @f {
  %n = sched.stage "N"
  %p = sched.stage "P"
  %i = sched.loops %p
  sched.bind %i to thread_x
  sched.compute_at %n under %i
}
