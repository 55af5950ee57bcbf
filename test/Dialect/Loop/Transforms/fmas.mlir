// RUN: selvage-opt %s --convert-linalg-to-loop=every-function --loop-choose-fmas > %t.mlir
// RUN: FileCheck %s --check-prefixes=CHECK,CHOSEN < %t.mlir
// RUN: selvage-opt %t.mlir --loop-form-fmas | FileCheck %s --check-prefixes=CHECK,FORMED
// RUN: selvage-opt %t.mlir --loop-form-fmas=narrowest-bits=0 | not grep -e math.fma -e contract

// CHECK-LABEL: func @subtrahend_is_negated
// CHOSEN:        arith.mulf {{.+}} fastmath<contract>
// FORMED:        %[[MINUS:.+]] = arith.negf %arg0
// FORMED-NEXT:   math.fma %[[MINUS]], %arg1, %arg2
func.func @subtrahend_is_negated(%a: f32, %b: f32, %c: f32) -> f32 {
  %p = arith.mulf %a, %b : f32
  %d = arith.subf %c, %p : f32
  return %d : f32
}

// CHECK-LABEL: func @second_reader_takes_the_flag_away
// CHECK:         arith.mulf %arg0, %arg1 : f32
func.func @second_reader_takes_the_flag_away(%a: f32, %b: f32, %c: f32) -> f32 {
  %p = arith.mulf %a, %b fastmath<contract> : f32
  %s = arith.addf %p, %c : f32
  %d = arith.subf %s, %p : f32
  return %d : f32
}

// CHECK-LABEL: func @twins_are_rounded
// CHECK:         arith.mulf %arg0, %arg1 : f32
// CHECK:         arith.mulf %arg1, %arg0 : f32
func.func @twins_are_rounded(%a: f32, %b: f32) -> f32 {
  %p = arith.mulf %a, %b : f32
  %q = arith.mulf %b, %a : f32
  %d = arith.subf %p, %q : f32
  return %d : f32
}

// CHECK-LABEL: func @stored_product_waits_for_inlining
// CHOSEN:        arith.mulf {{.+}} fastmath<contract>
// FORMED-NOT:    math.fma
func.func @stored_product_waits_for_inlining(%a: tensor<8xf32>) -> tensor<8xf32> {
  %p = arith.mulf %a, %a : tensor<8xf32>
  %s = arith.addf %p, %a : tensor<8xf32>
  return %s : tensor<8xf32>
}
