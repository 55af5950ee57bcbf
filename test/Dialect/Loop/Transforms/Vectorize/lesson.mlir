// A lesson in vectorization. docs/passes/Vectorize.md goes with it.
//
// A GPU faults on an access of n bytes whose address is no multiple of n. So
// this pass cuts each access into the widest pieces that it proves aligned.

// RUN: selvage-opt %s --loop-vectorize | FileCheck %s

// Each thread copies eight halves, from one element past a 16-byte boundary.
// In a whole compile the launcher tests the two addresses. Here a precondition
// stands for that test, and counts in elements.
//
// The load covers bytes 2 to 17 past that boundary:
//
//   byte    2    4         8                   16
//           | 2  |    4    |         8         | 2  |
//
// The store starts on a boundary. It is cut on its own, and stays one vector.

// CHECK-LABEL: func @shift
// CHECK-NOT:     loop.for
// CHECK:         loop.load %{{.+}}[%t * 8 + 1] : memref<264xf16>{{$}}
// CHECK-NEXT:    loop.load %{{.+}}[%t * 8 + 2] align 4 : {{.+}}, vector<2xf16>
// CHECK-NEXT:    loop.load %{{.+}}[%t * 8 + 4] align 8 : {{.+}}, vector<4xf16>
// CHECK-NEXT:    loop.load %{{.+}}[%t * 8 + 8] : memref<264xf16>{{$}}
// CHECK:         %[[ALL:.+]] = vector.from_elements
// CHECK-NEXT:    loop.store %[[ALL]], %C[%t * 8] align 16 : {{.+}}, vector<8xf16>
func.func @shift(%a: memref<264xf16>) -> memref<256xf16> {
  %c = loop.alloc "C" global : memref<256xf16>
  %pa = loop.address %a : memref<264xf16>
  %pc = loop.address %c : memref<256xf16>
  loop.require (%pa mod 8 == 0, %pc mod 8 == 0) "the buffers must be aligned"
  loop.kernel (%t = thread_x in 32) {
    loop.for %v in 8 vectorize {
      %x = loop.load %a[%t * 8 + %v + 1] : memref<264xf16>
      loop.store %x, %c[%t * 8 + %v] : memref<256xf16>
    }
  }
  return %c : memref<256xf16>
}

// The emulator faults on a misaligned access, as a GPU would.

// RUN: selvage run %s --function shift --reference slice --target emulator \
// RUN:   --require-proof | FileCheck %s --check-prefix=RESULT
// RESULT: matches the reference: 256 values identical
func.func @slice(%a: tensor<264xf16>) -> tensor<256xf16> {
  %c = tensor.extract_slice %a[1] [256] [1] : tensor<264xf16> to tensor<256xf16>
  return %c : tensor<256xf16>
}
