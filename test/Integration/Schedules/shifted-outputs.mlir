// A row that is peeled to its address shifts its columns by a phase of its own. A
// reduction down the columns must still run its init once, and its steps in order.

// RUN: %each_schedule %s | FileCheck %s

#all = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>

// Each step triples what came before it, so the steps cannot change places.
func.func @horner(%a: tensor<7x37xi32>) -> tensor<37xi32> {
  %b = arith.addi %a, %a {sched.name = "B"} : tensor<7x37xi32>
  %three = arith.constant 3 : i32
  %empty = tensor.empty() : tensor<37xi32>
  %init = linalg.fill ins(%three : i32) outs(%empty : tensor<37xi32>) -> tensor<37xi32>
  %c = linalg.generic {indexing_maps = [#all, #column], iterator_types = ["reduction", "parallel"]}
      ins(%b : tensor<7x37xi32>) outs(%init : tensor<37xi32>) attrs = {sched.name = "C"} {
  ^bb0(%x: i32, %sum: i32):
    %scaled = arith.muli %sum, %three : i32
    %next = arith.addi %scaled, %x : i32
    linalg.yield %next : i32
  } -> tensor<37xi32>
  return %c : tensor<37xi32>
}

sched.schedule @rows_inside for @horner {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %outer, %inner = sched.split %j by 16 aligned to %c input 0
  sched.reorder %outer, %inner, %i
}

sched.schedule @decomposed for @horner {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %outer, %inner = sched.split %j by 16 aligned to %c input 0
  sched.reorder %outer, %inner, %i
  sched.decompose_reduction %c before %i
}

// CHECK-LABEL: @refused_under_peeled_rows:
sched.schedule @refused_under_peeled_rows for @horner {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %b
  %outer, %inner = sched.split %j by 16 aligned to %b input 0
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} over both its outputs and its reduction
  sched.reverse_compute_at %c under %inner
}
