// RUN: selvage-opt %s --loop-narrow-indices | FileCheck %s

// CHECK-LABEL: func @only_under_the_test
// CHECK:         loop.kernel {{.*}}index32
// CHECK:         } else {
// CHECK-NOT:     index32
// CHECK:         return
func.func @only_under_the_test(%c: memref<?x?xf32>, %x: f32) {
  %m = loop.dim %c[0] : memref<?x?xf32>
  %n = loop.dim %c[1] : memref<?x?xf32>
  loop.if (%m * %n <= 1000000000, %n <= 1000000000) {
    loop.kernel (%b = block_x in %m * %n) {
      loop.store %x, %c[%b floordiv %n, %b mod %n] : memref<?x?xf32>
    }
  } else {
    loop.kernel (%b = block_x in %m) {
      loop.store %x, %c[%b, 0] : memref<?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: func @largest_offset_that_fits
// CHECK:         loop.kernel {{.*}}index32
func.func @largest_offset_that_fits(%c: memref<65536x32768xi8>, %x: i8) {
  loop.kernel (%i = block_x in 65536, %j = block_y in 32768) {
    loop.store %x, %c[%i, %j] : memref<65536x32768xi8>
  }
  return
}

// CHECK-LABEL: func @small_indices_with_a_large_offset
// CHECK-NOT:     index32
// CHECK:         return
func.func @small_indices_with_a_large_offset(%c: memref<65537x32768xi8>, %x: i8) {
  loop.kernel (%i = block_x in 65537, %j = block_y in 32768) {
    loop.store %x, %c[%i, %j] : memref<65537x32768xi8>
  }
  return
}

// CHECK-LABEL: func @large_dividend
// CHECK-NOT:     index32
// CHECK:         return
func.func @large_dividend(%c: memref<7xi8>, %x: i8) {
  loop.kernel (%i = block_x in 100000) {
    loop.store %x, %c[(%i * 100000) mod 7] : memref<7xi8>
  }
  return
}

// CHECK-LABEL: func @condition_on_data
// CHECK-NOT:     index32
// CHECK:         return
func.func @condition_on_data(%a: memref<i64>, %c: memref<7xi64>) {
  loop.kernel (%t = thread_x in 1) {
    %x = loop.load %a[] : memref<i64>
    %i = arith.index_cast %x : i64 to index
    loop.if (%i >= 0, %i < 7) {
      loop.store %x, %c[%i] : memref<7xi64>
    }
  }
  return
}

// The second condition counts only in whole tiles, where it is below `m * n`.
// CHECK-LABEL: func @product_behind_its_guard
// CHECK:         loop.kernel {{.*}}index32
// CHECK:         return
func.func @product_behind_its_guard(%c: memref<?x?xf32>, %x: f32) {
  %m = loop.dim %c[0] : memref<?x?xf32>
  %n = loop.dim %c[1] : memref<?x?xf32>
  loop.if (%m * %n <= 1000000000, %m <= 1000000000, %n <= 1000000000, %n >= 1) {
    loop.kernel (%b = block_x in %m ceildiv 8) {
      loop.if (%b * 8 + 7 < %m, %b * %n * 8 + %n * 7 + 4 <= %m * %n) {
        loop.store %x, %c[%b * 8, 0] : memref<?x?xf32>
      }
    }
  }
  return
}

// With one row of 10^9, it is 7 * 10^9 here.
// CHECK-LABEL: func @product_without_a_guard
// CHECK-NOT:     loop.kernel {{.*}}index32
// CHECK:         return
func.func @product_without_a_guard(%c: memref<?x?xf32>, %x: f32) {
  %m = loop.dim %c[0] : memref<?x?xf32>
  %n = loop.dim %c[1] : memref<?x?xf32>
  loop.if (%m * %n <= 1000000000, %m <= 1000000000, %n <= 1000000000, %n >= 1) {
    loop.kernel (%b = block_x in %m ceildiv 8) {
      loop.if (%b * %n * 8 + %n * 7 + 4 <= %m * %n) {
        loop.store %x, %c[%b * 8, 0] : memref<?x?xf32>
      }
    }
  }
  return
}
