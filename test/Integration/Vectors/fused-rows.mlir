// Vectors over two fused dimensions cross the ends of rows. The bias is wide
// only within a row, and the matrix is wide everywhere.

// RUN: selvage run %s --target emulator --schedule gpu --input 9x511 --input 511 \
// RUN:   --stats - | tr -d "\n" | FileCheck %s
// RUN: selvage run %s --target emulator --schedule gpu --input 5x16 --input 16
// RUN: selvage run %s --target emulator --schedule gpu --input 7x3 --input 3
// RUN: selvage run %s --target emulator --schedule gpu --input 3x0 --input 0
// RUN: selvage run %s --target emulator --schedule gpu --input 4x29 --input 29 --misalign 3
// RUN: selvage run %s --target cpu --schedule host --input 5x19 --input 19
// RUN: selvage run %s --target cpu --schedule host --input 21x1 --input 1

// CHECK: "global_stores": { "2": 7, "16": 574 }

func.func @add_bias(%in: tensor<?x?xf16>, %bias: tensor<?xf16>)
    -> tensor<?x?xf16> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %in, %c0 : tensor<?x?xf16>
  %c1 = arith.constant 1 : index
  %n = tensor.dim %in, %c1 : tensor<?x?xf16>
  %empty = tensor.empty(%m, %n) : tensor<?x?xf16>
  %out = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%in, %bias : tensor<?x?xf16>, tensor<?xf16>)
      outs(%empty : tensor<?x?xf16>) attrs = {sched.name = "OUT"} {
  ^bb0(%x: f16, %b: f16, %old: f16):
    %y = arith.addf %x, %b : f16
    linalg.yield %y : f16
  } -> tensor<?x?xf16>
  return %out : tensor<?x?xf16>
}

sched.schedule @gpu for @add_bias {
  %out = sched.stage "OUT"
  %i, %j = sched.loops %out
  %flat = sched.fuse %i, %j
  %block, %thread, %lane = sched.split %flat by 32, 8
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}

sched.schedule @host for @add_bias {
  %out = sched.stage "OUT"
  %i, %j = sched.loops %out
  %flat = sched.fuse %i, %j
  %step, %lane = sched.split %flat by 8
  sched.vectorize %lane
}
