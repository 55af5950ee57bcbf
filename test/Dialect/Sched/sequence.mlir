// DEFINE: %{entry} = __transform_main
// DEFINE: %{apply} = selvage-opt %s --transform-interpreter=entry-point=%{entry} --sched-apply
// RUN: %{apply} | FileCheck %s
// RUN: %both %s
// RUN: selvage run %s --target emulator --schedule fused
// RUN: selvage compile %s --schedule fused --emit schedule | selvage compile - --emit loop | FileCheck %s --check-prefix FUSED
// RUN: selvage-opt %s --transform-interpreter=entry-point=linalg_first --sched-apply | FileCheck %s --check-prefix FIRST
// RUN: selvage run %s --target cpu --schedule linalg_first
// RUN: %exits 1 selvage run %s --target cpu --schedule fused 2>&1 | FileCheck %s --check-prefix CPU
// REDEFINE: %{entry} = several
// RUN: %exits 1 %{apply} 2>&1 | FileCheck %s --check-prefix SEVERAL
// REDEFINE: %{entry} = stale
// RUN: %exits 1 %{apply} 2>&1 | FileCheck %s --check-prefix STALE

func.func @chain(%a: tensor<5x9xf32>) -> tensor<5x9xf32> {
  %b = linalg.abs {sched.name = "B"} ins(%a : tensor<5x9xf32>) outs(%a : tensor<5x9xf32>) -> tensor<5x9xf32>
  %c = linalg.negf {sched.name = "C"} ins(%b : tensor<5x9xf32>) outs(%a : tensor<5x9xf32>) -> tensor<5x9xf32>
  return %c : tensor<5x9xf32>
}

module attributes {transform.with_named_sequence} {
  // CHECK:      loop.for %j_inner in 4 vectorize
  // CHECK-NEXT:   loop.stage "B"
  // CHECK:      loop.for %j_inner in 4 vectorize
  // CHECK-NEXT:   loop.stage "C"
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %b = sched.stage "B"
    %c = sched.stage "C"
    %all = transform.merge_handles %b, %c : !sched.stage
    transform.foreach %all : !sched.stage {
    ^bb0(%stage: !sched.stage):
      transform.include @in_lanes failures(propagate) (%stage) : (!sched.stage) -> ()
    }
    transform.yield
  }

  transform.named_sequence @in_lanes(%stage: !sched.stage {transform.readonly}) {
    %last = sched.loops %stage innermost
    %outer, %lanes = sched.split %last by 4
    sched.vectorize %lanes
    transform.yield
  }

  // FUSED:     loop.kernel (%i = block_x in 5)
  // FUSED-NOT: loop.kernel
  transform.named_sequence @fused(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %b = sched.stage "B" in %function : !transform.any_op
    %c = sched.stage "linalg.negf" at 0
    %i = transform.get_parent_op %c {op_name = "loop.for", nth_parent = 2} : (!sched.stage) -> !sched.loop
    sched.compute_at %b under %i
    // CPU: :[[@LINE+1]]:5: error: cannot bind a loop for the CPU
    sched.bind %i to block_x
    transform.yield
  }

  // Upstream swaps the iterators, and the outer loop then has nine steps.
  // FIRST: loop.for %i in 9 unroll
  transform.named_sequence @linalg_first(%root: !transform.any_op) {
    %named = transform.structured.match ops{["linalg.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    %generic = transform.structured.generalize %named : (!transform.any_op) -> !transform.any_op
    transform.structured.interchange %generic iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
    %c = sched.stage "linalg.generic" at 0
    %i, %j = sched.loops %c
    sched.unroll %i
    transform.yield
  }

  transform.named_sequence @several(%root: !transform.any_op) {
    %c = sched.stage "C"
    %all = transform.structured.match ops{["loop.for"]} in %root : (!transform.any_op) -> !sched.loop
    // SEVERAL: :[[@LINE+1]]:5: error: cannot apply this primitive: each handle must stand for one loop or stage, and not 4
    sched.unroll %all
    transform.yield
  }

  transform.named_sequence @stale(%root: !transform.any_op) {
    %c = sched.stage "C"
    %i, %j = sched.loops %c
    %all = sched.fuse %i, %j
    // STALE: :[[@LINE+1]]:5: error: cannot use this stale handle: loop 'j' no longer exists
    sched.unroll %j
    transform.yield
  }
}
