// RUN: selvage compile %s --schedule none --emit ptx | FileCheck %s \
// RUN:   --implicit-check-not=.local --implicit-check-not='{{ld.global.[^n]}}'

// Two branches end alike, each on a buffer of its own. Both stay in registers,
// and the input takes the read-only path although its address is looked at.

// CHECK: ld.global.nc
func.func @tails(%a: memref<128xf32>, %b: memref<32xf32>) {
  loop.kernel (%t = thread_x in 32) {
    %address = loop.address %a : memref<128xf32>
    loop.if (%address mod 2 == 0) {
      %even = loop.alloc "even" local : memref<2xf32>
      loop.for %i in 2 {
        %x = loop.load %a[%t * 2 + %i] : memref<128xf32>
        loop.store %x, %even[%i] : memref<2xf32>
      }
      %y = loop.load %even[1] : memref<2xf32>
      loop.store %y, %b[%t] : memref<32xf32>
    } else {
      %odd = loop.alloc "odd" local : memref<2xf32>
      loop.for %i in 2 {
        %x = loop.load %a[%t + %i * 64] : memref<128xf32>
        loop.store %x, %odd[%i] : memref<2xf32>
      }
      %y = loop.load %odd[1] : memref<2xf32>
      loop.store %y, %b[%t] : memref<32xf32>
    }
  }
  return
}
