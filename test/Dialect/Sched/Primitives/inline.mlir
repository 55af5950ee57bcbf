// RUN: %each_schedule %s | FileCheck %s

func.func @stencil(%a: tensor<22xf32>) -> tensor<20xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<22xf32>
  %left = tensor.extract_slice %b[0] [20] [1] : tensor<22xf32> to tensor<20xf32>
  %right = tensor.extract_slice %b[2] [20] [1] : tensor<22xf32> to tensor<20xf32>
  %c = arith.addf %left, %right {sched.name = "C"} : tensor<20xf32>
  return %c : tensor<20xf32>
}

// CHECK-LABEL: @into_each_read:
// CHECK-NOT:   loop.stage "B"
// CHECK:       loop.load %arg0[%vi] input 0
// CHECK-NEXT:  arith.negf
// CHECK-NEXT:  loop.load %arg0[%vi + 2] input 1
// CHECK-NEXT:  arith.negf
sched.schedule @into_each_read for @stencil {
  %b = sched.stage "B"
  sched.compute_inline %b
}

// CHECK-LABEL: @refused_several_elements:
sched.schedule @refused_several_elements for @stencil {
  %c = sched.stage "C"
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot inline stage 'C' into its producer: it reads several elements of stage 'B'
  // CHECK: note: stage 'C' reads 'B' here
  sched.reverse_compute_inline %c
}

// CHECK-LABEL: @refused_result:
sched.schedule @refused_result for @stencil {
  %c = sched.stage "C"
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot inline stage 'C': it computes a result, and has no consumer
  // CHECK: note: the stage is here
  sched.compute_inline %c
}

func.func @fan(%a: tensor<12xf32>) -> (tensor<12xf32>, tensor<12xf32>) {
  %b = arith.negf %a {sched.name = "B"} : tensor<12xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<12xf32>
  %d = arith.addf %b, %a {sched.name = "D"} : tensor<12xf32>
  return %c, %d : tensor<12xf32>, tensor<12xf32>
}

// CHECK-LABEL: @into_two_consumers:
// CHECK-NOT:   loop.stage "B"
// CHECK:       loop.stage "C"
// CHECK:       arith.negf
// CHECK:       loop.stage "D"
// CHECK:       arith.negf
sched.schedule @into_two_consumers for @fan {
  %b = sched.stage "B"
  sched.compute_inline %b
}

// CHECK-LABEL: @producer_still_read:
// CHECK:       loop.stage "B"
// CHECK:       loop.store %{{.+}}, %B[%vi]
// CHECK-NOT:   loop.stage
// CHECK:       loop.store %{{.+}}, %C[%vi]
sched.schedule @producer_still_read for @fan {
  %c = sched.stage "C"
  sched.reverse_compute_inline %c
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

// CHECK-LABEL: @into_a_reduction:
// CHECK-NOT:   loop.stage "B"
// CHECK:       loop.stage "SUM"
// CHECK:       arith.muli
// CHECK:       arith.addi
sched.schedule @into_a_reduction for @epilogue {
  %b = sched.stage "B"
  sched.compute_inline %b
}

// CHECK-LABEL: @into_a_copy:
// CHECK:       loop.stage "SUM.local"
// CHECK:       arith.muli
// CHECK-NEXT:  loop.store %{{.+}}, %C[%vc0]
sched.schedule @into_a_copy for @epilogue {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  %out = sched.cache_write %s output 0 in local
  %c = sched.stage "C"
  sched.reverse_compute_inline %c
  sched.reverse_compute_at %out under %i
}

// CHECK-LABEL: @refused_reduction:
sched.schedule @refused_reduction for @epilogue {
  %s = sched.stage "SUM"
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot inline stage 'SUM': stage 'SUM' is a reduction
  // CHECK: note: the reduction is here
  sched.compute_inline %s
}

// CHECK-LABEL: @refused_into_reduction:
sched.schedule @refused_into_reduction for @epilogue {
  %c = sched.stage "C"
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot inline stage 'C' into its producer: stage 'SUM' is a reduction
  // CHECK: note: the reduction is here
  sched.reverse_compute_inline %c
}

// C overwrites the input of B before D reads B.
func.func @overwrite(%a: memref<8xf32>, %d: memref<8xf32>) {
  %b = memref.alloc() : memref<8xf32>
  %one = arith.constant 1.0 : f32
  linalg.abs {sched.name = "B"} ins(%a : memref<8xf32>) outs(%b : memref<8xf32>)
  linalg.fill {sched.name = "C"} ins(%one : f32) outs(%a : memref<8xf32>)
  linalg.add {sched.name = "D"} ins(%a, %b : memref<8xf32>, memref<8xf32>) outs(%d : memref<8xf32>)
  return
}

// CHECK-LABEL: @refused_input_changes:
sched.schedule @refused_input_changes for @overwrite {
  %b = sched.stage "B"
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot inline stage 'B': 'arg0' changes before stage 'D' would read it
  // CHECK: note: stage 'C' writes 'arg0' here
  sched.compute_inline %b
}

// Run with: --input 6x10
func.func @flat(%a: tensor<?x?xf32>) -> tensor<?xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<?x?xf32>
  %row = tensor.collapse_shape %b [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %c = math.absf %row {sched.name = "C"} : tensor<?xf32>
  return %c : tensor<?xf32>
}

// CHECK-LABEL: @through_a_collapse:
// CHECK-NOT:   loop.stage "C"
// CHECK:       math.absf
sched.schedule @through_a_collapse for @flat {
  %c = sched.stage "C"
  sched.reverse_compute_inline %c
}

func.func @heads(%a: tensor<5x12xf32>) -> tensor<3x5x4xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<5x12xf32>
  %e = tensor.expand_shape %b [[0], [1, 2]] output_shape [5, 3, 4] : tensor<5x12xf32> into tensor<5x3x4xf32>
  %empty = tensor.empty() : tensor<3x5x4xf32>
  %c = linalg.transpose ins(%e : tensor<5x3x4xf32>) outs(%empty : tensor<3x5x4xf32>) permutation = [1, 0, 2] {sched.name = "C"}
  return %c : tensor<3x5x4xf32>
}

// CHECK-LABEL: @through_an_expansion:
// CHECK:       loop.store %{{.+}}, %C[%vj floordiv 4, %vi, %vj mod 4]
sched.schedule @through_an_expansion for @heads {
  %c = sched.stage "C"
  sched.reverse_compute_inline %c
}

// Run with: --input 9 --input 9 --input 0
// Run with: --input 9 --input 9 --input 1
func.func @overwritten_in_branch(%a: memref<9xf32>, %c: memref<9xf32>, %flag: i1) {
  %t = memref.alloc() : memref<9xf32>
  %one = arith.constant 1.0 : f32
  linalg.fill {sched.name = "F"} ins(%one : f32) outs(%t : memref<9xf32>)
  scf.if %flag {
    linalg.copy {sched.name = "B"} ins(%a : memref<9xf32>) outs(%t : memref<9xf32>)
  }
  linalg.copy {sched.name = "C"} ins(%t : memref<9xf32>) outs(%c : memref<9xf32>)
  return
}

// CHECK-LABEL: @branch_stays:
// CHECK:       loop.stage "B" {{.*}} where
sched.schedule @branch_stays for @overwritten_in_branch {
  %b = sched.stage "B"
}

// CHECK-LABEL: @refused_out_of_branch:
sched.schedule @refused_out_of_branch for @overwritten_in_branch {
  %b = sched.stage "B"
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot inline stage 'B': stage 'C' may read elements of {{.*}} that it does not write
  sched.compute_inline %b
}

// CHECK-LABEL: @refused_into_branch:
sched.schedule @refused_into_branch for @overwritten_in_branch {
  %c = sched.stage "C"
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} not each of its points reads a known element of stage 'B'
  sched.reverse_compute_inline %c
}

// CHECK-LABEL: @refused_under_branch:
sched.schedule @refused_under_branch for @overwritten_in_branch {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %b
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} not each of its points reads a known element of stage 'B'
  sched.reverse_compute_at %c under %i
}
