// The steps of docs/Tutorial.md. No tile divides these sizes.

func.func @matmul(%a: tensor<150x72xf16>, %b: tensor<72x136xf16>) -> tensor<150x136xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<150x136xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<150x136xf32>) -> tensor<150x136xf32>
  %c = linalg.matmul {sched.name = "C"} ins(%a, %b : tensor<150x72xf16>, tensor<72x136xf16>)
      outs(%zeros : tensor<150x136xf32>) -> tensor<150x136xf32>
  return %c : tensor<150x136xf32>
}

sched.schedule @threads for @matmul {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %i_block, %i_thread = sched.split %i by 16
  %j_block, %j_thread = sched.split %j by 16
  sched.bind %i_block to block_y
  sched.bind %j_block to block_x
  sched.bind %i_thread to thread_y
  sched.bind %j_thread to thread_x
}

sched.schedule @registers for @matmul {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %i_block, %i_thread, %i_own = sched.split %i by 16, 4
  %j_block, %j_thread, %j_own = sched.split %j by 16, 4
  sched.reorder %i_block, %j_block, %i_thread, %j_thread, %k, %i_own, %j_own
  sched.bind %i_block to block_y
  sched.bind %j_block to block_x
  sched.bind %i_thread to thread_y
  sched.bind %j_thread to thread_x
  sched.unroll %i_own
  sched.vectorize %j_own
}

sched.schedule @shared for @matmul {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %i_block, %i_thread, %i_own = sched.split %i by 16, 4
  %j_block, %j_thread, %j_own = sched.split %j by 16, 4
  %k_outer, %k_inner = sched.split %k by 32
  sched.reorder %i_block, %j_block, %i_thread, %j_thread, %k_outer, %k_inner, %i_own, %j_own
  sched.bind %i_block to block_y
  sched.bind %j_block to block_x
  sched.bind %i_thread to thread_y
  sched.bind %j_thread to thread_x
  sched.unroll %i_own
  sched.vectorize %j_own

  %a = sched.cache_read %c input 0 in shared
  sched.compute_at %a under %k_outer
  %a_row, %a_column = sched.loops %a innermost
  %a_all = sched.fuse %a_row, %a_column
  %a_y, %a_x, %a_run = sched.split %a_all by 16, 8
  sched.bind %a_y to thread_y
  sched.bind %a_x to thread_x
  sched.vectorize %a_run

  %b = sched.cache_read %c input 1 in shared
  sched.compute_at %b under %k_outer
  %b_row, %b_column = sched.loops %b innermost
  %b_all = sched.fuse %b_row, %b_column
  %b_y, %b_x, %b_run = sched.split %b_all by 16, 8
  sched.bind %b_y to thread_y
  sched.bind %b_x to thread_x
  sched.vectorize %b_run
}

sched.schedule @tensor_cores for @matmul {
  %c = sched.stage "C"
  %a, %b, %product, %out = sched.as_matmul %c tiles 64, 64, 64
  %i, %j, %k = sched.loops %product
  %i_block, %i_warp, %i_own = sched.split %i by 2, 32
  %j_block, %j_warp, %j_own = sched.split %j by 2, 32
  %k_outer, %k_inner = sched.split %k by 64
  sched.reorder %i_block, %j_block, %i_warp, %j_warp, %k_outer, %i_own, %j_own, %k_inner
  sched.bind %i_block to block_y
  sched.bind %j_block to block_x
  sched.bind %i_warp to thread_z
  sched.bind %j_warp to thread_y
  %lane = sched.tensorize %i_own, %j_own, %k_inner
  sched.reorder %lane, %k_outer

  sched.reverse_compute_at %out under %lane
  %out_i, %out_j, %out_half, %out_pair = sched.loops %out innermost
  sched.unroll %out_i
  sched.unroll %out_j
  sched.unroll %out_half
  sched.vectorize %out_pair

  sched.set_scope %a output 0 in shared
  sched.compute_at %a under %k_outer
  %a_row, %a_column = sched.loops %a innermost
  %a_all = sched.fuse %a_row, %a_column
  %a_turn, %a_z, %a_y, %a_x, %a_run = sched.split %a_all by 2, 2, 32, 8
  sched.bind %a_z to thread_z
  sched.bind %a_y to thread_y
  sched.bind %a_x to thread_x
  sched.vectorize %a_run

  sched.set_scope %b output 0 in shared
  sched.compute_at %b under %k_outer
  %b_row, %b_column = sched.loops %b innermost
  %b_all = sched.fuse %b_row, %b_column
  %b_turn, %b_z, %b_y, %b_x, %b_run = sched.split %b_all by 2, 2, 32, 8
  sched.bind %b_z to thread_z
  sched.bind %b_y to thread_y
  sched.bind %b_x to thread_x
  sched.vectorize %b_run
}

sched.schedule @padded for @matmul {
  %c = sched.stage "C"
  %a, %b, %product, %out = sched.as_matmul %c tiles 64, 64, 64
  %i, %j, %k = sched.loops %product
  %i_block, %i_warp, %i_own = sched.split %i by 2, 32
  %j_block, %j_warp, %j_own = sched.split %j by 2, 32
  %k_outer, %k_inner = sched.split %k by 64
  sched.reorder %i_block, %j_block, %i_warp, %j_warp, %k_outer, %i_own, %j_own, %k_inner
  sched.bind %i_block to block_y
  sched.bind %j_block to block_x
  sched.bind %i_warp to thread_z
  sched.bind %j_warp to thread_y
  %lane = sched.tensorize %i_own, %j_own, %k_inner
  sched.reorder %lane, %k_outer

  sched.reverse_compute_at %out under %lane
  %out_i, %out_j, %out_half, %out_pair = sched.loops %out innermost
  sched.unroll %out_i
  sched.unroll %out_j
  sched.unroll %out_half
  sched.vectorize %out_pair

  sched.set_scope %a output 0 in shared
  sched.compute_at %a under %k_outer
  %a_row, %a_column = sched.loops %a innermost
  %a_all = sched.fuse %a_row, %a_column
  %a_turn, %a_z, %a_y, %a_x, %a_run = sched.split %a_all by 2, 2, 32, 8
  sched.bind %a_z to thread_z
  sched.bind %a_y to thread_y
  sched.bind %a_x to thread_x
  sched.vectorize %a_run

  sched.set_scope %b output 0 in shared
  sched.compute_at %b under %k_outer
  %b_row, %b_column = sched.loops %b innermost
  %b_all = sched.fuse %b_row, %b_column
  %b_turn, %b_z, %b_y, %b_x, %b_run = sched.split %b_all by 2, 2, 32, 8
  sched.bind %b_z to thread_z
  sched.bind %b_y to thread_y
  sched.bind %b_x to thread_x
  sched.vectorize %b_run

  sched.storage_align %a output 0 dim 0 factor 16 offset 8
  sched.storage_align %b output 0 dim 0 factor 16 offset 8
}

sched.schedule @pipelined for @matmul {
  %c = sched.stage "C"
  %a, %b, %product, %out = sched.as_matmul %c tiles 64, 64, 64
  %i, %j, %k = sched.loops %product
  %i_block, %i_warp, %i_own = sched.split %i by 2, 32
  %j_block, %j_warp, %j_own = sched.split %j by 2, 32
  %k_outer, %k_inner = sched.split %k by 64
  sched.reorder %i_block, %j_block, %i_warp, %j_warp, %k_outer, %i_own, %j_own, %k_inner
  sched.bind %i_block to block_y
  sched.bind %j_block to block_x
  sched.bind %i_warp to thread_z
  sched.bind %j_warp to thread_y
  %lane = sched.tensorize %i_own, %j_own, %k_inner
  sched.reorder %lane, %k_outer

  sched.reverse_compute_at %out under %lane
  %out_i, %out_j, %out_half, %out_pair = sched.loops %out innermost
  sched.unroll %out_i
  sched.unroll %out_j
  sched.unroll %out_half
  sched.vectorize %out_pair

  sched.set_scope %a output 0 in shared
  sched.compute_at %a under %k_outer
  %a_row, %a_column = sched.loops %a innermost
  %a_all = sched.fuse %a_row, %a_column
  %a_turn, %a_z, %a_y, %a_x, %a_run = sched.split %a_all by 2, 2, 32, 8
  sched.bind %a_z to thread_z
  sched.bind %a_y to thread_y
  sched.bind %a_x to thread_x
  sched.vectorize %a_run

  sched.set_scope %b output 0 in shared
  sched.compute_at %b under %k_outer
  %b_row, %b_column = sched.loops %b innermost
  %b_all = sched.fuse %b_row, %b_column
  %b_turn, %b_z, %b_y, %b_x, %b_run = sched.split %b_all by 2, 2, 32, 8
  sched.bind %b_z to thread_z
  sched.bind %b_y to thread_y
  sched.bind %b_x to thread_x
  sched.vectorize %b_run

  sched.storage_align %a output 0 dim 0 factor 16 offset 8
  sched.storage_align %b output 0 dim 0 factor 16 offset 8
  sched.pipeline %k_outer depth 2
}
