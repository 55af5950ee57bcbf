// The emulator reports any race that a missing barrier leaves.
// RUN: selvage run %s --target emulator --check --values -9..9 --stats - | FileCheck %s

// CHECK: "barriers": {{[1-9]}}

func.func @mirror(%a: tensor<5x70xi32>) -> tensor<5x70xi32> {
  %empty = tensor.empty() : tensor<5x70xi32>
  %b = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, 69 - j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<5x70xi32>) outs(%empty : tensor<5x70xi32>) attrs = {sched.name = "B"} {
  ^bb0(%x: i32, %unused: i32):
    linalg.yield %x : i32
  } -> tensor<5x70xi32>
  return %b : tensor<5x70xi32>
}

// Each row refills the tile, and 70 of the 96 threads use it.
sched.schedule @staged for @mirror {
  %b = sched.stage "B"
  %i, %j = sched.loops %b
  %tile = sched.cache_read %b input 0 in shared
  sched.compute_at %tile under %i
  %c = sched.loops %tile innermost
  %co, %ct = sched.split %c by 96
  sched.bind %ct to thread_x
  sched.bind %j to thread_x
}
