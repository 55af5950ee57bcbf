func.func @NAME(%a: tensor<?x?xf16>, %start: tensor<?xf16>) -> tensor<?xf16> {
  %sums = linalg.reduce { arith.addf } ins(%a : tensor<?x?xf16>) outs(%start : tensor<?xf16>) dimensions = [1] {sched.name = "SUM"}
  return %sums : tensor<?xf16>
}

sched.schedule @rows_NAME for @NAME {
  %sum = sched.stage "SUM"
  %i, %k = sched.loops %sum
  %round, %thread, %lane = sched.split %k by 48, 2
  sched.bind %i to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
  %tile = sched.cache_read %sum input 0 in shared
  sched.compute_at %tile under %round
}
