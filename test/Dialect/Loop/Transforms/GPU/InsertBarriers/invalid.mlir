// RUN: selvage-opt %s --loop-insert-barriers --split-input-file --verify-diagnostics

func.func @in_a_divergent_branch(%x: f32) {
  loop.kernel (%t = thread_x in 64) {
    %s = loop.alloc "S" shared : memref<48xf32>
    // expected-note @below {{the threads diverge here}}
    loop.if (%t < 48) {
      // expected-note @below {{the other access}}
      loop.store %x, %s[%t] : memref<48xf32>
      // expected-error @below {{one thread may read an element of 'S' after another's write, and not all threads would reach a barrier there}}
      %y = loop.load %s[47 - %t] : memref<48xf32>
    }
  }
  return
}

// -----

func.func @in_a_divergent_loop(%x: f32) {
  loop.kernel (%t = thread_x in 8) {
    %s = loop.alloc "S" shared : memref<16xf32>
    // expected-note @below {{the threads diverge here}}
    loop.for %k in %t {
      // expected-note @below {{the other access}}
      // expected-error @below {{in an earlier iteration of 'k'}}
      loop.store %x, %s[%t + %k] : memref<16xf32>
    }
  }
  return
}
