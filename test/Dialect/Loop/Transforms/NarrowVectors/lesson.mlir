// A lesson in narrow vectors. docs/passes/NarrowVectors.md goes with it.
//
// Eight RGB pixels take 24 bytes. LLVM would give each `vector<3xi8>` four, and
// so read pixel 5 at byte 20 in place of 15. This pass packs the buffer, and
// takes apart the vectors that no instruction moves or computes.

// RUN: selvage-opt %s --loop-legalize-narrow-vectors | FileCheck %s

// The lanes become a last dimension. Pixel t starts at byte 3 * t, so nothing
// wider than a byte is aligned for every thread: three loads, three adds and
// three stores are left, and no vector.

// CHECK-LABEL: func @double
// CHECK-SAME:    memref<8x3xi8> {loop.lanes = 3 : i64}
// CHECK-NOT:     vector<
// CHECK:         loop.load %{{.+}}[%t, 0] : memref<8x3xi8>{{$}}
// CHECK-NEXT:    loop.load %{{.+}}[%t, 1] : memref<8x3xi8>{{$}}
// CHECK-NEXT:    loop.load %{{.+}}[%t, 2] : memref<8x3xi8>{{$}}
// CHECK-COUNT-3: arith.addi {{.+}} : i8
// CHECK-COUNT-3: loop.store {{.+}} : memref<8x3xi8>{{$}}
// CHECK-NOT:     vector<
func.func @double(%a: memref<8xvector<3xi8>>) -> memref<8xvector<3xi8>> {
  %c = loop.alloc "C" global : memref<8xvector<3xi8>>
  loop.kernel (%t = thread_x in 8) {
    %x = loop.load %a[%t] : memref<8xvector<3xi8>>
    %y = arith.addi %x, %x : vector<3xi8>
    loop.store %y, %c[%t] : memref<8xvector<3xi8>>
  }
  return %c : memref<8xvector<3xi8>>
}

// It runs from an odd address. The emulator would fault on a 25th byte.

// RUN: selvage run %s --target emulator --require-proof --misalign 1 \
// RUN:   --values 21..21 --print | FileCheck %s --check-prefix=RESULT
// RESULT:         8 of vector<3xi8>
// RESULT-COUNT-8: 42 42 42
