// Only a condition would give each tile its part of the flattened sum, so each would
// start the sum again.

// RUN: %exits 1 selvage compile %s --skip-proof --emit loop 2>&1 | FileCheck %s
// CHECK: error: cannot compute stage 'C' under loop 'i_outer': one loop there would run over both its outputs and its reduction

func.func @f(%a: memref<4x3xf32>, %b: memref<4x3xf32>, %sum: memref<f32>) {
  linalg.negf {sched.name = "B"} ins(%a : memref<4x3xf32>) outs(%b : memref<4x3xf32>)
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%sum : memref<f32>)
  linalg.reduce { arith.addf } ins(%b : memref<4x3xf32>) outs(%sum : memref<f32>)
      dimensions = [0, 1] {sched.name = "C"}
  return
}

sched.schedule @tiles for @f {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %b
  %tile, %row = sched.split %i by 2
  sched.coalesce %c
  sched.reverse_compute_at %c under %tile
}
