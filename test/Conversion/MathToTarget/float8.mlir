// RUN: selvage-opt %s --convert-math-to-target | FileCheck %s --implicit-check-not=f8E

// CHECK-LABEL: func @e5m2_is_the_high_byte_of_a_half(%{{.+}}: vector<4xi8>)
// CHECK:         %[[EIGHT:.+]] = arith.constant dense<8> : vector<4xi16>
// CHECK-NEXT:    %[[BITS:.+]] = arith.shli %{{.+}}, %[[EIGHT]]
// CHECK-NEXT:    %[[HALF:.+]] = arith.bitcast %[[BITS]] : vector<4xi16> to vector<4xf16>
// CHECK-NEXT:    return %[[HALF]]
func.func @e5m2_is_the_high_byte_of_a_half(%x: vector<4xf8E5M2>) -> vector<4xf16> {
  %y = arith.extf %x : vector<4xf8E5M2> to vector<4xf16>
  return %y : vector<4xf16>
}

// CHECK-LABEL: func @moves_need_no_conversion
// CHECK-NEXT:    %[[ONE:.+]] = arith.constant 56 : i8
// CHECK-NEXT:    %[[PAIR:.+]] = arith.constant dense<[126, -128]> : vector<2xi8>
// CHECK-NEXT:    %[[CHOSEN:.+]] = arith.select %{{.+}}, %{{.+}}, %[[ONE]] : i8
// CHECK-NEXT:    vector.insert %[[CHOSEN]], %[[PAIR]]
func.func @moves_need_no_conversion(%c: i1, %x: f8E4M3FN) -> vector<2xf8E4M3FN> {
  %one = arith.constant 1.0 : f8E4M3FN
  %pair = arith.constant dense<[448.0, -0.0]> : vector<2xf8E4M3FN>
  %chosen = arith.select %c, %x, %one : f8E4M3FN
  %y = vector.insert %chosen, %pair[0] : f8E4M3FN into vector<2xf8E4M3FN>
  return %y : vector<2xf8E4M3FN>
}

// CHECK-LABEL: func @each_op_is_rounded
// CHECK:         arith.divf {{.+}} : f32
// CHECK:         arith.trunci {{.+}} : i32 to i8
// CHECK:         arith.remf {{.+}} : f32
// CHECK:         arith.trunci {{.+}} : i32 to i8
func.func @each_op_is_rounded(%x: f8E4M3FN, %y: f8E4M3FN) -> f8E4M3FN {
  %ratio = arith.divf %x, %y : f8E4M3FN
  %rest = arith.remf %ratio, %y : f8E4M3FN
  return %rest : f8E4M3FN
}

// CHECK-LABEL: func @compound_ops_are_rounded_once
// CHECK:         vector.fma {{.+}} : vector<2xf64>
// CHECK:         vector.reduction <add>, {{.+}} into f64
// CHECK:         math.fma {{.+}} : f64
func.func @compound_ops_are_rounded_once(%x: vector<2xf8E5M2>) -> f8E5M2 {
  %y = vector.fma %x, %x, %x : vector<2xf8E5M2>
  %sum = vector.reduction <add>, %y : vector<2xf8E5M2> into f8E5M2
  %z = math.fma %sum, %sum, %sum : f8E5M2
  return %z : f8E5M2
}
