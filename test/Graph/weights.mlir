// Weights are data, and work on them alone is done as the function compiles.
//
// RUN: selvage compile %s --emit ptx | not grep -E 'sqrt|^(.visible )?.(global|const) '
// RUN: selvage explain %s --format json | FileCheck %s
// CHECK: "launches": 1,
// RUN: %both %s --require-proof

// Line ends and the case of the digits do not matter, but a wrong digit does.
// RUN: selvage run %s --target cpu --output %t.npy
// RUN: sed 's/$/\r/; /^ *w:/y/ABCDEF/abcdef/' %s | selvage run - --target cpu --output %t.same.npy
// RUN: cmp %t.npy %t.same.npy
// RUN: sed '/^ *w:/s/C040/C0G0/' %s | %exits 1 selvage compile - --emit ptx 2>&1 | FileCheck %s --check-prefix=DIGIT
// DIGIT: {{[0-9]+:[0-9]+}}: error: expected hex string

// RUN: selvage-opt %s --emit-bytecode | selvage run - --target cpu --output %t.same.npy
// RUN: cmp %t.npy %t.same.npy

func.func @f(%x: tensor<5x3xf32>, %bias: tensor<5x2xf32>) -> tensor<5x2xf32> {
  %w = arith.constant dense_resource<w> : tensor<2x3xf32>
  %root = math.sqrt %w : tensor<2x3xf32>
  %e = tensor.empty() : tensor<3x2xf32>
  %t = linalg.transpose ins(%root : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  %y = linalg.matmul ins(%x, %t : tensor<5x3xf32>, tensor<3x2xf32>) outs(%bias : tensor<5x2xf32>) -> tensor<5x2xf32>
  return %y : tensor<5x2xf32>
}

{-#
  dialect_resources: {
    builtin: {
      w: "0x040000000000803F0000004000004040000080400000A0400000C040"
    }
  }
#-}
