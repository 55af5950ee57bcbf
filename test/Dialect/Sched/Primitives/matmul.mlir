// RUN: %each_schedule %s | FileCheck %s

// Run with: --misalign 1
func.func @ragged(%a: tensor<10x30xf16>, %b: tensor<20x30xf16>, %start: tensor<10x20xf32>) -> tensor<10x20xf32> {
  %c = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      {sched.name = "C"} ins(%a, %b : tensor<10x30xf16>, tensor<20x30xf16>) outs(%start : tensor<10x20xf32>) -> tensor<10x20xf32>
  return %c : tensor<10x20xf32>
}

// CHECK-LABEL: copies_follow_their_sources
// CHECK:       loop.stage "C.lhs" (%vm = %{{.+}} in 16, %vk = %{{.+}} in 32)
// CHECK-NEXT:    loop.if (%vm < 10, %vk < 30)
// CHECK:       loop.stage "C.rhs" (%vn = %{{.+}} in 32, %vk = %{{.+}} in 32)
// CHECK:       loop.stage "C.product"
// CHECK-NOT:     loop.if
// CHECK:       loop.stage "C" (%vm = %{{.+}} in 10, %vn = %{{.+}} in 20)
// CHECK:         arith.addf
sched.schedule @copies_follow_their_sources for @ragged {
  %c = sched.stage "C"
  %a, %b, %p, %out = sched.as_matmul %c tiles 16, 16, 32
}

// The factors stay in global memory, and the sums too.
// CHECK-LABEL: gpu_one_warp
// CHECK:       loop.for %lane in 32 thread_x
// CHECK:       loop.stage "C.product"
// CHECK-SAME:    %half * 8 + %lane floordiv 4
// CHECK-SAME:    %pair + (%lane mod 4) * 2
sched.schedule @gpu_one_warp for @ragged {
  %c = sched.stage "C"
  %a, %b, %p, %out = sched.as_matmul %c tiles 16, 16, 32
  %i, %j, %k = sched.loops %p
  %lane = sched.tensorize %i, %j, %k
}

// CHECK-LABEL: gpu_rows_and_columns_swapped
sched.schedule @gpu_rows_and_columns_swapped for @ragged {
  %c = sched.stage "C"
  %a, %b, %p, %out = sched.as_matmul %c tiles 16, 16, 32
  %i, %j, %k = sched.loops %p
  %lane = sched.tensorize %j, %i, %k
}

// More slots than steps, and a loop of pipelines.
// CHECK-LABEL: deep_pipeline
// CHECK:       loop.alloc "{{.+}}" shared : memref<5x1x8xf16>
sched.schedule @deep_pipeline for @ragged {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %ko, %ki = sched.split %k by 8
  sched.bind %j to thread_x
  %a = sched.cache_read %c input 0 in shared
  sched.compute_at %a under %ko
  %run = sched.loops %a innermost
  sched.bind %run to thread_x
  sched.pipeline %ko depth 5
}

// CHECK-LABEL: refused_empty_tile
// CHECK:       each side of a tile must be from 1
sched.schedule @refused_empty_tile for @ragged {
  %c = sched.stage "C"
  %a, %b, %p, %out = sched.as_matmul %c tiles 16, 0, 32
}

// CHECK-LABEL: refused_copy_as_matmul
// CHECK:       it must add the product of two operands to one output
sched.schedule @refused_copy_as_matmul for @ragged {
  %c = sched.stage "C"
  %copy = sched.cache_read %c input 0 in global
  %a, %b, %p, %out = sched.as_matmul %copy tiles 16, 16, 32
}

// CHECK-LABEL: refused_after_a_split
// CHECK:       its loops were already scheduled
sched.schedule @refused_after_a_split for @ragged {
  %c = sched.stage "C"
  %k = sched.loops %c innermost
  %ko, %ki = sched.split %k by 8
  %a, %b, %p, %out = sched.as_matmul %c tiles 16, 16, 32
}

// CHECK-LABEL: refused_gpu_odd_tile
// CHECK:       the extent of loop 'i', 10, must be a multiple of 16
sched.schedule @refused_gpu_odd_tile for @ragged {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %lane = sched.tensorize %i, %j, %k
}

// CHECK-LABEL: refused_gpu_depth_as_rows
// CHECK:       must reduce over the third loop, and no other
sched.schedule @refused_gpu_depth_as_rows for @ragged {
  %c = sched.stage "C"
  %a, %b, %p, %out = sched.as_matmul %c tiles 16, 16, 32
  %i, %j, %k = sched.loops %p
  %lane = sched.tensorize %k, %j, %i
}

// CHECK-LABEL: refused_gpu_one_loop_twice
// CHECK:       the three loops must be the innermost around one stage
sched.schedule @refused_gpu_one_loop_twice for @ragged {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %lane = sched.tensorize %i, %i, %k
}

// CHECK-LABEL: refused_on_the_cpu
// CHECK:       cannot use 'sched.tensorize' for the CPU
sched.schedule @refused_on_the_cpu for @ragged {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %lane = sched.tensorize %i, %j, %k
}

// CHECK-LABEL: refused_gpu_one_slot
// CHECK:       the depth must be from 2 to 16
sched.schedule @refused_gpu_one_slot for @ragged {
  %c = sched.stage "C"
  %k = sched.loops %c innermost
  sched.pipeline %k depth 1
}

// CHECK-LABEL: refused_gpu_nothing_to_fetch
// CHECK:       no shared buffer is filled anew in each of its iterations
sched.schedule @refused_gpu_nothing_to_fetch for @ragged {
  %c = sched.stage "C"
  %k = sched.loops %c innermost
  sched.pipeline %k depth 2
}

// CHECK-LABEL: refused_gpu_split_of_a_pipeline
// CHECK:       loop 'k' is already pipelined
sched.schedule @refused_gpu_split_of_a_pipeline for @ragged {
  %c = sched.stage "C"
  %k = sched.loops %c innermost
  sched.pipeline %k depth 2
  %ko, %ki = sched.split %k by 8
}

func.func @single(%a: tensor<16x16xf32>, %start: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %c = linalg.matmul {sched.name = "C"} ins(%a, %a : tensor<16x16xf32>, tensor<16x16xf32>)
      outs(%start : tensor<16x16xf32>) -> tensor<16x16xf32>
  return %c : tensor<16x16xf32>
}

// CHECK-LABEL: refused_gpu_f32
// CHECK:       must sum products of f16 or bf16 in f32, or of i8 in i32
sched.schedule @refused_gpu_f32 for @single {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %lane = sched.tensorize %i, %j, %k
}
