// RUN: selvage-opt %s --convert-linalg-to-loop | FileCheck %s

// CHECK-LABEL: func @slices_and_reshapes_are_views
// CHECK:         %[[SLICE:.+]] = loop.view %arg0[d0 * 2 + 1, d1] sizes [2, 3]
// CHECK:         %[[FLAT:.+]] = loop.view %[[SLICE]][d0 floordiv 3, d0 mod 3] sizes [6]
// CHECK:         loop.load %[[FLAT]][%vi] input 0
func.func @slices_and_reshapes_are_views(%a: tensor<5x3xf32>) -> tensor<6xf32> {
  %s = tensor.extract_slice %a[1, 0] [2, 3] [2, 1] : tensor<5x3xf32> to tensor<2x3xf32>
  %f = tensor.collapse_shape %s [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r = arith.negf %f : tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @a_pad_loads_only_inside
// CHECK:         loop.stage "pad" (%vi = %i in 7)
// CHECK-NEXT:      loop.if (%vi >= 1, %vi < 5) -> f32 {
// CHECK-NEXT:        loop.load %arg0[%vi - 1] input 0
// CHECK:           } else {
// CHECK-NEXT:        loop.yield %arg1
func.func @a_pad_loads_only_inside(%a: tensor<4xf32>, %x: f32) -> tensor<7xf32> {
  %p = tensor.pad %a low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<7xf32>
  return %p : tensor<7xf32>
}

// CHECK-LABEL: func @a_gather_is_checked_unless_proved
// CHECK:         %[[INDEX:.+]] = loop.load %arg1[3 - %vi]
// CHECK:         loop.if (%[[INDEX]] >= 0, %[[INDEX]] < 9) -> f32 {
// CHECK-NEXT:      loop.load %arg0[%[[INDEX]]]
// CHECK:         } else {
// CHECK-NEXT:      loop.fail "an index is outside its tensor"
func.func @a_gather_is_checked_unless_proved(%table: tensor<9xf32>, %rows: tensor<4xindex>) -> tensor<4xf32> {
  %c3 = arith.constant 3 : index
  %r = tensor.generate {
  ^bb0(%i: index):
    %mirrored = arith.subi %c3, %i : index
    %row = tensor.extract %rows[%mirrored] : tensor<4xindex>
    %x = tensor.extract %table[%row] : tensor<9xf32>
    tensor.yield %x : f32
  } : tensor<4xf32>
  return %r : tensor<4xf32>
}

// The temporary is as large as the slice can be.
// CHECK-LABEL: func @a_size_from_memory_is_bounded
// CHECK:         %[[N:.+]] = loop.load %arg1[]
// CHECK:         loop.require (%[[N]] < 65) "a slice must lie inside dimension 0 of its source"
// CHECK:         loop.alloc "negf" : memref<64xf32>
// CHECK:         loop.for %i in %[[N]]
func.func @a_size_from_memory_is_bounded(%a: tensor<64xf32>, %count: tensor<index>, %start: tensor<f32>) -> tensor<f32> {
  %n = tensor.extract %count[] : tensor<index>
  %s = tensor.extract_slice %a[0] [%n] [1] : tensor<64xf32> to tensor<?xf32>
  %t = arith.negf %s : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%start : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
