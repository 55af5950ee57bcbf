// RUN: selvage-opt %s --loop-version-kernels | FileCheck %s

// CHECK-LABEL: func @three_versions
// CHECK:         loop.if ({{.+}} < 1073741825) {
// CHECK-NEXT:      loop.if (%{{.+}}_address mod 4 == 0) {
// CHECK-NEXT:        loop.for {{.+}} block_x
// CHECK:           } else {
// CHECK-NEXT:        loop.for {{.+}} block_x
// CHECK:         } else {
// CHECK-NEXT:      loop.for {{.+}} block_x
// CHECK-NOT:     block_x
func.func @three_versions(%c: memref<?xf32>, %x: f32) {
  %n = loop.dim %c[0] : memref<?xf32>
  loop.for %b in %n ceildiv 4 block_x {
    loop.for %v in 4 vectorize {
      loop.stage "C" (%i = %b * 4 + %v in %n) {
        loop.store %x, %c[%i] : memref<?xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: func @scalar_and_static_needs_none
// CHECK-NOT:     loop.if
// CHECK:         return
func.func @scalar_and_static_needs_none(%c: memref<32xf32>, %x: f32) {
  loop.for %t in 32 thread_x {
    loop.store %x, %c[%t] : memref<32xf32>
  }
  return
}

// CHECK-LABEL: func @rows_are_tested
// CHECK:         loop.if (%{{.+}}_dim1 mod 8 == 0, %{{.+}}_address mod 8 == 0) {
func.func @rows_are_tested(%c: memref<4x?xf16>, %x: f16) {
  loop.for %t in 4 thread_x {
    loop.for %v in 8 vectorize {
      loop.store %x, %c[%t, %v] : memref<4x?xf16>
    }
  }
  return
}

// CHECK-LABEL: func @strides_are_tested
// CHECK:         loop.if (%{{.+}}_stride1 == 1, %{{.+}}_stride0 mod 2 == 0, %{{.+}}_address mod 2 == 0) {
func.func @strides_are_tested(%c: memref<4x2xf32, strided<[?, ?]>>, %x: f32) {
  loop.for %t in 4 thread_x {
    loop.for %v in 2 vectorize {
      loop.store %x, %c[%t, %v] : memref<4x2xf32, strided<[?, ?]>>
    }
  }
  return
}

// An odd pair is two scalars at any address, so only the store is tested.
// CHECK-LABEL: func @useless_test_is_left_out
// CHECK-SAME:    %{{.+}}: memref<3xf16>, %[[C:.+]]: memref<2xf16>
// CHECK:         %[[ADDRESS:.+]] = loop.address %[[C]]
// CHECK:         loop.if (%[[ADDRESS]] mod 2 == 0) {
func.func @useless_test_is_left_out(%a: memref<3xf16>, %c: memref<2xf16>) {
  loop.for %v in 2 vectorize {
    %x = loop.load %a[%v + 1] : memref<3xf16>
    loop.store %x, %c[%v] : memref<2xf16>
  }
  return
}

// CHECK-LABEL: func @char2_is_tested_and_char3_is_not
// CHECK-SAME:    %[[TWO:[^:]+]]: memref<8xvector<2xi8>>
// CHECK:         %[[ADDRESS:.+]] = loop.address %[[TWO]]
// CHECK:         loop.if (%[[ADDRESS]] mod 2 == 0) {
func.func @char2_is_tested_and_char3_is_not(
    %two: memref<8xvector<2xi8>>, %three: memref<8xvector<3xi8>>,
    %x: vector<2xi8>, %y: vector<3xi8>) {
  loop.for %t in 8 thread_x {
    loop.store %x, %two[%t] : memref<8xvector<2xi8>>
    loop.store %y, %three[%t] : memref<8xvector<3xi8>>
  }
  return
}

// CHECK-LABEL: func @temporary_is_aligned_already
// CHECK-NOT:     loop.if
// CHECK:         return
func.func @temporary_is_aligned_already(%x: f32) {
  %t = loop.alloc "T" global : memref<4xf32>
  loop.for %v in 4 vectorize {
    loop.store %x, %t[%v] : memref<4xf32>
  }
  return
}

// CHECK-LABEL: func @always_large_has_no_32_bit_version
// CHECK-NOT:     loop.if
// CHECK:         return
func.func @always_large_has_no_32_bit_version(%c: memref<5000000000xi8>, %x: i8) {
  loop.for %i in 5000000000 {
    loop.store %x, %c[%i] : memref<5000000000xi8>
  }
  return
}
