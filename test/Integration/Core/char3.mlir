// An element of 3 bytes takes 3 bytes in every kind of memory. The emulator
// stops at any byte past a buffer, and the CPU checks its canaries.

// RUN: selvage run %s --target emulator --schedule plain --stats - | tr -d "\n" | FileCheck %s
// RUN: selvage run %s --target emulator --schedule plain --misalign 1
// RUN: selvage run %s --target emulator --schedule plain --misalign 2
// RUN: selvage run %s --target emulator --schedule plain --misalign 3
// RUN: selvage run %s --target emulator --schedule shared
// RUN: selvage run %s --target emulator --schedule local --misalign 1
// RUN: selvage run %s --target emulator --schedule words
// RUN: selvage run %s --target emulator --schedule words --misalign 1
// RUN: selvage run %s --target cpu --schedule host
// RUN: selvage run %s --target cpu --schedule host --misalign 1
// RUN: selvage compile %s --schedule plain --emit cubin --arch sm_80 -o %t
// RUN: selvage compile %s --schedule plain --emit cubin --arch sm_90 -o %t

// CHECK: "global_loads": { "1": 111 }
// CHECK-SAME: "global_stores": { "1": 111 }

func.func @brighten(%in: tensor<37xvector<3xi8>>) -> tensor<37xvector<3xi8>> {
  %empty = tensor.empty() : tensor<37xvector<3xi8>>
  %out = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%in : tensor<37xvector<3xi8>>)
      outs(%empty : tensor<37xvector<3xi8>>) attrs = {sched.name = "OUT"} {
  ^bb0(%x: vector<3xi8>, %old: vector<3xi8>):
    %gain = arith.constant dense<[3, -5, 100]> : vector<3xi8>
    %y = arith.addi %x, %gain : vector<3xi8>
    linalg.yield %y : vector<3xi8>
  } -> tensor<37xvector<3xi8>>
  return %out : tensor<37xvector<3xi8>>
}

sched.schedule @plain for @brighten {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  %block, %thread = sched.split %i by 16
  sched.bind %block to block_x
  sched.bind %thread to thread_x
}

sched.schedule @shared for @brighten {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  %block, %thread = sched.split %i by 16
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  %tile = sched.cache_read %out input 0 in shared
  sched.compute_at %tile under %block
  %k = sched.loops %tile innermost
  sched.bind %k to thread_x
}

sched.schedule @local for @brighten {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  %block, %thread = sched.split %i by 16
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  %own = sched.cache_read %out input 0 in local
  sched.compute_at %own under %thread
}

sched.schedule @words for @brighten {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  %block, %thread, %lane = sched.split %i by 2, 16
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}

sched.schedule @host for @brighten {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  %step, %lane = sched.split %i by 5
  sched.vectorize %lane
}
