// RUN: selvage-opt %s --convert-linalg-to-loop --sched-apply="gpu=true" | FileCheck %s
// RUN: selvage run %s --target emulator --function tile_with_halo
// RUN: selvage run %s --target emulator --function strided_registers
// RUN: selvage run %s --target emulator --function neighbours_share
// RUN: selvage run %s --target emulator --function one_copy_for_all_threads
// RUN: selvage run %s --target emulator --function row_for_each_block --input 5x37
// RUN: selvage run %s --target emulator --function copy_for_each_block --input 37 --input 5x37
// RUN: selvage run %s --target emulator --function element_for_each_lane
// RUN: selvage run %s --target emulator --function pieces

func.func private @pairs(%a: tensor<101xi32>) -> tensor<100xi32> {
  %f = arith.muli %a, %a {sched.name = "F"} : tensor<101xi32>
  %left = tensor.extract_slice %f[0] [100] [1] : tensor<101xi32> to tensor<100xi32>
  %right = tensor.extract_slice %f[1] [100] [1] : tensor<101xi32> to tensor<100xi32>
  %g = arith.subi %left, %right {sched.name = "G"} : tensor<100xi32>
  return %g : tensor<100xi32>
}

// A split of the producer that overshoots does not enlarge its buffer.
// CHECK-LABEL: func @tile_with_halo
// CHECK-NOT:     loop.view
// CHECK:         loop.for %[[B:.+]] in 7 block_x {
// CHECK-NEXT:      %F = loop.alloc "F" local : memref<17xi32>
// CHECK:           loop.store %{{.+}}, %F[%vi - %[[B]] * 16]
func.func @tile_with_halo(%a: tensor<101xi32>) -> tensor<100xi32> {
  %g = call @pairs(%a) : (tensor<101xi32>) -> tensor<100xi32>
  return %g : tensor<100xi32>
}
sched.schedule @s for @tile_with_halo {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i = sched.loops %g
  %io, %ii = sched.split %i by 16
  sched.compute_at %f under %io
  sched.bind %io to block_x
  %t = sched.loops %f innermost
  %to, %ti = sched.split %t by 5
}

// Each thread reads the four elements that it wrote, 32 apart.
// CHECK-LABEL: func @strided_registers
// CHECK:         loop.alloc "F" local : memref<1x4xf32>
func.func @strided_registers(%a: tensor<3x100xf32>) -> tensor<3x100xf32> {
  %f = arith.negf %a {sched.name = "F"} : tensor<3x100xf32>
  %g = arith.mulf %f, %f {sched.name = "G"} : tensor<3x100xf32>
  return %g : tensor<3x100xf32>
}
sched.schedule @s for @strided_registers {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  sched.compute_at %f under %i
  sched.bind %i to block_x
  %jo, %ji = sched.split %j by 32
  sched.bind %ji to thread_x
  %t = sched.loops %f innermost
  %to, %ti = sched.split %t by 32
  sched.bind %ti to thread_x
}

// CHECK-LABEL: func @neighbours_share
// CHECK:         loop.alloc "F" shared : memref<17xi32>
func.func @neighbours_share(%a: tensor<101xi32>) -> tensor<100xi32> {
  %g = call @pairs(%a) : (tensor<101xi32>) -> tensor<100xi32>
  return %g : tensor<100xi32>
}
sched.schedule @s for @neighbours_share {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i = sched.loops %g
  %io, %ii = sched.split %i by 16
  sched.compute_at %f under %io
  sched.bind %io to block_x
  sched.bind %ii to thread_x
  %t = sched.loops %f innermost
  sched.bind %t to thread_x
}

// A shared stage under the threads covers what they all need.
// CHECK-LABEL: func @one_copy_for_all_threads
// CHECK:         loop.alloc "F" shared : memref<101xi32>
func.func @one_copy_for_all_threads(%a: tensor<101xi32>) -> tensor<100xi32> {
  %g = call @pairs(%a) : (tensor<101xi32>) -> tensor<100xi32>
  return %g : tensor<100xi32>
}
sched.schedule @s for @one_copy_for_all_threads {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i = sched.loops %g
  %io, %ii = sched.split %i by 4
  sched.compute_at %f under %io
  sched.set_scope %f output 0 in shared
  sched.bind %io to thread_x
}

// A row of run-time length fits only global memory.
// CHECK-LABEL: func @row_for_each_block
// CHECK:         loop.alloc "F" global [%arg0_dim0, 1, %arg0_dim1]
func.func @row_for_each_block(%a: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %f = arith.negf %a {sched.name = "F"} : tensor<?x?xf32>
  %g = arith.mulf %f, %f {sched.name = "G"} : tensor<?x?xf32>
  return %g : tensor<?x?xf32>
}
sched.schedule @s for @row_for_each_block {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  sched.compute_at %f under %i
  sched.bind %i to block_x
}

// Every block needs all of F, and cannot wait for another to compute it.
// CHECK-LABEL: func @copy_for_each_block
// CHECK:         loop.alloc "F" global [%{{.+}}, %{{.+}}]
func.func @copy_for_each_block(%x: tensor<?xf32>, %a: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %f = arith.negf %x {sched.name = "F"} : tensor<?xf32>
  %g = linalg.broadcast ins(%f : tensor<?xf32>) outs(%a : tensor<?x?xf32>) dimensions = [0] {sched.name = "G"}
  return %g : tensor<?x?xf32>
}
sched.schedule @s for @copy_for_each_block {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  sched.compute_at %f under %i
  sched.bind %i to block_x
}

// CHECK-LABEL: func @element_for_each_lane
// CHECK:         loop.alloc "F" local : memref<2x4xi32>
// CHECK-NEXT:    loop.for %{{.+}} in 4 vectorize
func.func @element_for_each_lane(%a: tensor<101xi32>) -> tensor<100xi32> {
  %g = call @pairs(%a) : (tensor<101xi32>) -> tensor<100xi32>
  return %g : tensor<100xi32>
}
sched.schedule @s for @element_for_each_lane {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i = sched.loops %g
  %io, %ii = sched.split %i by 4
  sched.compute_at %f under %ii
  sched.bind %io to thread_x
  sched.vectorize %ii
}

// The pieces are two kernels, and each has a buffer of its own.
// CHECK-LABEL:   func @pieces
// CHECK-COUNT-2:   loop.alloc "F" local : memref<2xi32>
func.func @pieces(%a: tensor<101xi32>) -> tensor<100xi32> {
  %g = call @pairs(%a) : (tensor<101xi32>) -> tensor<100xi32>
  return %g : tensor<100xi32>
}
sched.schedule @s for @pieces {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i = sched.loops %g
  sched.compute_at %f under %i
  %head, %rest = sched.partition %i at 10
}

// CHECK-LABEL: func @dead_stages_go
// CHECK-NOT:     "F"
// CHECK-NOT:     "G"
// CHECK:         return
func.func @dead_stages_go(%a: tensor<101xi32>) -> tensor<101xi32> {
  %g = call @pairs(%a) : (tensor<101xi32>) -> tensor<100xi32>
  return %a : tensor<101xi32>
}
