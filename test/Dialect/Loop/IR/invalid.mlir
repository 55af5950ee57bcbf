// RUN: selvage-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{'sideways' is not a kind of loop}}
  loop.for %i in 4 sideways {
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{a divisor must be positive}}
  %0 = loop.index %i floordiv 0
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{index expression overflows 64 bits}}
  %0 = loop.index %i * 4611686018427387904 * 4 + 1
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected an index expression}}
  %0 = loop.index banana
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{expected '<', '<=', '>', '>=' or '=='}}
  loop.if (%i) {
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has no value for a name in 'd0'}}
  %0 = loop.index d0
  return
}

// -----

func.func @f(%a: memref<2x2xf32>) {
  // expected-error @+1 {{expects 2 index expressions, but has 1}}
  %0 = loop.load %a[0] : memref<2x2xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>) {
  // expected-error @+1 {{cannot move 'vector<4xf16>' in a buffer of 'f32'}}
  %0 = loop.load %a[0] : memref<8xf32>, vector<4xf16>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{does not support elements of type 'complex<f32>'}}
  %0 = loop.alloc "A" : memref<2xcomplex<f32>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has size 3 where its type has 2}}
  %0 = loop.alloc "A" [3] : memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  // expected-error @+1 {{names a dimension that the buffer does not have}}
  %0 = loop.dim %a[1] : memref<2xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  // expected-error @+1 {{cannot change the element type}}
  %0 = loop.view %a[d0] sizes [2] : memref<2xf32> to memref<2xi32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs a constant from 1 to 1024 as the extent of 't'}}
  loop.kernel (%t = thread_x in %n) {
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has 2048 threads in a block, but the limit is 1024}}
  loop.kernel (%x = thread_x in 64, %y = thread_y in 32) {
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs a block or thread axis of its own for 'a'}}
  loop.kernel (%a = block_x in 2, %b = block_x in 2) {
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{has results, so it needs an 'else'}}
  %0 = loop.if (%i > 0) -> index {
    loop.yield %i : index
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{uses axis 'k', which reduces, in its init}}
  loop.stage "S" (reduce %k = %i in 4) {
  } init {
    %0 = loop.index %k
  }
  return
}

// -----

func.func @f() {
  loop.for %i in 4 {
    // expected-error @+1 {{must stand directly in a function or a kernel}}
    loop.require (%i < 2) "small"
  }
  return
}

// -----

func.func @f() {
  loop.kernel () {
    // expected-error @+1 {{is bound inside a kernel, whose ids it should use}}
    loop.for %t in 4 thread_x {
    }
  }
  return
}

// -----

func.func @f() {
  loop.kernel () {
    // expected-error @+1 {{cannot stand inside another kernel}}
    loop.kernel () {
    }
  }
  return
}

// -----

func.func @f() {
  loop.stage "A" () {
    // expected-error @+1 {{cannot stand inside another stage}}
    loop.stage "B" () {
    }
  }
  return
}

// -----

func.func @f(%row: vector<4xf16>) {
  // expected-error @+1 {{takes a row of 16 bytes}}
  %a = loop.spread_matrix %row : vector<4xf16>
  return
}

// -----

func.func @f(%row: vector<16xi8>) {
  // expected-error @+1 {{can transpose only 16-bit elements}}
  %a = loop.spread_matrix %row transposed : vector<16xi8>
  return
}

// -----

func.func @f(%a: vector<8xf16>, %b: vector<4xf16>, %c: vector<4xf32>) {
  // expected-error @+1 {{has no instruction for this tile and these types}}
  %d = loop.mma [16, 8, 32] %a, %b, %c : vector<8xf16>, vector<4xf16>, vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %c: vector<4xf32>) {
  // expected-error @+1 {{needs a 32nd of each matrix in each lane}}
  %d = loop.mma [16, 8, 16] %a, %a, %c : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}
