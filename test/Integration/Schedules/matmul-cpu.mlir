// RUN: %each_schedule %s
// The steps by which a matmul is usually tuned for a CPU, on sizes that no tile divides.

// Run with: --values -3..3
func.func @dense(%a: tensor<45x23xf32>, %b: tensor<23x37xf32>, %bias: tensor<37xf32>) -> tensor<45x37xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<45x37xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<45x37xf32>) -> tensor<45x37xf32>
  %c = linalg.matmul {sched.name = "C"} ins(%a, %b : tensor<45x23xf32>, tensor<23x37xf32>)
      outs(%start : tensor<45x37xf32>) -> tensor<45x37xf32>
  %rows = linalg.broadcast ins(%bias : tensor<37xf32>) outs(%empty : tensor<45x37xf32>)
      dimensions = [0] {sched.name = "BIAS"}
  %d = linalg.add {sched.name = "D"} ins(%c, %rows : tensor<45x37xf32>, tensor<45x37xf32>)
      outs(%empty : tensor<45x37xf32>) -> tensor<45x37xf32>
  return %d : tensor<45x37xf32>
}

sched.schedule @blocked for @dense {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %io, %ii = sched.split %i by 16
  %jo, %ji = sched.split %j by 16
  %ko, %ki = sched.split %k by 4
  sched.reorder %io, %jo, %ko, %ii, %ki, %ji
  sched.vectorize %ji
  %init = sched.decompose_reduction %c before %ko
}

// B is packed into panels, and C is summed in a tile of its own.
sched.schedule @packed for @dense {
  %c = sched.stage "C"
  %packed = sched.cache_read %c input 1 in global
  sched.transform_layout %packed output 0 to affine_map<(k, j) -> (j floordiv 16, k, j mod 16)>
  %pk, %pj = sched.loops %packed
  %pjo, %pji = sched.split %pj by 16
  sched.reorder %pjo, %pk, %pji
  sched.parallel %pjo
  sched.vectorize %pji

  %out = sched.cache_write %c output 0 in local
  %i, %j = sched.loops %out
  %io, %ii = sched.split %i by 16
  %jo, %ji = sched.split %j by 16
  sched.reorder %io, %jo, %ii, %ji
  sched.compute_at %c under %jo
  %ci, %cj, %k = sched.loops %c innermost
  %ko, %ki = sched.split %k by 4
  sched.reorder %ko, %ci, %ki, %cj
  sched.vectorize %cj
  sched.unroll %ki
  sched.vectorize %ji
  sched.parallel %io
}

// Two levels of tiles on each side of the reduction, and the epilogue in between.
sched.schedule @multi_level for @dense {
  %bias = sched.stage "BIAS"
  sched.compute_inline %bias
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i, %j, %k = sched.loops %c
  %i0, %i1, %i2, %i3 = sched.split %i by 2, 2, 4
  %j0, %j1, %j2, %j3 = sched.split %j by 2, 1, 8
  %k0, %k1 = sched.split %k by 8
  sched.reorder %i0, %j0, %i1, %j1, %k0, %i2, %j2, %k1, %i3, %j3
  sched.reverse_compute_at %d under %j1
  %tile = sched.fuse %i0, %j0, %i1
  sched.parallel %tile
  sched.vectorize %j3
  sched.unroll %i3
  %dj = sched.loops %d innermost
  sched.vectorize %dj
  %init = sched.decompose_reduction %c before %k0
}

// The consumer is tiled, its last tiles shift inward, and the product lives in registers.
sched.schedule @register_tile for @dense {
  %bias = sched.stage "BIAS"
  sched.compute_inline %bias
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i, %j = sched.loops %d
  %io, %ii = sched.split %i by 4 tail shift_inward
  %jo, %ji = sched.split %j by 8 tail shift_inward
  sched.reorder %jo, %io, %ii, %ji
  sched.vectorize %ji
  sched.unroll %ii
  sched.compute_at %c under %io
  %ci, %cj, %k = sched.loops %c innermost
  sched.reorder %k, %ci, %cj
  sched.vectorize %cj
  sched.unroll %ci
  %panel = sched.cache_read %c input 1 in local
  sched.compute_at %panel under %jo
}

// Five loops around a kernel, with a panel of each operand packed at its own level.
sched.schedule @panels for @dense {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %ic, %ir, %ii = sched.split %i by 4, 4
  %jc, %jr, %ji = sched.split %j by 2, 8
  %kc, %kk = sched.split %k by 10
  sched.reorder %jc, %kc, %ic, %jr, %ir, %kk, %ii, %ji
  %a = sched.cache_read %c input 0 in local
  sched.compute_at %a under %ic
  sched.transform_layout %a output 0 to affine_map<(i, k) -> (i floordiv 4, k, i mod 4)>
  %b = sched.cache_read %c input 1 in local
  sched.compute_at %b under %kc
  sched.transform_layout %b output 0 to affine_map<(k, j) -> (j floordiv 8, k, j mod 8)>
  sched.parallel %ic
  sched.unroll %ii
  sched.vectorize %ji
}

sched.schedule @reduction_in_parallel for @dense {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %ko, %ki = sched.split %k into 3
  sched.reorder %ko, %i, %ki, %j
  %partial = sched.rfactor %ko
  sched.parallel %ko
  %d = sched.stage "D"
  %ci, %cj, %part = sched.loops %c
  sched.reverse_compute_at %d under %ci
}
