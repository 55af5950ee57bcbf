// RUN: selvage-opt %s --loop-partition --loop-vectorize --loop-simplify | FileCheck %s

// Block 0 reads the buffer's first vector, so it belongs to the edge. In the
// others, nothing is tested for each thread.
// CHECK-LABEL: func @shifted_load_needs_no_test
// CHECK:         loop.kernel
// CHECK-NEXT:      loop.if
// CHECK-NOT:         loop.if
// CHECK:             loop.load {{.*}} align 16
// CHECK-NEXT:        loop.load {{.*}} align 16
// CHECK-NOT:         loop.if
// CHECK:             llvm.intr.fshr
func.func @shifted_load_needs_no_test(%a: memref<5000xf16> {loop.read_only}, %b: memref<5000xf16>) {
  loop.kernel (%i = block_x in 20, %t = thread_x in 32) {
    loop.for %v in 8 vectorize {
      loop.if (%i * 256 + %t * 8 + %v < 5000) {
        %x = loop.load %a[%i * 256 + %t * 8 + %v] : memref<5000xf16>
        loop.store %x, %b[%i * 256 + %t * 8 + %v] : memref<5000xf16>
      }
    }
  }
  return
}
