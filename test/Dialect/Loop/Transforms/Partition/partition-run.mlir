// Guards and partitions, run at sizes that leave no body, no tail, and both.

// DEFINE: %{cpu} = selvage run %s --target cpu --require-proof
// DEFINE: %{gpu} = selvage run %s --target emulator --require-proof

// RUN: echo 0x5 3x2 8x16 19x29 | xargs -n 1 %{cpu} --function blur --schedule tiles --input
// RUN: echo 3x2 19x29 | xargs -n 1 %{cpu} --function blur --schedule parallel_rows --input
// RUN: echo 0x5 3x2 19x70 | xargs -n 1 %{gpu} --function blur --schedule blocks --input

// The padding gives a head and a tail, and the tiles another tail.
func.func @blur(%a: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %zero = arith.constant 0 : i32
  %padded = tensor.pad %a low[0, 2] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i32
  } {sched.name = "P"} : tensor<?x?xi32> to tensor<?x?xi32>
  %b = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j + 3)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"], sched.name = "B"}
      ins(%a, %padded : tensor<?x?xi32>, tensor<?x?xi32>) outs(%a : tensor<?x?xi32>) {
  ^bb0(%x: i32, %y: i32, %unused: i32):
    %sum = arith.addi %x, %y : i32
    linalg.yield %sum : i32
  } -> tensor<?x?xi32>
  return %b : tensor<?x?xi32>
}

sched.schedule @tiles for @blur {
  %p = sched.stage "P"
  %b = sched.stage "B"
  %i, %j = sched.loops %b
  %io, %ii = sched.split %i by 4
  %jo, %ji = sched.split %j by 8
  sched.reorder %io, %jo, %ii, %ji
  sched.compute_at %p under %jo
}

sched.schedule @parallel_rows for @blur {
  %p = sched.stage "P"
  %b = sched.stage "B"
  sched.compute_inline %p
  %i, %j = sched.loops %b
  %io, %ii = sched.split %i by 4
  sched.parallel %io
  sched.unroll %ii
}

// Blocks inside take one branch and those at an edge the other, each with the
// barrier after the fetch.
// RUN: selvage compile %s --function blur --schedule blocks --emit loop \
// RUN:   | FileCheck %s --check-prefix BLOCKS
// BLOCKS:      loop.kernel
// BLOCKS:      loop.if (%i_outer * 4 + 3 < %{{.+}}, %j_outer * 16 + 16 < %{{.+}}) {
// BLOCKS-NEXT:   loop.if (%i < 4) {
// BLOCKS-NOT:    loop.if
// BLOCKS:        gpu.barrier
// BLOCKS-NEXT:   loop.if (%j < 4) {
// BLOCKS-NOT:    loop.if
// BLOCKS:      } else {
// BLOCKS:        gpu.barrier
sched.schedule @blocks for @blur {
  %p = sched.stage "P"
  %b = sched.stage "B"
  %i, %j = sched.loops %b
  %io, %ii = sched.split %i by 4
  %jo, %ji = sched.split %j by 16
  sched.reorder %io, %jo, %ii, %ji
  sched.bind %io to block_y
  sched.bind %jo to block_x
  sched.bind %ii to thread_y
  sched.bind %ji to thread_x
  sched.compute_at %p under %jo
  %pi, %pj = sched.loops %p innermost
  sched.bind %pi to thread_x
  sched.bind %pj to thread_y
}

// RUN: echo 5x0 5x31 9x64 9x100 | xargs -n 1 %{gpu} --function row_sums --schedule staged --input
// RUN: echo 5x0 9x100 | xargs -n 1 %{cpu} --function row_sums --schedule reduction_outside --input
func.func @row_sums(%a: tensor<?x?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %start = arith.constant 7 : i32
  %rows = tensor.dim %a, %c0 : tensor<?x?xi32>
  %empty = tensor.empty(%rows) : tensor<?xi32>
  %init = linalg.fill ins(%start : i32) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
  %sums = linalg.reduce { arith.addi } ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>)
      dimensions = [1] {sched.name = "S"}
  return %sums : tensor<?xi32>
}

// Threads past the last row still fetch, and still reach both barriers.
sched.schedule @staged for @row_sums {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %io, %ii = sched.split %i by 8
  %ko, %ki = sched.split %k by 32
  sched.bind %io to block_x
  sched.bind %ii to thread_x
  %tile = sched.cache_read %s input 0 in shared
  sched.compute_at %tile under %ko
  %tk = sched.loops %tile innermost
  %tko, %tki = sched.split %tk by 8
  sched.bind %tki to thread_x
}

// The init is guarded like the body, and runs once although its loop is cut.
sched.schedule @reduction_outside for @row_sums {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %io, %ii = sched.split %i by 4
  %ko, %ki = sched.split %k by 32
  sched.reorder %ko, %io, %ki, %ii
}

// Five ragged loops would make 32 copies. The cap leaves guards in some, which
// must still be right.
// RUN: %both %s --function ragged --require-proof
// RUN: selvage compile %s --function ragged --target cpu --emit loop \
// RUN:   | grep -c loop.store | xargs test 16 -gt
func.func @ragged(%a: tensor<5x5x5x5x5xi8>) -> tensor<5x5x5x5x5xi8> {
  %b = linalg.add {sched.name = "B"} ins(%a, %a : tensor<5x5x5x5x5xi8>, tensor<5x5x5x5x5xi8>)
      outs(%a : tensor<5x5x5x5x5xi8>) -> tensor<5x5x5x5x5xi8>
  return %b : tensor<5x5x5x5x5xi8>
}

sched.schedule @tiles_in_five for @ragged {
  %s = sched.stage "B"
  %a, %b, %c, %d, %e = sched.loops %s
  %ao, %ai = sched.split %a by 2
  %bo, %bi = sched.split %b by 2
  %co, %ci = sched.split %c by 2
  %do, %di = sched.split %d by 2
  %eo, %ei = sched.split %e by 2
  sched.reorder %ao, %bo, %co, %do, %eo, %ai, %bi, %ci, %di, %ei
}
