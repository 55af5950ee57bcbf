// The primitives that rules apply to a fusion group, as version 1 wrote them.
// Users have such files, so neither this one nor its bytecode ever changes.

func.func @model() {
  return
}

sched.schedule @groups for @model {
  %conv = sched.stage "conv"
  %relu = sched.stage "relu"
  sched.permute %conv [0, 2, 3, 1, 5, 6, 4]
  sched.coalesce %conv, %relu
  %fresh = sched.stage "conv"
  %a, %b, %p, %c = sched.as_batch_matmul %fresh tiles 64, 64, 32
}
