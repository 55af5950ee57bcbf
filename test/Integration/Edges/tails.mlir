// RUN: %each_schedule %s
// Tiles that reach past the end of a tensor, or past the end of another tile.

func.func @small(%a: tensor<7x13xf32>) -> tensor<7x13xf32> {
  %c = arith.addf %a, %a {sched.name = "C"} : tensor<7x13xf32>
  return %c : tensor<7x13xf32>
}

// Only the part of a cache that lies inside the tensor is copied, in either direction.
sched.schedule @caches_larger_than_the_tensor for @small {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %io, %ii = sched.split %i by 8
  %jo, %ji = sched.split %j by 16
  sched.reorder %io, %jo, %ii, %ji
  %in = sched.cache_read %c input 0 in local
  %out = sched.cache_write %c output 0 in local
  sched.compute_at %in under %jo
  sched.reverse_compute_at %out under %jo
}

// Run with: --input 1x3x32
// Run with: --input 4x3x32
func.func @batches(%a: tensor<?x3x32xf32>) -> tensor<?x3x32xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<?x3x32xf32>
  return %b : tensor<?x3x32xf32>
}

// 96 * n is a multiple of 128 for some n only.
sched.schedule @fused_size_sometimes_divides for @batches {
  %b = sched.stage "B"
  %n, %i, %j = sched.loops %b
  %all = sched.fuse %n, %i, %j
  %block, %thread = sched.split %all by 128
  sched.bind %block to block_x
  sched.bind %thread to thread_x
}

func.func @both(%a: tensor<41xi32>) -> (tensor<41xi32>, tensor<41xi32>) {
  %b = arith.muli %a, %a {sched.name = "B"} : tensor<41xi32>
  %c = arith.addi %b, %a {sched.name = "C"} : tensor<41xi32>
  return %b, %c : tensor<41xi32>, tensor<41xi32>
}

sched.schedule @tail_inside_a_tail for @both {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 24
  sched.compute_at %b under %io
  %t = sched.loops %b innermost
  %to, %ti = sched.split %t by 7
}

// A result keeps its stores, whichever way it is inlined.
sched.schedule @result_inlined for @both {
  %b = sched.stage "B"
  sched.compute_inline %b
}

sched.schedule @inlined_into_a_result for @both {
  %c = sched.stage "C"
  sched.reverse_compute_inline %c
}

// Run with: --values 1..9
func.func @rows(%a: tensor<12x12xi32>) -> tensor<12xi32> {
  %three = arith.constant 3 : i32
  %empty = tensor.empty() : tensor<12xi32>
  %start = linalg.fill ins(%three : i32) outs(%empty : tensor<12xi32>) -> tensor<12xi32>
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<12x12xi32>) outs(%start : tensor<12xi32>)
      dimensions = [1] {sched.name = "SUM"}
  return %sum : tensor<12xi32>
}

// The surplus steps of a second split land on true elements, and must still be skipped.
sched.schedule @factor_above_the_extent for @rows {
  %sum = sched.stage "SUM"
  %i, %k = sched.loops %sum
  %io, %ii = sched.split %i by 3
  %ko, %ki = sched.split %k by 3
  %i1, %i2 = sched.split %ii by 5
  %k1, %k2 = sched.split %ki by 5
  sched.reorder %i2, %k2, %i1, %k1, %io, %ko
}

sched.schedule @more_parts_than_rows for @rows {
  %sum = sched.stage "SUM"
  %i, %k = sched.loops %sum
  %io, %ii = sched.split %i into 17
  %ko, %ki = sched.split %k by 5
  sched.reorder %ko, %io
}

// A split of a fused loop, fused again: the inner tail must not wrap into the next row.
sched.schedule @tail_fused_again for @rows {
  %sum = sched.stage "SUM"
  %i, %k = sched.loops %sum
  %ko, %ki = sched.split %k by 5
  %k2 = sched.fuse %ko, %ki
  %all = sched.fuse %i, %k2
  %outer, %inner = sched.split %all by 7
  sched.unroll %inner
}

func.func @upsample(%a: tensor<7xf32>) -> tensor<21xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<7xf32>
  %empty = tensor.empty() : tensor<21xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i) -> (6 - i floordiv 3)>, affine_map<(i) -> (i)>],
                       iterator_types = ["parallel"]}
      ins(%b : tensor<7xf32>) outs(%empty : tensor<21xf32>) attrs = {sched.name = "C"} {
  ^bb0(%x: f32, %unused: f32):
    linalg.yield %x : f32
  } -> tensor<21xf32>
  return %c : tensor<21xf32>
}

// A tile of four needs two or three elements, and the last starts before the producer does.
sched.schedule @region_of_varying_size for @upsample {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 5
  sched.compute_at %b under %io
  sched.vectorize %ii
}

sched.schedule @broadcast_follows for @upsample {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %b
  %io, %ii = sched.split %i by 2
  sched.reverse_compute_at %c under %io
}
