// RUN: %each_schedule %s | FileCheck %s

func.func @chain(%a: tensor<10x7xf32>) -> tensor<10x7xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<10x7xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<10x7xf32>
  return %c : tensor<10x7xf32>
}

// CHECK-LABEL: @aligned:
// CHECK:       loop.alloc "B" global : memref<10x9xf32>
sched.schedule @aligned for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.storage_align %b output 0 dim 0 factor 8 offset 1
}

// CHECK-LABEL: @permuted:
// CHECK:       loop.alloc "B" global : memref<7x10xf32>
// CHECK:       loop.load %B[%vj, %vi]
sched.schedule @permuted for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.transform_layout %b output 0 to affine_map<(i, j) -> (j, i)>
}

// CHECK-LABEL: @tiled_and_padded:
// CHECK:       loop.alloc "B" global : memref<3x2x4x4xf32>
sched.schedule @tiled_and_padded for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.transform_layout %b output 0 to affine_map<(i, j) -> (i floordiv 4, j floordiv 4, i mod 4, j mod 4)>
}

// CHECK-LABEL: @swizzled:
// CHECK:       loop.alloc "B" local : memref<4x8xf32>
// CHECK:       loop.load %B[%vi - %i_outer * 4, (%vj + %vi * 2) mod 8]
sched.schedule @swizzled for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %io, %ii = sched.split %i by 4
  sched.compute_at %b under %io
  sched.transform_layout %b output 0 to affine_map<(i, j) -> (i, (j + i * 2) mod 8)>
}

// CHECK-LABEL: @refused_result:
sched.schedule @refused_result for @chain {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: 'C' is not an intermediate, so its layout is fixed
  // CHECK: note: it is written here
  sched.transform_layout %c output 0 to affine_map<(i, j) -> (j, i)>
}

// CHECK-LABEL: @refused_collision:
sched.schedule @refused_collision for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: the layout may give two of the 10 x 7 elements of 'B' one place
  sched.transform_layout %b output 0 to affine_map<(i, j) -> (i * 6 + j)>
}

// CHECK-LABEL: @refused_rank:
sched.schedule @refused_rank for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot change the layout of stage 'B': the map must take 2 dimensions, and no symbol
  sched.transform_layout %b output 0 to affine_map<(i) -> (i)>
}

// CHECK-LABEL: @refused_last_dimension:
sched.schedule @refused_last_dimension for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}: it has rank 2, and only a dimension before the last has a stride that can be padded
  sched.storage_align %b output 0 dim 1 factor 8 offset 1
}

// CHECK-LABEL: @refused_offset:
sched.schedule @refused_offset for @chain {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}: the factor must be from 1 to 1048576, and the offset from 0 to one less than the
  sched.storage_align %b output 0 dim 0 factor 8 offset 8
}

func.func @stencil(%a: tensor<22xf32>) -> tensor<20xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<22xf32>
  %left = tensor.extract_slice %b[0] [20] [1] : tensor<22xf32> to tensor<20xf32>
  %right = tensor.extract_slice %b[2] [20] [1] : tensor<22xf32> to tensor<20xf32>
  %c = arith.addf %left, %right {sched.name = "C"} : tensor<20xf32>
  return %c : tensor<20xf32>
}

// CHECK-LABEL: @rolled:
// CHECK:       loop.alloc "B" local : memref<3xf32>
// CHECK-NEXT:  loop.for %i in 20
// CHECK:       loop.stage "B" {{.*}} where
// CHECK:       loop.load %B[(%vi + 2) mod 3]
sched.schedule @rolled for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  sched.compute_at %b under %i
  sched.rolling_buffer %b output 0
}

// CHECK-LABEL: @rolled_vectors:
// CHECK:       loop.alloc "B" local : memref<10xf32>
// CHECK-NEXT:  loop.for %i_outer in 3
sched.schedule @rolled_vectors for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 8
  sched.vectorize %ii
  sched.compute_at %b under %io
  sched.rolling_buffer %b output 0
}

// CHECK-LABEL: @refused_not_moved:
sched.schedule @refused_not_moved for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot roll 'B': first move its stage under its reader's loop with 'compute_at'
  sched.rolling_buffer %b output 0
}

// CHECK-LABEL: @refused_parallel_steps:
sched.schedule @refused_parallel_steps for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  sched.parallel %i
  sched.compute_at %b under %i
  // CHECK: :[[@LINE+1]]:{{.*}} error: cannot roll 'B': the iterations of loop 'i' do not run one after another
  sched.rolling_buffer %b output 0
}

func.func @back(%a: tensor<22xf32>) -> tensor<20xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<22xf32>
  %empty = tensor.empty() : tensor<20xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i) -> (21 - i)>, affine_map<(i) -> (19 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%b, %b : tensor<22xf32>, tensor<22xf32>) outs(%empty : tensor<20xf32>) attrs = {sched.name = "C"} {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %r = arith.subf %x, %y : f32
    linalg.yield %r : f32
  } -> tensor<20xf32>
  return %c : tensor<20xf32>
}

// CHECK-LABEL: @rolled_downward:
// CHECK:       loop.alloc "B" local : memref<5xf32>
sched.schedule @rolled_downward for @back {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 3
  sched.compute_at %b under %io
  sched.rolling_buffer %b output 0
}

// CHECK-LABEL: @rolled_in_virtual_threads:
// CHECK:       loop.alloc "B" local : memref<3x3xf32>
sched.schedule @rolled_in_virtual_threads for @back {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %v, %t, %ii = sched.split %i by 2, 4
  sched.bind %v to vthread
  sched.bind %t to thread_x
  sched.compute_at %b under %ii
  sched.rolling_buffer %b output 0
}
