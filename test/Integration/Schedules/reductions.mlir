// RUN: %each_schedule %s
// The usual ways to spread a reduction, and the chains that hang on one.

// Run with: --input 11x77
// Run with: --input 2x0
func.func @rows(%a: tensor<?x?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %m = tensor.dim %a, %c0 : tensor<?x?xi32>
  %empty = tensor.empty(%m) : tensor<?xi32>
  %start = linalg.fill ins(%seven : i32) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<?x?xi32>) outs(%start : tensor<?xi32>)
      dimensions = [1] {sched.name = "SUM"}
  return %sum : tensor<?xi32>
}

// The partial sums move under the threads of the merge.
sched.schedule @partials_under_threads for @rows {
  %sum = sched.stage "SUM"
  %i, %k = sched.loops %sum
  %ko, %ki = sched.split %k by 16
  %partial = sched.rfactor %ki
  %row, %part = sched.loops %sum
  %block, %y = sched.split %row by 4
  sched.bind %block to block_x
  sched.bind %y to thread_y
  sched.bind %part to thread_x
  sched.compute_at %partial under %part
}

// The merge moves under the blocks of the partial sums.
sched.schedule @merge_under_blocks for @rows {
  %sum = sched.stage "SUM"
  %i, %k = sched.loops %sum
  %ko, %kt, %kv = sched.split %k by 8, 4
  %partial = sched.rfactor %kt
  sched.reorder %kt, %ko
  sched.bind %i to block_x
  sched.bind %kt to thread_x
  sched.vectorize %kv
  sched.set_scope %partial output 0 in local
  sched.reverse_compute_at %sum under %i
  %part = sched.loops %sum innermost
  sched.bind %part to thread_x
}

// One partial sum for each lane, and for each of the host's threads.
sched.schedule @factored_twice for @rows {
  %sum = sched.stage "SUM"
  %i, %k = sched.loops %sum
  %kp, %ko, %kv = sched.split %k by 4, 8
  %chunks = sched.rfactor %kp
  %lanes = sched.rfactor %kv
  sched.parallel %kp
  sched.vectorize %kv
}

sched.schedule @lanes_in_each_row for @rows {
  %sum = sched.stage "SUM"
  %i, %k = sched.loops %sum
  %ko, %kv = sched.split %k by 8
  %partial = sched.rfactor %kv
  %row, %part = sched.loops %sum
  sched.parallel %row
  sched.compute_at %partial under %row
  %lane, %one, %step = sched.loops %partial innermost
  sched.reorder %step, %one, %lane
  sched.vectorize %lane
}

// Run with: --input 5x70
func.func @softmax(%a: tensor<5x?xf32>) -> tensor<5x?xf32> {
  %s = linalg.softmax {sched.name = "S"} dimension(1) ins(%a : tensor<5x?xf32>)
      outs(%a : tensor<5x?xf32>) -> tensor<5x?xf32>
  return %s : tensor<5x?xf32>
}

sched.schedule @row_in_registers for @softmax {
  %max = sched.stage "S.max"
  %exp = sched.stage "S.exp"
  %sum = sched.stage "S.sum"
  %s = sched.stage "S"
  %i, %j = sched.loops %s
  sched.assume %j max 128
  %block, %warp = sched.split %i by 2
  sched.bind %block to block_x
  sched.bind %warp to thread_y
  %row = sched.cache_read %max input 0 in local for %exp
  sched.compute_at %sum under %warp
  sched.compute_at %exp under %warp
  sched.compute_at %max under %warp
  sched.compute_at %row under %warp
  sched.set_scope %exp output 0 in local
  %jo, %jt = sched.split %j by 32
  sched.bind %jt to thread_x
  %r = sched.loops %row innermost
  %ro, %rt = sched.split %r by 32
  sched.bind %rt to thread_x
  %m = sched.loops %max innermost
  %mo, %mt = sched.split %m by 32
  sched.bind %mt to thread_x
  %e = sched.loops %exp innermost
  %eo, %et = sched.split %e by 32
  sched.bind %et to thread_x
  %k = sched.loops %sum innermost
  %ko, %kt = sched.split %k by 32
  sched.bind %kt to thread_x
}

sched.schedule @consumers_follow for @softmax {
  %max = sched.stage "S.max"
  %exp = sched.stage "S.exp"
  %sum = sched.stage "S.sum"
  %s = sched.stage "S"
  %i, %k = sched.loops %max
  sched.reverse_compute_at %exp under %i
  sched.reverse_compute_at %sum under %i
  sched.reverse_compute_at %s under %i
  sched.parallel %i
}

// The exponentials are stored in the loop that sums them.
sched.schedule @sum_while_storing for @softmax {
  %max = sched.stage "S.max"
  %exp = sched.stage "S.exp"
  %sum = sched.stage "S.sum"
  %s = sched.stage "S"
  %i, %j = sched.loops %s
  sched.compute_at %sum under %i
  sched.compute_at %exp under %i
  sched.compute_at %max under %i
  %one, %e = sched.loops %exp innermost
  %other, %k = sched.loops %sum innermost
  %row = sched.merge %one, %other
  %both = sched.merge %e, %k
  %o, %v = sched.split %both by 8
  sched.vectorize %v
}

// Each thread computes the row's statistics again, in the loop that needs them.
sched.schedule @statistics_under_threads for @softmax {
  %max = sched.stage "S.max"
  %exp = sched.stage "S.exp"
  %sum = sched.stage "S.sum"
  %s = sched.stage "S"
  sched.compute_inline %exp
  %i, %j = sched.loops %s
  %jo, %jt = sched.split %j by 16
  sched.reorder %jt, %jo
  sched.bind %i to block_x
  sched.bind %jt to thread_x
  sched.compute_at %sum under %jt
  sched.compute_at %max under %jt
}

// Run with: --values 0..3
func.func @argmax(%a: tensor<6x53xf32>) -> (tensor<6xf32>, tensor<6xi32>) {
  %lowest = arith.constant dense<0xFF800000> : tensor<6xf32>
  %none = arith.constant dense<-1> : tensor<6xi32>
  %r:2 = linalg.reduce ins(%a, %a : tensor<6x53xf32>, tensor<6x53xf32>)
      outs(%lowest, %none : tensor<6xf32>, tensor<6xi32>) dimensions = [1] {sched.name = "ARG"}
    (%x: f32, %unused: f32, %best: f32, %where: i32) {
      %k = linalg.index 1 : index
      %here = arith.index_cast %k : index to i32
      %wins = arith.cmpf ogt, %x, %best : f32
      %value = arith.select %wins, %x, %best : f32
      %index = arith.select %wins, %here, %where : i32
      linalg.yield %value, %index : f32, i32
    }
  return %r#0, %r#1 : tensor<6xf32>, tensor<6xi32>
}

// Ties go to the first index, although the partial results interleave.
sched.schedule @interleaved_ties for @argmax {
  %arg = sched.stage "ARG"
  %i, %k = sched.loops %arg
  %ko, %ki = sched.split %k by 8
  %partial = sched.rfactor %ki
  %row, %part = sched.loops %arg
  sched.bind %row to block_x
  sched.bind %part to thread_x
  sched.compute_at %partial under %part
}

sched.schedule @one_output_cached for @argmax {
  %arg = sched.stage "ARG"
  %i, %k = sched.loops %arg
  %out = sched.cache_write %arg output 1 in local
  sched.reverse_compute_at %out under %i
  sched.bind %i to thread_x
}

// Run with: --values -3..3
func.func @gemv(%a: tensor<19x100xf32>, %x: tensor<100xf32>, %y: tensor<19xf32>) -> tensor<19xf32> {
  %r = linalg.matvec {sched.name = "Y"} ins(%a, %x : tensor<19x100xf32>, tensor<100xf32>)
      outs(%y : tensor<19xf32>) -> tensor<19xf32>
  return %r : tensor<19xf32>
}

// The vector is shared by the block's rows, and each thread keeps a vector of partial sums.
sched.schedule @shared_vector for @gemv {
  %y = sched.stage "Y"
  %i, %k = sched.loops %y
  %block, %row = sched.split %i by 4
  %ko, %kt, %kv = sched.split %k by 8, 4
  %threads = sched.rfactor %kt
  %lanes = sched.rfactor %kv
  sched.reorder %block, %row, %kt, %ko, %kv
  sched.bind %block to block_x
  sched.bind %row to thread_y
  sched.bind %kt to thread_x
  sched.vectorize %kv
  %x = sched.cache_read %lanes input 1 in shared
  sched.compute_at %x under %block
  %c = sched.loops %x innermost
  %co, %cy, %cx = sched.split %c by 4, 8
  sched.bind %cy to thread_y
  sched.bind %cx to thread_x
  sched.reverse_compute_at %threads under %kt
  sched.reverse_compute_at %y under %row
  %part = sched.loops %y innermost
  sched.bind %part to thread_x
}
