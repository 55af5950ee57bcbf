// The tail of each row is a scalar loop that divides under the pad's guard, whose first lane
// fails. LLVM's loop vectorizer must leave it alone.
// RUN: selvage run %s --target cpu --input 1x2x5 --input 2x3 --skip-proof | FileCheck %s
// RUN: selvage run %s --target cpu --input 1x2x5 --input 2x3 --schedule auto --require-proof | FileCheck %s
// CHECK: matches the reference: 36 values identical

// Its lanes part at a place that no constant gives, so the rule takes few, and no peel.
// RUN: selvage compile %s --target cpu --schedule auto --emit schedule | FileCheck %s --check-prefix=RULE
// RULE: sched.split %{{.*}} by 8{{$}}

func.func @pad(%x: tensor<?x?x?xf32>, %window: tensor<?x?xf32>) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %height = tensor.dim %window, %c0 : tensor<?x?xf32>
  %width = tensor.dim %window, %c1 : tensor<?x?xf32>
  %top = arith.subi %height, %c1 : index
  %left = arith.subi %width, %c1 : index
  %padded = tensor.pad %x low[0, %top, %left] high[0, %top, %left] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %zero : f32
  } {sched.name = "P"} : tensor<?x?x?xf32> to tensor<?x?x?xf32>
  return %padded : tensor<?x?x?xf32>
}

sched.schedule @peeled for @pad {
  %p = sched.stage "P"
  %i, %j, %k = sched.loops %p
  %ko, %ki = sched.split %k by 16384
  %kio, %kii = sched.split %ki by 32 aligned to %p output 0
  sched.vectorize %kii
  %rows = sched.fuse %i, %j
  sched.parallel %rows
}
