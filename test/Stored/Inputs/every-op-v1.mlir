// Every op of both dialects, in each of its forms, as version 1 wrote them.
// Users have such files, so neither this one nor its bytecode ever changes.

func.func @stages(%a: memref<4x?xf32> {loop.read_only}, %zero: f32) -> memref<4xf32> {
  %n = loop.dim %a[1] : memref<4x?xf32>
  %sum = loop.alloc "SUM" global : memref<4xf32>
  %row = loop.alloc "row" [%n] : memref<?xf32>
  loop.for %r in 4 block_x {
    loop.for %k_outer from 1 to %n ceildiv 32 {
      loop.for %k_inner in 32 thread_x {
        loop.stage "SUM" (%i = %r in 4, reduce %k = %k_outer * 32 + %k_inner in %n)
            where (%k_inner < 30) {
          %x = loop.load %a[%i, %k] input 0 : memref<4x?xf32>
          loop.store %x, %sum[%i] : memref<4xf32>
        } init {
          loop.store %zero, %sum[%i] : memref<4xf32>
        }
      }
    }
  }
  return %sum : memref<4xf32>
}

func.func @kernel(%a: memref<?xf16, strided<[?]>>, %n: index, %other: vector<8xf16>) {
  %p = loop.address %a : memref<?xf16, strided<[?]>>
  %s = loop.stride %a[0] : memref<?xf16, strided<[?]>>
  loop.require (%p mod 8 == 0, %s == 1) "aligned and dense"
  loop.kernel (%b = block_y in %n ceildiv 64, %t = thread_x in 8) index32 {
    %tile = loop.alloc "tile" shared : memref<64xf16>
    %v = loop.if (%t > 0) -> vector<8xf16> {
      %read = loop.load %a[%b * 64 + %t * 8] align 16 : memref<?xf16, strided<[?]>>, vector<8xf16>
      loop.yield %read : vector<8xf16>
    } else {
      loop.fail "too early"
      loop.yield %other : vector<8xf16>
    }
    loop.store %v, %tile[%t * 8] align 16 : memref<64xf16>, vector<8xf16>
  }
  return
}

func.func @steps(%a: memref<2x4xi8>, %n: index) {
  %v = loop.view %a[d0 floordiv 3, d0 mod 3 + 1] sizes [6] : memref<2x4xi8> to memref<6xi8>
  %x = loop.index max(%n, 0) * %n - min(%n floordiv 4, 7)
  %init = loop.domain "SUM.init" (i in 8)
  %sum = loop.domain "SUM" (i in 8, k in %n) where (d0 + d1 < 100) after %init sharing 1
  loop.for %i in 8 parallel {
    loop.step %init[%i]
    loop.for %k in %n {
      loop.step %sum[%i, %k]
    }
  }
  return
}

func.func @matrices(%row: vector<8xf16>, %b: vector<4xf16>, %c: vector<4xf32>,
                    %p: vector<16xi8>, %q: vector<8xi8>, %r: vector<4xi32>) {
  loop.kernel (%t = thread_x in 32) {
    %a = loop.spread_matrix %row transposed : vector<8xf16>
    %d = loop.mma [16, 8, 16] %a, %b, %c : vector<8xf16>, vector<4xf16>, vector<4xf32>
    %e = loop.mma [16, 8, 32] %p unsigned, %q unsigned, %r : vector<16xi8>, vector<8xi8>, vector<4xi32>
  }
  return
}

sched.schedule @loops for @stages {
  %s = sched.stage "SUM"
  %i, %j, %k = sched.loops %s
  %last = sched.loops %s innermost
  %io, %im, %ii = sched.split %i by 8, 4
  %jo, %ji = sched.split %j into 4 tail shift_inward
  %ko, %ki = sched.split %k by 8 aligned to %s input 0
  %a, %b = sched.split %ko by 2 tail round_up
  %c, %d = sched.split %ki by 2 aligned to %s output 0
  %f = sched.fuse %ii, %jo
  sched.reorder %f, %io
  %head, %body, %tail = sched.partition %f at 1, -1
  %m = sched.merge %head, %body
  sched.bind %a to vthread
  sched.bind %b to thread_z
  sched.vectorize %d
  sched.unroll %c
  sched.parallel %im
  sched.assume %last max 4096
  %once = sched.add_unit_loop %s
}

sched.schedule @data for @stages {
  %s = sched.stage "linalg.generic" at 2
  %i = sched.loops %s
  sched.flatten %s input 0 from 0 to 1
  %w = sched.cache_write %s output 0 in local
  %r = sched.cache_read %s input 1 in shared for %w
  sched.set_scope %r output 0 in global
  sched.compute_at %r under %i
  sched.reverse_compute_at %w under %i
  sched.compute_inline %r
  sched.reverse_compute_inline %w
  %partial = sched.rfactor %i
  %init = sched.decompose_reduction %s before %i
  sched.storage_align %r output 0 dim 0 factor 32 offset 1
  sched.transform_layout %r output 0 to affine_map<(i, j) -> (j, i)>
  sched.rolling_buffer %r output 0
}

sched.schedule @products for @stages {
  %s = sched.stage "SUM"
  %a, %b, %p, %c = sched.as_matmul %s tiles 16, 16, 32
  %i, %j, %k = sched.loops %p
  sched.when (%i <= 8, %i * %j >= 64, %k mod 4 == 0) {
    %lane = sched.tensorize %i, %j, %k
  } else {
    sched.pipeline %k depth 3
  }
}
