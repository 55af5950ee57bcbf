// A row that is peeled to its address starts at a step that depends on the other loops.
// That makes none of them a reduce loop, and is no reason to skip an output's init.

// RUN: %both %s --schedule overlapping_tiles
// RUN: %both %s --schedule overlapping_tiles --misalign 1
// RUN: %both %s --schedule temporary
// RUN: %both %s --schedule fused_slices
// RUN: %both %s --schedule fused_slices --misalign 1

func.func @f(%a: tensor<7x3x33xi32>) -> tensor<7xi32> {
  %squares = linalg.mul {sched.name = "M"} ins(%a, %a : tensor<7x3x33xi32>, tensor<7x3x33xi32>)
      outs(%a : tensor<7x3x33xi32>) -> tensor<7x3x33xi32>
  %five = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<7xi32>
  %init = linalg.fill ins(%five : i32) outs(%empty : tensor<7xi32>) -> tensor<7xi32>
  %sum = linalg.reduce { arith.addi } ins(%squares : tensor<7x3x33xi32>)
      outs(%init : tensor<7xi32>) dimensions = [1, 2] {sched.name = "S"}
  return %sum : tensor<7xi32>
}

sched.schedule @overlapping_tiles for @f {
  %m = sched.stage "M"
  sched.compute_inline %m
  %s = sched.stage "S"
  %i, %k, %j = sched.loops %s
  sched.split %i by 4 tail shift_inward
  sched.split %j by 28 aligned to %s input 0
}

sched.schedule @fused_slices for @f {
  %m = sched.stage "M"
  sched.compute_inline %m
  %s = sched.stage "S"
  %i, %k, %j = sched.loops %s
  sched.fuse %i, %k
  sched.split %j by 28 aligned to %s input 0
}

sched.schedule @temporary for @f {
  %s = sched.stage "S"
  %i, %k, %j = sched.loops %s
  sched.split %i by 4 tail shift_inward
  sched.split %j by 28 aligned to %s input 0
}
