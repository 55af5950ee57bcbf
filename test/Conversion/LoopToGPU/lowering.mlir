// RUN: selvage-opt %s --convert-loop-to-gpu --cse | FileCheck %s --implicit-check-not=loop.

// CHECK-LABEL: gpu.func @narrow_kernel0
// CHECK-SAME:    known_block_size = array<i32: 64, 1, 1>
// CHECK:         llvm.getelementptr inbounds {{.+}} : (!llvm.ptr<1>, i32)
// CHECK:         llvm.load %{{.+}} invariant
// CHECK-NOT:     invariant
// CHECK-LABEL: func @narrow.run
// CHECK-NOT:     scf.
// CHECK:         gpu.launch_func
func.func @narrow(%a: memref<128xf32>, %b: memref<128xf32>) {
  loop.kernel (%o = block_x in 2, %t = thread_x in 64) index32 {
    %x = loop.load %a[%o * 64 + %t] : memref<128xf32>
    %y = loop.load %b[%o * 64 + %t] : memref<128xf32>
    %z = arith.addf %x, %y : f32
    loop.store %z, %b[%o * 64 + %t] : memref<128xf32>
  }
  return
}

// CHECK-LABEL: gpu.func @tall_grid_kernel0
// CHECK-SAME:    %[[FIRST:[^:]+]]: index
// CHECK:         %[[ID:.+]] = gpu.block_id y
// CHECK:         arith.addi %[[ID]], %[[FIRST]]
// CHECK-LABEL: func @tall_grid.run
// CHECK:         %[[LIMIT:.+]] = arith.constant 65535 : index
// CHECK:         scf.for %[[START:.+]] = {{.+}} step %[[LIMIT]]
// CHECK:           gpu.launch_func {{.+}} args(%[[START]] : index
func.func @tall_grid(%a: memref<?xf32>, %x: f32) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.kernel (%i = block_y in %n) {
    loop.store %x, %a[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: gpu.func @host_inverts_a_divisor_kernel0
// CHECK-NOT:     arith.{{div|rem}}
// CHECK:         arith.mului_extended
// CHECK-NOT:     arith.{{div|rem}}
// CHECK-LABEL: func @host_inverts_a_divisor.run
// CHECK:         arith.divui
// CHECK-NOT:     arith.divui
// CHECK:         gpu.launch_func
func.func @host_inverts_a_divisor(%a: memref<64x64xf32>, %x: f32, %n: index) {
  loop.kernel (%t = thread_x in 64) {
    loop.store %x, %a[%t floordiv %n, %t mod %n] : memref<64x64xf32>
  }
  return
}

// CHECK:       llvm.mlir.global internal @static_shared_kernel0_shared0()
// CHECK-SAME:    !llvm.array<49152 x i8>
// CHECK-LABEL: func @static_shared.run
// CHECK-NOT:     dynamic_shared_memory_size
func.func @static_shared(%x: f32) {
  loop.kernel (%t = thread_x in 32) {
    %tile = loop.alloc "A.tile" shared : memref<12288xf32>
    loop.store %x, %tile[%t] : memref<12288xf32>
  }
  return
}

// CHECK:       llvm.mlir.global external @selvage_dynamic_shared
// CHECK-LABEL: func @dynamic_shared.run
// CHECK:         %[[BYTES:.+]] = arith.constant 49168 : i32
// CHECK:         dynamic_shared_memory_size %[[BYTES]]
func.func @dynamic_shared(%x: f32) {
  loop.kernel (%t = thread_x in 1) {
    %first = loop.alloc "first" shared : memref<1xf32>
    %second = loop.alloc "second" shared : memref<12288xf32>
    loop.store %x, %first[0] : memref<1xf32>
    loop.store %x, %second[0] : memref<12288xf32>
  }
  return
}

// CHECK-LABEL: gpu.func @failure_sets_the_status_kernel0
// CHECK-SAME:    (%[[WORD:.+]]: !llvm.ptr<1>,
// CHECK:         llvm.store volatile %{{.+}}, %[[WORD]]
func.func @failure_sets_the_status() {
  loop.kernel (%t = thread_x in 1) {
    loop.fail "always"
  }
  return
}
