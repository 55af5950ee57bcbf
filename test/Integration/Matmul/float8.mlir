// DEFINE: %{run} = %both %s --require-proof --check
// RUN: %{run} --function round
// RUN: %{run} --function mixed --input 33x67 --input 67x35 --input 33x35 --misalign 1

// RUN: selvage compile %s --function round --emit loop | FileCheck %s
// CHECK: loop.load {{.+}}xf8E4M3FN>
// CHECK: arith.extf {{.+}}f8E4M3FN{{>?}} to {{.*}}f32

func.func @round(%a: tensor<64x128xf8E4M3FN>, %b: tensor<128x64xf8E4M3FN>) -> tensor<64x64xf32> {
  %zeros = arith.constant dense<0.0> : tensor<64x64xf32>
  %c = linalg.matmul ins(%a, %b : tensor<64x128xf8E4M3FN>, tensor<128x64xf8E4M3FN>)
      outs(%zeros : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %c : tensor<64x64xf32>
}

func.func @mixed(%a: tensor<?x?xf8E4M3FN>, %b: tensor<?x?xf8E5M2>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf8E4M3FN>, tensor<?x?xf8E5M2>)
      outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
