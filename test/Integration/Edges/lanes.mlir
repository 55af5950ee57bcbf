// RUN: %each_schedule %s
// Lanes that are idle, lie apart, or share an accumulator.

// Run with: --values 1..999
func.func @quotient(%a: tensor<7xi32>, %b: tensor<7xi32>) -> tensor<7xi32> {
  %c = arith.divsi %a, %b {sched.name = "C"} : tensor<7xi32>
  return %c : tensor<7xi32>
}

sched.schedule @idle_lanes_do_not_divide for @quotient {
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 4
  sched.vectorize %ii
}

sched.schedule @nor_do_they_in_threads for @quotient {
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 4
  sched.bind %io to thread_x
  sched.vectorize %ii
}

// Run with: --misalign 1
func.func @framed(%a: tensor<5x9xf16>) -> tensor<8x12xf16> {
  %one = arith.constant 1.0 : f16
  %padded = tensor.pad %a low[1, 2] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %one : f16
  } {sched.name = "PAD"} : tensor<5x9xf16> to tensor<8x12xf16>
  %b = arith.negf %padded {sched.name = "B"} : tensor<8x12xf16>
  return %b : tensor<8x12xf16>
}

sched.schedule @lanes_in_the_padding_load_nothing for @framed {
  %pad = sched.stage "PAD"
  sched.compute_inline %pad
  %b = sched.stage "B"
  %i, %j = sched.loops %b
  %jo, %ji = sched.split %j by 4
  sched.bind %i to block_x
  sched.bind %jo to thread_x
  sched.vectorize %ji
}

// The tile of the source starts at a negative index.
sched.schedule @cache_under_a_pad for @framed {
  %pad = sched.stage "PAD"
  %i, %j = sched.loops %pad
  %jo, %ji = sched.split %j by 4
  sched.vectorize %ji
  %in = sched.cache_read %pad input 0 in local
  sched.compute_at %in under %jo
  %lane = sched.loops %in innermost
  sched.vectorize %lane
}

// Run with: --values -9..9
func.func @total(%a: tensor<2x70xf32>, %start: tensor<2xf32>) -> tensor<2xf32> {
  %sum = linalg.reduce { arith.addf } ins(%a : tensor<2x70xf32>) outs(%start : tensor<2xf32>)
      dimensions = [1] {sched.name = "SUM"}
  return %sum : tensor<2xf32>
}

sched.schedule @lanes_share_an_accumulator for @total {
  %sum = sched.stage "SUM"
  %i, %k = sched.loops %sum
  %ko, %ki = sched.split %k by 16
  sched.vectorize %ki
}

sched.schedule @whole_row_as_lanes for @total {
  %sum = sched.stage "SUM"
  %i, %k = sched.loops %sum
  sched.vectorize %k
}

func.func @flat(%a: tensor<4x5xi8>) -> tensor<20xi32> {
  %row = tensor.collapse_shape %a [[0, 1]] : tensor<4x5xi8> into tensor<20xi8>
  %b = arith.extsi %row {sched.name = "B"} : tensor<20xi8> to tensor<20xi32>
  return %b : tensor<20xi32>
}

sched.schedule @lanes_a_row_apart for @flat {
  %b = sched.stage "B"
  %i = sched.loops %b
  %io, %ii = sched.split %i by 5
  sched.reorder %ii, %io
  sched.bind %ii to thread_x
  sched.vectorize %io
}

// Three lanes cross the ends of rows, and each byte keeps its sign.
sched.schedule @signed_bytes_across_rows for @flat {
  %b = sched.stage "B"
  %i = sched.loops %b
  %io, %ii = sched.split %i by 3
  sched.bind %io to thread_x
  sched.vectorize %ii
}
