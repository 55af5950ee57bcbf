// sm_75 has neither Selvage's matrix instructions nor asynchronous copies.

// RUN: selvage compile %s --arch sm_75 --emit cubin -o %t.cubin
// RUN: selvage run %s --arch sm_75 --target emulator

// RUN: selvage compile %s --arch sm_80 --emit schedule -o %t.mlir
// RUN: %exits 1 selvage compile %t.mlir --arch sm_75 --emit ptx 2>&1 | FileCheck %s
// CHECK: .mlir:{{[0-9]+}}:{{[0-9]+}}: error: {{pipeline|tensorize}} needs sm_80 or later

func.func @product(%a: tensor<64x128xf16>, %b: tensor<128x64xf16>) -> tensor<64x64xf32> {
  %zeros = arith.constant dense<0.0> : tensor<64x64xf32>
  %c = linalg.matmul ins(%a, %b : tensor<64x128xf16>, tensor<128x64xf16>)
      outs(%zeros : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %c : tensor<64x64xf32>
}
