// RUN: %each_schedule %s | FileCheck %s

func.func @fan(%a: tensor<12xf32>) -> (tensor<12xf32>, tensor<12xf32>) {
  %b = arith.negf %a {sched.name = "B"} : tensor<12xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<12xf32>
  %d = arith.addf %b, %a {sched.name = "D"} : tensor<12xf32>
  return %c, %d : tensor<12xf32>, tensor<12xf32>
}

// CHECK-LABEL: @merged:
// CHECK:       loop.for %i in 12 parallel
// CHECK-NEXT:  loop.stage "C"
// CHECK-NOT:   loop.for
// CHECK:       loop.stage "D"
sched.schedule @merged for @fan {
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i = sched.loops %c
  %j = sched.loops %d
  %both = sched.merge %i, %j
  sched.parallel %both
}

// CHECK-LABEL: @refused_not_siblings:
sched.schedule @refused_not_siblings for @fan {
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i = sched.loops %c
  %j = sched.loops %d
  %io, %ii = sched.split %i by 4
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot merge these loops: loop 'i_inner' and loop 'i' are not siblings
  %both = sched.merge %ii, %j
}

func.func @unequal(%a: tensor<5xf32>, %x: tensor<9xf32>) -> (tensor<5xf32>, tensor<9xf32>) {
  %b = arith.negf %a {sched.name = "B"} : tensor<5xf32>
  %c = arith.negf %x {sched.name = "C"} : tensor<9xf32>
  return %b, %c : tensor<5xf32>, tensor<9xf32>
}

// CHECK-LABEL: @as_long_as_the_longest:
// CHECK:       loop.for %i in 9 thread_x
// CHECK-NEXT:  loop.stage "B" (%vi = %i in 5)
// CHECK:       loop.stage "C" (%vi = %i in 9)
sched.schedule @as_long_as_the_longest for @unequal {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %t = sched.loops %b
  %both = sched.merge %t, %i
  sched.bind %both to thread_x
}

func.func @stencil(%a: tensor<22xf32>) -> tensor<20xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<22xf32>
  %left = tensor.extract_slice %b[0] [20] [1] : tensor<22xf32> to tensor<20xf32>
  %right = tensor.extract_slice %b[2] [20] [1] : tensor<22xf32> to tensor<20xf32>
  %c = arith.addf %left, %right {sched.name = "C"} : tensor<20xf32>
  return %c : tensor<20xf32>
}

// CHECK-LABEL: @refused_reads_ahead:
sched.schedule @refused_reads_ahead for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %t = sched.loops %b
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: stage 'C' would read an element of 'B' before stage 'B' has finished writing it
  // CHECK: note: stage 'B' writes 'B' here
  %both = sched.merge %t, %i
}

// CHECK-LABEL: @pieces:
// CHECK:       loop.for %i in 1 {
// CHECK-NEXT:  loop.stage "C" (%vi = %i in 20)
// CHECK:       loop.for %i in 16 vectorize
// CHECK-NEXT:  loop.stage "C.1" (%vi = %i + 1 in 20)
// CHECK:       loop.for %i in 3 {
// CHECK-NEXT:  loop.stage "C.2" (%vi = %i + 17 in 20)
sched.schedule @pieces for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %head, %body, %tail = sched.partition %i at 1, -3
  sched.vectorize %body
}

// CHECK-LABEL: @pieces_with_a_producer:
// CHECK:       in 2 parallel
// CHECK-NEXT:  loop.alloc "B" local
// CHECK:       loop.for %i_outer in 1 {
// CHECK-NEXT:  loop.alloc "B" local
// CHECK:       loop.stage "B.1"
sched.schedule @pieces_with_a_producer for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 8
  sched.compute_at %b under %io
  %full, %last = sched.partition %io at -1
  sched.parallel %full
}

// CHECK-LABEL: @producer_under_each_piece:
sched.schedule @producer_under_each_piece for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %head, %rest = sched.partition %i at 4
  %copy = sched.cache_read %c input 0 in local
  sched.compute_at %copy under %head
}

// CHECK-LABEL: @refused_falling_points:
sched.schedule @refused_falling_points for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot partition loop 'i': the points must rise, from 0 to its extent, 20
  %head, %body, %tail = sched.partition %i at 8, 4
}

// Run with: --input 37
// Run with: --input 3
// Run with: --input 0
func.func @any(%a: tensor<?xf32>) -> tensor<?xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<?xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<?xf32>
  return %c : tensor<?xf32>
}

// CHECK-LABEL: @pieces_of_a_short_loop:
sched.schedule @pieces_of_a_short_loop for @any {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %head, %body, %tail = sched.partition %i at 2, -2
}

func.func @rows(%a: tensor<6x10xi32>) -> tensor<6xi32> {
  %five = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<6xi32>
  %start = linalg.fill ins(%five : i32) outs(%empty : tensor<6xi32>) -> tensor<6xi32>
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<6x10xi32>) outs(%start : tensor<6xi32>)
      dimensions = [1] {sched.name = "SUM"}
  return %sum : tensor<6xi32>
}

// CHECK-LABEL: @pieces_of_a_reduction:
// CHECK:       loop.stage "SUM.init"
// CHECK:       loop.stage "SUM"
// CHECK:       loop.stage "SUM.1"
sched.schedule @pieces_of_a_reduction for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %most, %rest = sched.partition %k at 8
  sched.vectorize %most
}

// CHECK-LABEL: @pieces_across_threads:
sched.schedule @pieces_across_threads for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  sched.bind %i to block_x
  %most, %rest = sched.partition %k at 8
  sched.bind %most to thread_x
}

func.func @cat(%a: tensor<7xf32>, %x: tensor<6xf32>) -> tensor<13xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<7xf32>
  %d = arith.negf %x {sched.name = "D"} : tensor<6xf32>
  %c = tensor.concat dim(0) %b, %d {sched.name = "C"} : (tensor<7xf32>, tensor<6xf32>) -> tensor<13xf32>
  return %c : tensor<13xf32>
}

// CHECK-LABEL: @each_piece_reads_one_input:
// CHECK-NOT:   loop.if
// CHECK:       loop.stage "B"
// CHECK-NOT:   loop.if
// CHECK:       loop.stage "D"
// CHECK-NOT:   loop.if
sched.schedule @each_piece_reads_one_input for @cat {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i = sched.loops %c
  %l, %r = sched.partition %i at 7
  sched.compute_at %b under %l
  sched.compute_at %d under %r
}
