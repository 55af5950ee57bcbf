// RUN: selvage-opt %s --loop-verify-safety=require-proof --split-input-file \
// RUN:   --verify-diagnostics -o /dev/null

func.func @atomics_never_race(%a: memref<2xi32>, %x: i32) {
  loop.kernel (%b = block_x in 9, %t = thread_x in 32) {
    loop.atomic addi %x, %a[%t mod 2] : memref<2xi32>
    loop.atomic maxsi %x, %a[0] : memref<2xi32>
  }
  return
}

// -----

func.func @a_load_does(%x: f32) {
  loop.kernel (%t = thread_x in 2) {
    %s = loop.alloc "s" shared : memref<2xf32>
    // expected-error @+1 {{data race: element [1] of 's' is written at thread_x = 1}}
    loop.atomic addf %x, %s[%t] : memref<2xf32>
    // expected-note @+1 {{and read at thread_x = 0, with no barrier between}}
    %y = loop.load %s[1] : memref<2xf32>
  }
  return
}

// -----

func.func @a_store_beside_an_atomic_does(%a: memref<2xi64>, %x: i64) {
  loop.for %i in 2 parallel {
    loop.atomic addi %x, %a[0] : memref<2xi64>
    // expected-error @+2 {{data race: element [1]}}
    // expected-note @+1 {{in another iteration}}
    loop.store %x, %a[1] : memref<2xi64>
  }
  return
}

// -----

func.func @outside(%a: memref<2xi32>, %x: i32) {
  loop.kernel (%t = thread_x in 3) {
    // expected-error @+2 {{out of bounds}}
    // expected-note @+1 {{thread_x = 2}}
    loop.atomic ori %x, %a[%t] : memref<2xi32>
  }
  return
}

// -----

func.func @narrow(%a: memref<2xi8>, %x: i8) {
  // expected-error @+1 {{has no 'addi' of 'i8'}}
  loop.atomic addi %x, %a[0] : memref<2xi8>
  return
}

// -----

func.func @in_a_stage(%a: memref<2xi32>, %x: i32) {
  loop.stage "A" () {
    // expected-error @+1 {{cannot stand in a stage}}
    loop.atomic addi %x, %a[0] : memref<2xi32>
  }
  return
}
