// RUN: selvage-opt %s --loop-lower-reductions --split-input-file --verify-diagnostics

func.func @unknown_body(%x: f32, %s: memref<f32>) {
  loop.kernel (%k = thread_x in 8) {
    // expected-error @below {{its body is no known combiner}}
    loop.stage "S" (reduce %r = %k in 8) {
      %acc = loop.load %s[] : memref<f32>
      %new = arith.subf %x, %acc : f32
      loop.store %new, %s[] : memref<f32>
    }
  }
  return
}

// -----

func.func @over_blocks(%x: f32, %s: memref<f32>) {
  loop.kernel (%k = block_x in 8) {
    // expected-error @below {{'k' runs over blocks; use rfactor}}
    loop.stage "S" (reduce %r = %k in 8) {
      %acc = loop.load %s[] : memref<f32>
      %new = arith.addf %acc, %x : f32
      loop.store %new, %s[] : memref<f32>
    }
  }
  return
}

// -----

func.func @parallel(%x: f32, %s: memref<f32>) {
  loop.for %k in 8 parallel {
    // expected-error @below {{loop 'k' is parallel; use rfactor}}
    loop.stage "S" (reduce %r = %k in 8) {
      %acc = loop.load %s[] : memref<f32>
      %new = arith.addf %acc, %x : f32
      loop.store %new, %s[] : memref<f32>
    }
  }
  return
}

// -----

func.func @no_kernel(%x: f32, %s: memref<f32>) {
  loop.for %k in 8 thread_x {
    // expected-error @below {{run loop-form-kernels first}}
    loop.stage "S" (reduce %r = %k in 8) {
      %acc = loop.load %s[] : memref<f32>
      %new = arith.addf %acc, %x : f32
      loop.store %new, %s[] : memref<f32>
    }
  }
  return
}

// -----

func.func @divergent(%x: f32, %s: memref<f32>) {
  loop.kernel (%k = thread_x in 8, %y = thread_y in 2) {
    // expected-note @below {{they diverge here}}
    loop.if (%y == 0) {
      // expected-error @below {{all threads of a block must reach it together}}
      loop.stage "S" (reduce %r = %k in 8) {
        %acc = loop.load %s[] : memref<f32>
        %new = arith.addf %acc, %x : f32
        loop.store %new, %s[] : memref<f32>
      }
    }
  }
  return
}
