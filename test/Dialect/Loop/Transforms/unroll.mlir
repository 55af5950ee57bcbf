// RUN: selvage-opt %s --loop-unroll | FileCheck %s

// CHECK-LABEL: func @static_extent
// CHECK-NEXT:    loop.store %{{.+}}[2]
// CHECK-NEXT:    loop.store %{{.+}}[4]
// CHECK-NEXT:    return
func.func @static_extent(%a: memref<8xf32>, %x: f32) {
  loop.for %i from 1 to 3 unroll {
    loop.store %x, %a[%i * 2] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: func @bounded_extent
// CHECK:         loop.if
// CHECK-NEXT:      loop.store %{{.+}}[0]
// CHECK:         loop.if
// CHECK-NEXT:      loop.store %{{.+}}[1]
// CHECK-NOT:     loop.store
func.func @bounded_extent(%a: memref<8xf32>, %n: index, %x: f32) {
  loop.for %i in min(%n, 2) unroll {
    loop.store %x, %a[%i] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: func @huge_extent_stays_a_loop
// CHECK-NEXT:    loop.for %i in 1000000 {
func.func @huge_extent_stays_a_loop(%a: memref<1000000xf32>, %x: f32) {
  loop.for %i in 1000000 unroll {
    loop.store %x, %a[%i] : memref<1000000xf32>
  }
  return
}

// CHECK-LABEL: func @many_guards_stay_a_loop
// CHECK-NEXT:    loop.for %i in min(%{{.+}}, 129) {
// CHECK:         loop.for %j in 129 {
func.func @many_guards_stay_a_loop(%a: memref<129xf32>, %n: index, %x: f32) {
  loop.for %i in min(%n, 129) unroll {
    loop.store %x, %a[%i] : memref<129xf32>
  }
  loop.for %j in 129 unroll {
    loop.if (%j < %n) {
      loop.store %x, %a[%j] : memref<129xf32>
    }
  }
  return
}

// CHECK-LABEL: func @first_copy_needs_no_guard
// CHECK:         loop.require
// CHECK-NEXT:    loop.store %{{.+}}[0]
// CHECK-NEXT:    loop.if (%{{.+}} >= 5) {
// CHECK-NEXT:      loop.store %{{.+}}[4]
func.func @first_copy_needs_no_guard(%a: memref<8xf32>, %n: index, %x: f32) {
  loop.require (%n >= 3) "too short"
  loop.for %i in 2 unroll {
    loop.if (%i * 4 < %n) {
      loop.store %x, %a[%i * 4] : memref<8xf32>
    }
  }
  return
}
