// The sort primitive, as version 1 wrote it.
// Users have such files, so neither this one nor its bytecode ever changes.

func.func @model() {
  return
}

sched.schedule @merged for @model {
  %records = sched.stage "sort.records"
  %network = sched.stage "sort"
  %take = sched.stage "sort.take"
  sched.sort %records, %network, %take tile 288 rows 8 threads 256 select
}
