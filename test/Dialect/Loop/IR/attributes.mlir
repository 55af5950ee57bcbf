// RUN: selvage-opt %s --split-input-file --verify-diagnostics

func.func @wrong_op() {
  // expected-error @below {{cannot have the attribute 'loop.tensorize'}}
  loop.for %i in 4 {
  } attributes {loop.tensorize}
  return
}

// -----

func.func @wrong_type() {
  // expected-error @below {{cannot have "yes" as its 'loop.async'}}
  %s = loop.alloc "s" shared {loop.async = "yes"} : memref<4xf32>
  return
}

// -----

func.func @wrong_depth() {
  // expected-error @below {{needs a depth from 2 to 16}}
  loop.for %i in 4 {
  } attributes {loop.pipeline = 17}
  return
}

// -----

func.func @wrong_scope(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @below {{writes only shared memory}}
  loop.async_copy %a[0] to %b[0] : memref<4xf32>, memref<4xf32>, f32
  return
}
