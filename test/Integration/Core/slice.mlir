// A view drops the first column of rows of five, so a pair's alignment changes
// from row to row. Most threads of the block have nothing to do.

// RUN: selvage run %s --target emulator --stats - | tr -d "\n" | FileCheck %s
// RUN: selvage run %s --target emulator --misalign 1
// RUN: selvage compile %s --emit cubin --arch sm_80 -o %t
// RUN: selvage compile %s --emit cubin --arch sm_90 -o %t

// CHECK: "global_loads": { "2": 12 }
// CHECK-SAME: "global_stores": { "4": 6 }

func.func @drop_column(%in: tensor<3x5xf16>) -> tensor<3x4xf16> {
  %columns = tensor.extract_slice %in[0, 1] [3, 4] [1, 1]
      : tensor<3x5xf16> to tensor<3x4xf16>
  %empty = tensor.empty() : tensor<3x4xf16>
  %out = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%columns : tensor<3x4xf16>)
      outs(%empty : tensor<3x4xf16>) attrs = {sched.name = "OUT"} {
  ^bb0(%x: f16, %old: f16):
    linalg.yield %x : f16
  } -> tensor<3x4xf16>
  return %out : tensor<3x4xf16>
}

sched.schedule @gpu for @drop_column {
  %out = sched.stage "OUT"
  %i, %j = sched.loops %out
  %flat = sched.fuse %i, %j
  %block, %thread, %lane = sched.split %flat by 64, 2
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}
