// RUN: selvage-opt %s --loop-vectorize | FileCheck %s

// CHECK-LABEL: func @misaligned_load_leaves_the_store_wide
// CHECK:         loop.load %{{.+}}[%t * 8 + 1] : memref<264xf16>{{$}}
// CHECK:         loop.load %{{.+}}[%t * 8 + 2] align 4 : {{.+}} vector<2xf16>
// CHECK:         loop.load %{{.+}}[%t * 8 + 4] align 8 : {{.+}} vector<4xf16>
// CHECK:         loop.load %{{.+}}[%t * 8 + 8] : memref<264xf16>{{$}}
// CHECK:         loop.store {{.+}}[%t * 8] align 16 : {{.+}} vector<8xf16>
func.func @misaligned_load_leaves_the_store_wide(%a: memref<264xf16>,
                                                 %c: memref<256xf16>) {
  %pa = loop.address %a : memref<264xf16>
  %pc = loop.address %c : memref<256xf16>
  loop.if (%pa mod 8 == 0, %pc mod 8 == 0) {
    loop.kernel (%t = thread_x in 32) {
      loop.for %v in 8 vectorize {
        %x = loop.load %a[%t * 8 + %v + 1] : memref<264xf16>
        loop.store %x, %c[%t * 8 + %v] : memref<256xf16>
      }
    }
  }
  return
}

// CHECK-LABEL: func @piece_claims_only_its_own_size
// CHECK:         loop.store {{.+}} align 2 : {{.+}} vector<2xi8>
// CHECK:         loop.store {{.+}}[%t, 2] : memref<32x4xi8>{{$}}
func.func @piece_claims_only_its_own_size(%x: i8) {
  loop.kernel (%t = thread_x in 32) {
    %s = loop.alloc "S" shared : memref<32x4xi8>
    loop.for %v in 3 vectorize {
      loop.store %x, %s[%t, %v] : memref<32x4xi8>
    }
  }
  return
}

// CHECK-LABEL: func @unknown_address_is_tested
// CHECK:         loop.if (%{{.+}}_address mod 4 == 0) {
// CHECK-NEXT:      loop.store {{.+}} align 16 : {{.+}} vector<4xf32>
// CHECK-NEXT:    } else {
// CHECK-COUNT-4:   loop.store {{.+}} : memref<128xf32>{{$}}
func.func @unknown_address_is_tested(%c: memref<128xf32>, %x: f32) {
  loop.kernel (%t = thread_x in 32) {
    loop.for %v in 4 vectorize {
      loop.store %x, %c[%t * 4 + %v] : memref<128xf32>
    }
  }
  return
}

// The last thread's second word would end past the buffer.
// CHECK-LABEL: func @constant_phase_is_a_shuffle
// CHECK:         loop.if ({{.+}}) -> vector<4xf32> {
// CHECK-NEXT:      loop.load %{{.+}}[%t * 4] align 16
// CHECK-NEXT:      loop.load %{{.+}}[%t * 4 + 4] align 16
// CHECK:           vector.shuffle {{.+}} [1, 2, 3, 4]
// CHECK:         } else {
// CHECK:           loop.load %{{.+}}[%t * 4 + 4] : memref<129xf32>{{$}}
func.func @constant_phase_is_a_shuffle(%a: memref<129xf32> {loop.read_only},
                                       %c: memref<128xf32>) {
  %pa = loop.address %a : memref<129xf32>
  loop.if (%pa mod 4 == 0) {
    loop.kernel (%t = thread_x in 32) {
      loop.for %v in 4 vectorize {
        %x = loop.load %a[%t * 4 + %v + 1] : memref<129xf32>
        loop.store %x, %c[%t * 4 + %v] : memref<128xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: func @run_time_phase_is_a_shift
// CHECK:         loop.if ({{.+}}) -> (vector<8xi32>, i32) {
// CHECK-COUNT-2:   loop.load {{.+}} align 16 : {{.+}} vector<8xf16>
// CHECK:         } else {
// CHECK-COUNT-8:   loop.load {{.+}} : memref<256xf16>{{$}}
// CHECK-COUNT-2: arith.select {{.+}} vector<8xi32>
// CHECK:         llvm.intr.fshr
func.func @run_time_phase_is_a_shift(%a: memref<256xf16> {loop.read_only},
                                     %c: memref<256xf16>) {
  loop.kernel (%t = thread_x in 32) {
    loop.for %v in 8 vectorize {
      %x = loop.load %a[%t * 8 + %v] : memref<256xf16>
      loop.store %x, %c[%t * 8 + %v] : memref<256xf16>
    }
  }
  return
}
