func.func @prefix_sum(%length: tensor<i32>, %data: tensor<512xf32>, %start: tensor<f32>) -> tensor<f32> {
  %count = tensor.extract %length[] : tensor<i32>
  %size = arith.index_cast %count : i32 to index
  %prefix = tensor.extract_slice %data[0] [%size] [1] : tensor<512xf32> to tensor<?xf32>
  %sum = linalg.reduce { arith.addf } ins(%prefix : tensor<?xf32>) outs(%start : tensor<f32>) dimensions = [0] {sched.name = "SUM"}
  return %sum : tensor<f32>
}

sched.schedule @warp for @prefix_sum {
  %sum = sched.stage "SUM"
  %k = sched.loops %sum
  %round, %lane = sched.split %k by 32
  sched.bind %lane to thread_x
}

func.func @flip(%in: tensor<32x32xf32>) -> tensor<32x32xf32> {
  %empty = tensor.empty() : tensor<32x32xf32>
  %out = linalg.transpose ins(%in : tensor<32x32xf32>) outs(%empty : tensor<32x32xf32>) permutation = [1, 0] {sched.name = "<T&>"}
  return %out : tensor<32x32xf32>
}

sched.schedule @direct for @flip {
  %t = sched.stage "<T&>"
  %i, %j = sched.loops %t
  sched.bind %i to block_x
  sched.bind %j to thread_x
}

sched.schedule @tiled for @flip {
  %t = sched.stage "<T&>"
  %i, %j = sched.loops %t
  %block, %row = sched.split %i into 1
  sched.bind %block to block_x
  sched.bind %j to thread_x
  %tile = sched.cache_read %t input 0 in shared
  sched.compute_at %tile under %block
  %column = sched.loops %tile innermost
  sched.bind %column to thread_x
}

func.func @twice(%x: tensor<?xf16>) -> tensor<?xf16> {
  %y = arith.addf %x, %x {sched.name = "Y"} : tensor<?xf16>
  return %y : tensor<?xf16>
}

sched.schedule @wide for @twice {
  %y = sched.stage "Y"
  %i = sched.loops %y
  %block, %thread, %lane = sched.split %i by 64, 8
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}
