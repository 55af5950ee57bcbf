// RUN: selvage-opt %s --loop-verify-safety=require-proof --split-input-file \
// RUN:   --verify-diagnostics -o /dev/null

func.func @tested_by_the_dispatch(%a: memref<8xf32>) {
  %p = loop.address %a : memref<8xf32>
  loop.if (%p mod 4 == 0) {
    %v = loop.load %a[4] align 16 : memref<8xf32>, vector<4xf32>
  }
  return
}

// -----

func.func @never_assumed(%a: memref<8xf32>) {
  // expected-error @+2 {{misaligned: the load from 'arg0' claims 8 bytes, but element [0] lies 4 bytes past such a boundary}}
  // expected-note @+1 {{when 'arg0' starts 4 bytes past one}}
  %v = loop.load %a[0] align 8 : memref<8xf32>, vector<2xf32>
  return
}

// -----

func.func @odd_offset(%x: vector<2xf16>) {
  %tile = loop.alloc "tile" shared : memref<4xf16>
  loop.store %x, %tile[2] align 4 : memref<4xf16>, vector<2xf16>
  // expected-error @+2 {{the store to 'tile' claims 4 bytes, but element [1] lies 2 bytes past}}
  // expected-note @+1 {{when 'tile' starts 0 bytes past one}}
  loop.store %x, %tile[1] align 4 : memref<4xf16>, vector<2xf16>
  return
}

// -----

func.func @rows_of_any_length(%a: memref<2x?xf32>) {
  %p = loop.address %a : memref<2x?xf32>
  %n = loop.dim %a[1] : memref<2x?xf32>
  loop.require (%p mod 4 == 0, %n >= 4) "aligned"
  loop.for %i in 2 {
    loop.if (%n mod 4 == 0) {
      %v = loop.load %a[%i, 0] align 16 : memref<2x?xf32>, vector<4xf32>
    } else {
      // expected-error @+4 {{element [1, 0] lies}}
      // expected-note @+3 {{starts 0 bytes past one}}
      // expected-note @+2 {{when 'arg0' is 2x}}
      // expected-note @+1 {{at i = 1}}
      %v = loop.load %a[%i, 0] align 16 : memref<2x?xf32>, vector<4xf32>
    }
  }
  return
}

// -----

func.func @peeled_to_a_boundary(%a: memref<16xf32>) {
  %p = loop.address %a : memref<16xf32>
  loop.for %i in 3 {
    %v = loop.load %a[%i * 4 + 4 - %p mod 4] align 16 : memref<16xf32>, vector<4xf32>
  }
  return
}
