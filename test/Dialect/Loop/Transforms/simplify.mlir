// RUN: selvage-opt %s --loop-simplify | FileCheck %s

// CHECK-LABEL: func @digits_come_apart
// CHECK:         loop.store %{{.+}}[%i, %j]
func.func @digits_come_apart(%a: memref<?x?xf32>, %x: f32) {
  %m = loop.dim %a[0] : memref<?x?xf32>
  %n = loop.dim %a[1] : memref<?x?xf32>
  loop.for %i in %m {
    loop.for %j in %n {
      loop.store %x, %a[(%i * %n + %j) floordiv %n, (%i * %n + %j) mod %n] : memref<?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: func @digits_join
// CHECK:         loop.store %{{.+}}[%f]
func.func @digits_join(%a: memref<?xf32>, %m: index, %n: index, %k: index, %x: f32) {
  loop.require (%m >= 0, %n >= 0, %k >= 0) "sizes"
  loop.for %f in %m * %n * %k {
    loop.store %x, %a[(%f floordiv %k floordiv %n * %n + %f floordiv %k mod %n) * %k + %f mod %k] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @lanes_stay_in_their_row
// CHECK:         loop.store %{{.+}}[(%t * 4) floordiv %[[N:.+]], (%t * 4) mod %[[N]] + %v]
func.func @lanes_stay_in_their_row(%a: memref<?x?xf32>, %x: f32) {
  %m = loop.dim %a[0] : memref<?x?xf32>
  %n = loop.dim %a[1] : memref<?x?xf32>
  loop.require (%n mod 4 == 0) "whole vectors"
  loop.for %t in (%m * %n) floordiv 4 {
    loop.for %v in 4 {
      loop.store %x, %a[(%t * 4 + %v) floordiv %n, (%t * 4 + %v) mod %n] : memref<?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: func @decided_branches_and_short_loops_go
// CHECK-NEXT:    loop.for %i in 8 {
// CHECK-NEXT:      loop.store %{{.+}}[%i]
// CHECK-NEXT:    }
// CHECK-NEXT:    return
func.func @decided_branches_and_short_loops_go(%a: memref<8xf32>, %x: f32) {
  loop.for %i in 8 {
    loop.for %once in 1 {
      loop.if (%i * 2 == 5) {
        loop.store %x, %a[0] : memref<8xf32>
      } else {
        loop.store %x, %a[min(%i + %once, 9)] : memref<8xf32>
      }
    }
    loop.for %never in %i - 7 {
      loop.store %x, %a[%never] : memref<8xf32>
    }
  }
  return
}

// CHECK-LABEL: func @empty_reduction_keeps_its_init
// CHECK:         init {
func.func @empty_reduction_keeps_its_init(%a: memref<f32>, %x: f32) {
  loop.for %r in 0 {
    loop.stage "A" (reduce %k = %r in 0) {
    } init {
      loop.store %x, %a[] : memref<f32>
    }
  }
  return
}
