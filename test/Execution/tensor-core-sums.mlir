// Tensor cores truncate, so their error grows with the depth, towards zero only.
// DEFINE: %{run} = selvage run %s --reference dot --values 100..2000 --function

func.func @dot(%a: tensor<4096xf16>, %b: tensor<4096xf16>) -> tensor<f32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.dot ins(%a, %b : tensor<4096xf16>, tensor<4096xf16>)
      outs(%zero : tensor<f32>) -> tensor<f32>
  return %sum : tensor<f32>
}

// This is 768 roundings low, three times what an unbiased sum may be.
// RUN: %{run} low --target emulator | FileCheck %s --check-prefix=PERMITTED
// PERMITTED: matches the reference: 0 values identical, 1 within rounding
// RUN: %exits 2 %{run} low --target cpu
func.func @low(%a: tensor<4096xf16>, %b: tensor<4096xf16>) -> tensor<f32> {
  %sum = func.call @dot(%a, %b) : (tensor<4096xf16>, tensor<4096xf16>) -> tensor<f32>
  %drift = arith.constant dense<0.9999542> : tensor<f32>
  %r = arith.mulf %sum, %drift : tensor<f32>
  return %r : tensor<f32>
}

// RUN: %exits 2 %{run} high --target emulator
func.func @high(%a: tensor<4096xf16>, %b: tensor<4096xf16>) -> tensor<f32> {
  %sum = func.call @dot(%a, %b) : (tensor<4096xf16>, tensor<4096xf16>) -> tensor<f32>
  %drift = arith.constant dense<1.0000458> : tensor<f32>
  %r = arith.mulf %sum, %drift : tensor<f32>
  return %r : tensor<f32>
}
