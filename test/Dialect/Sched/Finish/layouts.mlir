// RUN: selvage-opt %s --convert-linalg-to-loop --sched-apply="gpu=true" | FileCheck %s
// RUN: selvage run %s --target emulator --function plain_tile --stats - | FileCheck %s --check-prefix SLOW
// RUN: selvage run %s --target emulator --function padded_tile --stats - | FileCheck %s --check-prefix FAST
// RUN: selvage run %s --target emulator --function swizzled_tile --stats - | FileCheck %s --check-prefix FAST
// RUN: %both %s --function blocked --input 7x10
// RUN: %both %s --function padded_planes

// SLOW: "bank_conflicts": {{[1-9]}}
// FAST: "bank_conflicts": 0

func.func private @transpose(%a: tensor<45x70xf32>) -> tensor<70x45xf32> {
  %e = tensor.empty() : tensor<70x45xf32>
  %f = arith.negf %a {sched.name = "F"} : tensor<45x70xf32>
  %t = linalg.transpose ins(%f : tensor<45x70xf32>) outs(%e : tensor<70x45xf32>) permutation = [1, 0] {sched.name = "T"}
  return %t : tensor<70x45xf32>
}

// CHECK-LABEL: func @plain_tile
// CHECK:         loop.alloc "F" shared : memref<32x32xf32>
func.func @plain_tile(%a: tensor<45x70xf32>) -> tensor<70x45xf32> {
  %t = call @transpose(%a) : (tensor<45x70xf32>) -> tensor<70x45xf32>
  return %t : tensor<70x45xf32>
}
sched.schedule @s for @plain_tile {
  %f = sched.stage "F"
  %t = sched.stage "T"
  %i, %j = sched.loops %t
  %io, %ii = sched.split %i by 32
  %jo, %ji = sched.split %j by 32
  sched.reorder %io, %jo, %ii, %ji
  sched.compute_at %f under %jo
  sched.bind %jo to block_x
  sched.bind %ji to thread_x
  %column = sched.loops %f innermost
  sched.bind %column to thread_x
}

// CHECK-LABEL: func @padded_tile
// CHECK:         loop.alloc "F" shared : memref<32x33xf32>
func.func @padded_tile(%a: tensor<45x70xf32>) -> tensor<70x45xf32> {
  %t = call @transpose(%a) : (tensor<45x70xf32>) -> tensor<70x45xf32>
  return %t : tensor<70x45xf32>
}
sched.schedule @s for @padded_tile {
  %f = sched.stage "F"
  %t = sched.stage "T"
  %i, %j = sched.loops %t
  %io, %ii = sched.split %i by 32
  %jo, %ji = sched.split %j by 32
  sched.reorder %io, %jo, %ii, %ji
  sched.compute_at %f under %jo
  sched.bind %jo to block_x
  sched.bind %ji to thread_x
  %column = sched.loops %f innermost
  sched.bind %column to thread_x
  sched.storage_align %f output 0 dim 0 factor 32 offset 1
}

// CHECK-LABEL: func @swizzled_tile
// CHECK:         loop.alloc "F" shared : memref<32x32xf32>
// CHECK:         loop.store %{{.+}}, %F[{{.+}}, ({{.+}}) mod 32]
func.func @swizzled_tile(%a: tensor<45x70xf32>) -> tensor<70x45xf32> {
  %t = call @transpose(%a) : (tensor<45x70xf32>) -> tensor<70x45xf32>
  return %t : tensor<70x45xf32>
}
sched.schedule @s for @swizzled_tile {
  %f = sched.stage "F"
  %t = sched.stage "T"
  %i, %j = sched.loops %t
  %io, %ii = sched.split %i by 32
  %jo, %ji = sched.split %j by 32
  sched.reorder %io, %jo, %ii, %ji
  sched.compute_at %f under %jo
  sched.bind %jo to block_x
  sched.bind %ji to thread_x
  %column = sched.loops %f innermost
  sched.bind %column to thread_x
  sched.transform_layout %f output 0 to affine_map<(i, j) -> (i, (i + j) mod 32)>
}

// The last block of columns is padded, and the rows are stored backwards.
// CHECK-LABEL: func @blocked
// CHECK:         loop.alloc "F" global [{{.+}}] : memref<3x?x4xf32>
func.func @blocked(%a: tensor<?x10xf32>) -> tensor<?x10xf32> {
  %f = arith.negf %a {sched.name = "F"} : tensor<?x10xf32>
  %g = arith.mulf %f, %a : tensor<?x10xf32>
  return %g : tensor<?x10xf32>
}
sched.schedule @s for @blocked {
  %f = sched.stage "F"
  sched.transform_layout %f output 0 to affine_map<(i, j) -> (j floordiv 4, -i, j mod 4)>
}

// Rows of 5 become 8, and planes of 3 x 8 become 33.
// CHECK-LABEL: func @padded_planes
// CHECK:         loop.alloc "F" global : memref<2x33xi8>
func.func @padded_planes(%a: tensor<2x3x5xi8>) -> tensor<2x3x5xi8> {
  %f = arith.addi %a, %a {sched.name = "F"} : tensor<2x3x5xi8>
  %g = arith.muli %f, %a : tensor<2x3x5xi8>
  return %g : tensor<2x3x5xi8>
}
sched.schedule @s for @padded_planes {
  %f = sched.stage "F"
  sched.storage_align %f output 0 dim 0 factor 16 offset 1
  sched.storage_align %f output 0 dim 1 factor 4 offset 0
}
