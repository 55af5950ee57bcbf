// A matmul of any size on Hopper's tensor cores. See ../Hopper.md.

!halves = tensor<?x?xf16>
!floats = tensor<?x?xf32>

func.func @matmul(%a: !halves, %b: !halves) -> !floats {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : !halves
  %n = tensor.dim %b, %c1 : !halves
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%m, %n) : !floats
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !floats) -> !floats
  %c = linalg.matmul {sched.name = "C"} ins(%a, %b : !halves, !halves) outs(%zeros : !floats) -> !floats
  return %c : !floats
}

sched.schedule @hopper for @matmul {
  %c = sched.stage "C"
  %lhs, %rhs, %product, %out = sched.as_matmul %c tiles 128, 128, 64
  %i, %j, %k = sched.loops %product
  %i_tile, %group, %row = sched.split %i by 2, 64
  %j_tile, %column = sched.split %j by 128
  %k_tile, %k_inner = sched.split %k by 64
  sched.reorder %i_tile, %j_tile, %group, %k_tile, %row, %column, %k_inner

  // 132 blocks take the tiles in turn.
  %tile = sched.fuse %i_tile, %j_tile
  %turn, %block = sched.split %tile by 132
  sched.reorder %block, %turn
  sched.bind %block to block_x

  // Each of two warp groups keeps 64 rows of sums in its registers.
  sched.bind %group to thread_y
  %thread = sched.tensorize_group %row, %column, %k_inner
  sched.reorder %thread, %k_tile
  sched.set_scope %product output 0 in local
  sched.reverse_compute_at %out under %thread

  // These become TMA copies where the launcher finds the rows aligned.
  sched.set_scope %lhs output 0 in shared
  sched.compute_at %lhs under %k_tile
  %lhs_row, %lhs_column = sched.loops %lhs innermost
  %lhs_vector, %lhs_lane = sched.split %lhs_column by 8
  %lhs_all = sched.fuse %lhs_row, %lhs_vector
  %lhs_step, %lhs_thread = sched.split %lhs_all by 128
  sched.bind %lhs_thread to thread_x
  sched.vectorize %lhs_lane

  sched.set_scope %rhs output 0 in shared
  sched.compute_at %rhs under %k_tile
  %rhs_row, %rhs_column = sched.loops %rhs innermost
  %rhs_vector, %rhs_lane = sched.split %rhs_column by 8
  %rhs_all = sched.fuse %rhs_row, %rhs_vector
  %rhs_step, %rhs_thread = sched.split %rhs_all by 128
  sched.bind %rhs_thread to thread_x
  sched.vectorize %rhs_lane

  sched.specialize %k_tile depth 4
}
