// RUN: %each_schedule %s
// Threads that are idle, or that read what their neighbours wrote.

// Run with: --values -9..9
func.func @columns(%a: tensor<3x40xf32>, %start: tensor<40xf32>) -> tensor<40xf32> {
  %b = linalg.generic {indexing_maps = [affine_map<(j, k) -> (k, 39 - j)>, affine_map<(j, k) -> (j)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x40xf32>) outs(%start : tensor<40xf32>) attrs = {sched.name = "B"} {
  ^bb0(%x: f32, %old: f32):
    %new = arith.addf %old, %x : f32
    linalg.yield %new : f32
  } -> tensor<40xf32>
  return %b : tensor<40xf32>
}

sched.schedule @idle_threads_reach_the_barrier for @columns {
  %b = sched.stage "B"
  %j, %k = sched.loops %b
  %block, %thread = sched.split %j by 32
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  %row = sched.cache_read %b input 0 in shared
  sched.compute_at %row under %k
  %c = sched.loops %row innermost
  sched.bind %c to thread_x
}

// The fetch needs more threads than its consumer, and then fewer.
sched.schedule @wider_fetch for @columns {
  %b = sched.stage "B"
  %j, %k = sched.loops %b
  %block, %thread = sched.split %j by 16
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  %tile = sched.cache_read %b input 0 in shared
  sched.compute_at %tile under %block
  %r, %c = sched.loops %tile innermost
  sched.bind %r to thread_y
  %co, %ci = sched.split %c by 5
  sched.bind %ci to thread_x
}

// Run with: --values -900..-890
func.func @highest(%a: tensor<3x75xf32>) -> tensor<3x75xf32> {
  %lowest = arith.constant dense<0xFF800000> : tensor<3xf32>
  %top = linalg.reduce { arith.maximumf } ins(%a : tensor<3x75xf32>) outs(%lowest : tensor<3xf32>)
      dimensions = [1] {sched.name = "TOP"}
  %all = linalg.broadcast ins(%top : tensor<3xf32>) outs(%a : tensor<3x75xf32>)
      dimensions = [1] {sched.name = "ALL"}
  return %all : tensor<3x75xf32>
}

sched.schedule @surplus_threads_add_nothing for @highest {
  %top = sched.stage "TOP"
  %all = sched.stage "ALL"
  %i, %j = sched.loops %all
  sched.bind %i to block_x
  sched.compute_at %top under %i
  sched.set_scope %top output 0 in shared
  %jo, %jt = sched.split %j by 160
  sched.bind %jt to thread_x
  %k = sched.loops %top innermost
  %ko, %kt = sched.split %k by 160
  sched.bind %kt to thread_x
}

sched.schedule @rows_share_warps for @highest {
  %top = sched.stage "TOP"
  %all = sched.stage "ALL"
  %i, %k = sched.loops %top
  sched.bind %i to thread_y
  sched.bind %k to thread_x
  sched.reverse_compute_at %all under %i
  %j = sched.loops %all innermost
  sched.bind %j to thread_x
}

// Fewer threads reduce than read the result.
sched.schedule @readers_outnumber_reducers for @highest {
  %top = sched.stage "TOP"
  %all = sched.stage "ALL"
  %i, %j = sched.loops %all
  sched.bind %i to block_x
  sched.bind %j to thread_x
  sched.compute_at %top under %i
  %k = sched.loops %top innermost
  %ko, %kt = sched.split %k by 24
  sched.bind %kt to thread_x
}

func.func @poisoned(%a: tensor<4x45xf32>) -> tensor<4xf32> {
  %c2 = arith.constant 2 : index
  %c37 = arith.constant 37 : index
  %nan = arith.constant 0x7FC00000 : f32
  %b = tensor.insert %nan into %a[%c2, %c37] : tensor<4x45xf32>
  %lowest = arith.constant dense<0xFF800000> : tensor<4xf32>
  %top = linalg.reduce { arith.maximumf } ins(%b : tensor<4x45xf32>) outs(%lowest : tensor<4xf32>)
      dimensions = [1] {sched.name = "TOP"}
  return %top : tensor<4xf32>
}

sched.schedule @nan_stays_in_its_row for @poisoned {
  %top = sched.stage "TOP"
  %i, %k = sched.loops %top
  sched.bind %i to thread_y
  sched.bind %k to thread_x
}

sched.schedule @partial_results_from_many_blocks for @poisoned {
  %top = sched.stage "TOP"
  %i, %k = sched.loops %top
  %kb, %ks, %kt = sched.split %k by 2, 4
  %partial = sched.rfactor %kb
  sched.bind %i to block_y
  sched.bind %kb to block_x
  sched.bind %kt to thread_x
  %row, %part = sched.loops %top
  sched.bind %row to block_x
  sched.bind %part to thread_x
}

// Run with: --values -9..9
func.func @dot(%a: tensor<333xf32>, %b: tensor<333xf32>, %start: tensor<f32>) -> tensor<f32> {
  %d = linalg.dot {sched.name = "DOT"} ins(%a, %b : tensor<333xf32>, tensor<333xf32>)
      outs(%start : tensor<f32>) -> tensor<f32>
  %c = math.absf %d {sched.name = "C"} : tensor<f32>
  return %c : tensor<f32>
}

// One thread takes up a result that has no axis.
sched.schedule @epilogue_of_a_full_reduction for @dot {
  %dot = sched.stage "DOT"
  %c = sched.stage "C"
  %k = sched.loops %dot
  %block = sched.add_unit_loop %dot
  sched.bind %block to block_x
  %ko, %ky, %kx = sched.split %k by 3, 20
  sched.bind %ky to thread_y
  sched.bind %kx to thread_x
  sched.reverse_compute_at %c under %block
}
