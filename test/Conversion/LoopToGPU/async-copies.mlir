// A copy that no `cp.async` can make, and a fill with no copy beside it, complete at once.
//
// RUN: selvage-opt %s --convert-loop-to-gpu | FileCheck %s
// RUN: selvage run %s --function copies --reference expected --target emulator --require-proof
// RUN: selvage compile %s --function copies --emit loop | selvage run - --target emulator --require-proof
// RUN: sed 's/%%a\[%%t\] to/%%a[%%t + 1] to/' %s | not selvage-opt --loop-verify-safety 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE: error: out of bounds: the load from 'arg0'

// CHECK-LABEL: gpu.func @copies_kernel0
// CHECK-NOT:     nvvm.cp.async.shared
// CHECK:         nvvm.cp.async.wait.group 0
func.func @copies(%a: memref<8xi16>) -> memref<16xi16> {
  %out = loop.alloc "out" global : memref<16xi16>
  loop.kernel (%t = thread_x in 8) {
    %s = loop.alloc "s" shared : memref<16xi16>
    loop.async_copy %a[%t] to %s[%t] : memref<8xi16>, memref<16xi16>, i16
    loop.async_fill %s[%t + 8] : memref<16xi16>, i16
    loop.commit_copies
    loop.wait_copies pending 0
    loop.for %half in 2 {
      %x = loop.load %s[%half * 8 + %t] : memref<16xi16>
      loop.store %x, %out[%half * 8 + %t] : memref<16xi16>
    }
  }
  return %out : memref<16xi16>
}

func.func @expected(%a: tensor<8xi16>) -> tensor<16xi16> {
  %zeros = arith.constant dense<0> : tensor<8xi16>
  %r = tensor.concat dim(0) %a, %zeros : (tensor<8xi16>, tensor<8xi16>) -> tensor<16xi16>
  return %r : tensor<16xi16>
}
