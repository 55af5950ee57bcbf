// RUN: selvage-opt %s | selvage-opt | FileCheck %s
// RUN: selvage-opt %s --mlir-print-op-generic | selvage-opt | FileCheck %s
// RUN: selvage-opt %s --emit-bytecode | selvage-opt | FileCheck %s

func.func private @f()

// CHECK-LABEL: sched.schedule @f for @f {
// CHECK-NEXT:    %S = sched.stage "S"
// CHECK-NEXT:    %S_i, %S_j, %S_k = sched.loops %S{{$}}
// CHECK-NEXT:    %[[K:.+]] = sched.loops %S innermost
// CHECK-NEXT:    %S_io, %S_im, %S_ii = sched.split %S_i by 8, 4{{$}}
// CHECK-NEXT:    %S_jo, %S_ji = sched.split %S_j into 4 tail shift_inward
// CHECK-NEXT:    %S_iif = sched.fuse %S_ii, %S_jo
// CHECK-NEXT:    sched.reorder %S_iif, %S_io
// CHECK-NEXT:    %[[HEAD:.+]], %[[BODY:.+]], %{{.+}} = sched.partition %S_iif at 1, -1
// CHECK-NEXT:    sched.merge %[[HEAD]], %[[BODY]]
// CHECK-NEXT:    sched.bind %[[K]] to thread_x
// CHECK-NEXT:    sched.vectorize %[[K]]
// CHECK-NEXT:    sched.unroll %[[K]]
// CHECK-NEXT:    sched.parallel %[[K]]
// CHECK-NEXT:    sched.assume %[[K]] max 4096
// CHECK-NEXT:    %S_unit = sched.add_unit_loop %S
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
  %once = sched.add_unit_loop %s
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

// CHECK-LABEL: sched.schedule @sizes for @f {
// CHECK-NEXT:    %generic2 = sched.stage "linalg.generic" at 2
// CHECK-NEXT:    %[[I:.+]], %[[J:.+]] = sched.loops %generic2
// CHECK-NEXT:    sched.when (%[[I]] <= 8, %[[I]] * %[[J]] >= 64) {
// CHECK-NEXT:      sched.unroll %[[I]]
// CHECK-NEXT:    } else {
// CHECK-NEXT:      sched.when (%[[J]] mod 4 == 0) {
// CHECK-NEXT:      }{{$}}
sched.schedule @sizes for @f {
  %s = sched.stage "linalg.generic" at 2
  %i, %j = sched.loops %s
  sched.when (%i <= 8, %i * %j >= 64) {
    sched.unroll %i
  } else {
    sched.when (%j mod 4 == 0) {}
  }
}

// CHECK-LABEL: sched.schedule @empty for @f {
// CHECK-NEXT:  }
sched.schedule @empty for @f {}
