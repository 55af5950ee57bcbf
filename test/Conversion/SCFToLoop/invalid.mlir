// RUN: selvage-opt %s --convert-scf-to-loop=every-function --loop-verify-safety --split-input-file --verify-diagnostics

func.func @run_time_block(%n: index) {
  %c1 = arith.constant 1 : index
  // expected-error @below {{cannot compile this launch: the sizes of its block must be constants}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    gpu.terminator
  }
  return
}

// -----

func.func @large_block() {
  %c1 = arith.constant 1 : index
  %c40 = arith.constant 40 : index
  // expected-error @below {{a block has from 1 to 1024 threads}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c40, %sy = %c40, %sz = %c1) {
    gpu.terminator
  }
  return
}

// -----

func.func @unknown_kind() {
  // expected-error @below {{loop.kind must name a kind of loop}}
  affine.for %i = 0 to 4 {
  } {loop.kind = "quickly"}
  return
}

// -----

func.func @swaps_buffers(%a: memref<4xf32>, %b: memref<4xf32>, %x: f32) {
  // expected-error @below {{cannot compile 'affine.for' here}}
  %last:2 = affine.for %t = 0 to 3 iter_args(%from = %a, %to = %b) -> (memref<4xf32>, memref<4xf32>) {
    affine.store %x, %to[0] : memref<4xf32>
    affine.yield %to, %from : memref<4xf32>, memref<4xf32>
  }
  return
}

// -----

func.func @one_too_far(%a: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    // expected-error @below {{out of bounds: the store to 'arg0' touches element [4]}}
    // expected-note @below {{i = 3}}
    affine.store %x, %a[%i + 1] : memref<4xf32>
  }
  return
}

// -----

func.func @maximum_without_infinity(%a: memref<8xf8E4M3FN>, %r: memref<f8E4M3FN>) {
  // expected-error @below {{'affine.parallel'}}
  %max = affine.parallel (%i) = (0) to (8) reduce ("maximumf") -> f8E4M3FN {
    %x = affine.load %a[%i] : memref<8xf8E4M3FN>
    affine.yield %x : f8E4M3FN
  }
  affine.store %max, %r[] : memref<f8E4M3FN>
  return
}
