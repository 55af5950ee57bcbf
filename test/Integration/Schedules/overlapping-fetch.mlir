// A fetch whose last tile is shifted inward writes some elements twice. Two copies to one
// element must not be in flight together, so it runs ahead through registers.

// RUN: %each_schedule %s

func.func @f(%a: tensor<3x31xf64>) -> tensor<3x31xf64> {
  %b = arith.negf %a {sched.name = "B"} : tensor<3x31xf64>
  return %b : tensor<3x31xf64>
}

sched.schedule @shifted for @f {
  %b = sched.stage "B"
  %i, %j = sched.loops %b
  sched.bind %j to thread_x
  %copy = sched.cache_read %b input 0 in shared
  sched.compute_at %copy under %i
  %column = sched.loops %copy innermost
  %outer, %inner = sched.split %column by 12 tail shift_inward
  sched.pipeline %i depth 2
}
