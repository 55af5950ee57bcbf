func.func private @f()

sched.schedule @rolled for @f {
  %max = sched.stage "MAX"
  %sum = sched.stage "SUM"
  sched.roll %max, %sum threads 64
  sched.roll %max, %sum lanes 8
  sched.roll_tiles %max, %sum by 16, 64 parts 4 scalar
  sched.roll_tiles %max, %sum by 32, 64 lanes 16
}
