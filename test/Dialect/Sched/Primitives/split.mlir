// RUN: %each_schedule %s | FileCheck %s

func.func @chain(%a: tensor<10x7xf32>) -> tensor<10x7xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<10x7xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<10x7xf32>
  return %c : tensor<10x7xf32>
}

// CHECK-LABEL: @by:
// CHECK:       loop.for %i_outer in 3
// CHECK-NEXT:  loop.for %i_middle in 2
// CHECK-NEXT:  loop.for %i_inner in 2
// CHECK:       %vi = %i_outer * 4 + %i_middle * 2 + %i_inner in 10
sched.schedule @by for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %io, %im, %ii = sched.split %i by 2, 2
}

// CHECK-LABEL: @into:
// CHECK:       loop.for %i_outer in 3
// CHECK-NEXT:  loop.for %i_inner in 4
sched.schedule @into for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %io, %ii = sched.split %i into 3
}

// CHECK-LABEL: @shift_inward:
// CHECK:       %vi = min(%i_outer * 4, 6) + %i_inner in 10
sched.schedule @shift_inward for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %io, %ii = sched.split %i by 4 tail shift_inward
}

// CHECK-LABEL: @round_up:
// CHECK:       loop.alloc "B" global : memref<10x8xf32>
// CHECK:       %vj = %j_outer * 4 + %j_inner in 8
// CHECK-NEXT:  loop.load %arg0[%vi, min(%vj, 6)]
sched.schedule @round_up for @chain {
  %b = sched.stage "B"
  %i, %j = sched.loops %b
  %jo, %ji = sched.split %j by 4 tail round_up
  sched.vectorize %ji
}

// CHECK-LABEL: @refused_round_up_of_result:
sched.schedule @refused_round_up_of_result for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: 'round_up' would write past the end of 'C', which is the caller's
  // CHECK: note: it is written here
  %io, %ii = sched.split %i by 4 tail round_up
}

// CHECK-LABEL: @refused_zero:
sched.schedule @refused_zero for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot split loop 'i': a factor must be at least 1, not 0
  %io, %ii = sched.split %i by 0
}

// CHECK-LABEL: @refused_negative:
sched.schedule @refused_negative for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot split loop 'i': a factor must be at least 1, not -2
  %io, %ii = sched.split %i into -2
}

// CHECK-LABEL: @refused_count:
sched.schedule @refused_count for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot split loop 'i': it gives 3 loops, but 2 are named
  %io, %ii = sched.split %i by 2, 2
}

// CHECK-LABEL: @refused_marked:
sched.schedule @refused_marked for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.unroll %i
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot split loop 'i': loop 'i' is already marked 'unroll'
  // CHECK: note: marked here
  %io, %ii = sched.split %i by 2
}

// Run with: --input 37
// Run with: --input 3
// Run with: --input 0
func.func @any(%a: tensor<?xf32>) -> tensor<?xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<?xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<?xf32>
  return %c : tensor<?xf32>
}

// CHECK-LABEL: @shift_in_a_short_loop:
// CHECK:       min(%i_outer * 8, max(%{{.+}} - 8, 0)) + %i_inner
sched.schedule @shift_in_a_short_loop for @any {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 8 tail shift_inward
  sched.vectorize %ii
  sched.compute_at %b under %io
}

// CHECK-LABEL: @into_at_run_time:
// CHECK:       loop.for %i_outer in 4 parallel
// CHECK-NEXT:  loop.for %i_inner in %{{.+}} ceildiv 4
sched.schedule @into_at_run_time for @any {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i into 4
  sched.parallel %io
}

// CHECK-LABEL: @round_up_at_run_time:
// CHECK:       loop.alloc "B" global [(%{{.+}} ceildiv 8) * 8]
sched.schedule @round_up_at_run_time for @any {
  %b = sched.stage "B"
  %i = sched.loops %b
  %io, %ii = sched.split %i by 8 tail round_up
}

func.func @rows(%a: tensor<6x10xi32>) -> tensor<6xi32> {
  %five = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<6xi32>
  %start = linalg.fill ins(%five : i32) outs(%empty : tensor<6xi32>) -> tensor<6xi32>
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<6x10xi32>) outs(%start : tensor<6xi32>)
      dimensions = [1] {sched.name = "SUM"}
  return %sum : tensor<6xi32>
}

// CHECK-LABEL: @outputs_shift:
sched.schedule @outputs_shift for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %io, %ii = sched.split %i by 4 tail shift_inward
}

// CHECK-LABEL: @refused_shifted_reduction:
sched.schedule @refused_shifted_reduction for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot split loop 'j': stage 'SUM' would count a term twice
  // CHECK: note: the reduction is here
  %ko, %ki = sched.split %k by 4 tail shift_inward
}

// CHECK-LABEL: @refused_shifted_tiles_under_init:
sched.schedule @refused_shifted_tiles_under_init for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %io, %ii = sched.split %i by 4 tail shift_inward
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: the iterations of loop 'j' compute some outputs of stage 'SUM' again, which needs the
  // CHECK: note: the reduction is here
  sched.reorder %k, %io, %ii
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

// CHECK-LABEL: @refused_shifted_update:
sched.schedule @refused_shifted_update for @wave {
  %w = sched.stage "W"
  %i, %j = sched.loops %w
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot split loop 'j': 'arg0' is updated in place, so an iteration cannot run twice
  // CHECK: note: stage 'W' reads 'arg0' here
  %jo, %ji = sched.split %j by 3 tail shift_inward
}

func.func @back(%a: tensor<22xf32>) -> tensor<20xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<22xf32>
  %empty = tensor.empty() : tensor<20xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i) -> (21 - i)>, affine_map<(i) -> (19 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%b, %b : tensor<22xf32>, tensor<22xf32>) outs(%empty : tensor<20xf32>) attrs = {sched.name = "C"} {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %r = arith.subf %x, %y : f32
    linalg.yield %r : f32
  } -> tensor<20xf32>
  return %c : tensor<20xf32>
}

// CHECK-LABEL: @shifted_tiles_in_parallel:
// CHECK:       loop.stage "C" {{.*}} where
sched.schedule @shifted_tiles_in_parallel for @back {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 8 tail shift_inward
  sched.parallel %io
  sched.vectorize %ii
  sched.compute_at %b under %io
}

// CHECK-LABEL: @rounded_guest:
// CHECK:       loop.alloc "B" shared : memref<16xf32>
sched.schedule @rounded_guest for @back {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 8
  sched.bind %io to block_x
  sched.bind %ii to thread_x
  sched.compute_at %b under %io
  %u = sched.loops %b innermost
  %uo, %ui = sched.split %u by 8 tail round_up
  sched.bind %ui to thread_x
}

func.func @two_rows(%a: memref<10xf32>, %m: memref<2x10xf32>) {
  %top = memref.subview %m[0, 0] [1, 10] [1, 1] : memref<2x10xf32> to memref<10xf32, strided<[1]>>
  %low = memref.subview %m[1, 0] [1, 10] [1, 1]
      : memref<2x10xf32> to memref<10xf32, strided<[1], offset: 10>>
  linalg.copy {sched.name = "B"} ins(%a : memref<10xf32>) outs(%top : memref<10xf32, strided<[1]>>)
  linalg.add {sched.name = "C"} ins(%a, %top : memref<10xf32>, memref<10xf32, strided<[1]>>)
      outs(%top : memref<10xf32, strided<[1]>>)
  linalg.add {sched.name = "D"} ins(%a, %low : memref<10xf32>, memref<10xf32, strided<[1], offset: 10>>)
      outs(%low : memref<10xf32, strided<[1], offset: 10>>)
  return
}

// CHECK-LABEL: @shift_inward_of_renewed_update:
// CHECK:       loop.stage "C" (%vi = min(%i_outer * 4, 6) + %i_inner in 10)
sched.schedule @shift_inward_of_renewed_update for @two_rows {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %b
  %j = sched.loops %c
  %both = sched.merge %i, %j
  %o, %n = sched.split %both by 4 tail shift_inward
}

// CHECK-LABEL: @refused_shift_inward_of_other_row:
sched.schedule @refused_shift_inward_of_other_row for @two_rows {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i = sched.loops %b
  %j = sched.loops %c
  %k = sched.loops %d
  %all = sched.merge %i, %j, %k
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} is updated in place, so an iteration cannot run twice
  %o, %n = sched.split %all by 4 tail shift_inward
}
