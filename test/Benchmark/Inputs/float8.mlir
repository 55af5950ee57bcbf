// RUN: selvage run %s --target cpu --input 300 --input 2.4

func.func @scale(%x: tensor<300xf8E4M3FN>, %by: f8E5M2) -> tensor<300xf8E5M2> {
  %factors = tensor.splat %by : tensor<300xf8E5M2>
  %wide = arith.extf %x : tensor<300xf8E4M3FN> to tensor<300xf32>
  %narrow = arith.truncf %wide : tensor<300xf32> to tensor<300xf8E5M2>
  %r = arith.mulf %narrow, %factors : tensor<300xf8E5M2>
  return %r : tensor<300xf8E5M2>
}
