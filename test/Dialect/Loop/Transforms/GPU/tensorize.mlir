// RUN: selvage-opt %s --convert-linalg-to-loop --sched-apply --loop-form-kernels \
// RUN:   --loop-insert-bound-checks --loop-lower-reductions --loop-tensorize \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @shared_rows_take_ldmatrix
// CHECK:         %[[ROW:.+]] = loop.load %{{.+}}shared[{{.+}}] align 16
// CHECK-NEXT:    loop.spread_matrix %[[ROW]] transposed : vector<8xf16>
// CHECK:         loop.mma [16, 8, 16]
// CHECK-NOT:     arith.mulf
func.func @shared_rows_take_ldmatrix(%a: memref<16x16xf16>, %b: memref<16x16xf16>, %c: memref<16x16xf32>) {
  linalg.matmul {sched.name = "C"} ins(%a, %b : memref<16x16xf16>, memref<16x16xf16>) outs(%c : memref<16x16xf32>)
  return
}
sched.schedule @warp for @shared_rows_take_ldmatrix {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %io, %ii = sched.split %i by 16
  %b = sched.cache_read %c input 1 in shared
  sched.compute_at %b under %io
  %lane = sched.tensorize %ii, %j, %k
}

// -----

func.func @ragged(%a: memref<20x16xf16>, %b: memref<16x16xf16>, %c: memref<20x16xf32>) {
  linalg.matmul {sched.name = "C"} ins(%a, %b : memref<20x16xf16>, memref<16x16xf16>) outs(%c : memref<20x16xf32>)
  return
}
sched.schedule @warp for @ragged {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  %io, %ii = sched.split %i by 16
  // expected-error @+1 {{its tile is ragged}}
  %lane = sched.tensorize %ii, %j, %k
}

// -----

func.func @batch_as_rows(%a: memref<16x1x16xf16>, %b: memref<16x16x16xf16>, %c: memref<16x1x16xf32>) {
  linalg.batch_matmul {sched.name = "C"} ins(%a, %b : memref<16x1x16xf16>, memref<16x16x16xf16>) outs(%c : memref<16x1x16xf32>)
  return
}
sched.schedule @warp for @batch_as_rows {
  %c = sched.stage "C"
  %batch, %i, %j, %k = sched.loops %c
  sched.reorder %i, %batch
  // expected-error @+1 {{one operand must not move with the rows}}
  %lane = sched.tensorize %batch, %j, %k
}

// -----

func.func @changed_later(%a: memref<16x16xf16>, %b: memref<16x16xf16>, %c: memref<16x16xf32>) {
  linalg.matmul {sched.name = "C"} ins(%a, %b : memref<16x16xf16>, memref<16x16xf16>) outs(%c : memref<16x16xf32>)
  return
}
sched.schedule @warp for @changed_later {
  %c = sched.stage "C"
  %i, %j, %k = sched.loops %c
  // expected-error @+1 {{the loops of its tile were changed}}
  %lane = sched.tensorize %i, %j, %k
  %depth = sched.loops %c innermost
  %outer, %inner = sched.split %depth by 4
}
