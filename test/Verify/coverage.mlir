// RUN: selvage-opt %s --loop-verify-safety=require-proof --split-input-file \
// RUN:   --verify-diagnostics -o /dev/null

func.func @body_and_tail(%a: memref<?xf32>) {
  %n = loop.dim %a[0] : memref<?xf32>
  %c = loop.domain "C" (io in %n ceildiv 4, ii in 4) where (d0 * 4 + d1 < %n)
  loop.for %io in %n floordiv 4 {
    loop.for %ii in 4 {
      loop.step %c[%io, %ii]
    }
  }
  loop.for %ii in %n mod 4 {
    loop.step %c[%n floordiv 4, %ii]
  }
  return
}

// -----

func.func @dropped_tail(%a: memref<?xf32>) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.require (%n >= 8, %n <= 9) "small"
  // expected-error @+2 {{dropped iteration: stage 'C' never runs (io = 2, ii = 0)}}
  // expected-note @+1 {{when 'arg0' is 9}}
  %c = loop.domain "C" (io in %n ceildiv 4, ii in 4) where (d0 * 4 + d1 < %n)
  loop.for %io in %n floordiv 4 {
    loop.for %ii in 4 {
      loop.step %c[%io, %ii]
    }
  }
  return
}

// -----

func.func @no_step_is_left() {
  // expected-error @+1 {{stage 'C' never runs (i = 0)}}
  %c = loop.domain "C" (i in 1)
  return
}

// -----

func.func @partitions_overlap() {
  %c = loop.domain "C" (k in 10)
  loop.for %k in 8 {
    // expected-note @+1 {{it also runs here}}
    loop.step %c[%k]
  }
  loop.for %k from 7 to 10 {
    // expected-error @+1 {{doubled iteration: stage 'C' runs (k = 7) twice}}
    loop.step %c[%k]
  }
  return
}

// -----

func.func @step_outside() {
  %c = loop.domain "C" (k in 10)
  loop.for %k in 11 {
    // expected-error @+2 {{extra iteration: stage 'C' runs (k = 10), which is outside its domain}}
    // expected-note @+1 {{at k = 10}}
    loop.step %c[%k]
  }
  return
}

// -----

func.func @strip_mined() {
  %c = loop.domain "C" (k in 12)
  loop.for %ko in 3 {
    loop.for %ki in 4 {
      loop.step %c[%ko * 4 + %ki]
    }
  }
  return
}

// -----

func.func @one_thread_then_all() {
  loop.kernel (%t = thread_x in 2) {
    %once = loop.domain "ONCE" ()
    loop.if (%t < 1) {
      loop.step %once[]
    }
    %twice = loop.domain "TWICE" ()
    // expected-error @+2 {{stage 'TWICE' runs () twice}}
    // expected-note @+1 {{, and at thread_x =}}
    loop.step %twice[]
  }
  return
}

// -----

func.func @grid_too_small() {
  loop.kernel (%b = block_x in 2, %t = thread_x in 4) {
    // expected-error @+1 {{never runs (block_x = 2, thread_x = 0)}}
    %c = loop.domain "C" (block_x in 3, thread_x in 4) where (d0 * 4 + d1 < 9)
    loop.step %c[%b, %t]
  }
  return
}

// -----

func.func @whole_blocks_and_the_last(%a: memref<?xf32>) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.kernel (%b = block_x in %n ceildiv 4, %t = thread_x in 4) {
    %c = loop.domain "C" (block_x in %n ceildiv 4, thread_x in 4) where (d0 * 4 + d1 < %n)
    loop.if (%b < %n floordiv 4) {
      loop.step %c[%b, %t]
    } else {
      loop.if (%t < %n mod 4) {
        loop.step %c[%n floordiv 4, %t]
      }
    }
  }
  return
}

// -----

func.func @init_first() {
  %init = loop.domain "SUM.init" (i in 4)
  %sum = loop.domain "SUM" (i in 4, k in 3) after %init sharing 1
  loop.for %i in 3 {
    loop.step %init[%i]
    loop.for %k in 3 {
      loop.step %sum[%i, %k]
    }
  }
  loop.step %init[3]
  loop.for %k in 3 {
    loop.step %sum[3, %k]
  }
  return
}

// -----

func.func @init_one_row_late() {
  %init = loop.domain "SUM.init" (i in 1)
  %sum = loop.domain "SUM" (i in 1) after %init sharing 1
  loop.for %i in 2 {
    loop.if (%i > 0) {
      // expected-note @+1 {{this init comes after it}}
      loop.step %init[%i - 1]
    }
    loop.if (%i < 1) {
      // expected-error @+1 {{iteration before its init: stage 'SUM' runs (i = 0) too early}}
      loop.step %sum[%i]
    }
  }
  return
}
