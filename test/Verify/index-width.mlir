// RUN: selvage-opt %s --loop-verify-safety=require-proof --split-input-file \
// RUN:   --verify-diagnostics -o /dev/null

func.func @small_by_dispatch(%a: memref<?x?xi8>, %x: i8) {
  %m = loop.dim %a[0] : memref<?x?xi8>
  %n = loop.dim %a[1] : memref<?x?xi8>
  loop.if (%m * %n <= 1073741824, %m <= 1073741824, %n <= 1073741824) {
    loop.kernel (%b = block_x in %m) index32 {
      loop.for %j in %n {
        loop.store %x, %a[%b, %j] : memref<?x?xi8>
      }
    }
  }
  return
}

// -----

func.func @offset_past_31_bits(%a: memref<3x1073741824xi8>, %x: i8) {
  loop.kernel (%b = block_x in 3) index32 {
    // expected-error @+2 {{index overflow: 'b * 1073741824' is 2147483648 in a kernel with 32-bit indices}}
    // expected-note @+1 {{at block_x = 2}}
    loop.store %x, %a[%b, 0] : memref<3x1073741824xi8>
  }
  return
}

// -----

func.func @rounding_up_overflows(%a: memref<?xi8>) {
  %n = loop.dim %a[0] : memref<?xi8>
  loop.require (%n <= 2147483647) "fits"
  loop.kernel (%t = thread_x in 1) index32 {
    // expected-error @+3 {{is 2147483648}}
    // expected-note @+2 {{when 'arg0' is 2147483647}}
    // expected-note @+1 {{at thread_x = 0}}
    loop.for %i in %n ceildiv 2 {
    }
  }
  return
}

// -----

// expected-error @+2 {{each index made from 'arg1' fits 64 bits: no precondition bounds it}}
// expected-error @+1 {{each index made from 'arg2' fits 64 bits}}
func.func @scalars_may_wrap_64_bits(%a: memref<?xi8>, %first: index, %second: index) {
  %n = loop.dim %a[0] : memref<?xi8>
  loop.if (%first + %second < %n) {
  }
  return
}

// -----

func.func @scalars_under_a_precondition(%a: memref<?xi8>, %first: index, %count: index) {
  %n = loop.dim %a[0] : memref<?xi8>
  loop.require (%first >= 0, %count >= 0, %first + %count <= %n) "inside"
  loop.for %i in %count ceildiv 4 {
    loop.if (%first + %i * 4 < %n) {
    }
  }
  return
}
