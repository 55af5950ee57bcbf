// A lesson in loop partitioning. docs/passes/Partition.md goes with it.
//
// A guard is tested in every iteration, but fails only at the edges. This pass
// finds the range in which it always holds, and runs that range without it.

// RUN: selvage-opt %s --loop-partition | FileCheck %s

// Ten values, padded by 2 zeros in front and 4 behind. The condition holds for
// i in [2, 12), so the loop becomes a head, a body and a tail with no branch.

// CHECK-LABEL: func @pad
// CHECK:         loop.for %i in 2 {
// CHECK-NEXT:      loop.store %c0_i32
// CHECK-NEXT:    }
// CHECK-NEXT:    loop.for %i from 2 to 12 {
// CHECK-NEXT:      loop.load %{{.+}}[%i - 2]
// CHECK-NEXT:      loop.store
// CHECK-NEXT:    }
// CHECK-NEXT:    loop.for %i from 12 to 16 {
// CHECK-NEXT:      loop.store %c0_i32

// RUN: selvage run %s --function pad --target cpu --schedule none \
// RUN:   --require-proof --values 7..7 --print | FileCheck %s --check-prefix=RESULT
// RESULT: 0 0 7 7 7 7 7 7 7 7 7 7 0 0 0 0
func.func @pad(%a: memref<10xi32>) -> memref<16xi32> {
  %zero = arith.constant 0 : i32
  %c = loop.alloc "C" global : memref<16xi32>
  loop.for %i in 16 {
    %x = loop.if (%i >= 2, %i < 12) -> i32 {
      %inside = loop.load %a[%i - 2] : memref<10xi32>
      loop.yield %inside : i32
    } else {
      loop.yield %zero : i32
    }
    loop.store %x, %c[%i] : memref<16xi32>
  }
  return %c : memref<16xi32>
}

// A grid cannot be cut into three loops, so blocks take a branch that is the
// same for all their threads. A block is whole if its last thread passes:
// b * 256 + 255 < 1000, or b * 256 < 745. That leaves block 3, which starts at
// 768 and has work for 232 threads.

// CHECK-LABEL: func @blocks
// CHECK:         loop.if (%b * 256 < 745) {
// CHECK-NEXT:      loop.load %{{.+}}[%b * 256 + %t]
// CHECK:         } else {
// CHECK-NEXT:      loop.if (%t < 232) {
// CHECK-NEXT:        loop.load %{{.+}}[%t + 768]

// RUN: selvage run %s --function blocks --reference copy --target emulator \
// RUN:   --require-proof | FileCheck %s --check-prefix=COPY
// COPY: matches the reference: 1000 values identical
func.func @blocks(%a: memref<1000xi32>) -> memref<1000xi32> {
  %c = loop.alloc "C" global : memref<1000xi32>
  loop.kernel (%b = block_x in 4, %t = thread_x in 256) {
    loop.if (%b * 256 + %t < 1000) {
      %x = loop.load %a[%b * 256 + %t] : memref<1000xi32>
      loop.store %x, %c[%b * 256 + %t] : memref<1000xi32>
    }
  }
  return %c : memref<1000xi32>
}

func.func @copy(%a: tensor<1000xi32>) -> tensor<1000xi32> {
  return %a : tensor<1000xi32>
}
