// Inputs of every scalar size are shifted out of aligned words, by a phase that
// changes from row to row. The first and last words must stay in the buffer.

// RUN: selvage run %s --target emulator --function bytes --stats - | tr -d "\n" | FileCheck %s
// RUN: selvage run %s --target emulator --function bytes --misalign 1
// RUN: selvage run %s --target emulator --function halves --stats - | tr -d "\n" | FileCheck %s
// RUN: selvage run %s --target emulator --function halves --misalign 1
// RUN: selvage run %s --target emulator --function words --stats - | tr -d "\n" | FileCheck %s
// RUN: selvage run %s --target emulator --function words --misalign 1
// RUN: selvage run %s --target emulator --function doubles --stats - | tr -d "\n" | FileCheck %s
// RUN: selvage run %s --target emulator --function doubles --misalign 1

// CHECK: "global_loads": { "{{[1248]}}": {{[0-9]+}}, "16": {{[0-9]+}} }, "global_stores": { "16": 68 }

func.func @bytes(%in: tensor<17x65xi8>) -> tensor<17x64xi8> {
  %empty = tensor.empty() : tensor<17x64xi8>
  %out = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j + 1)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%in : tensor<17x65xi8>)
      outs(%empty : tensor<17x64xi8>) attrs = {sched.name = "OUT"} {
  ^bb0(%x: i8, %old: i8):
    linalg.yield %x : i8
  } -> tensor<17x64xi8>
  return %out : tensor<17x64xi8>
}

sched.schedule @bytes_gpu for @bytes {
  %out = sched.stage "OUT"
  %i, %j = sched.loops %out
  %flat = sched.fuse %i, %j
  %block, %thread, %lane = sched.split %flat by 32, 16
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}

func.func @halves(%in: tensor<17x33xf16>) -> tensor<17x32xf16> {
  %empty = tensor.empty() : tensor<17x32xf16>
  %out = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j + 1)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%in : tensor<17x33xf16>)
      outs(%empty : tensor<17x32xf16>) attrs = {sched.name = "OUT"} {
  ^bb0(%x: f16, %old: f16):
    linalg.yield %x : f16
  } -> tensor<17x32xf16>
  return %out : tensor<17x32xf16>
}

sched.schedule @halves_gpu for @halves {
  %out = sched.stage "OUT"
  %i, %j = sched.loops %out
  %flat = sched.fuse %i, %j
  %block, %thread, %lane = sched.split %flat by 32, 8
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}

func.func @words(%in: tensor<17x17xf32>) -> tensor<17x16xf32> {
  %empty = tensor.empty() : tensor<17x16xf32>
  %out = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j + 1)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%in : tensor<17x17xf32>)
      outs(%empty : tensor<17x16xf32>) attrs = {sched.name = "OUT"} {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<17x16xf32>
  return %out : tensor<17x16xf32>
}

sched.schedule @words_gpu for @words {
  %out = sched.stage "OUT"
  %i, %j = sched.loops %out
  %flat = sched.fuse %i, %j
  %block, %thread, %lane = sched.split %flat by 32, 4
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}

func.func @doubles(%in: tensor<17x9xi64>) -> tensor<17x8xi64> {
  %empty = tensor.empty() : tensor<17x8xi64>
  %out = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j + 1)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%in : tensor<17x9xi64>)
      outs(%empty : tensor<17x8xi64>) attrs = {sched.name = "OUT"} {
  ^bb0(%x: i64, %old: i64):
    linalg.yield %x : i64
  } -> tensor<17x8xi64>
  return %out : tensor<17x8xi64>
}

sched.schedule @doubles_gpu for @doubles {
  %out = sched.stage "OUT"
  %i, %j = sched.loops %out
  %flat = sched.fuse %i, %j
  %block, %thread, %lane = sched.split %flat by 32, 2
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}
