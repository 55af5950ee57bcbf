// A schedule treats a jagged loop as any other, and the whole proof holds.

// RUN: %each_schedule %s | FileCheck %s

// Random offsets are not sorted, so these segments overlap.
// Run with: --require-proof --values 0..203
// Run with: --require-proof --values 0..203 --misalign 1
func.func @sums(%x: memref<203xf32>, %offsets: memref<12xi64>, %y: memref<11xf32>) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  affine.for %b = 0 to 11 {
    %first = affine.load %offsets[%b] : memref<12xi64>
    %last = affine.load %offsets[%b + 1] : memref<12xi64>
    %begin = arith.index_cast %first : i64 to index
    %end = arith.index_cast %last : i64 to index
    %sum = scf.for %r = %begin to %end step %c1 iter_args(%partial = %zero) -> f32 {
      %term = memref.load %x[%r] : memref<203xf32>
      %next = arith.addf %partial, %term : f32
      scf.yield %next : f32
    }
    affine.store %sum, %y[%b] {sched.name = "Y"} : memref<11xf32>
  }
  return
}

// CHECK-LABEL: @warp_for_each_segment:
// CHECK:         loop.for %[[B:.+]] in 11 block_x
// CHECK:           loop.for %[[RO:.+]] in 7
// CHECK:             loop.for %[[RI:.+]] in 32 thread_x
// CHECK:               loop.stage "Y" ({{.*}}, reduce %[[R:.+]] = %[[RO]] * 32 + %[[RI]] in 203)
sched.schedule @warp_for_each_segment for @sums {
  %y = sched.stage "Y"
  %b, %r = sched.loops %y
  %ro, %ri = sched.split %r by 32
  sched.bind %b to block_x
  sched.bind %ri to thread_x
}

// CHECK-LABEL: @peeled_to_vectors:
// CHECK:         loop.address
sched.schedule @peeled_to_vectors for @sums {
  %y = sched.stage "Y"
  %b, %r = sched.loops %y
  %ro, %rt, %rv = sched.split %r by 8, 4 aligned to %y input 2
  sched.bind %b to block_x
  sched.bind %rt to thread_x
  sched.vectorize %rv
}

// CHECK-LABEL: @pieces_on_blocks:
// CHECK:         loop.stage "Y.partial"
sched.schedule @pieces_on_blocks for @sums {
  %y = sched.stage "Y"
  %b, %r = sched.loops %y
  %ro, %ri = sched.split %r by 64
  %partial = sched.rfactor %ro
  sched.bind %b to block_x
  sched.bind %ro to block_y
  sched.bind %ri to thread_x
}

// CHECK-LABEL: @partitioned:
sched.schedule @partitioned for @sums {
  %y = sched.stage "Y"
  %b, %r = sched.loops %y
  %ro, %rv = sched.split %r by 8
  sched.parallel %b
  sched.vectorize %rv
}

// The jagged loop need not be named.
// CHECK-LABEL: @thread_for_each_segment:
// CHECK:         in 11 thread_x
sched.schedule @thread_for_each_segment for @sums {
  %y = sched.stage "Y"
  %b = sched.loops %y
  sched.bind %b to thread_x
}

// CHECK-LABEL: @jagged_loop_outside:
sched.schedule @jagged_loop_outside for @sums {
  %y = sched.stage "Y"
  %b, %r = sched.loops %y
  sched.reorder %r, %b
}

// CHECK-LABEL: @refused_on_blocks:
// CHECK:         error: cannot bind loop {{.*}} reduces over it
sched.schedule @refused_on_blocks for @sums {
  %y = sched.stage "Y"
  %b, %r = sched.loops %y
  sched.bind %r to block_x
}

// CHECK-LABEL: @refused_gpu_lanes:
// CHECK:         error: cannot reduce the segments of stage 'Y': 'lanes' must be a power of two up to 32
sched.schedule @refused_gpu_lanes for @sums {
  %y = sched.stage "Y"
  sched.reduce_segments %y threads 64 lanes 24
}

// CHECK-LABEL: @refused_threads:
// CHECK:         error: {{.*}} the GPU needs 'threads', and the CPU takes none
sched.schedule @refused_threads for @sums {
  %y = sched.stage "Y"
  sched.reduce_segments %y threads 64
}

// CHECK-LABEL: @refused_piece:
// CHECK:         error: {{.*}} a piece has from 2 to 65536 parts
sched.schedule @refused_piece for @sums {
  %y = sched.stage "Y"
  sched.reduce_segments %y pieces [0]
}

// A sparse matrix times a dense one, with the jagged loop between the others.
// Run with: --require-proof --values 0..20 --input 9 --input 37 --input 37 --input 21x19 --input 8x19
// Run with: --require-proof --values 0..0 --input 9 --input 0 --input 0 --input 21x19 --input 8x19
func.func @spmm(%starts: memref<?xindex>, %columns: memref<?xindex>, %values: memref<?xf32>,
                %x: memref<?x?xf32>, %y: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = memref.dim %y, %c0 : memref<?x?xf32>
  %n = memref.dim %y, %c1 : memref<?x?xf32>
  scf.for %i = %c0 to %m step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      memref.store %zero, %y[%i, %j] : memref<?x?xf32>
    }
    %following = arith.addi %i, %c1 : index
    %begin = memref.load %starts[%i] : memref<?xindex>
    %end = memref.load %starts[%following] : memref<?xindex>
    scf.for %p = %begin to %end step %c1 {
      %k = memref.load %columns[%p] : memref<?xindex>
      %a = memref.load %values[%p] : memref<?xf32>
      scf.for %j = %c0 to %n step %c1 {
        %b = memref.load %x[%k, %j] : memref<?x?xf32>
        %old = memref.load %y[%i, %j] : memref<?x?xf32>
        %product = arith.mulf %a, %b : f32
        %new = arith.addf %old, %product : f32
        memref.store %new, %y[%i, %j] {sched.name = "Y"} : memref<?x?xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: @columns_on_threads:
// CHECK:         loop.stage "Y" (%{{.*}}, reduce %{{.*}}, %
sched.schedule @columns_on_threads for @spmm {
  %y = sched.stage "Y"
  %i, %p, %j = sched.loops %y
  %jo, %jt = sched.split %j by 32
  sched.reorder %jo, %jt, %p
  sched.bind %i to block_x
  sched.bind %jt to thread_x
}

// CHECK-LABEL: @columns_in_vectors:
sched.schedule @columns_in_vectors for @spmm {
  %y = sched.stage "Y"
  %i, %p, %j = sched.loops %y
  %jo, %jv = sched.split %j by 8
  sched.parallel %i
  sched.vectorize %jv
}
