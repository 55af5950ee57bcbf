// RUN: %each_schedule %s | FileCheck %s

func.func @chain(%a: tensor<10x7xf32>) -> tensor<10x7xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<10x7xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<10x7xf32>
  return %c : tensor<10x7xf32>
}

// CHECK-LABEL: @outer_handles_live_on:
// CHECK:       loop.for %i_outer in 5 parallel
// CHECK:       loop.stage "B"
// CHECK:       loop.for %j_inner in 2 unroll
sched.schedule @outer_handles_live_on for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %jo, %ji = sched.split %j by 2
  %io, %ii = sched.split %i by 2
  sched.compute_at %b under %jo
  sched.unroll %ji
  sched.parallel %io
}

// CHECK-LABEL: @by_position:
// CHECK:       loop.for %j in 7 unroll
// CHECK-NEXT:  loop.stage "C"
sched.schedule @by_position for @chain {
  %c = sched.stage "arith.mulf" at 0
  %j = sched.loops %c innermost
  sched.unroll %j
}

// CHECK-LABEL: @refused_after_split:
sched.schedule @refused_after_split for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %io, %ii = sched.split %i by 2
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot use this stale handle: loop 'i' no longer exists
  // CHECK: note: used up by this 'sched.split'
  sched.unroll %i
}

// CHECK-LABEL: @refused_second_handle:
sched.schedule @refused_second_handle for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %last = sched.loops %c innermost
  %f = sched.fuse %i, %j
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot use this stale handle: loop 'j' no longer exists
  // CHECK: note: used up by this 'sched.fuse'
  sched.unroll %last
}

// CHECK-LABEL: @refused_after_move:
sched.schedule @refused_after_move for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %bi, %bj = sched.loops %b
  sched.compute_at %b under %i
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot use this stale handle: loop 'j' no longer exists
  // CHECK: note: used up by this 'sched.compute_at'
  sched.unroll %bj
}

// CHECK-LABEL: @refused_after_inline:
sched.schedule @refused_after_inline for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.compute_inline %b
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot use this stale handle: stage 'B' no longer exists
  // CHECK: note: used up by this 'sched.compute_inline'
  %bi, %bj = sched.loops %b
}

// CHECK-LABEL: @refused_name:
sched.schedule @refused_name for @chain {
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot find stage 'X': the stages are 'B', 'C'
  %x = sched.stage "X"
}

// CHECK-LABEL: @refused_position:
sched.schedule @refused_position for @chain {
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}: the stages are 'arith.negf' at 0, 'arith.mulf' at 0
  %x = sched.stage "linalg.generic" at 2
}

// CHECK-LABEL: @refused_loop_count:
sched.schedule @refused_loop_count for @chain {
  %c = sched.stage "C"
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot name 1 loops of stage 'C': it has 2 (i, j)
  %i = sched.loops %c
}
