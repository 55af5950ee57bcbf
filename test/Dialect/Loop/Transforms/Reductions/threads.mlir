// RUN: selvage-opt %s --loop-lower-reductions | FileCheck %s --implicit-check-not=gpu.
// RUN: selvage-opt %s --loop-lower-reductions --loop-lower-reductions | FileCheck %s --implicit-check-not=gpu.

// CHECK-LABEL: func @butterfly
// CHECK:         arith.constant -0.000000e+00
// CHECK:         loop.stage "S"
// CHECK-COUNT-2: gpu.shuffle xor
// CHECK:         loop.if (%tx == 0)
// CHECK-NEXT:      loop.stage "S.result"
// CHECK:             arith.addf
func.func @butterfly(%x: f32, %s: memref<8xf32>) {
  loop.kernel (%tx = thread_x in 4, %ty = thread_y in 8) {
    loop.stage "S" (%a = %ty in 8, reduce %r = %tx in 4) {
      %acc = loop.load %s[%a] : memref<8xf32>
      %sum = arith.addf %acc, %x : f32
      loop.store %sum, %s[%a] : memref<8xf32>
    } init {
      loop.store %x, %s[%a] : memref<8xf32>
    }
  }
  return
}

// CHECK-LABEL: func @rows_in_one_warp
// CHECK:         %[[WIDTH:.+]] = arith.constant 15 : i32
// CHECK:         gpu.shuffle down %{{.+}}, %{{.+}}, %[[WIDTH]]
// CHECK:         arith.select
// CHECK:         gpu.shuffle down
// CHECK:         arith.select
func.func @rows_in_one_warp(%x: f32, %s: memref<8xf32>) {
  loop.kernel (%tx = thread_x in 3, %ty = thread_y in 5) {
    loop.stage "S" (%a = %ty in 5, reduce %r = %tx in 3) {
      %acc = loop.load %s[%a] : memref<8xf32>
      %sum = arith.addf %acc, %x : f32
      loop.store %sum, %s[%a] : memref<8xf32>
    } init {
      loop.store %x, %s[%a] : memref<8xf32>
    }
  }
  return
}

// CHECK-LABEL: func @local_output_is_broadcast
// CHECK-COUNT-2: gpu.shuffle down
// CHECK:         gpu.shuffle idx
// CHECK-NOT:     loop.if
// CHECK:         loop.stage "S.result
func.func @local_output_is_broadcast(%x: f32) {
  loop.kernel (%tx = thread_x in 3, %ty = thread_y in 5) {
    %l = loop.alloc "L" local : memref<8xf32>
    loop.stage "S" (%a = %ty in 5, reduce %r = %tx in 3) {
      %acc = loop.load %l[%a] : memref<8xf32>
      %sum = arith.addf %acc, %x : f32
      loop.store %sum, %l[%a] : memref<8xf32>
    } init {
      loop.store %x, %l[%a] : memref<8xf32>
    }
  }
  return
}

// CHECK-LABEL: func @rows_cut_by_warps
// CHECK:         loop.alloc "S.warps" shared : memref<8x2xf32>
// CHECK:         loop.index min(
// CHECK-COUNT-3: gpu.shuffle down
// CHECK:         gpu.barrier
func.func @rows_cut_by_warps(%x: f32, %s: memref<8xf32>) {
  loop.kernel (%tx = thread_x in 7, %ty = thread_y in 8) {
    loop.stage "S" (%a = %ty in 8, reduce %r = %tx in 7) {
      %acc = loop.load %s[%a] : memref<8xf32>
      %sum = arith.addf %acc, %x : f32
      loop.store %sum, %s[%a] : memref<8xf32>
    } init {
      loop.store %x, %s[%a] : memref<8xf32>
    }
  }
  return
}

// CHECK-LABEL: func @whole_warps
// CHECK:         loop.alloc "S.warps" shared : memref<2x8xf32>
// CHECK-COUNT-5: gpu.shuffle xor
// CHECK:         gpu.barrier
// CHECK-COUNT-3: gpu.shuffle xor
func.func @whole_warps(%x: f32, %s: memref<8xf32>) {
  loop.kernel (%tx = thread_x in 256, %ty = thread_y in 2) {
    loop.stage "S" (%a = %ty in 2, reduce %r = %tx in 256) {
      %acc = loop.load %s[%a] : memref<8xf32>
      %sum = arith.addf %acc, %x : f32
      loop.store %sum, %s[%a] : memref<8xf32>
    } init {
      loop.store %x, %s[%a] : memref<8xf32>
    }
  }
  return
}

// CHECK-LABEL: func @columns_meet_in_shared_memory
// CHECK:         loop.alloc "S.warps" shared : memref<3x32xf32>
// CHECK:         gpu.barrier
func.func @columns_meet_in_shared_memory(%x: f32, %s: memref<32xf32>) {
  loop.kernel (%tx = thread_x in 32, %ty = thread_y in 3) {
    loop.stage "S" (%a = %tx in 32, reduce %r = %ty in 3) {
      %acc = loop.load %s[%a] : memref<32xf32>
      %sum = arith.addf %acc, %x : f32
      loop.store %sum, %s[%a] : memref<32xf32>
    } init {
      loop.store %x, %s[%a] : memref<32xf32>
    }
  }
  return
}

// CHECK-LABEL: func @wide_values_take_two_words
// CHECK:         arith.constant -9223372036854775808
// CHECK-COUNT-2: gpu.shuffle xor {{.*}} : i32
// CHECK:         arith.maxsi
func.func @wide_values_take_two_words(%x: i64, %s: memref<8xi64>) {
  loop.kernel (%tx = thread_x in 2, %ty = thread_y in 8) {
    loop.stage "S" (%a = %ty in 8, reduce %r = %tx in 2) {
      %acc = loop.load %s[%a] : memref<8xi64>
      %sum = arith.maxsi %acc, %x : i64
      loop.store %sum, %s[%a] : memref<8xi64>
    } init {
      loop.store %x, %s[%a] : memref<8xi64>
    }
  }
  return
}

// CHECK-LABEL: func @fused_ids_take_turns
// CHECK:         loop.stage "S.init"
// CHECK:         loop.for %turn in 24
// CHECK-NEXT:      gpu.barrier
// CHECK-NEXT:      loop.if
func.func @fused_ids_take_turns(%x: f32, %s: memref<8xf32>) {
  loop.kernel (%t = thread_x in 24) {
    loop.stage "S" (%a = %t floordiv 3 in 8, reduce %r = %t mod 3 in 3) {
      %acc = loop.load %s[%a] : memref<8xf32>
      %sum = arith.addf %acc, %x : f32
      loop.store %sum, %s[%a] : memref<8xf32>
    } init {
      loop.store %x, %s[%a] : memref<8xf32>
    }
  }
  return
}
