// The sums of 101 rows are computed under a consumer's split by 100, so 99 steps
// lie past the end. An init that ran there would write past the first result.

// RUN: selvage run %s --target cpu --schedule host
// RUN: selvage run %s --target emulator --schedule gpu --stats - | tr -d "\n" | FileCheck %s
// RUN: selvage run %s --target emulator --schedule gpu --misalign 1
// RUN: selvage compile %s --schedule gpu --emit cubin --arch sm_80 --require-proof -o %t
// RUN: selvage compile %s --schedule gpu --emit cubin --arch sm_90 -o %t

// Each element of the two results is stored once.
// CHECK: "global_stores": { "4": 202 }

func.func @sums(%in: tensor<101x101xf32>) -> (tensor<101xf32>, tensor<101xf32>) {
  %start = arith.constant 2.0 : f32
  %empty = tensor.empty() : tensor<101xf32>
  %starts = linalg.fill ins(%start : f32) outs(%empty : tensor<101xf32>) -> tensor<101xf32>
  %sums = linalg.reduce { arith.addf } ins(%in : tensor<101x101xf32>)
      outs(%starts : tensor<101xf32>) dimensions = [1] {sched.name = "SUMS"}
  %twin = linalg.copy {sched.name = "TWIN"} ins(%sums : tensor<101xf32>)
      outs(%empty : tensor<101xf32>) -> tensor<101xf32>
  return %sums, %twin : tensor<101xf32>, tensor<101xf32>
}

sched.schedule @host for @sums {
  %sums = sched.stage "SUMS"
  %twin = sched.stage "TWIN"
  %row = sched.loops %twin
  %outer, %inner = sched.split %row by 100
  sched.compute_at %sums under %inner
}

sched.schedule @gpu for @sums {
  %sums = sched.stage "SUMS"
  %twin = sched.stage "TWIN"
  %row = sched.loops %twin
  %block, %thread = sched.split %row by 100
  sched.compute_at %sums under %thread
  sched.bind %block to block_x
  sched.bind %thread to thread_x
}
