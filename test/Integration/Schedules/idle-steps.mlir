// A reduce loop that is split past its end has steps that do nothing. Fused with a loop
// over outputs, they stand for the same outputs as the steps that work, and must run
// neither the init nor the final store again.

// RUN: %each_schedule %s | FileCheck %s

func.func @f(%a: tensor<7x2xi32>) -> tensor<7xi32> {
  %five = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<7xi32>
  %init = linalg.fill ins(%five : i32) outs(%empty : tensor<7xi32>) -> tensor<7xi32>
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<7x2xi32>) outs(%init : tensor<7xi32>)
      dimensions = [1] {sched.name = "S"}
  return %sum : tensor<7xi32>
}

sched.schedule @serial for @f {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %outer, %middle, %inner = sched.split %k by 4, 4
  %fused = sched.fuse %i, %outer, %middle
}

sched.schedule @split_again for @f {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %outer, %middle, %inner = sched.split %k by 4, 4
  %fused = sched.fuse %i, %outer, %middle
  %first, %second, %third = sched.split %fused by 5, 2
}

// CHECK-LABEL: @refused_threads:
sched.schedule @refused_threads for @f {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %outer, %middle, %inner = sched.split %k by 4, 4
  %fused = sched.fuse %i, %outer, %middle
  %first, %second, %third = sched.split %fused by 5, 2
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} was fused from a loop that stage 'S' reduces over
  sched.bind %second to thread_x
  sched.bind %inner to thread_z
}
