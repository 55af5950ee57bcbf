// RUN: %each_schedule %s | FileCheck %s

func.func @rows(%a: tensor<6x10xi32>) -> tensor<6xi32> {
  %five = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<6xi32>
  %start = linalg.fill ins(%five : i32) outs(%empty : tensor<6xi32>) -> tensor<6xi32>
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<6x10xi32>) outs(%start : tensor<6xi32>)
      dimensions = [1] {sched.name = "SUM"}
  return %sum : tensor<6xi32>
}

// CHECK-LABEL: @outer_factored:
// CHECK:       loop.alloc "SUM.partial" global : memref<3x6xi32>
// CHECK:       (%vpart = %j_outer in 3, %vi = %i in 6, reduce %vj_inner = %j_inner in 4) where (%j_outer * 4 + %j_inner < 10)
// CHECK:       loop.store %c0_i32, %SUM.partial
// CHECK:       loop.stage "SUM" (%vi = %i in 6, reduce %vpart = %part in 3)
// CHECK:       loop.store %c5_i32, %SUM
sched.schedule @outer_factored for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %ko, %ki = sched.split %k by 4
  %partial = sched.rfactor %ko
  sched.parallel %ko
}

// CHECK-LABEL: @partial_moves:
// CHECK:       loop.for %part in 4
// CHECK-NEXT:  loop.alloc "SUM.partial" local : memref<1x1xi32>
// CHECK:       loop.stage "SUM.partial" {{.*}} where (%j_outer * 4 + %part + %{{.+}} < 10)
sched.schedule @partial_moves for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %ko, %ki = sched.split %k by 4
  %partial = sched.rfactor %ki
  %row, %part = sched.loops %s
  sched.compute_at %partial under %part
}

// CHECK-LABEL: @empty_partials:
sched.schedule @empty_partials for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %ko, %ki = sched.split %k by 16
  %partial = sched.rfactor %ki
}

// CHECK-LABEL: @decomposed:
// CHECK:       loop.for %i_outer in 2
// CHECK-NEXT:  loop.for %i_inner in 4
// CHECK-NEXT:  loop.stage "SUM.init"
// CHECK:       loop.stage "SUM"
// CHECK-NOT:   init
sched.schedule @decomposed for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %io, %ii = sched.split %i by 4
  %init = sched.decompose_reduction %s before %ii
}

// CHECK-LABEL: @factored_after_init:
sched.schedule @factored_after_init for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %init = sched.decompose_reduction %s before %i
  %partial = sched.rfactor %k
}

// CHECK-LABEL: @refused_marked_partial:
sched.schedule @refused_marked_partial for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %partial = sched.rfactor %k
  sched.unroll %k
  %row, %part = sched.loops %s
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot compute stage 'SUM.partial' under loop 'i': its loops were already scheduled
  // CHECK: note: scheduled here
  sched.compute_at %partial under %row
}

// CHECK-LABEL: @refused_output_loop:
sched.schedule @refused_output_loop for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot rfactor loop 'i': no stage reduces over it
  %partial = sched.rfactor %i
}

// CHECK-LABEL: @refused_inside_reduction:
sched.schedule @refused_inside_reduction for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %ko, %ki = sched.split %k by 4
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: the init would run in each iteration of loop 'j_outer', which it reduces over
  // CHECK: note: the reduction is here
  %init = sched.decompose_reduction %s before %ki
}

// CHECK-LABEL: @refused_second_init:
sched.schedule @refused_second_init for @rows {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %init = sched.decompose_reduction %s before %k
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot decompose stage 'SUM': it has no init, or none any more
  // CHECK: note: the stage is here
  %again = sched.decompose_reduction %s before %k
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

// CHECK-LABEL: @refused_unknown_combiner:
sched.schedule @refused_unknown_combiner for @horner {
  %h = sched.stage "H"
  %i, %k = sched.loops %h
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: the iterations of stage 'H' must run in order, since its body is not a known reduction
  // CHECK: note: its body is here
  %partial = sched.rfactor %k
}

// Run with: --input 7x5x9
func.func @norm(%a: tensor<?x5x?xi32>) -> tensor<?x5x?xi32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 3 : i32
  %n = tensor.dim %a, %c0 : tensor<?x5x?xi32>
  %b = arith.muli %a, %a {sched.name = "B"} : tensor<?x5x?xi32>
  %e = tensor.empty(%n) : tensor<?xi32>
  %s = linalg.fill ins(%z : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %r:2 = linalg.reduce ins(%b, %a : tensor<?x5x?xi32>, tensor<?x5x?xi32>) outs(%s, %s : tensor<?xi32>, tensor<?xi32>) dimensions = [1, 2] {sched.name = "C"}
   (%x: i32, %y: i32, %p: i32, %q: i32) {
     %u = arith.addi %x, %p : i32
     %v = arith.maxsi %y, %q : i32
     linalg.yield %u, %v : i32, i32
   }
  %d = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%r#0, %r#1, %a : tensor<?xi32>, tensor<?xi32>, tensor<?x5x?xi32>) outs(%a : tensor<?x5x?xi32>) attrs = {sched.name = "D"} {
  ^bb0(%x: i32, %y: i32, %w: i32, %unused: i32):
    %t = arith.subi %x, %y : i32
    %u = arith.muli %t, %w : i32
    linalg.yield %u : i32
  } -> tensor<?x5x?xi32>
  return %d : tensor<?x5x?xi32>
}

// CHECK-LABEL: @partial_of_a_guest_moves:
// CHECK:       loop.alloc "C.partial" local : memref<1x1xi32>
sched.schedule @partial_of_a_guest_moves for @norm {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i, %j, %k = sched.loops %d
  sched.compute_at %c under %i
  %ck = sched.loops %c innermost
  %ko, %ki = sched.split %ck by 8
  %p = sched.rfactor %ki
  sched.bind %i to block_x
  %part = sched.loops %c innermost
  sched.bind %part to thread_x
  sched.compute_at %p under %part
}

// CHECK-LABEL: @factored_with_a_guest:
// CHECK:       parallel
// CHECK:       loop.stage "B"
// CHECK:       loop.stage "C.partial"
sched.schedule @factored_with_a_guest for @norm {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i, %j, %k = sched.loops %c
  %ko, %ki = sched.split %k by 4
  sched.compute_at %b under %ko
  %p = sched.rfactor %j
  sched.parallel %j
}

// CHECK-LABEL: @init_moves:
// CHECK:       loop.stage "B"
// CHECK:       loop.for %i in
// CHECK:       loop.stage "C.init" (%vi = %i + 
sched.schedule @init_moves for @norm {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i, %j, %k = sched.loops %c
  %n = sched.decompose_reduction %c before %i
  sched.compute_at %n under %i
}

func.func @short(%a: tensor<2x3x2xi32>, %start: tensor<2xi32>) -> tensor<2xi32> {
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<2x3x2xi32>) outs(%start : tensor<2xi32>)
      dimensions = [1, 2] {sched.name = "SUM"}
  return %sum : tensor<2xi32>
}

// Partial results with no step still start at the identity, even where the loop that
// made their guard a part of the reduction has only one step, and vanishes.
// CHECK-LABEL: @unit_loop_fused_away:
// CHECK:       loop.stage "SUM.partial.init"
sched.schedule @unit_loop_fused_away for @short {
  %s = sched.stage "SUM"
  %i, %j, %k = sched.loops %s
  %ko, %ki = sched.split %k by 8
  %partial = sched.rfactor %ki
  %f = sched.fuse %ko, %ki
}

sched.schedule @unit_loop_on_threads for @short {
  %s = sched.stage "SUM"
  %i, %j, %k = sched.loops %s
  %ko, %ki = sched.split %k by 8
  %partial = sched.rfactor %ki
  sched.bind %ko to thread_x
}

// CHECK-LABEL: @refused_cache_of_one_piece:
// CHECK:       error: {{.*}} takes part in the same reduction
sched.schedule @refused_cache_of_one_piece for @short {
  %s = sched.stage "SUM"
  %i, %j, %k = sched.loops %s
  %most, %last = sched.partition %k at -1
  %out = sched.cache_write %s output 0 in global
}
