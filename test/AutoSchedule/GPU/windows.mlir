// A window is too small to share, so each lane takes a whole one.

// RUN: selvage compile %s --function channels_last --emit schedule | FileCheck %s
// RUN: selvage run %s --function channels_last --target emulator --require-proof --stats - \
// RUN:   | tr -d "\n" | FileCheck %s --check-prefix WORDS
// RUN: selvage run %s --function channels_first --target emulator --require-proof
// RUN: selvage run %s --function channels_first --target emulator --misalign 1

// CHECK-NOT: thread_y
// CHECK:     sched.unroll
// CHECK-NOT: thread_y
// WORDS: "global_loads": { "16": {{[0-9]+}} }
// WORDS-SAME: "global_stores": { "16": 144 }
func.func @channels_last(%in: tensor<2x13x13x16xf16>) -> tensor<2x6x6x16xf16> {
  %window = tensor.empty() : tensor<3x3xf16>
  %lowest = arith.constant dense<0xFC00> : tensor<2x6x6x16xf16>
  %out = linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>}
      ins(%in, %window : tensor<2x13x13x16xf16>, tensor<3x3xf16>)
      outs(%lowest : tensor<2x6x6x16xf16>) -> tensor<2x6x6x16xf16>
  return %out : tensor<2x6x6x16xf16>
}

func.func @channels_first(%in: tensor<2x3x14x38xf32>) -> tensor<2x3x7x19xf32> {
  %window = tensor.empty() : tensor<2x2xf32>
  %zeros = arith.constant dense<0.0> : tensor<2x3x7x19xf32>
  %out = linalg.pooling_nchw_sum {strides = dense<2> : tensor<2xi64>}
      ins(%in, %window : tensor<2x3x14x38xf32>, tensor<2x2xf32>)
      outs(%zeros : tensor<2x3x7x19xf32>) -> tensor<2x3x7x19xf32>
  return %out : tensor<2x3x7x19xf32>
}
