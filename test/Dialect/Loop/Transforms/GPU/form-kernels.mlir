// RUN: selvage-opt %s --loop-form-kernels --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @axis_is_as_long_as_its_longest_loop
// CHECK:         loop.kernel (%b = block_x in 4, %s = thread_x in 48) {
// CHECK-NEXT:      loop.stage "A" (%i = %b in 4, %j = %s in 32) where (%s < 32)
// CHECK:           loop.stage "B" (%i = %b in 4, %j = %s in 48) {
// CHECK:           loop.stage "C" (%i = %b in 4) where (%s == 0)
func.func @axis_is_as_long_as_its_longest_loop(
    %a: memref<4x32xf32>, %c: memref<4x48xf32>, %d: memref<4xf32>, %x: f32) {
  loop.for %b in 4 block_x {
    loop.for %s in 32 thread_x {
      loop.stage "A" (%i = %b in 4, %j = %s in 32) {
        loop.store %x, %a[%i, %j] : memref<4x32xf32>
      }
    }
    loop.for %t in 48 thread_x {
      loop.stage "B" (%i = %b in 4, %j = %t in 48) {
        loop.store %x, %c[%i, %j] : memref<4x48xf32>
      }
    }
    loop.stage "C" (%i = %b in 4) {
      loop.store %x, %d[%i] : memref<4xf32>
    }
  }
  return
}

// -----

// CHECK-LABEL: func @fetch_inherits_no_guard_on_its_ids
// CHECK:         loop.kernel (%t = thread_x in 32) {
// CHECK-NEXT:      loop.alloc "tile" shared
// CHECK-NEXT:      loop.stage "tile" (%i = %t in 32) {
func.func @fetch_inherits_no_guard_on_its_ids(%x: f32) {
  loop.for %t in 8 thread_x {
    %tile = loop.alloc "tile" shared : memref<32xf32>
    loop.for %u in 32 thread_x {
      loop.stage "tile" (%i = %u in 32) where (%t < 5) {
        loop.store %x, %tile[%i] : memref<32xf32>
      }
    }
  }
  return
}

// -----

// The launcher cannot read the length, so each kernel tests it, and a fixed
// number of blocks share the loop.
// CHECK-LABEL: func @length_in_device_memory
// CHECK-NOT:     loop.load
// CHECK:         loop.kernel (%b = block_x in 1024) {
// CHECK-NEXT:      loop.load
// CHECK-NEXT:      arith.index_cast
// CHECK-NEXT:      loop.require
// CHECK-NEXT:      loop.for %b_round in
// CHECK:         loop.kernel () {
// CHECK-NEXT:      loop.load
// CHECK-NEXT:      arith.index_cast
// CHECK-NEXT:      loop.require
// CHECK-NEXT:      loop.store
func.func @length_in_device_memory(%count: memref<i32>, %a: memref<?xf32>, %x: f32) {
  %size = loop.dim %a[0] : memref<?xf32>
  %read = loop.load %count[] : memref<i32>
  %n = arith.index_cast %read : i32 to index
  loop.require (%n < %size) "too long"
  loop.for %b in %n block_x {
    loop.store %x, %a[%b] : memref<?xf32>
  }
  loop.store %x, %a[0] : memref<?xf32>
  return
}

// -----

// CHECK-LABEL: func @overwritten_scalar_is_saved
// CHECK:         %[[SAVED:.+]] = loop.alloc "saved" global
// CHECK:         loop.store %{{.+}}, %[[SAVED]][]
// CHECK:         loop.kernel (%t = thread_x in 8) {
// CHECK-NEXT:      loop.load %[[SAVED]][]
func.func @overwritten_scalar_is_saved(%a: memref<8xf32>) {
  %pivot = loop.load %a[3] : memref<8xf32>
  loop.for %t in 8 thread_x {
    loop.store %pivot, %a[%t] : memref<8xf32>
  }
  return
}

// -----

func.func @unbounded_threads(%a: memref<?xf32>, %x: f32) {
  %n = loop.dim %a[0] : memref<?xf32>
  // expected-error @+1 {{loop 't' is bound to threads, but its extent}}
  loop.for %t in %n thread_x {
    loop.store %x, %a[%t] : memref<?xf32>
  }
  return
}

// -----

func.func @too_many_threads(%a: memref<64x32xf32>, %x: f32) {
  // expected-error @+1 {{loop 'y' needs 64 threads along thread_y, but this block allows 32}}
  loop.for %y in 64 thread_y {
    loop.for %t in 32 thread_x {
      loop.store %x, %a[%y, %t] : memref<64x32xf32>
    }
  }
  return
}

// -----

func.func @shared_across_kernels(%x: f32) {
  // expected-error @+1 {{buffer 'tile' is shared, so it cannot outlive one kernel}}
  %tile = loop.alloc "tile" shared : memref<2xf32>
  loop.store %x, %tile[0] : memref<2xf32>
  loop.store %x, %tile[1] : memref<2xf32>
  return
}

// -----

// CHECK-LABEL: func @idle_threads_do_not_divide
// CHECK:         loop.load
// CHECK:         loop.if (%t < 4) -> i32 {
// CHECK-NEXT:      arith.divsi
func.func @idle_threads_do_not_divide(%a: memref<4xi32>, %b: memref<8xi32>) {
  %twelve = arith.constant 12 : i32
  loop.for %block in 1 block_x {
    loop.for %t in 4 thread_x {
      %x = loop.load %a[%t] : memref<4xi32>
      %y = arith.divsi %twelve, %x : i32
      loop.stage "A" (%i = %t in 4) {
        loop.store %y, %a[%i] : memref<4xi32>
      }
    }
    loop.for %t in 8 thread_x {
      loop.store %twelve, %b[%t] : memref<8xi32>
    }
  }
  return
}

// -----

func.func @grid_from_memory(%count: memref<i8>, %a: memref<128xf32>, %x: f32) {
  %byte = loop.load %count[] : memref<i8>
  %n = arith.index_cast %byte : i8 to index
  // expected-error @+1 {{a kernel's extents cannot come from device memory}}
  loop.kernel (%b = block_x in %n) {
    loop.store %x, %a[%b] : memref<128xf32>
  }
  return
}
