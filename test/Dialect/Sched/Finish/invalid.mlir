// RUN: selvage-opt %s --convert-linalg-to-loop --sched-apply="gpu=true" --split-input-file --verify-diagnostics=only-expected

func.func @local_across_threads(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {
  // expected-note @below {{stage 'F' writes it here}}
  %f = arith.negf %a {sched.name = "F"} : tensor<8x8xf32>
  // expected-note @below {{stage 'G' reads it here}}
  %g = linalg.transpose ins(%f : tensor<8x8xf32>) outs(%a : tensor<8x8xf32>) permutation = [1, 0] {sched.name = "G"}
  return %g : tensor<8x8xf32>
}
sched.schedule @s for @local_across_threads {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  %once, %row = sched.split %i by 8
  sched.compute_at %f under %once
  // expected-error @below {{'F' cannot be local: a thread reads an element that another along thread_x writes; make it shared}}
  sched.set_scope %f output 0 in local
  sched.bind %j to thread_x
  %t = sched.loops %f innermost
  sched.bind %t to thread_x
}

// -----

func.func @shared_across_blocks(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %f = arith.negf %a {sched.name = "F"} : tensor<8x8xf32>
  %g = linalg.transpose ins(%f : tensor<8x8xf32>) outs(%a : tensor<8x8xf32>) permutation = [1, 0] {sched.name = "G"}
  return %g : tensor<8x8xf32>
}
sched.schedule @s for @shared_across_blocks {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  %once, %row = sched.split %i by 8
  sched.compute_at %f under %once
  // expected-error @below {{'F' cannot be shared: a block reads an element that another along block_x writes}}
  sched.set_scope %f output 0 in shared
  sched.bind %j to block_x
  %t = sched.loops %f innermost
  sched.bind %t to block_x
}

// -----

func.func @blocks_cannot_wait(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %f = arith.negf %a {sched.name = "F"} : tensor<8x8xf32>
  %g = linalg.transpose ins(%f : tensor<8x8xf32>) outs(%a : tensor<8x8xf32>) permutation = [1, 0] {sched.name = "G"}
  return %g : tensor<8x8xf32>
}
sched.schedule @s for @blocks_cannot_wait {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  %once, %row = sched.split %i by 8
  sched.compute_at %f under %once
  %t = sched.loops %f innermost
  sched.bind %t to block_x
  // expected-error @below {{may race on 'F': one reads an element that another writes}}
  sched.bind %j to block_x
}

// -----

func.func @shared_across_kernels(%a: tensor<8xf32>) -> tensor<8xf32> {
  %g = arith.negf %a {sched.name = "G"} : tensor<8xf32>
  return %g : tensor<8xf32>
}
sched.schedule @s for @shared_across_kernels {
  %g = sched.stage "G"
  // expected-error @below {{cannot be shared: it is used in more than one kernel}}
  %copy = sched.cache_read %g input 0 in shared
}

// -----

func.func @in_place_dependence(%a: memref<9xi32>) {
  %left = memref.subview %a[0] [8] [1] : memref<9xi32> to memref<8xi32, strided<[1]>>
  %right = memref.subview %a[1] [8] [1] : memref<9xi32> to memref<8xi32, strided<[1], offset: 1>>
  linalg.copy {sched.name = "G"} ins(%left : memref<8xi32, strided<[1]>>) outs(%right : memref<8xi32, strided<[1], offset: 1>>)
  return
}
sched.schedule @s for @in_place_dependence {
  %g = sched.stage "G"
  %i = sched.loops %g
  // expected-error @below {{the lanes of loop 'i' may race}}
  sched.vectorize %i
}

// -----

func.func @result_with_halo(%a: tensor<9xi32>) -> (tensor<9xi32>, tensor<8xi32>) {
  %f = arith.muli %a, %a {sched.name = "F"} : tensor<9xi32>
  %left = tensor.extract_slice %f[0] [8] [1] : tensor<9xi32> to tensor<8xi32>
  %right = tensor.extract_slice %f[1] [8] [1] : tensor<9xi32> to tensor<8xi32>
  %g = arith.subi %left, %right {sched.name = "G"} : tensor<8xi32>
  return %f, %g : tensor<9xi32>, tensor<8xi32>
}
sched.schedule @s for @result_with_halo {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i = sched.loops %g
  sched.compute_at %f under %i
  // expected-error @below {{the threads of loop 'i' may race on 'F': two of them write one element}}
  sched.bind %i to thread_x
}

// -----

func.func @too_many_threads(%a: tensor<33x32xf32>) -> tensor<33x32xf32> {
  %g = arith.negf %a {sched.name = "G"} : tensor<33x32xf32>
  return %g : tensor<33x32xf32>
}
sched.schedule @s for @too_many_threads {
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  sched.bind %j to thread_x
  // expected-error @below {{a block would have 32 x 33 x 1 = 1056 threads}}
  sched.bind %i to thread_y
}

// -----

func.func @too_deep(%a: tensor<65xf32>) -> tensor<65xf32> {
  %g = arith.negf %a {sched.name = "G"} : tensor<65xf32>
  return %g : tensor<65xf32>
}
sched.schedule @s for @too_deep {
  %g = sched.stage "G"
  %i = sched.loops %g
  // expected-error @below {{needs 65 threads along thread_z, but a block has at most 64}}
  sched.bind %i to thread_z
}

// -----

func.func @unbounded_threads(%a: tensor<?xf32>) -> tensor<?xf32> {
  %g = arith.negf %a {sched.name = "G"} : tensor<?xf32>
  return %g : tensor<?xf32>
}
sched.schedule @s for @unbounded_threads {
  %g = sched.stage "G"
  %i = sched.loops %g
  // expected-error @below {{has no static bound; split it, or state one with 'assume'}}
  sched.bind %i to thread_x
}

// -----

func.func @unbounded_shared(%a: tensor<4x?xf32>) -> tensor<4x?xf32> {
  %g = arith.negf %a {sched.name = "G"} : tensor<4x?xf32>
  return %g : tensor<4x?xf32>
}
sched.schedule @s for @unbounded_shared {
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  // expected-error @below {{cannot be shared: its size has no static bound}}
  %row = sched.cache_read %g input 0 in shared
  sched.compute_at %row under %i
}

// -----

func.func @too_much_shared(%a: tensor<4x60000xf32>) -> tensor<4x60000xf32> {
  %g = arith.negf %a {sched.name = "G"} : tensor<4x60000xf32>
  return %g : tensor<4x60000xf32>
}
sched.schedule @s for @too_much_shared {
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  // expected-error @below {{a block would need 240000 bytes of shared memory}}
  %row = sched.cache_read %g input 0 in shared
  sched.compute_at %row under %i
}
