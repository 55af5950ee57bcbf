// With aligned buffers, all but the last three elements move in 16-byte
// accesses. Any other pointer or length is still right.

// RUN: selvage run %s --target emulator --input 4099 --input 4099 --stats - \
// RUN:   | tr -d "\n" | FileCheck %s
// RUN: selvage run %s --target emulator --input 4099 --input 4099 --misalign 1
// RUN: selvage run %s --target emulator --input 0 --input 0
// RUN: selvage run %s --target emulator --input 1 --input 1
// RUN: selvage run %s --target emulator --input 512 --input 512
// RUN: selvage compile %s --emit cubin --arch sm_80 -o %t
// RUN: selvage compile %s --emit cubin --arch sm_90 -o %t

// CHECK: "global_loads": { "4": 6, "16": 2048 }
// CHECK-SAME: "global_stores": { "4": 3, "16": 1024 }

func.func @add(%left: tensor<?xf32>, %right: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %left, %c0 : tensor<?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %out = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%left, %right : tensor<?xf32>, tensor<?xf32>)
      outs(%empty : tensor<?xf32>) attrs = {sched.name = "OUT"} {
  ^bb0(%x: f32, %y: f32, %old: f32):
    %sum = arith.addf %x, %y : f32
    linalg.yield %sum : f32
  } -> tensor<?xf32>
  return %out : tensor<?xf32>
}

sched.schedule @gpu for @add {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  %block, %thread, %lane = sched.split %i by 128, 4
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}
