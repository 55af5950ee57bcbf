// RUN: %each_schedule %s
// A separable blur, at each point between storing everything and computing everything again.

#at = affine_map<(y, x) -> (y, x)>

// Run with: --input 23x38
// Run with: --input 3x5
func.func @blur(%image: tensor<?x?xi16>) -> tensor<?x?xi16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %height = tensor.dim %image, %c0 : tensor<?x?xi16>
  %width = tensor.dim %image, %c1 : tensor<?x?xi16>
  %rows = arith.subi %height, %c2 : index
  %columns = arith.subi %width, %c2 : index
  %squared = linalg.mul {sched.name = "IN"} ins(%image, %image : tensor<?x?xi16>, tensor<?x?xi16>)
      outs(%image : tensor<?x?xi16>) -> tensor<?x?xi16>
  %tall = tensor.empty(%height, %columns) : tensor<?x?xi16>
  %across = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x + 2)>, affine_map<(y, x) -> (y, x + 1)>, #at],
      iterator_types = ["parallel", "parallel"]}
      ins(%squared, %squared : tensor<?x?xi16>, tensor<?x?xi16>)
      outs(%tall : tensor<?x?xi16>) attrs = {sched.name = "X"} {
  ^bb0(%right: i16, %middle: i16, %unused: i16):
    %y = linalg.index 0 : index
    %x = linalg.index 1 : index
    %left = tensor.extract %squared[%y, %x] : tensor<?x?xi16>
    %two = arith.addi %left, %middle : i16
    %three = arith.addi %two, %right : i16
    linalg.yield %three : i16
  } -> tensor<?x?xi16>
  %top = tensor.extract_slice %across[0, 0] [%rows, %columns] [1, 1] : tensor<?x?xi16> to tensor<?x?xi16>
  %small = tensor.empty(%rows, %columns) : tensor<?x?xi16>
  %down = linalg.generic {
      indexing_maps = [#at, affine_map<(y, x) -> (y + 1, x)>, affine_map<(y, x) -> (y + 2, x)>, #at],
      iterator_types = ["parallel", "parallel"]}
      ins(%top, %across, %across : tensor<?x?xi16>, tensor<?x?xi16>, tensor<?x?xi16>)
      outs(%small : tensor<?x?xi16>) attrs = {sched.name = "Y"} {
  ^bb0(%above: i16, %middle: i16, %below: i16, %unused: i16):
    %two = arith.addi %above, %middle : i16
    %three = arith.addi %two, %below : i16
    linalg.yield %three : i16
  } -> tensor<?x?xi16>
  return %down : tensor<?x?xi16>
}

sched.schedule @all_inline for @blur {
  %in = sched.stage "IN"
  %across = sched.stage "X"
  sched.compute_inline %across
  sched.compute_inline %in
}

sched.schedule @tiles for @blur {
  %across = sched.stage "X"
  %down = sched.stage "Y"
  %y, %x = sched.loops %down
  %yo, %yi = sched.split %y by 8
  %xo, %xm, %xi = sched.split %x by 2, 8 tail shift_inward
  sched.reorder %yo, %xo, %yi, %xm, %xi
  sched.vectorize %xi
  sched.parallel %yo
  sched.compute_at %across under %xo
  %ax = sched.loops %across innermost
  %axo, %axi = sched.split %ax by 8 tail round_up
  sched.vectorize %axi
}

// Strips run in parallel, and within each a window of three rows slides down.
sched.schedule @sliding_strips for @blur {
  %in = sched.stage "IN"
  %across = sched.stage "X"
  %down = sched.stage "Y"
  %y, %x = sched.loops %down
  %yo, %yi = sched.split %y by 8
  %xo, %xi = sched.split %x by 8
  sched.parallel %yo
  sched.vectorize %xi
  sched.compute_at %across under %yi
  sched.rolling_buffer %across output 0
  sched.compute_at %in under %yi
  %ax = sched.loops %across innermost
  %axo, %axi = sched.split %ax by 8
  sched.vectorize %axi
}

// Each stage slides along the direction in which its consumer reaches.
sched.schedule @sliding_both_ways for @blur {
  %in = sched.stage "IN"
  %across = sched.stage "X"
  %down = sched.stage "Y"
  %y, %x = sched.loops %down
  %yo, %yi = sched.split %y by 2 tail shift_inward
  sched.compute_at %across under %yo
  sched.rolling_buffer %across output 0
  %ax = sched.loops %across innermost
  sched.compute_at %in under %ax
  sched.rolling_buffer %in output 0
}

sched.schedule @tile_in_shared for @blur {
  %in = sched.stage "IN"
  %across = sched.stage "X"
  %down = sched.stage "Y"
  %y, %x = sched.loops %down
  %yb, %yt = sched.split %y by 4
  %xb, %xt = sched.split %x by 16
  sched.reorder %yb, %xb, %yt, %xt
  sched.bind %yb to block_y
  sched.bind %xb to block_x
  sched.bind %yt to thread_y
  sched.bind %xt to thread_x
  sched.compute_at %across under %xb
  %ay, %ax = sched.loops %across innermost
  sched.bind %ay to thread_y
  sched.bind %ax to thread_x
  sched.compute_at %in under %xb
  %iy, %ix = sched.loops %in innermost
  sched.bind %iy to thread_y
  sched.bind %ix to thread_x
}

// Each thread walks down its own two columns, with the window in registers.
sched.schedule @sliding_in_registers for @blur {
  %in = sched.stage "IN"
  %across = sched.stage "X"
  %down = sched.stage "Y"
  sched.compute_inline %in
  %y, %x = sched.loops %down
  %yb, %yi = sched.split %y by 6
  %xb, %xt, %xi = sched.split %x by 8, 2
  sched.reorder %yb, %xb, %xt, %yi, %xi
  sched.bind %yb to block_y
  sched.bind %xb to block_x
  sched.bind %xt to thread_x
  sched.unroll %yi
  sched.vectorize %xi
  sched.compute_at %across under %yi
  sched.rolling_buffer %across output 0
}

// The block walks down, and its threads fill one new row of a shared window in each step.
sched.schedule @sliding_in_shared for @blur {
  %across = sched.stage "X"
  %down = sched.stage "Y"
  %y, %x = sched.loops %down
  %xb, %xt = sched.split %x by 16
  sched.reorder %xb, %y, %xt
  sched.bind %xb to block_x
  sched.bind %xt to thread_x
  sched.compute_at %across under %y
  sched.set_scope %across output 0 in shared
  sched.rolling_buffer %across output 0
  %ax = sched.loops %across innermost
  sched.bind %ax to thread_x
}
