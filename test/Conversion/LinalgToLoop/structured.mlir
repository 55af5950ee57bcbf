// RUN: selvage-opt %s --convert-linalg-to-loop=every-function | FileCheck %s

// CHECK-LABEL: func @fill_becomes_the_init
// CHECK-SAME:    (%[[A:.+]]: memref<4x1xf32> {loop.read_only, loop.tensor}) -> memref<4xf32>
// CHECK:         %[[ZERO:.+]] = arith.constant 0.0
// CHECK-NEXT:    %[[B:.+]] = loop.alloc "B" global
// CHECK-NEXT:    loop.for %i in 4 {
// CHECK-NEXT:      loop.for %j in 1 {
// CHECK-NEXT:        loop.stage "B" (%vi = %i in 4, reduce %vj = %j in 1) {
// CHECK-NEXT:          loop.load %[[A]][%vi, %vj] input 0
// CHECK:             } init {
// CHECK-NEXT:          loop.store %[[ZERO]], %[[B]][%vi]
func.func @fill_becomes_the_init(%a: tensor<4x1xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<4xf32>
  %start = linalg.fill ins(%zero : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.reduce { arith.addf } ins(%a : tensor<4x1xf32>) outs(%start : tensor<4xf32>) dimensions = [1] {sched.name = "B"}
  return %b : tensor<4xf32>
}

// CHECK-LABEL: func @one_empty_gives_two_buffers
// CHECK:         %[[FIRST:.+]] = loop.alloc "exp" : memref<4xf32>
// CHECK:         %[[SECOND:.+]] = loop.alloc "exp_1" global : memref<4xf32>
// CHECK:         loop.stage "exp_1"
// CHECK:           loop.load %[[FIRST]]
// CHECK:           loop.store %{{.+}}, %[[SECOND]]
func.func @one_empty_gives_two_buffers(%a: tensor<4xf32>) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %0 = linalg.exp ins(%a : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.exp ins(%0 : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @sizes_become_preconditions
// CHECK-SAME:    (%{{.+}}: memref<?xf32> {loop.read_only}, %{{.+}}: memref<?xf32>)
// CHECK:         loop.require (%{{.+}} == %{{.+}}) "in 'copy', dimension 0 of output 0 must equal dimension 0 of input 0"
func.func @sizes_become_preconditions(%a: memref<?xf32>, %b: memref<?xf32>) {
  linalg.copy ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}

// CHECK-LABEL: func @softmax_has_four_stages
// CHECK:         loop.stage "S.max"
// CHECK:         loop.stage "S.exp"
// CHECK:         loop.stage "S.sum"
// CHECK:         loop.stage "S"
// CHECK-NOT:     loop.stage
func.func @softmax_has_four_stages(%a: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %s = linalg.softmax {sched.name = "S"} dimension(1) ins(%a : tensor<2x5xf32>) outs(%a : tensor<2x5xf32>) -> tensor<2x5xf32>
  return %s : tensor<2x5xf32>
}

// CHECK-LABEL: func @an_argument_is_returned_as_a_copy
// CHECK:         %[[COPY:.+]] = loop.alloc "result" global
// CHECK:         loop.stage "result"
// CHECK:         return %[[COPY]]
func.func @an_argument_is_returned_as_a_copy(%a: tensor<4xf32>) -> tensor<4xf32> {
  return %a : tensor<4xf32>
}
