// RUN: selvage-opt %s --convert-loop-to-gpu --split-input-file --verify-diagnostics

func.func @access_on_the_host(%a: memref<f32>) {
  // expected-error @below {{the host cannot reach device memory}}
  %x = loop.load %a[] : memref<f32>
  return
}

// -----

func.func @bound_loop() {
  // expected-error @below {{cannot lower loop 't', which is bound to thread_x}}
  loop.for %t in 32 thread_x {
  }
  return
}

// -----

func.func @unbounded_shared(%n: index) {
  loop.kernel (%t = thread_x in 32) {
    // expected-error @below {{the size of shared buffer 'T' needs a static upper bound}}
    %tile = loop.alloc "T" shared [%n] : memref<?xf32>
  }
  return
}

// -----

func.func @too_much_local() {
  loop.kernel (%t = thread_x in 32) {
    // expected-error @below {{a thread needs 524292 bytes of local memory, but the limit is 524288}}
    %big = loop.alloc "T" local : memref<131073xf32>
  }
  return
}
