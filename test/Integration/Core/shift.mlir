// Pairs of f16 are read one element off their alignment, and written aligned.
// The loads are narrow, and the stores stay four bytes wide.

// RUN: selvage run %s --target emulator --stats - | tr -d "\n" | FileCheck %s
// RUN: selvage run %s --target emulator --misalign 1
// RUN: selvage compile %s --emit cubin --arch sm_80 -o %t
// RUN: selvage compile %s --emit cubin --arch sm_90 -o %t

// CHECK: "global_loads": { "2": 6 }
// CHECK-SAME: "global_stores": { "4": 3 }

func.func @drop_first(%in: tensor<7xf16>) -> tensor<6xf16> {
  %empty = tensor.empty() : tensor<6xf16>
  %out = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i + 1)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%in : tensor<7xf16>)
      outs(%empty : tensor<6xf16>) attrs = {sched.name = "OUT"} {
  ^bb0(%x: f16, %old: f16):
    linalg.yield %x : f16
  } -> tensor<6xf16>
  return %out : tensor<6xf16>
}

sched.schedule @gpu for @drop_first {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  %thread, %lane = sched.split %i by 2
  sched.bind %thread to thread_x
  sched.vectorize %lane
}
