// RUN: selvage-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{there is no function @missing to schedule}}
sched.schedule @s for @missing {}

// -----

func.func private @f()
sched.schedule @s for @f {
  // expected-error @+1 {{is not a schedule primitive}}
  %zero = arith.constant 0 : index
}

// -----

func.func private @f()
sched.schedule @s for @f {
  // expected-note @+1 {{prior use here}}
  %s = sched.stage "S"
  // expected-error @+1 {{'!sched.loop' vs '!sched.stage'}}
  sched.unroll %s
}

// -----

func.func private @f()
sched.schedule @s for @f {
  %s = sched.stage "S"
  %i = sched.loops %s
  // expected-error @+1 {{the remainder must be 0}}
  sched.when (%i mod 4 == 1) {}
}

// -----

func.func private @f()
sched.schedule @s for @f {
  %s = sched.stage "S"
  %i = sched.loops %s
  // expected-error @+1 {{the remainder must be}}
  sched.when (%i mod 8 <= 3) {}
}

// -----

func.func private @f()
sched.schedule @s for @f {
  %s = sched.stage "S"
  %i = sched.loops %s
  // expected-error @+1 {{must have one or more tests, that use all its loops}}
  "sched.when"(%i) <{table = array<i64: 2, 0, 8>}> ({^bb0:}, {^bb0:}) : (!sched.loop) -> ()
}
