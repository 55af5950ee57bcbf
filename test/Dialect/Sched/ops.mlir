// RUN: selvage-opt %s | selvage-opt | FileCheck %s
// RUN: selvage-opt %s --mlir-print-op-generic | selvage-opt | FileCheck %s

func.func private @f()

// CHECK-LABEL: sched.schedule @f for @f {
// CHECK-NEXT:    %[[S:.+]] = sched.stage "S"
// CHECK-NEXT:    %[[L:.+]]:3 = sched.loops %[[S]]{{$}}
// CHECK-NEXT:    %[[K:.+]] = sched.loops %[[S]] innermost
// CHECK-NEXT:    %[[I:.+]]:3 = sched.split %[[L]]#0 by 8, 4{{$}}
// CHECK-NEXT:    %[[J:.+]]:2 = sched.split %[[L]]#1 into 4 tail shift_inward
// CHECK-NEXT:    %[[F:.+]] = sched.fuse %[[I]]#2, %[[J]]#0
// CHECK-NEXT:    sched.reorder %[[F]], %[[I]]#0
// CHECK-NEXT:    %[[P:.+]]:3 = sched.partition %[[F]] at 1, -1
// CHECK-NEXT:    sched.merge %[[P]]#0, %[[P]]#1
// CHECK-NEXT:    sched.bind %[[K]] to thread_x
// CHECK-NEXT:    sched.vectorize %[[K]]
// CHECK-NEXT:    sched.unroll %[[K]]
// CHECK-NEXT:    sched.parallel %[[K]]
// CHECK-NEXT:    sched.assume %[[K]] max 4096
sched.schedule @f for @f {
  %s = sched.stage "S"
  %i, %j, %k = sched.loops %s
  %last = sched.loops %s innermost
  %io, %im, %ii = sched.split %i by 8, 4
  %jo, %ji = sched.split %j into 4 tail shift_inward
  %f = sched.fuse %ii, %jo
  sched.reorder %f, %io
  %head, %body, %tail = sched.partition %f at 1, -1
  %m = sched.merge %head, %body
  sched.bind %last to thread_x
  sched.vectorize %last
  sched.unroll %last
  sched.parallel %last
  sched.assume %last max 4096
}

// CHECK-LABEL: sched.schedule @stages for @f {
// CHECK-NEXT:    %[[S:.+]] = sched.stage "S"
// CHECK-NEXT:    %[[I:.+]] = sched.loops %[[S]]
// CHECK-NEXT:    %[[W:.+]] = sched.cache_write %[[S]] output 0 in local
// CHECK-NEXT:    %[[R:.+]] = sched.cache_read %[[S]] input 1 in shared for %[[W]]
// CHECK-NEXT:    sched.set_scope %[[R]] output 0 in global
// CHECK-NEXT:    sched.compute_at %[[R]] under %[[I]]
// CHECK-NEXT:    sched.reverse_compute_at %[[W]] under %[[I]]
// CHECK-NEXT:    sched.compute_inline %[[R]]
// CHECK-NEXT:    sched.reverse_compute_inline %[[W]]
// CHECK-NEXT:    sched.rfactor %[[I]]
// CHECK-NEXT:    sched.decompose_reduction %[[S]] before %[[I]]
// CHECK-NEXT:    sched.storage_align %[[R]] output 0 dim 0 factor 32 offset 1
// CHECK-NEXT:    sched.transform_layout %[[R]] output 0 to #map
// CHECK-NEXT:    sched.rolling_buffer %[[R]] output 0
sched.schedule @stages for @f {
  %s = sched.stage "S"
  %i = sched.loops %s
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

// CHECK-LABEL: sched.schedule @empty for @f {
// CHECK-NEXT:  }
sched.schedule @empty for @f {}
