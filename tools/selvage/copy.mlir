// The copy whose bandwidth stands for a machine's limit, in `selvage bench` and
// in tools/benchmark. A GPU's own memcpy is slower, and would flatter a kernel.

func.func @copy(%from: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %from, %c0 : tensor<?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %to = linalg.copy {sched.name = "COPY"} ins(%from : tensor<?xf32>)
      outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  return %to : tensor<?xf32>
}

// Each thread moves 16 bytes.
sched.schedule @gpu for @copy {
  %copy = sched.stage "COPY"
  %i = sched.loops %copy
  %block, %thread, %lane = sched.split %i by 256, 4
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}

sched.schedule @cpu for @copy {
  %copy = sched.stage "COPY"
  %i = sched.loops %copy
  %piece, %step, %lane = sched.split %i by 1024, 16
  sched.parallel %piece
  sched.vectorize %lane
}
