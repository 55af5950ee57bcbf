func.func @count(%counts: memref<4xi32>, %one: i32) {
  loop.for %i in 9 parallel {
    loop.atomic addi %one, %counts[%i mod 4] : memref<4xi32>
  }
  return
}

sched.schedule @all_options for @count {
  %rows = sched.stage "ROWS"
  sched.scatter %rows parallel owners 8 lanes 4
  %bins = sched.stage "BINS"
  sched.scatter %bins threads 256 chunk 1024 atomic private
}
