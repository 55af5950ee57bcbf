// RUN: selvage-opt %s --loop-partition | FileCheck %s
// RUN: selvage-opt %s --loop-partition=max-growth=1 | FileCheck %s --check-prefix=CAPPED

// CHECK-LABEL: func @innermost_guard_becomes_the_bound
// CHECK-SAME:    %[[N:[a-z0-9]+]]: index
// CHECK:         loop.for %i in min(64, %[[N]]) {
// CHECK-NEXT:      loop.store
func.func @innermost_guard_becomes_the_bound(%n: index, %a: memref<64xf32>, %x: f32) {
  loop.for %i in 64 {
    loop.if (%i < %n) {
      loop.store %x, %a[%i] : memref<64xf32>
    }
  }
  return
}

// CHECK-LABEL: func @run_time_tail
// CHECK:         %[[N:.+]] = loop.dim
// CHECK:         loop.for %io in %[[N]] floordiv 32 {
// CHECK-NEXT:      loop.for %ii in 32 {
// CHECK-NEXT:        loop.store
// CHECK:         loop.for %io from %[[N]] floordiv 32 to %[[N]] ceildiv 32 {
// CHECK-NEXT:      loop.for %ii in %[[N]] - %io * 32 {
// CHECK-NEXT:        loop.store
// CAPPED-LABEL: func @run_time_tail
// CAPPED:         loop.for %io in
// CAPPED-NOT:     loop.for %io
// CAPPED:         return
func.func @run_time_tail(%a: memref<?xf32>, %x: f32) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.for %io in %n ceildiv 32 {
    loop.for %ii in 32 {
      loop.if (%io * 32 + %ii < %n) {
        loop.store %x, %a[%io * 32 + %ii] : memref<?xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: func @padding_has_head_and_tail
// CHECK:         loop.for %i in 2 {
// CHECK-NEXT:      loop.store %[[ZERO:[a-z0-9]+]],
// CHECK:         loop.for %i from 2 to 12 {
// CHECK-NEXT:      %[[X:.+]] = loop.load %{{.+}}[%i - 2]
// CHECK-NEXT:      loop.store %[[X]],
// CHECK:         loop.for %i from 12 to 15 {
// CHECK-NEXT:      loop.store %[[ZERO]],
func.func @padding_has_head_and_tail(%a: memref<10xf32>, %b: memref<15xf32>, %zero: f32) {
  loop.for %i in 15 {
    %x = loop.if (%i >= 2, %i < 12) -> f32 {
      %inside = loop.load %a[%i - 2] : memref<10xf32>
      loop.yield %inside : f32
    } else {
      loop.yield %zero : f32
    }
    loop.store %x, %b[%i] : memref<15xf32>
  }
  return
}

// CHECK-LABEL: func @tiles_in_two_dimensions
// CHECK:         loop.for %io in 3 {
// CHECK-NEXT:      loop.for %jo in 2 {
// CHECK-NEXT:        loop.for %ii in 8 {
// CHECK-NEXT:          loop.for %ji in 8 {
// CHECK-NOT:     loop.if
func.func @tiles_in_two_dimensions(%a: memref<29x19xf32>, %x: f32) {
  loop.for %io in 4 {
    loop.for %jo in 3 {
      loop.for %ii in 8 {
        loop.for %ji in 8 {
          loop.if (%io * 8 + %ii < 29, %jo * 8 + %ji < 19) {
            loop.store %x, %a[%io * 8 + %ii, %jo * 8 + %ji] : memref<29x19xf32>
          }
        }
      }
    }
  }
  return
}

// CHECK-LABEL: func @blocks_branch_together
// CHECK:         %[[N:.+]] = loop.dim
// CHECK:         loop.kernel
// CHECK-NEXT:      loop.if (%b * 256 + 255 < %[[N]]) {
// CHECK-NEXT:        loop.store
// CHECK-NEXT:      } else {
// CHECK-NEXT:        loop.if (%b * 256 + %t < %[[N]]) {
func.func @blocks_branch_together(%a: memref<?xf32>, %x: f32) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.kernel (%b = block_x in %n ceildiv 256, %t = thread_x in 256) {
    loop.if (%b * 256 + %t < %n) {
      loop.store %x, %a[%b * 256 + %t] : memref<?xf32>
    }
  }
  return
}

// No bound may use the thread's id, or the barrier would diverge.
// CHECK-LABEL: func @barrier_stays_uniform
// CHECK:         %[[N:.+]] = loop.dim
// CHECK:         loop.for %k in %[[N]] floordiv 32 {
// CHECK-NEXT:      loop.store
// CHECK-NEXT:      gpu.barrier
// CHECK:         loop.for %k from %[[N]] floordiv 32 to %[[N]] ceildiv 32 {
// CHECK-NEXT:      loop.if
// CHECK-NEXT:        loop.store
// CHECK-NEXT:      }
// CHECK-NEXT:      gpu.barrier
func.func @barrier_stays_uniform(%a: memref<?xf32>, %x: f32) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.kernel (%t = thread_x in 32) {
    loop.for %k in %n ceildiv 32 {
      loop.if (%k * 32 + %t < %n) {
        loop.store %x, %a[%k * 32 + %t] : memref<?xf32>
      }
      gpu.barrier
    }
  }
  return
}

// CHECK-LABEL: func @vector_loop_keeps_its_extent_on_the_gpu
// CHECK:         loop.for %io in 2 {
// CHECK-NEXT:      loop.for %v in 4 vectorize {
// CHECK-NEXT:        loop.store
// CHECK:           loop.for %v in 4 vectorize {
// CHECK-NEXT:        loop.if (%v < 3)
func.func @vector_loop_keeps_its_extent_on_the_gpu(%a: memref<11xf32>, %x: f32) {
  loop.kernel () {
    loop.for %io in 3 {
      loop.for %v in 4 vectorize {
        loop.if (%io * 4 + %v < 11) {
          loop.store %x, %a[%io * 4 + %v] : memref<11xf32>
        }
      }
    }
  }
  return
}

// CHECK-LABEL: func @last_vector_is_shorter_on_the_cpu
// CHECK:         loop.for %io in 2 {
// CHECK-NEXT:      loop.for %v in 4 vectorize {
// CHECK-NEXT:        loop.store
// CHECK:           loop.for %v in 3 vectorize {
// CHECK-NEXT:        loop.store
func.func @last_vector_is_shorter_on_the_cpu(%a: memref<11xf32>, %x: f32) {
  loop.for %io in 3 {
    loop.for %v in 4 vectorize {
      loop.if (%io * 4 + %v < 11) {
        loop.store %x, %a[%io * 4 + %v] : memref<11xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: func @gathered_guard_stays
// CHECK:         loop.for %i in 8 {
// CHECK:           loop.if
// CHECK-NOT:     loop.for
func.func @gathered_guard_stays(%rows: memref<8xi32>, %a: memref<16xf32>, %x: f32) {
  loop.for %i in 8 {
    %found = loop.load %rows[%i] : memref<8xi32>
    %row = arith.index_cast %found : i32 to index
    loop.if (%row + %i >= 0, %row + %i < 16) {
      loop.store %x, %a[%row + %i] : memref<16xf32>
    }
  }
  return
}

// CHECK-LABEL: func @rare_guard_in_a_large_body_stays
// CHECK:         loop.for %k in
// CHECK-NEXT:      loop.if (%k + 2 <
// CHECK-NOT:     loop.for %k
func.func @rare_guard_in_a_large_body_stays(%a: memref<?xf32>, %c: memref<512xf32>, %x: f32) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.for %k in %n {
    loop.if (%k + 2 < %n) {
      loop.store %x, %a[%k + 2] : memref<?xf32>
    }
    loop.for %i in 512 unroll {
      loop.store %x, %c[%i] : memref<512xf32>
    }
  }
  return
}

// That takes no copy, so the cap on growth does not hinder it.
// CAPPED-LABEL: func @idle_steps_are_dropped
// CAPPED:         loop.for %io in min(64, %[[N:.+]] ceildiv 4) {
// CAPPED-NEXT:      loop.for %ii in 4 unroll {
// CAPPED-NEXT:        loop.if (%io * 4 + %ii < %[[N]])
func.func @idle_steps_are_dropped(%n: index, %a: memref<256xf32>, %b: memref<256xf32>, %x: f32) {
  loop.for %io in 64 {
    loop.for %ii in 4 unroll {
      loop.if (%io * 4 + %ii < %n) {
        loop.store %x, %a[%io * 4 + %ii] : memref<256xf32>
      }
    }
    loop.for %ii in 4 unroll {
      loop.if (%io * 4 + %ii < %n) {
        loop.store %x, %b[%io * 4 + %ii] : memref<256xf32>
      }
    }
  }
  return
}

// CAPPED-LABEL: func @one_effect_keeps_its_step
// CAPPED:         loop.for %io in 64 {
func.func @one_effect_keeps_its_step(%n: index, %a: memref<256xf32>, %b: memref<64xf32>, %x: f32) {
  loop.for %io in 64 {
    loop.for %ii in 4 unroll {
      loop.if (%io * 4 + %ii < %n) {
        loop.store %x, %a[%io * 4 + %ii] : memref<256xf32>
      }
    }
    loop.store %x, %b[%io] : memref<64xf32>
  }
  return
}
