// RUN: %each_schedule %s
// The usual schedules of a matmul for a GPU, on sizes that no tile divides.

// Run with: --values -3..3
func.func @dense(%a: tensor<21x19xf32>, %b: tensor<19x27xf32>) -> tensor<21x27xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<21x27xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<21x27xf32>) -> tensor<21x27xf32>
  %c = linalg.matmul {sched.name = "C"} ins(%a, %b : tensor<21x19xf32>, tensor<19x27xf32>)
      outs(%start : tensor<21x27xf32>) -> tensor<21x27xf32>
  %d = linalg.abs {sched.name = "D"} ins(%c : tensor<21x27xf32>) outs(%empty : tensor<21x27xf32>) -> tensor<21x27xf32>
  return %d : tensor<21x27xf32>
}

// The product is tiled, and its copy follows it. Operands pass through shared memory to registers.
sched.schedule @product_leads for @dense {
  %c = sched.stage "C"
  %a_shared = sched.cache_read %c input 0 in shared
  %a_local = sched.cache_read %c input 0 in local
  %b_shared = sched.cache_read %c input 1 in shared
  %b_local = sched.cache_read %c input 1 in local
  %out = sched.cache_write %c output 0 in local
  %i, %j, %k = sched.loops %c
  %ib, %iv, %it, %ii = sched.split %i by 2, 4, 2
  %jb, %jv, %jt, %ji = sched.split %j by 2, 4, 2
  %ko, %km, %ki = sched.split %k by 4, 2
  sched.reorder %ib, %jb, %iv, %jv, %it, %jt, %ko, %km, %ki, %ii, %ji
  %block = sched.fuse %ib, %jb
  %virtual = sched.fuse %iv, %jv
  %thread = sched.fuse %it, %jt
  sched.bind %block to block_x
  sched.bind %virtual to vthread
  sched.bind %thread to thread_x
  sched.reverse_compute_at %out under %thread
  sched.compute_at %a_local under %km
  sched.compute_at %b_local under %km
  sched.compute_at %a_shared under %ko
  sched.compute_at %b_shared under %ko
  %ar, %ac = sched.loops %a_shared innermost
  %af = sched.fuse %ar, %ac
  %ao, %at, %av = sched.split %af by 16, 2
  sched.bind %at to thread_x
  sched.vectorize %av
  sched.storage_align %a_shared output 0 dim 0 factor 32 offset 8
  %br, %bc = sched.loops %b_shared innermost
  %bf = sched.fuse %br, %bc
  %bo, %bt = sched.split %bf by 16
  sched.bind %bt to thread_x
  %d = sched.stage "D"
  sched.reverse_compute_inline %d
  %init = sched.decompose_reduction %c before %ko
}

// The consumer is tiled, and the product moves under its threads.
sched.schedule @consumer_leads for @dense {
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i, %j = sched.loops %d
  %ib, %iv, %it, %ii = sched.split %i by 2, 4, 2
  %jb, %jv, %jt, %ji = sched.split %j by 2, 4, 2
  sched.reorder %ib, %jb, %iv, %jv, %it, %jt, %ii, %ji
  sched.bind %ib to block_y
  sched.bind %jb to block_x
  sched.bind %iv to vthread
  sched.bind %jv to vthread
  sched.bind %it to thread_y
  sched.bind %jt to thread_x
  sched.compute_at %c under %jt
  %ci, %cj, %k = sched.loops %c innermost
  %ko, %ki = sched.split %k by 8
  sched.reorder %ko, %ki, %ci, %cj
  %a_shared = sched.cache_read %c input 0 in shared
  sched.compute_at %a_shared under %ko
  %a_local = sched.cache_read %c input 0 in local
  sched.compute_at %a_local under %ki
  %ar, %ac = sched.loops %a_shared innermost
  %ay, %ari = sched.split %ar into 4
  %ax, %aci = sched.split %ac into 4
  sched.reorder %ay, %ax, %ari, %aci
  sched.bind %ay to thread_y
  sched.bind %ax to thread_x
  sched.vectorize %aci
  sched.unroll %ki
}

// The reduction lies outside the threads, as it does in a kernel written by hand.
sched.schedule @threads_inside for @dense {
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i, %j, %k = sched.loops %c
  %ib, %it = sched.split %i by 8
  %jb, %jt = sched.split %j by 8
  %ko, %ki = sched.split %k by 8
  sched.reorder %ib, %jb, %ko, %it, %jt, %ki
  sched.bind %ib to block_y
  sched.bind %jb to block_x
  sched.bind %it to thread_y
  sched.bind %jt to thread_x
  sched.reverse_compute_at %d under %jb
  %di, %dj = sched.loops %d innermost
  sched.bind %di to thread_y
  sched.bind %dj to thread_x
  sched.set_scope %c output 0 in local
  %b = sched.cache_read %c input 1 in shared
  sched.compute_at %b under %ko
  sched.transform_layout %b output 0 to affine_map<(k, j) -> (k, (j + k) mod 8)>
  %br, %bc = sched.loops %b innermost
  sched.bind %br to thread_y
  sched.bind %bc to thread_x
}

// Marks come last, after everything is in place.
sched.schedule @bound_last for @dense {
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i, %j, %k = sched.loops %c
  %ib, %it = sched.split %i by 8
  %jb, %jt = sched.split %j by 8
  %ko, %ki = sched.split %k by 8
  sched.reorder %ib, %jb, %it, %jt, %ko, %ki
  sched.reverse_compute_at %d under %jt
  %a = sched.cache_read %c input 0 in shared
  sched.compute_at %a under %ko
  %block = sched.fuse %ib, %jb
  %thread = sched.fuse %it, %jt
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  %ar, %ac = sched.loops %a innermost
  %af = sched.fuse %ar, %ac
  %ao, %at = sched.split %af by 64
  sched.bind %at to thread_x
}

sched.schedule @split_across_blocks for @dense {
  %c = sched.stage "C"
  %d = sched.stage "D"
  %i, %j, %k = sched.loops %c
  %kb, %ki = sched.split %k into 4
  %partial = sched.rfactor %kb
  %jb, %jt = sched.split %j by 32
  sched.reorder %kb, %i, %jb, %jt, %ki
  sched.bind %kb to block_z
  sched.bind %i to block_y
  sched.bind %jb to block_x
  sched.bind %jt to thread_x
  %out = sched.cache_write %partial output 0 in local
  sched.reverse_compute_at %out under %jt
  %di, %dj = sched.loops %d
  %all = sched.fuse %di, %dj
  %db, %dt = sched.split %all by 64
  sched.bind %db to block_x
  sched.bind %dt to thread_x
  sched.compute_at %c under %dt
}
