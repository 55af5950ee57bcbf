// `sched.scan`, as version 1 wrote it.
// Users have such files, so neither this one nor its bytecode ever changes.

func.func @f() {
  return
}

sched.schedule @scans for @f {
  %start = sched.stage "start"
  %sum = sched.stage "sum"
  sched.scan %start, %sum lanes 4 threads 256 vectors 4 team 256 part 4096
  sched.scan %sum lanes 4 threads 256 packed
  sched.scan %sum lanes 16 band 1024 parallel
}
