// RUN: %both %s --function zeros --print | FileCheck %s
// RUN: selvage run %s --target cpu --function divisions

// Upstream's expansion of these two into comparisons loses the sign of a zero.
// CHECK:      result 0
// CHECK-NEXT: {{^}}0 0{{$}}
// CHECK:      result 1
// CHECK-NEXT: {{^}}-0 -0{{$}}
// CHECK-NEXT: matches the reference: 4 values identical
func.func @zeros() -> (tensor<2xf32>, tensor<2xf32>) {
  %a = arith.constant dense<[0.0, -0.0]> : tensor<2xf32>
  %b = arith.constant dense<[-0.0, 0.0]> : tensor<2xf32>
  %most = arith.maximumf %a, %b : tensor<2xf32>
  %least = arith.minimumf %a, %b : tensor<2xf32>
  return %most, %least : tensor<2xf32>, tensor<2xf32>
}

func.func @divisions(%a: tensor<9xi32>) -> (tensor<9xi32>, tensor<9xi32>, tensor<9xi32>) {
  %b = arith.constant dense<7> : tensor<9xi32>
  %up = arith.ceildivsi %a, %b : tensor<9xi32>
  %unsigned = arith.ceildivui %a, %b : tensor<9xi32>
  %down = arith.floordivsi %a, %b : tensor<9xi32>
  return %up, %unsigned, %down : tensor<9xi32>, tensor<9xi32>, tensor<9xi32>
}
