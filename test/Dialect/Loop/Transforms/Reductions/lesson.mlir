// A lesson in reductions across threads. docs/passes/Reductions.md goes with it.
//
// Eight rows of three values are each added to 100. Four threads share a row,
// so the fourth has no value. It must still take part in every shuffle.

// RUN: selvage-opt %s --loop-lower-reductions | FileCheck %s

// Every thread starts from the identity, outside the guard. Starting from the
// init would count 100 four times.

// CHECK-LABEL: func @row_sums
// CHECK:         %S.partial = loop.alloc "S.partial" local
// CHECK-NEXT:    %[[ZERO:.+]] = arith.constant 0 : i32
// CHECK-NEXT:    loop.store %[[ZERO]], %S.partial[]
// CHECK-NEXT:    loop.if (%tx < 3) {
// CHECK:           loop.store %{{.+}}, %S.partial[]
// CHECK-NEXT:      } attributes {loop.lowered}
// CHECK-NEXT:    }

// Behind the guard, a butterfly merges the four in two rounds. For a row of
// 1, 2, 3:
//
//   thread          0  1  2  3
//   partial         1  2  3  0
//   after xor 1     3  3  3  3
//   after xor 2     6  6  6  6

// CHECK:         gpu.shuffle xor %{{.+}}, %c1_i32, %c32_i32
// CHECK-NEXT:    arith.addi
// CHECK:         gpu.shuffle xor %{{.+}}, %c2_i32, %c32_i32
// CHECK-NEXT:    arith.addi

// The first thread adds the init, once, and stores 106.

// CHECK:         loop.if (%tx == 0) {
// CHECK-NEXT:      loop.stage "S.result"
// CHECK:             arith.addi %c100_i32
func.func @row_sums(%a: memref<8x3xi32>) -> memref<8xi32> {
  %hundred = arith.constant 100 : i32
  %s = loop.alloc "S" global : memref<8xi32>
  loop.kernel (%tx = thread_x in 4, %ty = thread_y in 8) {
    loop.if (%tx < 3) {
      loop.stage "S" (%i = %ty in 8, reduce %k = %tx in 3) {
        %x = loop.load %a[%i, %k] : memref<8x3xi32>
        %acc = loop.load %s[%i] : memref<8xi32>
        %sum = arith.addi %acc, %x : i32
        loop.store %sum, %s[%i] : memref<8xi32>
      } init {
        loop.store %hundred, %s[%i] : memref<8xi32>
      }
    }
  }
  return %s : memref<8xi32>
}

// Rows of 2, 2, 2 give 106 too.

// RUN: selvage run %s --target emulator --require-proof --values 2..2 --print \
// RUN:   | FileCheck %s --check-prefix=RESULT
// RESULT: 106 106 106 106 106 106 106 106
