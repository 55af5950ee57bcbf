// RUN: selvage-opt %s --loop-verify-safety=require-proof --split-input-file \
// RUN:   --verify-diagnostics -o /dev/null

func.func @exchange(%x: f32) {
  loop.kernel (%b = block_x in 9, %t = thread_x in 32) {
    %s = loop.alloc "s" shared : memref<32xf32>
    loop.store %x, %s[%t] : memref<32xf32>
    gpu.barrier
    %y = loop.load %s[31 - %t] : memref<32xf32>
  }
  return
}

// -----

func.func @no_barrier(%x: f32) {
  loop.kernel (%t = thread_x in 2) {
    %s = loop.alloc "s" shared : memref<2xf32>
    // expected-error @+1 {{data race: element [1] of 's' is written at thread_x = 1}}
    loop.store %x, %s[%t] : memref<2xf32>
    // expected-note @+1 {{and read at thread_x = 0, with no barrier between}}
    %y = loop.load %s[1] : memref<2xf32>
  }
  return
}

// -----

func.func @a_barrier_does_not_order_blocks(%a: memref<2xf32>, %x: f32) {
  loop.kernel (%b = block_x in 2) {
    // expected-error @+1 {{element [1] of 'arg0' is written at block_x = 1}}
    loop.store %x, %a[%b] : memref<2xf32>
    gpu.barrier
    // expected-note @+1 {{and read at block_x = 0, in another block}}
    %y = loop.load %a[1] : memref<2xf32>
  }
  return
}

// -----

func.func @refilled_too_early(%x: f32) {
  loop.kernel (%t = thread_x in 2) {
    %s = loop.alloc "s" shared : memref<2xf32>
    loop.for %k in 2 {
      // expected-note @+1 {{and written at thread_x = 1, k = 1}}
      loop.store %x, %s[%t] : memref<2xf32>
      gpu.barrier
      // expected-error @+1 {{is read at thread_x = 0, k = 0}}
      %y = loop.load %s[1] : memref<2xf32>
    }
  }
  return
}

// -----

func.func @double_buffer_needs_one_barrier(%x: f32, %steps: i32) {
  %n = arith.index_cast %steps : i32 to index
  loop.kernel (%t = thread_x in 32) {
    %s = loop.alloc "s" shared : memref<2x32xf32>
    loop.for %k in %n {
      loop.store %x, %s[%k mod 2, %t] : memref<2x32xf32>
      gpu.barrier
      %y = loop.load %s[%k mod 2, 31 - %t] : memref<2x32xf32>
    }
  }
  return
}

// -----

func.func @barrier_in_a_loop_that_may_be_empty(%x: f32, %a: memref<?xf32>) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.kernel (%t = thread_x in 2) {
    %s = loop.alloc "s" shared : memref<2xf32>
    // expected-error @+2 {{data race}}
    // expected-note @+1 {{when 'arg1' is 0}}
    loop.store %x, %s[%t] : memref<2xf32>
    loop.for %k in %n {
      gpu.barrier
    }
    // expected-note @+1 {{and read}}
    %y = loop.load %s[1] : memref<2xf32>
  }
  return
}

// -----

func.func @body_or_tail_has_a_barrier(%x: f32, %a: memref<?xf32>) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.require (%n > 0) "not empty"
  loop.kernel (%t = thread_x in 2) {
    %s = loop.alloc "s" shared : memref<2xf32>
    loop.store %x, %s[%t] : memref<2xf32>
    loop.for %k in %n floordiv 4 {
      gpu.barrier
    }
    loop.if (%n mod 4 > 0) {
      gpu.barrier
    }
    %y = loop.load %s[1] : memref<2xf32>
  }
  return
}

// -----

func.func @vectors_overlap(%a: memref<8xf32>, %x: vector<4xf32>) {
  loop.kernel (%t = thread_x in 2) {
    // expected-error @+2 {{element [3] of 'arg0' is written}}
    // expected-note @+1 {{and written}}
    loop.store %x, %a[%t * 3] : memref<8xf32>, vector<4xf32>
  }
  return
}

// -----

func.func @vector_runs_into_the_next_row(%a: memref<3x3xf32>, %x: vector<4xf32>) {
  loop.kernel (%t = thread_x in 2) {
    // expected-error @+2 {{element [1, 0] of 'arg0' is written}}
    // expected-note @+1 {{and written}}
    loop.store %x, %a[%t, 0] : memref<3x3xf32>, vector<4xf32>
  }
  return
}

// -----

func.func @fused_threads(%a: memref<?x?x?xf32>, %x: f32) {
  %l = loop.dim %a[0] : memref<?x?x?xf32>
  %m = loop.dim %a[1] : memref<?x?x?xf32>
  %n = loop.dim %a[2] : memref<?x?x?xf32>
  loop.kernel (%b = block_x in (%l * %m * %n) ceildiv 64, %t = thread_x in 64) {
    %f = loop.index %b * 64 + %t
    loop.if (%f < %l * %m * %n) {
      loop.store %x, %a[%f floordiv %n floordiv %m, %f floordiv %n mod %m, %f mod %n] : memref<?x?x?xf32>
    }
  }
  return
}

// -----

func.func @parallel_loop(%a: memref<4xf32>, %x: f32) {
  loop.for %i in 2 parallel {
    %own = loop.alloc "own" local : memref<f32>
    loop.store %x, %own[] : memref<f32>
    // expected-error @+2 {{element [0] of 'arg0' is written at i =}}
    // expected-note @+1 {{in another iteration of the parallel loop 'i'}}
    loop.store %x, %a[0] : memref<4xf32>
  }
  return
}

// -----

func.func @reduction_over_threads_before_lowering(%a: memref<?x?xf32>) -> memref<?xf32> {
  %zero = arith.constant 0.0 : f32
  %m = loop.dim %a[0] : memref<?x?xf32>
  %n = loop.dim %a[1] : memref<?x?xf32>
  %sum = loop.alloc "SUM" global [%m] : memref<?xf32>
  loop.for %row in %m block_x {
    loop.for %ko in %n ceildiv 32 {
      loop.for %ki in 32 thread_x {
        loop.stage "SUM" (%i = %row in %m, reduce %k = %ko * 32 + %ki in %n) {
          %x = loop.load %a[%i, %k] : memref<?x?xf32>
          %acc = loop.load %sum[%i] : memref<?xf32>
          %r = arith.addf %acc, %x : f32
          loop.store %r, %sum[%i] : memref<?xf32>
        } init {
          loop.store %zero, %sum[%i] : memref<?xf32>
        }
      }
    }
  }
  return %sum : memref<?xf32>
}
