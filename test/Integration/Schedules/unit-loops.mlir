// Unit loops, whose index a stage need not use. One that is split has steps that do
// nothing. Where its parts lie on both sides of a reduce loop, the init must not run
// again in those steps.

// RUN: %each_schedule %s | FileCheck %s

func.func @f(%a: tensor<16x5xi32>) -> tensor<5xi32> {
  %five = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%five : i32) outs(%empty : tensor<5xi32>) -> tensor<5xi32>
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<16x5xi32>) outs(%init : tensor<5xi32>)
      dimensions = [0] {sched.name = "S"}
  return %sum : tensor<5xi32>
}

sched.schedule @apart for @f {
  %s = sched.stage "S"
  sched.add_unit_loop %s
  %unit, %k, %j = sched.loops %s
  %unused, %outer, %inner = sched.split %unit by 3, 2
  sched.reorder %j, %inner, %k, %outer
}

sched.schedule @fused for @f {
  %s = sched.stage "S"
  sched.add_unit_loop %s
  %unit, %k, %j = sched.loops %s
  %unused, %outer, %inner = sched.split %unit by 3, 2
  sched.reorder %j, %inner, %k, %outer
  sched.fuse %j, %inner
  sched.fuse %k, %outer
}

sched.schedule @decomposed for @f {
  %s = sched.stage "S"
  sched.add_unit_loop %s
  %unit, %k, %j = sched.loops %s
  %unused, %outer, %inner = sched.split %unit by 3, 2
  sched.reorder %j, %inner, %k, %outer
  sched.decompose_reduction %s before %k
}

sched.schedule @decomposed_outside for @f {
  %s = sched.stage "S"
  sched.add_unit_loop %s
  %unit, %k, %j = sched.loops %s
  %unused, %outer, %inner = sched.split %unit by 3, 2
  sched.reorder %j, %inner, %k, %outer
  sched.decompose_reduction %s before %j
}

sched.schedule @factored for @f {
  %s = sched.stage "S"
  sched.add_unit_loop %s
  %unit, %k, %j = sched.loops %s
  %unused, %outer, %inner = sched.split %unit by 3, 2
  sched.reorder %j, %inner, %k, %outer
  sched.rfactor %k
}

// Unlike those steps, a part that has nothing to add still needs its identity.
sched.schedule @empty_parts for @f {
  %s = sched.stage "S"
  %k, %j = sched.loops %s
  %parts, %steps = sched.split %k into 9
  sched.rfactor %parts
}

// Run with: --input 9x2
// Run with: --input 0x2
func.func @pairs(%a: tensor<?x2xi32>) -> tensor<2xi32> {
  %five = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<2xi32>
  %init = linalg.fill ins(%five : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<?x2xi32>) outs(%init : tensor<2xi32>)
      dimensions = [0] {sched.name = "S"}
  return %sum : tensor<2xi32>
}

// The head has at most one step, but the idle threads would share its two outputs.
// CHECK-LABEL: @refused_head_fused:
sched.schedule @refused_head_fused for @pairs {
  %s = sched.stage "S"
  %k, %j = sched.loops %s
  sched.partition %k at 1, -1
  %head, %column = sched.loops %s
  %fused = sched.fuse %head, %column
  %outer, %inner = sched.split %fused by 64
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} it was fused from a loop that stage 'S' reduces over
  sched.bind %inner to thread_x
}

func.func @twice(%a: tensor<33xi8>) -> tensor<33xi8> {
  %empty = tensor.empty() : tensor<33xi8>
  %b = linalg.add {sched.name = "B"} ins(%a, %a : tensor<33xi8>, tensor<33xi8>)
      outs(%empty : tensor<33xi8>) -> tensor<33xi8>
  %c = linalg.add {sched.name = "C"} ins(%b, %a : tensor<33xi8>, tensor<33xi8>)
      outs(%empty : tensor<33xi8>) -> tensor<33xi8>
  return %c : tensor<33xi8>
}

// The second piece of a unit loop computes nothing, so its cache is not copied out.
sched.schedule @empty_piece_cached for @twice {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %b
  sched.reverse_compute_at %c under %i
  %unit = sched.loops %c innermost
  sched.partition %unit at 1
  %empty = sched.stage "C.1"
  sched.cache_write %empty output 0 in local
}
