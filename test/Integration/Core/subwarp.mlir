// Nine rows of seven threads, so that a row lies across two warps and the last
// warp is partial. All values are negative: a zero taken from a lane outside the
// row would be its maximum. LowerReductions/run-subwarp.test has the other
// shapes.

// RUN: selvage run %s --target emulator --values -9..-1 --stats - | FileCheck %s
// RUN: selvage run %s --target emulator --values -9..-1 --misalign 1
// RUN: selvage compile %s --emit cubin --arch sm_80 --require-proof -o %t
// RUN: selvage compile %s --emit cubin --arch sm_90 -o %t

// CHECK: "shuffles": {{[1-9]}}

func.func @rows(%in: tensor<1x3x3x7xf32>)
    -> (tensor<1x3x3xf32>, tensor<1x3x3xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<1x3x3xf32>
  %lowest = arith.constant dense<0xFF800000> : tensor<1x3x3xf32>
  %total = linalg.reduce { arith.addf } ins(%in : tensor<1x3x3x7xf32>)
      outs(%zeros : tensor<1x3x3xf32>) dimensions = [3] {sched.name = "TOTAL"}
  %top = linalg.reduce { arith.maximumf } ins(%in : tensor<1x3x3x7xf32>)
      outs(%lowest : tensor<1x3x3xf32>) dimensions = [3] {sched.name = "TOP"}
  return %total, %top : tensor<1x3x3xf32>, tensor<1x3x3xf32>
}

sched.schedule @gpu for @rows {
  %total = sched.stage "TOTAL"
  %a, %b, %c, %d = sched.loops %total
  sched.bind %a to block_x
  sched.bind %b to thread_z
  sched.bind %c to thread_y
  sched.bind %d to thread_x
  %top = sched.stage "TOP"
  %e, %f, %g, %h = sched.loops %top
  sched.bind %e to block_x
  sched.bind %f to thread_z
  sched.bind %g to thread_y
  sched.bind %h to thread_x
}
