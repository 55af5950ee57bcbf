// The ops for warp groups, as version 1 wrote them.
// Users have such files, so neither this one nor its bytecode ever changes.

func.func @ring(%a: memref<60x72xf16> {loop.read_only}, %b: memref<8x80xf16> {loop.read_only}) -> memref<60x8xf32> {
  %zero = arith.constant 0.0 : f32
  %c = loop.alloc "C" global : memref<60x8xf32>
  %address = loop.address %a : memref<60x72xf16>
  loop.require (%address mod 8 == 0) "A must be aligned"
  loop.kernel (%t = thread_x in 128) {
    %lhs = loop.alloc "lhs" shared : memref<64x16xf16>
    %rhs = loop.alloc "rhs" shared : memref<8x16xf16>
    %ring = loop.mbarriers depth 2 lag 1 for %lhs, %rhs swizzles [32, 32] : memref<64x16xf16>, memref<8x16xf16>
    %sums = loop.alloc "sums" local : memref<4xf32>
    loop.for %r in 4 unroll {
      loop.store %zero, %sums[%r] : memref<4xf32>
    }
    loop.for %k in 5 {
      loop.wait_empty %ring
      loop.tensor_copy %a[0, %k * 16] sizes [60, 72] to %lhs rows 0 : memref<60x72xf16>, memref<64x16xf16>
      %x = loop.load %b[%t floordiv 16, %k * 16 + %t mod 16] : memref<8x80xf16>
      loop.store %x, %rhs[%t floordiv 16, %t mod 16] : memref<8x16xf16>
      loop.fence_proxy
      loop.arrive_full %ring bytes 2048
      loop.wait_full %ring
      loop.fence_products
      loop.wgmma %lhs[0, 0], %rhs[0, 0] to %sums columns 8 registers [0, 0, 2, 1]
          : memref<64x16xf16>, memref<8x16xf16>, memref<4xf32>
      loop.commit_products
      loop.wait_products %sums pending 1 : memref<4xf32>
      loop.arrive_empty %ring
    }
    loop.wait_products %sums pending 0 : memref<4xf32>
    loop.for %r in 4 unroll {
      %row = loop.index (%t floordiv 32) * 16 + (%r floordiv 2) * 8 + (%t mod 32) floordiv 4
      loop.if (%row < 60) {
        %sum = loop.load %sums[%r] : memref<4xf32>
        loop.store %sum, %c[%row, (%t mod 4) * 2 + %r mod 2] : memref<60x8xf32>
      }
    }
  }
  return %c : memref<60x8xf32>
}

sched.schedule @groups for @ring {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  sched.when (%j mod 256 <= 128) {
    %thread = sched.tensorize_group %i, %j, %k inexact
  }
  sched.specialize %k depth 4
}
