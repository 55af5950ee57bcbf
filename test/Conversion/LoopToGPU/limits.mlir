// Launches at and past the limits of the GPU, in the emulator.

// RUN: selvage run %s --target emulator --function twice --schedule tall --input 65537 --stats - \
// RUN:   | FileCheck %s --check-prefix=PIECES
// PIECES: "launches": 2
// RUN: selvage run %s --target emulator --function twice --schedule tall --input 0 --stats - \
// RUN:   | FileCheck %s --check-prefix=EMPTY
// EMPTY: "launches": 0

// RUN: selvage run %s --target emulator --function reverse
// RUN: selvage compile %s --function reverse --arch sm_80 --emit cubin -o %t.cubin
// RUN: not selvage compile %s --function reverse --arch sm_86 --emit ptx 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SHARED
// SHARED: limits.mlir:{{[0-9]+}}:{{[0-9]+}}: error: {{.*}}shared memory

func.func @twice(%a: tensor<?xi32>) -> tensor<?xi32> {
  %b = linalg.add {sched.name = "B"} ins(%a, %a : tensor<?xi32>, tensor<?xi32>)
      outs(%a : tensor<?xi32>) -> tensor<?xi32>
  return %b : tensor<?xi32>
}

sched.schedule @tall for @twice {
  %b = sched.stage "B"
  %i = sched.loops %b
  sched.bind %i to block_z
}

// The cache takes 110 KiB, which a kernel has only if it asks at the launch.
func.func @reverse(%a: tensor<28160xi32>) -> tensor<28160xi32> {
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (28159 - i)>, affine_map<(i) -> (i)>],
                       iterator_types = ["parallel"]}
      ins(%a : tensor<28160xi32>) outs(%a : tensor<28160xi32>) attrs = {sched.name = "B"} {
  ^bb0(%x: i32, %unused: i32):
    linalg.yield %x : i32
  } -> tensor<28160xi32>
  return %b : tensor<28160xi32>
}

sched.schedule @staged for @reverse {
  %b = sched.stage "B"
  %i = sched.loops %b
  %block, %rest = sched.split %i into 1
  %step, %thread = sched.split %rest by 64
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  %tile = sched.cache_read %b input 0 in shared
  sched.compute_at %tile under %block
}
