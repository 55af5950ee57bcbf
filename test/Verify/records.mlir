// Each branch that holds no stage has a record too. Changing its condition leaves every
// access in bounds and free of races, and the result wrong.

// RUN: selvage run %s --function sum --target emulator --require-proof
// RUN: selvage compile %s --function sum --emit loop | sed 's/if (%i mod 32 < 1)/if (%i mod 32 < 0)/' \
// RUN:   | %exits 1 selvage-opt --loop-verify-safety 2>&1 | FileCheck %s --check-prefix MERGE
// MERGE: error: dropped iteration: stage 'S.plain' never runs

func.func @sum(%a: tensor<96xi32>, %start: tensor<i32>) -> tensor<i32> {
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<96xi32>) outs(%start : tensor<i32>)
      dimensions = [0] {sched.name = "S"}
  return %sum : tensor<i32>
}

sched.schedule @block for @sum {
  %s = sched.stage "S"
  %i = sched.loops %s
  sched.bind %i to thread_x
}

// RUN: selvage run %s --function bias --target emulator --require-proof
// RUN: selvage compile %s --function bias --emit loop | sed '/loop.if/s/ < 7,/ < 9,/' \
// RUN:   | %exits 1 selvage-opt --loop-verify-safety 2>&1 | FileCheck %s --check-prefix ROW
// ROW: error: extra iteration: stage 'arg0.row' runs ()

func.func @bias(%a: tensor<16xf32>) -> tensor<4x10xf32> {
  %empty = tensor.empty() : tensor<4x10xf32>
  %row = tensor.extract_slice %a[0] [10] [1] : tensor<16xf32> to tensor<10xf32>
  %rows = linalg.broadcast ins(%row : tensor<10xf32>) outs(%empty : tensor<4x10xf32>)
      dimensions = [0] {sched.name = "B"}
  return %rows : tensor<4x10xf32>
}

sched.schedule @flat for @bias {
  %b = sched.stage "B"
  %i, %j = sched.loops %b
  %f = sched.fuse %i, %j
  %t, %v = sched.split %f by 4
  sched.bind %t to thread_x
  sched.vectorize %v
}
