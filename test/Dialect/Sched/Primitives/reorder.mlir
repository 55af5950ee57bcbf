// RUN: %each_schedule %s | FileCheck %s

func.func @chain(%a: tensor<10x7xf32>) -> tensor<10x7xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<10x7xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<10x7xf32>
  return %c : tensor<10x7xf32>
}

// CHECK-LABEL: @fuse:
// CHECK:       loop.for %i_j in 70
// CHECK-NEXT:  (%vi = %i_j floordiv 7 in 10, %vj = %i_j mod 7 in 7)
sched.schedule @fuse for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %f = sched.fuse %i, %j
}

// CHECK-LABEL: @reorder:
// CHECK:       loop.stage "B"
// CHECK:       loop.for %j in 7
// CHECK-NEXT:  loop.for %i_inner in 4
// CHECK-NEXT:  loop.for %i_outer in 3
sched.schedule @reorder for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %io, %ii = sched.split %i by 4
  sched.reorder %j, %io
}

// CHECK-LABEL: @refused_fuse_apart:
sched.schedule @refused_fuse_apart for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %io, %ii = sched.split %i by 4
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot fuse these loops: loop 'j' is not directly inside loop 'i_outer'
  %f = sched.fuse %io, %j
}

// CHECK-LABEL: @refused_between:
sched.schedule @refused_between for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.compute_at %b under %i
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot reorder these loops: stage 'B' runs between loop 'i' and loop 'j'
  // CHECK: note: it was placed here
  sched.reorder %j, %i
}

// CHECK-LABEL: @refused_twice:
sched.schedule @refused_twice for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot reorder these loops: loop 'i' is listed twice
  sched.reorder %i, %i
}

// CHECK-LABEL: @refused_not_nested:
sched.schedule @refused_not_nested for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %bi, %bj = sched.loops %b
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot reorder these loops: loop 'i' and loop 'j' are not nested in each other
  sched.reorder %j, %bi
}

func.func @rows(%a: tensor<6x10xi32>) -> tensor<6xi32> {
  %five = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<6xi32>
  %start = linalg.fill ins(%five : i32) outs(%empty : tensor<6xi32>) -> tensor<6xi32>
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<6x10xi32>) outs(%start : tensor<6xi32>)
      dimensions = [1] {sched.name = "SUM"}
  return %sum : tensor<6xi32>
}

// CHECK-LABEL: @reduction_outside:
// CHECK:       loop.for %j in 10
// CHECK-NEXT:  loop.for %i in 6
sched.schedule @reduction_outside for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  sched.reorder %k, %i
}

// CHECK-LABEL: @fused_with_reduction:
// CHECK:       loop.stage "SUM.init"
// CHECK:       loop.for %i_j_outer in 9
sched.schedule @fused_with_reduction for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %f = sched.fuse %i, %k
  %fo, %fi = sched.split %f by 7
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

// CHECK-LABEL: @outputs_inside:
sched.schedule @outputs_inside for @horner {
  %h = sched.stage "H"
  %i, %k = sched.loops %h
  %ko, %ki = sched.split %k by 3
  sched.reorder %ko, %i, %ki
}

// CHECK-LABEL: @refused_steps_swapped:
sched.schedule @refused_steps_swapped for @horner {
  %h = sched.stage "H"
  %i, %k = sched.loops %h
  %ko, %ki = sched.split %k by 3
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: the iterations of stage 'H' must run in order, since its body is not a known reduction
  // CHECK: note: its body is here
  sched.reorder %ki, %ko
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

// CHECK-LABEL: @within_a_row:
sched.schedule @within_a_row for @wave {
  %w = sched.stage "W"
  %i, %j = sched.loops %w
  %jo, %ji = sched.split %j by 3
  sched.reorder %ji, %jo
}

// CHECK-LABEL: @refused_dependence:
sched.schedule @refused_dependence for @wave {
  %w = sched.stage "W"
  %i, %j = sched.loops %w
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: two iterations that touch one element of 'arg0' would change places
  // CHECK: note: stage 'W' reads 'arg0' here
  sched.reorder %j, %i
}
