// RUN: %each_schedule %s | FileCheck %s

func.func @chain(%a: tensor<10x7xf32>) -> tensor<10x7xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<10x7xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<10x7xf32>
  return %c : tensor<10x7xf32>
}

// CHECK-LABEL: @tile:
// CHECK:       loop.alloc "B" local : memref<4x7xf32>
// CHECK:       loop.stage "C" (%vi = %i_outer * 4 + %i in 10, %vj = %j in 7)
sched.schedule @tile for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %b
  %io, %ii = sched.split %i by 4
  sched.reverse_compute_at %c under %io
}

// CHECK-LABEL: @fused_tile:
// CHECK:       loop.stage "B"
// CHECK:       loop.for %i_j_inner in 4
// CHECK-NEXT:  loop.stage "C"
sched.schedule @fused_tile for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %b
  %f = sched.fuse %i, %j
  %fo, %fi = sched.split %f by 4
  sched.reverse_compute_at %c under %fo
}

// CHECK-LABEL: @refused_producer:
sched.schedule @refused_producer for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot compute stage 'B' under loop 'i': it has no producer there
  // CHECK: note: the stage is here
  sched.reverse_compute_at %b under %i
}

func.func @epilogue(%a: tensor<6x10xi32>) -> tensor<6xi32> {
  %b = arith.muli %a, %a {sched.name = "B"} : tensor<6x10xi32>
  %five = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<6xi32>
  %start = linalg.fill ins(%five : i32) outs(%empty : tensor<6xi32>) -> tensor<6xi32>
  %sum = linalg.reduce { arith.addi } ins(%b : tensor<6x10xi32>) outs(%start : tensor<6xi32>)
      dimensions = [1] {sched.name = "SUM"}
  %c = arith.muli %sum, %sum {sched.name = "C"} : tensor<6xi32>
  return %c : tensor<6xi32>
}

// CHECK-LABEL: @after_reduction:
// CHECK:       loop.alloc "SUM" local : memref<1xi32>
sched.schedule @after_reduction for @epilogue {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %c = sched.stage "C"
  sched.reverse_compute_at %c under %i
}

// CHECK-LABEL: @reduction_follows:
// CHECK:       loop.alloc "B" local : memref<1x4xi32>
// CHECK:       reduce %vj = %j_outer * 4 + %j in 10
sched.schedule @reduction_follows for @epilogue {
  %b = sched.stage "B"
  %s = sched.stage "SUM"
  %i, %j = sched.loops %b
  %jo, %ji = sched.split %j by 4
  sched.reverse_compute_at %s under %jo
}

// CHECK-LABEL: @refused_unfinished:
sched.schedule @refused_unfinished for @epilogue {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %c = sched.stage "C"
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: stage 'SUM' reduces over loop 'j', so no output is finished inside it
  // CHECK: note: the reduction is here
  sched.reverse_compute_at %c under %k
}

func.func @stencil(%a: tensor<22xf32>) -> tensor<20xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<22xf32>
  %left = tensor.extract_slice %b[0] [20] [1] : tensor<22xf32> to tensor<20xf32>
  %right = tensor.extract_slice %b[2] [20] [1] : tensor<22xf32> to tensor<20xf32>
  %c = arith.addf %left, %right {sched.name = "C"} : tensor<20xf32>
  return %c : tensor<20xf32>
}

// CHECK-LABEL: @refused_other_step:
sched.schedule @refused_other_step for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %b
  %io, %ii = sched.split %i by 8
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: stage 'C' would read an element of 'B' before stage 'B' has finished writing it
  // CHECK: note: stage 'B' writes 'B' here
  sched.reverse_compute_at %c under %io
}

func.func @transposed(%a: tensor<10x7xf32>) -> tensor<7x10xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<10x7xf32>
  %empty = tensor.empty() : tensor<7x10xf32>
  %c = linalg.transpose ins(%b : tensor<10x7xf32>) outs(%empty : tensor<7x10xf32>)
      permutation = [1, 0] {sched.name = "C"}
  return %c : tensor<7x10xf32>
}

// CHECK-LABEL: @through_shared:
// CHECK:       loop.alloc "B" shared : memref<4x5xf32>
// CHECK:       loop.stage "C" (%vi = %j_outer * 4 + %i in 7, %vj = %i_outer * 4 + %j in 10)
sched.schedule @through_shared for @transposed {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %b
  %io, %ii = sched.split %i by 4
  %jo, %ji = sched.split %j by 4
  sched.reorder %io, %jo, %ii, %ji
  sched.bind %io to block_y
  sched.bind %jo to block_x
  sched.bind %ii to thread_y
  sched.bind %ji to thread_x
  sched.reverse_compute_at %c under %jo
  %y, %x = sched.loops %c innermost
  sched.bind %y to thread_y
  sched.bind %x to thread_x
  sched.storage_align %b output 0 dim 0 factor 4 offset 1
}

// Run with: --input 6x10
func.func @flat(%a: tensor<?x?xf32>) -> tensor<?xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<?x?xf32>
  %row = tensor.collapse_shape %b [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %c = math.absf %row {sched.name = "C"} : tensor<?xf32>
  return %c : tensor<?xf32>
}

// CHECK-LABEL: @through_a_collapse:
// CHECK:       parallel
// CHECK:       loop.alloc "B" local
sched.schedule @through_a_collapse for @flat {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %b
  %io, %ii = sched.split %i by 4
  sched.reverse_compute_at %c under %io
  sched.parallel %io
}

func.func @heads(%a: tensor<5x12xf32>) -> tensor<3x5x4xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<5x12xf32>
  %e = tensor.expand_shape %b [[0], [1, 2]] output_shape [5, 3, 4] : tensor<5x12xf32> into tensor<5x3x4xf32>
  %empty = tensor.empty() : tensor<3x5x4xf32>
  %c = linalg.transpose ins(%e : tensor<5x3x4xf32>) outs(%empty : tensor<3x5x4xf32>) permutation = [1, 0, 2] {sched.name = "C"}
  return %c : tensor<3x5x4xf32>
}

// CHECK-LABEL: @through_an_expansion:
// CHECK:       loop.alloc "B" local : memref<1x8xf32>
sched.schedule @through_an_expansion for @heads {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %b
  %jo, %ji = sched.split %j by 8
  sched.reverse_compute_at %c under %jo
  sched.bind %i to block_x
  sched.bind %jo to thread_x
}
