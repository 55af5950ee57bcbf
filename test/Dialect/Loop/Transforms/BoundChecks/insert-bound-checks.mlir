// RUN: selvage-opt %s --loop-insert-bound-checks | FileCheck %s
// A second run finds nothing to add.
// RUN: selvage-opt %s --loop-insert-bound-checks --loop-insert-bound-checks | FileCheck %s

// CHECK-LABEL: func @exact_split_needs_none
// CHECK-NOT:     loop.if
func.func @exact_split_needs_none(%a: memref<96xf32>, %x: f32) {
  loop.for %io in 3 {
    loop.for %ii in 32 {
      loop.stage "A" (%i = %io * 32 + %ii in 96) {
        loop.store %x, %a[%i] : memref<96xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: func @guard_covers_the_init
// CHECK:         loop.if (%io * 100 + %ii < 101) {
// CHECK-NEXT:      loop.stage "A"
// CHECK:           } init {
func.func @guard_covers_the_init(%a: memref<101xf32>, %x: f32) {
  loop.for %io in 2 {
    loop.for %ii in 100 {
      loop.for %r in 7 {
        loop.stage "A" (%i = %io * 100 + %ii in 101, reduce %k = %r in 7) {
          %old = loop.load %a[%i] : memref<101xf32>
          %new = arith.addf %old, %x : f32
          loop.store %new, %a[%i] : memref<101xf32>
        } init {
          loop.store %x, %a[%i] : memref<101xf32>
        }
      }
    }
  }
  return
}

// CHECK-LABEL: func @halo_is_guarded_at_both_ends
// CHECK:         loop.if (%io * 8 + %h >= 1, %io * 8 + %h < 33)
func.func @halo_is_guarded_at_both_ends(%a: memref<32xf32>, %x: f32) {
  loop.for %io in 4 {
    loop.for %h in 10 {
      loop.stage "A" (%i = %io * 8 + %h - 1 in 32) {
        loop.store %x, %a[%i] : memref<32xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: func @fused_run_time_sizes_need_none
// CHECK-NOT:     loop.if
func.func @fused_run_time_sizes_need_none(%a: memref<?x?x?xf32>, %x: f32) {
  %l = loop.dim %a[0] : memref<?x?x?xf32>
  %m = loop.dim %a[1] : memref<?x?x?xf32>
  %n = loop.dim %a[2] : memref<?x?x?xf32>
  loop.for %f in %l * %m * %n {
    loop.stage "A" (%h = %f floordiv %n floordiv %m in %l,
                    %i = %f floordiv %n mod %m in %m, %j = %f mod %n in %n) {
      loop.store %x, %a[%h, %i, %j] : memref<?x?x?xf32>
    }
  }
  return
}

// The extent of the fused loop implies both axes' ranges, and is linear.
// CHECK-LABEL: func @fused_then_split_needs_one
// CHECK:         loop.if (%o * 64 + %t < %{{[a-z0-9_]+}} * %{{[a-z0-9_]+}}) {
func.func @fused_then_split_needs_one(%a: memref<?x?xf32>, %x: f32) {
  %m = loop.dim %a[0] : memref<?x?xf32>
  %n = loop.dim %a[1] : memref<?x?xf32>
  loop.for %o in (%m * %n) ceildiv 64 {
    loop.for %t in 64 {
      loop.stage "A" (%i = (%o * 64 + %t) floordiv %n in %m,
                      %j = (%o * 64 + %t) mod %n in %n)
          where (%o * 64 + %t < %m * %n) {
        loop.store %x, %a[%i, %j] : memref<?x?xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: func @precondition_is_a_fact
// CHECK-NOT:     loop.if
func.func @precondition_is_a_fact(%a: memref<?xf32>, %x: f32) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.require (%n mod 8 == 0) "a multiple of 8"
  loop.for %io in %n ceildiv 4 {
    loop.for %ii in 4 {
      loop.stage "A" (%i = %io * 4 + %ii in %n) {
        loop.store %x, %a[%i] : memref<?xf32>
      }
    }
  }
  return
}
