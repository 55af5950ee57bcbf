// A weighted sum over as many elements as a word of device memory says, fetched
// through shared memory a tile at a time.

// RUN: %python %S/Inputs/counts.py %t 0 1 31 32 33 1000 1024 1025 -1
// DEFINE: %{run} = selvage run %s --target emulator
// RUN: %{run} --input %t.0.npy --input 1024
// RUN: %{run} --input %t.1.npy --input 1024
// RUN: %{run} --input %t.31.npy --input 1024
// RUN: %{run} --input %t.32.npy --input 1024
// RUN: %{run} --input %t.33.npy --input 1024
// RUN: %{run} --input %t.1000.npy --input 1024
// RUN: %{run} --input %t.1024.npy --input 1024

// A count outside the buffer is reported. It is no fault, which would exit 2.
// RUN: %exits 1 %{run} --input %t.1025.npy --input 1024 2>&1 \
// RUN:   | FileCheck %s --check-prefix PAST
// RUN: %exits 1 %{run} --input %t.-1.npy --input 1024 2>&1 \
// RUN:   | FileCheck %s --check-prefix PAST
// PAST: error: a {{slice must lie inside|size must not be negative}}

// RUN: selvage compile %s --emit cubin --arch sm_80 --require-proof -o %t
// RUN: selvage compile %s --emit cubin --arch sm_90 -o %t

// Whole tiles have no guard, and a constant number of steps.
// RUN: selvage compile %s --emit loop -o - | FileCheck %s
// CHECK:      loop.for %{{.+}} in %[[N:.+]] floordiv 32 {
// CHECK-NOT:    loop.if
// CHECK:        gpu.barrier
// CHECK-NOT:    loop.if
// CHECK:        loop.for %{{.+}} in 32 {
// CHECK-NOT:    loop.if
// CHECK:      loop.for %{{.+}} from %[[N]] floordiv 32 to
// CHECK:        loop.if

func.func @weighted(%count: tensor<i32>, %in: tensor<1024xf32>) -> tensor<32xf32> {
  %word = tensor.extract %count[] : tensor<i32>
  %n = arith.index_cast %word : i32 to index
  %used = tensor.extract_slice %in[0] [%n] [1] : tensor<1024xf32> to tensor<?xf32>
  %zeros = arith.constant dense<0.0> : tensor<32xf32>
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%used : tensor<?xf32>) outs(%zeros : tensor<32xf32>)
      attrs = {sched.name = "SUMS"} {
  ^bb0(%x: f32, %sum: f32):
    %i = linalg.index 0 : index
    %whole = arith.index_cast %i : index to i32
    %weight = arith.sitofp %whole : i32 to f32
    %term = arith.mulf %x, %weight : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<32xf32>
  return %sums : tensor<32xf32>
}

sched.schedule @gpu for @weighted {
  %sums = sched.stage "SUMS"
  %i, %k = sched.loops %sums
  %block, %thread = sched.split %i into 1
  %tile, %step = sched.split %k by 32
  sched.reorder %tile, %thread
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  %fetch = sched.cache_read %sums input 0 in shared
  sched.compute_at %fetch under %tile
  %element = sched.loops %fetch innermost
  sched.bind %element to thread_x
}
