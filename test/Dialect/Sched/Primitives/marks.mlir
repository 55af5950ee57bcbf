// RUN: %each_schedule %s | FileCheck %s

func.func @chain(%a: tensor<10x7xf32>) -> tensor<10x7xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<10x7xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<10x7xf32>
  return %c : tensor<10x7xf32>
}

// CHECK-LABEL: @host_marks:
// CHECK:       loop.for %i_outer in 5 parallel
// CHECK-NEXT:  loop.for %i_inner in 2 unroll
// CHECK-NEXT:  loop.for %j in 7 vectorize
sched.schedule @host_marks for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %io, %ii = sched.split %i by 2
  sched.parallel %io
  sched.unroll %ii
  sched.vectorize %j
}

// CHECK-LABEL: @device_marks:
// CHECK:       loop.for %i_outer in 3 block_x
// CHECK:       in 2 thread_y
// CHECK-NEXT:  in 7 thread_x
// CHECK-NEXT:  in 2 vthread
sched.schedule @device_marks for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %ib, %iv, %ii = sched.split %i by 2, 2
  sched.bind %ib to block_x
  sched.bind %iv to vthread
  sched.bind %ii to thread_y
  sched.bind %j to thread_x
}

// CHECK-LABEL: @outer_lanes:
// CHECK:       loop.alloc "B" local : memref<1x7x10xf32>
// CHECK-NEXT:  loop.for %i in 10 vectorize
sched.schedule @outer_lanes for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.vectorize %i
  sched.compute_at %b under %i
}

// CHECK-LABEL: @lanes_in_lanes:
sched.schedule @lanes_in_lanes for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %io, %ii = sched.split %i by 2
  sched.vectorize %ii
  sched.vectorize %j
}

// CHECK-LABEL: @refused_same_axis:
sched.schedule @refused_same_axis for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.bind %i to thread_x
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot bind loop 'j' to thread_x: loop 'i' of stage 'C' already takes that axis
  // CHECK: note: bound here
  sched.bind %j to thread_x
}

// CHECK-LABEL: @refused_two_marks:
sched.schedule @refused_two_marks for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.bind %i to thread_x
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot unroll loop 'i': loop 'i' is already marked 'thread_x'
  // CHECK: note: marked here
  sched.unroll %i
}

// CHECK-LABEL: @refused_no_axis:
sched.schedule @refused_no_axis for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot bind loop 'i': the axes are block_x, thread_x, their y and z, and vthread
  sched.bind %i to unroll
}

// CHECK-LABEL: @refused_on_cpu:
sched.schedule @refused_on_cpu for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot bind a loop for the CPU: it has no blocks or threads
  sched.bind %i to block_x
}

// CHECK-LABEL: @refused_on_gpu:
sched.schedule @refused_on_gpu for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot make a loop parallel for the GPU: that is for the CPU's threads
  sched.parallel %i
}

// CHECK-LABEL: @refused_too_many_threads:
sched.schedule @refused_too_many_threads for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %io, %ii = sched.split %i by 64
  %jo, %ji = sched.split %j by 32
  sched.bind %ii to thread_y
  // CHECK: :[[@LINE+1]]:{{.*}} error: a block would have 32 x 64 x 1 = 2048 threads, but may have at most 1024
  sched.bind %ji to thread_x
}

// CHECK-LABEL: @refused_false_assumption:
sched.schedule @refused_false_assumption for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot bound loop 'i': its extent, 10, is always above 9
  sched.assume %i max 9
}

// Run with: --input 37
// Run with: --input 3
// Run with: --input 0
func.func @any(%a: tensor<?xf32>) -> tensor<?xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<?xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<?xf32>
  return %c : tensor<?xf32>
}

// CHECK-LABEL: @assumed:
// CHECK:       loop.require (%{{.+}} < 41) "the schedule assumes
// CHECK:       thread_x
sched.schedule @assumed for @any {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  sched.assume %i max 40
  sched.bind %i to thread_x
}

// CHECK-LABEL: @assumed_lanes:
// CHECK:       loop.for %i in 40 vectorize
sched.schedule @assumed_lanes for @any {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  sched.assume %i max 40
  sched.vectorize %i
}

// CHECK-LABEL: @refused_unbounded_threads:
sched.schedule @refused_unbounded_threads for @any {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: loop 'i' is bound to threads, but its extent dim(arg0, 0) has no static bound
  sched.bind %i to thread_x
}

// CHECK-LABEL: @refused_unbounded_lanes:
sched.schedule @refused_unbounded_lanes for @any {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot vectorize loop 'i': its extent, dim(arg0, 0), has no static bound
  sched.vectorize %i
}

func.func @rows(%a: tensor<6x10xi32>) -> tensor<6xi32> {
  %five = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<6xi32>
  %start = linalg.fill ins(%five : i32) outs(%empty : tensor<6xi32>) -> tensor<6xi32>
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<6x10xi32>) outs(%start : tensor<6xi32>)
      dimensions = [1] {sched.name = "SUM"}
  return %sum : tensor<6xi32>
}

// CHECK-LABEL: @across_threads:
// CHECK:       loop.for %j in 10 thread_x
// CHECK-NEXT:  reduce %vj = %j in 10
sched.schedule @across_threads for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  sched.bind %k to thread_x
}

// CHECK-LABEL: @virtual_reduction:
// CHECK:       loop.for %j_outer in 2 vthread
// CHECK-NEXT:  loop.for %j_inner in 5 thread_x
sched.schedule @virtual_reduction for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %kv, %kt = sched.split %k into 2
  sched.bind %kv to vthread
  sched.bind %kt to thread_x
}

// CHECK-LABEL: @refused_across_blocks:
sched.schedule @refused_across_blocks for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: stage 'SUM' reduces over it, so its iterations write the same elements
  // CHECK: note: the reduction is here
  sched.bind %k to block_x
}

// CHECK-LABEL: @refused_parallel_reduction:
sched.schedule @refused_parallel_reduction for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: stage 'SUM' reduces over it, so its iterations write the same elements
  // CHECK: note: the reduction is here
  sched.parallel %k
}

// CHECK-LABEL: @refused_mixed_threads:
sched.schedule @refused_mixed_threads for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %f = sched.fuse %i, %k
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: it was fused from a loop that stage 'SUM' reduces over and one that it does not
  // CHECK: note: the reduction is here
  sched.bind %f to thread_x
}

// A sum may pass from thread to thread.
// CHECK-LABEL: @relay:
// CHECK:       in 4 thread_x
sched.schedule @relay for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  sched.reorder %k, %i
  %f = sched.fuse %k, %i
  %step, %thread = sched.split %f by 4
  sched.bind %thread to thread_x
}

// CHECK-LABEL: @refused_local_relay:
sched.schedule @refused_local_relay for @rows {
  %s = sched.stage "SUM"
  // CHECK: :[[@LINE+1]]:{{.*}} error: 'SUM.local' cannot be local: a thread reads an element that another along thread_x writes; make it shared
  %back = sched.cache_write %s output 0 in local
  %block = sched.add_unit_loop %s
  sched.reverse_compute_at %back under %block
  %i, %k = sched.loops %s innermost
  sched.reorder %k, %i
  %f = sched.fuse %k, %i
  %step, %thread = sched.split %f by 4
  sched.bind %thread to thread_x
}

func.func @argmax(%a: tensor<9x6xi32>, %best: tensor<6xi32>, %at: tensor<6xi32>)
    -> (tensor<6xi32>, tensor<6xi32>) {
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(k, i) -> (k, i)>, affine_map<(k, i) -> (i)>, affine_map<(k, i) -> (i)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%a : tensor<9x6xi32>) outs(%best, %at : tensor<6xi32>, tensor<6xi32>)
      attrs = {sched.name = "MAX"} {
  ^bb0(%x: i32, %old: i32, %old_at: i32):
    %k = linalg.index 0 : index
    %here = arith.index_cast %k : index to i32
    %wins = arith.cmpi sgt, %x, %old : i32
    %new = arith.select %wins, %x, %old : i32
    %new_at = arith.select %wins, %here, %old_at : i32
    linalg.yield %new, %new_at : i32, i32
  } -> (tensor<6xi32>, tensor<6xi32>)
  return %r#0, %r#1 : tensor<6xi32>, tensor<6xi32>
}

// The position that breaks ties passes on too, so it cannot be a thread's own.
// CHECK-LABEL: @argmax_relay:
// CHECK:       loop.alloc "{{.*}}" shared
sched.schedule @argmax_relay for @argmax {
  %m = sched.stage "MAX"
  %k, %i = sched.loops %m
  %f = sched.fuse %k, %i
  %step, %thread = sched.split %f by 4
  sched.bind %thread to thread_x
}

// Each step doubles what came before it, so the steps cannot change places.
func.func @horner(%a: tensor<3x8xi32>, %start: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.reduce ins(%a : tensor<3x8xi32>) outs(%start : tensor<3xi32>)
      dimensions = [1] {sched.name = "H"}
    (%x: i32, %old: i32) {
      %twice = arith.addi %old, %old : i32
      %new = arith.addi %twice, %x : i32
      linalg.yield %new : i32
    }
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @refused_ordered_threads:
sched.schedule @refused_ordered_threads for @horner {
  %h = sched.stage "H"
  %i, %k = sched.loops %h
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: the iterations of stage 'H' must run in order, since its body is not a known reduction
  // CHECK: note: its body is here
  sched.bind %k to thread_x
}

// No two threads share an output at once, but each step hands them on.
// CHECK-LABEL: @refused_ordered_relay:
sched.schedule @refused_ordered_relay for @horner {
  %h = sched.stage "H"
  %i, %k = sched.loops %h
  sched.reorder %k, %i
  %f = sched.fuse %k, %i
  %step, %thread = sched.split %f by 2
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: the iterations of stage 'H' must run in order
  // CHECK: note: its body is here
  sched.bind %thread to thread_x
}

// CHECK-LABEL: @refused_ordered_lanes:
sched.schedule @refused_ordered_lanes for @horner {
  %h = sched.stage "H"
  %i, %k = sched.loops %h
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: the iterations of stage 'H' must run in order, since its body is not a known reduction
  // CHECK: note: its body is here
  sched.vectorize %k
}

// Each element is updated from the one above it and to its right.
func.func @wave(%a: memref<6x9xi32>) {
  %from = memref.subview %a[0, 1] [5, 8] [1, 1] : memref<6x9xi32> to memref<5x8xi32, strided<[9, 1], offset: 1>>
  %to = memref.subview %a[1, 0] [5, 8] [1, 1] : memref<6x9xi32> to memref<5x8xi32, strided<[9, 1], offset: 9>>
  linalg.add {sched.name = "W"}
      ins(%from, %to : memref<5x8xi32, strided<[9, 1], offset: 1>>, memref<5x8xi32, strided<[9, 1], offset: 9>>)
      outs(%to : memref<5x8xi32, strided<[9, 1], offset: 9>>)
  return
}

// CHECK-LABEL: @row_in_lockstep:
sched.schedule @row_in_lockstep for @wave {
  %w = sched.stage "W"
  %i, %j = sched.loops %w
  sched.bind %j to thread_x
}

// CHECK-LABEL: @row_as_lanes:
sched.schedule @row_as_lanes for @wave {
  %w = sched.stage "W"
  %i, %j = sched.loops %w
  sched.vectorize %j
}

// CHECK-LABEL: @refused_parallel_rows:
sched.schedule @refused_parallel_rows for @wave {
  %w = sched.stage "W"
  %i, %j = sched.loops %w
  // CHECK: :[[@LINE+2]]:{{.*}} error: the threads of loop 'i' may race on 'arg0': one reads an element that another writes
  // CHECK: note: stage 'W' reads it here
  sched.parallel %i
}

// CHECK-LABEL: @refused_rows_as_threads:
sched.schedule @refused_rows_as_threads for @wave {
  %w = sched.stage "W"
  %i, %j = sched.loops %w
  // CHECK: :[[@LINE+2]]:{{.*}} error: the threads of loop 'i' may race on 'arg0': one reads an element that another writes
  // CHECK: note: stage 'W' reads it here
  sched.bind %i to thread_x
}

// CHECK-LABEL: @refused_rows_as_lanes:
sched.schedule @refused_rows_as_lanes for @wave {
  %w = sched.stage "W"
  %i, %j = sched.loops %w
  // CHECK: :[[@LINE+2]]:{{.*}} error: the lanes of loop 'i' may race on 'arg0': one reads an element that another writes
  // CHECK: note: stage 'W' reads it here
  sched.vectorize %i
}

// CHECK-LABEL: @refused_columns_as_blocks:
sched.schedule @refused_columns_as_blocks for @wave {
  %w = sched.stage "W"
  %i, %j = sched.loops %w
  // CHECK: :[[@LINE+2]]:{{.*}} error: the blocks of loop 'j' may race on 'arg0': one reads an element that another writes
  // CHECK: note: stage 'W' reads it here
  sched.bind %j to block_x
}

func.func @centered(%a: tensor<3x10xi32>) -> tensor<3x10xi32> {
  %zeros = arith.constant dense<0> : tensor<3xi32>
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<3x10xi32>) outs(%zeros : tensor<3xi32>)
      dimensions = [1] {sched.name = "SUM"}
  %c = linalg.broadcast ins(%sum : tensor<3xi32>) outs(%a : tensor<3x10xi32>)
      dimensions = [1] {sched.name = "C"}
  return %c : tensor<3x10xi32>
}

// The virtual threads share the loop of the sum, and one fetch.
// CHECK-LABEL: @virtual_threads_interleave:
// CHECK-NOT:   vthread
// CHECK:       loop.stage "arg0.shared"
// CHECK:       loop.for %i_outer{{.*}} in 2 vthread
// CHECK-NEXT:  loop.stage "SUM"
sched.schedule @virtual_threads_interleave for @centered {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %iv, %it = sched.split %i into 2
  sched.bind %iv to vthread
  sched.bind %it to thread_x
  %column = sched.cache_read %s input 0 in shared
  sched.compute_at %column under %k
}

// All that run compute the same sum, and must not add to each other's.
// CHECK-LABEL: @virtual_threads_take_turns:
// CHECK:       vthread
// CHECK:       loop.for %j in 10
sched.schedule @virtual_threads_take_turns for @centered {
  %s = sched.stage "SUM"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %jv, %jt = sched.split %j by 4
  sched.bind %jv to vthread
  sched.bind %jt to thread_x
  sched.compute_at %s under %jt
}
