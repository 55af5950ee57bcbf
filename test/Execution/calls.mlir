// The reference takes calls on tensors, from a private function to a public one.
// RUN: selvage run %s --target cpu --function twice --values 3..3 --print | FileCheck %s
// CHECK:      12 12
// CHECK-NEXT: matches the reference: 2 values identical

func.func @double(%a: tensor<2xi32>) -> tensor<2xi32> {
  %sum = arith.addi %a, %a : tensor<2xi32>
  return %sum : tensor<2xi32>
}

func.func private @twice(%a: tensor<2xi32>) -> tensor<2xi32> {
  %b = call @double(%a) : (tensor<2xi32>) -> tensor<2xi32>
  %c = call @double(%b) : (tensor<2xi32>) -> tensor<2xi32>
  return %c : tensor<2xi32>
}
