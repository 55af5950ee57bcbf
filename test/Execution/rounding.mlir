// Each pair of functions computes nearly the same. The check must take what a
// schedule may do, and nothing more.
// DEFINE: %{run} = selvage run %s --target cpu

func.func @sum(%a: tensor<1000xf32>) -> tensor<f32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%a : tensor<1000xf32>)
      outs(%zero : tensor<f32>) dimensions = [0]
  return %sum : tensor<f32>
}

// RUN: %{run} --function sum_by_columns --schedule none --reference sum | FileCheck %s --check-prefix=BOUNDED
// BOUNDED: matches the reference: {{.*}}within rounding
func.func @sum_by_columns(%a: tensor<1000xf32>) -> tensor<f32> {
  %rows = tensor.expand_shape %a [[0, 1]] output_shape [100, 10]
      : tensor<1000xf32> into tensor<100x10xf32>
  %zeros = arith.constant dense<0.0> : tensor<10xf32>
  %columns = linalg.reduce { arith.addf } ins(%rows : tensor<100x10xf32>)
      outs(%zeros : tensor<10xf32>) dimensions = [0]
  %zero = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%columns : tensor<10xf32>)
      outs(%zero : tensor<f32>) dimensions = [0]
  return %sum : tensor<f32>
}

// RUN: %exits 2 %{run} --function sum_without_last --reference sum 2>&1 | FileCheck %s --check-prefix=PERMITS
// PERMITS: differs from the reference at []: got {{.+}} (rounding permits
// Sums of small whole numbers never round, so there nothing is permitted.
// RUN: %exits 2 %{run} --function sum_without_last --reference sum --values 1..1 2>&1 | FileCheck %s --check-prefix=WHOLE
// WHOLE: got 999, expected 1000; 1 of 1 values differ
func.func @sum_without_last(%a: tensor<1000xf32>) -> tensor<f32> {
  %most = tensor.extract_slice %a[0] [999] [1] : tensor<1000xf32> to tensor<999xf32>
  %zero = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%most : tensor<999xf32>)
      outs(%zero : tensor<f32>) dimensions = [0]
  return %sum : tensor<f32>
}

func.func @third(%a: tensor<64xf32>) -> tensor<64xf32> {
  %three = arith.constant dense<3.0> : tensor<64xf32>
  %b = arith.divf %a, %three : tensor<64xf32>
  return %b : tensor<64xf32>
}

// One ulp in a division is wrong, unless math may be approximate.
// RUN: %exits 2 %{run} --function times_third --reference third 2>&1 | FileCheck %s --check-prefix=ULP
// ULP: differs from the reference
// RUN: %{run} --function times_third --reference third --fast-math | FileCheck %s --check-prefix=BOUNDED
func.func @times_third(%a: tensor<64xf32>) -> tensor<64xf32> {
  %third = arith.constant dense<0.333333343> : tensor<64xf32>
  %b = arith.mulf %a, %third : tensor<64xf32>
  return %b : tensor<64xf32>
}

func.func @multiply_add(%a: tensor<64xf32>, %b: tensor<64xf32>) -> tensor<64xf32> {
  %product = arith.mulf %a, %b : tensor<64xf32>
  %c = arith.addf %product, %a : tensor<64xf32>
  return %c : tensor<64xf32>
}

// RUN: %{run} --function fused --reference multiply_add | FileCheck %s --check-prefix=BOUNDED
func.func @fused(%a: tensor<64xf32>, %b: tensor<64xf32>) -> tensor<64xf32> {
  %c = math.fma %a, %b, %a : tensor<64xf32>
  return %c : tensor<64xf32>
}

// RUN: %{run} --function repeated --reference half_defined | FileCheck %s --check-prefix=OPEN
// OPEN: matches the reference: 4 values identical, 4 left open by the function
func.func @half_defined(%a: tensor<4xi32>) -> tensor<8xi32> {
  %empty = tensor.empty() : tensor<8xi32>
  %b = tensor.insert_slice %a into %empty[0] [4] [1] : tensor<4xi32> into tensor<8xi32>
  return %b : tensor<8xi32>
}

func.func @repeated(%a: tensor<4xi32>) -> tensor<8xi32> {
  %b = tensor.concat dim(0) %a, %a : (tensor<4xi32>, tensor<4xi32>) -> tensor<8xi32>
  return %b : tensor<8xi32>
}

// The reference keeps its digits near zero, and knows every class of float.
// RUN: %{run} --function near_zero --input 1e-30 --print | FileCheck %s --check-prefix=TINY
// TINY:      result 0: () of f32
// TINY-NEXT: 1e-30
// TINY:      matches the reference: 3 values identical
func.func @near_zero(%x: f32) -> (f32, i1, i1) {
  %y = math.expm1 %x : f32
  %z = math.log1p %y : f32
  %infinite = math.isinf %z : f32
  %normal = math.isnormal %z : f32
  return %z, %infinite, %normal : f32, i1, i1
}
