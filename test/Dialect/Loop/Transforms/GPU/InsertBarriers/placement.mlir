// RUN: selvage-opt %s --loop-insert-barriers | FileCheck %s --implicit-check-not=gpu.barrier
// RUN: selvage-opt %s --loop-insert-barriers --loop-insert-barriers | FileCheck %s --implicit-check-not=gpu.barrier

// CHECK-LABEL: func @own_element_needs_none
func.func @own_element_needs_none(%x: f32, %c: memref<4x64xf32>) {
  loop.kernel (%t = thread_x in 64) {
    %s = loop.alloc "S" shared : memref<64xf32>
    loop.for %k in 4 {
      loop.store %x, %s[%t] : memref<64xf32>
      %y = loop.load %s[%t] : memref<64xf32>
      loop.store %y, %c[%k, %t] : memref<4x64xf32>
    }
  }
  return
}

// CHECK-LABEL: func @one_serves_two_buffers
// CHECK-COUNT-2: loop.store
// CHECK-NEXT:    gpu.barrier
// CHECK-NEXT:    loop.load
func.func @one_serves_two_buffers(%x: f32) {
  loop.kernel (%t = thread_x in 64) {
    %s = loop.alloc "S" shared : memref<64xf32>
    %r = loop.alloc "R" shared : memref<64xf32>
    loop.store %x, %s[%t] : memref<64xf32>
    loop.store %x, %r[%t] : memref<64xf32>
    %y = loop.load %s[63 - %t] : memref<64xf32>
    %z = loop.load %r[63 - %t] : memref<64xf32>
  }
  return
}

// CHECK-LABEL: func @global_memory_too
// CHECK:         loop.store
// CHECK-NEXT:    gpu.barrier
func.func @global_memory_too(%x: f32, %c: memref<8x64xf32>) {
  loop.kernel (%b = block_x in 8, %t = thread_x in 64) {
    loop.store %x, %c[%b, %t] : memref<8x64xf32>
    %y = loop.load %c[%b, 0] : memref<8x64xf32>
  }
  return
}

// CHECK-LABEL: func @between_guards
// CHECK:         loop.store
// CHECK-NEXT:    }
// CHECK-NEXT:    gpu.barrier
// CHECK-NEXT:    loop.if
func.func @between_guards(%x: f32) {
  loop.kernel (%t = thread_x in 64) {
    %s = loop.alloc "S" shared : memref<48xf32>
    loop.if (%t < 48) {
      loop.store %x, %s[%t] : memref<48xf32>
    }
    loop.if (%t < 48) {
      %y = loop.load %s[47 - %t] : memref<48xf32>
    }
  }
  return
}

// CHECK-LABEL: func @refilled_tile
// CHECK:         loop.for %k
// CHECK-NEXT:      gpu.barrier
// CHECK-NEXT:      loop.store
// CHECK-NEXT:      gpu.barrier
// CHECK-NEXT:      loop.for %j
func.func @refilled_tile(%x: f32, %n: index) {
  loop.kernel (%t = thread_x in 64) {
    %s = loop.alloc "S" shared : memref<64xf32>
    loop.for %k in %n {
      loop.store %x, %s[%t] : memref<64xf32>
      loop.for %j in 64 {
        %y = loop.load %s[%j] : memref<64xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: func @two_halves_need_one
// CHECK:         loop.store
// CHECK-NEXT:    gpu.barrier
func.func @two_halves_need_one(%x: f32, %n: index) {
  loop.kernel (%t = thread_x in 64) {
    %s = loop.alloc "S" shared : memref<2x64xf32>
    loop.for %k in %n {
      loop.store %x, %s[%k mod 2, %t] : memref<2x64xf32>
      %y = loop.load %s[%k mod 2, 63 - %t] : memref<2x64xf32>
    }
  }
  return
}

// CHECK-LABEL: func @one_step_carries_nothing
// CHECK:         loop.store
// CHECK-NEXT:    gpu.barrier
func.func @one_step_carries_nothing(%x: f32) {
  loop.kernel (%t = thread_x in 64) {
    %s = loop.alloc "S" shared : memref<64xf32>
    loop.for %k in 1 {
      loop.store %x, %s[%t] : memref<64xf32>
      %y = loop.load %s[0] : memref<64xf32>
    }
  }
  return
}

// The loop's own barrier does not run if %n is 0.
// CHECK-LABEL: func @loop_may_be_empty
// CHECK:         loop.for
// CHECK-NEXT:      gpu.barrier
// CHECK-NEXT:    }
// CHECK-NEXT:    gpu.barrier
func.func @loop_may_be_empty(%x: f32, %n: index) {
  loop.kernel (%t = thread_x in 64) {
    %s = loop.alloc "S" shared : memref<64xf32>
    loop.store %x, %s[%t] : memref<64xf32>
    loop.for %k in %n {
      gpu.barrier
    }
    %y = loop.load %s[0] : memref<64xf32>
  }
  return
}

// CHECK-LABEL: func @in_a_uniform_branch
// CHECK:         loop.if
// CHECK-NEXT:      loop.store
// CHECK-NEXT:      gpu.barrier
func.func @in_a_uniform_branch(%x: f32) {
  loop.kernel (%b = block_x in 8, %t = thread_x in 64) {
    %s = loop.alloc "S" shared : memref<64xf32>
    loop.if (%b < 7) {
      loop.store %x, %s[%t] : memref<64xf32>
      %y = loop.load %s[0] : memref<64xf32>
    }
  }
  return
}

// CHECK-LABEL: func @local_memory_needs_none
func.func @local_memory_needs_none(%x: f32) {
  loop.kernel (%t = thread_x in 64) {
    %s = loop.alloc "S" local : memref<f32>
    loop.store %x, %s[] : memref<f32>
    %y = loop.load %s[] : memref<f32>
  }
  return
}
