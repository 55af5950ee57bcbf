// RUN: selvage-opt %s --loop-pipeline --loop-expose-copies --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s
// RUN: selvage-opt %s --loop-pipeline --split-input-file --verify-diagnostics | FileCheck %s --check-prefix=RING
// RING: loop.ring %tile : memref<3x32xf32>

// CHECK-LABEL: func @two_steps_ahead
// CHECK-NOT:     loop.ring
// CHECK:         loop.for %k_ahead in 2 {
// CHECK-NEXT:      loop.if (%k_ahead < %{{.+}}) {
// CHECK:           loop.commit_copies
// CHECK:         loop.for %k in
// CHECK-NEXT:      loop.wait_copies pending 1
// CHECK-NEXT:      gpu.barrier
// CHECK:             loop.if (%t < 30) {
// CHECK-NEXT:          loop.async_copy %{{.+}}[%k + 2, %t] to %tile[(%k + 2) mod 3, %t]
// CHECK-NEXT:        } else {
// CHECK-NEXT:          loop.async_fill %tile[(%k + 2) mod 3, %t]
// CHECK:           loop.commit_copies
// CHECK-NEXT:      loop.load %tile[%k mod 3,
func.func @two_steps_ahead(%a: memref<?x30xf32>, %c: memref<?x32xf32>) {
  %zero = arith.constant 0.0 : f32
  %n = loop.dim %a[0] : memref<?x30xf32>
  loop.kernel (%t = thread_x in 32) {
    %tile = loop.alloc "tile" shared : memref<3x32xf32>
    loop.for %k in %n {
      loop.for %once in 1 {
        %padded = loop.if (%t < 30) -> f32 {
          %x = loop.load %a[%k, %t] : memref<?x30xf32>
          loop.yield %x : f32
        } else {
          loop.yield %zero : f32
        }
        loop.store %padded, %tile[%k mod 3, %t] : memref<3x32xf32>
      }
      %y = loop.load %tile[%k mod 3, 31 - %t] : memref<3x32xf32>
      loop.store %y, %c[%k, %t] : memref<?x32xf32>
    } attributes {loop.pipeline = 3}
  }
  return
}

// -----

func.func @fetch_of_the_last_step(%c: memref<9x32xf32>) {
  loop.kernel (%t = thread_x in 32) {
    %tile = loop.alloc "tile" shared : memref<2x32xf32>
    // expected-error @+1 {{from memory that the loop leaves alone}}
    loop.for %k in 8 {
      loop.for %once in 1 {
        %x = loop.load %c[%k, %t] : memref<9x32xf32>
        loop.store %x, %tile[%k mod 2, %t] : memref<2x32xf32>
      }
      %y = loop.load %tile[%k mod 2, 31 - %t] : memref<2x32xf32>
      loop.store %y, %c[%k + 1, %t] : memref<9x32xf32>
    } attributes {loop.pipeline = 2}
  }
  return
}
