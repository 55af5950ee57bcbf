sched.schedule @segments for @f {
  %sum = sched.stage "sum"
  %mean = sched.stage "mean"
  sched.reduce_segments %sum, %mean threads 64 lanes 8 groups 2 batch 4 pieces [32, 64]
  sched.reduce_segments %sum parallel lanes 16
}

func.func @f() {
  return
}
