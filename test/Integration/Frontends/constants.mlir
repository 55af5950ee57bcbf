// RUN: %both %s

func.func @layer(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %dense = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %resource = arith.constant dense_resource<weights> : tensor<2x3xf32>
  %splat = arith.constant dense<0.5> : tensor<2x3xf32>
  %0 = call @scale(%x, %dense) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = call @scale(%0, %resource) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = call @scale(%1, %splat) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

func.func private @scale(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.mul {sched.name = "scale"} ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

{-#
  dialect_resources: {
    builtin: { weights: "0x040000000000803F000000400000404000008040000080BF000000C0" }
  }
#-}
