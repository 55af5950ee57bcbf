// RUN: selvage-opt %s --convert-scf-to-loop | FileCheck %s

// CHECK-LABEL: func @starts_at_zero_by_steps_of_one
// CHECK:         loop.for %i in 3 unroll {
// CHECK-NEXT:      loop.stage "for" (%vi = %i in 3) {
// CHECK-NEXT:        loop.store %{{.+}}, %{{.+}}[%vi * 3 + 2]
func.func @starts_at_zero_by_steps_of_one(%a: memref<9xf32>, %x: f32) {
  affine.for %i = 2 to 9 step 3 {
    affine.store %x, %a[%i] : memref<9xf32>
  } {loop.kind = "unroll"}
  return
}

// CHECK-LABEL: func @sum_builds_up_in_its_destination
// CHECK-SAME:    %[[A:[^:]+]]: memref<4x8xf32> {loop.read_only}, %[[B:[^:]+]]: memref<4xf32>, %[[START:.+]]: f32
// CHECK-NOT:     loop.alloc
// CHECK:         loop.stage "B" (%vi = %i in 4, reduce %vj = %j in 8) {
// CHECK-DAG:       loop.load %[[B]][%vi] :
// CHECK-DAG:       loop.load %[[A]][%vi, %vj] input 0
// CHECK:         } init {
// CHECK-NEXT:      loop.store %[[START]], %[[B]][%vi]
// CHECK-NOT:     loop.stage
func.func @sum_builds_up_in_its_destination(%a: memref<4x8xf32>, %b: memref<4xf32>, %start: f32) {
  affine.for %i = 0 to 4 {
    %sum = affine.for %k = 0 to 8 iter_args(%acc = %start) -> f32 {
      %x = affine.load %a[%i, %k] : memref<4x8xf32>
      %s = arith.addf %acc, %x : f32
      affine.yield %s : f32
    }
    affine.store %sum, %b[%i] {sched.name = "B"} : memref<4xf32>
  }
  return
}

// CHECK-LABEL: func @forward_dependence_parts_the_loop
// CHECK:         loop.for %i in 4
// CHECK:           loop.stage "for"
// CHECK:         loop.for %i in 4
// CHECK:           loop.stage "for_1"
func.func @forward_dependence_parts_the_loop(%a: memref<5xf32>, %b: memref<4x2xf32>, %x: f32) {
  affine.for %i = 1 to 5 {
    affine.store %x, %a[%i] : memref<5xf32>
    affine.for %j = 0 to 2 {
      %v = affine.load %a[%i - 1] : memref<5xf32>
      affine.store %v, %b[%i - 1, %j] : memref<4x2xf32>
    }
  }
  return
}

// CHECK-LABEL: func @backward_dependence_keeps_it
// CHECK:         loop.for %i in 4
// CHECK-NOT:     loop.for %i
// CHECK:           loop.stage "for_1"
func.func @backward_dependence_keeps_it(%a: memref<5xf32>, %b: memref<4x2xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.store %x, %a[%i] : memref<5xf32>
    affine.for %j = 0 to 2 {
      %v = affine.load %a[%i + 1] : memref<5xf32>
      affine.store %v, %b[%i, %j] : memref<4x2xf32>
    }
  }
  return
}

// CHECK-LABEL: func @guard_joins_the_domain
// CHECK-SAME:    %[[N:[^:]+]]: index
// CHECK:         loop.stage "forall" (%vi = %i in 8) where (%i < %[[N]])
func.func @guard_joins_the_domain(%a: memref<8xf32>, %x: f32, %n: index) {
  scf.forall (%i) in (8) {
    %inside = arith.cmpi slt, %i, %n : index
    scf.if %inside {
      memref.store %x, %a[%i] : memref<8xf32>
    }
  }
  return
}
