// RUN: %each_schedule %s | FileCheck %s

// Run with: --input 5x9
// Run with: --input 3x64
// Run with: --input 2x301
// Run with: --input 3x0
func.func @norm(%a: tensor<?x?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %five = arith.constant 5 : i32
  %m = tensor.dim %a, %c0 : tensor<?x?xi32>
  %b = arith.muli %a, %a {sched.name = "B"} : tensor<?x?xi32>
  %empty = tensor.empty(%m) : tensor<?xi32>
  %start = linalg.fill ins(%five : i32) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
  %sum = linalg.reduce { arith.addi } ins(%b : tensor<?x?xi32>) outs(%start : tensor<?xi32>)
      dimensions = [1] {sched.name = "SUM"}
  return %sum : tensor<?xi32>
}

// CHECK-LABEL: @by_row_length:
// CHECK:       loop.if (%[[N:.+]] < 33)
// CHECK:       loop.alloc "B" local : memref<1x32xi32>
// CHECK:       thread_x
// CHECK:       } else {
// CHECK-NEXT:  loop.if (%[[N]] mod 4 == 0, %{{.+}} * %[[N]] < 4097)
// CHECK-NOT:   loop.stage "B"
// CHECK:       vectorize
// CHECK:       } else {
// CHECK:       loop.alloc "SUM.partial" global
sched.schedule @by_row_length for @norm {
  %b = sched.stage "B"
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  sched.when (%k <= 32) {
    sched.bind %i to block_x
    sched.bind %k to thread_x
    sched.compute_at %b under %i
  } else {
    sched.compute_inline %b
    sched.when (%k mod 4 == 0, %i * %k <= 4096) {
      %ko, %kv = sched.split %k by 4
      sched.vectorize %kv
    } else {
      %kb, %kt = sched.split %k by 128
      %partial = sched.rfactor %kb
      sched.bind %kb to block_x
      sched.bind %kt to thread_x
    }
  }
}

// CHECK-LABEL: @common_ending:
// CHECK:       loop.require (max(2 - %{{.+}}, 99 - %{{.+}}) >= 0)
// CHECK:       loop.for %i in 2 unroll
// CHECK:       vectorize
// CHECK:       } else {
// CHECK-NOT:   unroll
// CHECK:       vectorize
sched.schedule @common_ending for @norm {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  sched.when (%k >= 100) {
    sched.assume %i max 2
    sched.unroll %i
  }
  %ko, %kv = sched.split %k by 8
  sched.vectorize %kv
}

// CHECK-LABEL: @refused_in_one_path:
sched.schedule @refused_in_one_path for @norm {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  sched.when (%k <= 32) {
  } else {
    // CHECK: :[[@LINE+1]]:{{.*}} error: cannot unroll loop 'j': its extent, dim(B, 1), has no static bound
    sched.unroll %k
  }
}

// CHECK-LABEL: @refused_stale_in_one_path:
sched.schedule @refused_stale_in_one_path for @norm {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  sched.when (%k >= 32) {
    %ko, %ki = sched.split %k by 2
  }
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot use this stale handle: loop 'j' no longer exists
  // CHECK: note: used up by this 'sched.split'
  sched.reorder %k, %i
}

// CHECK-LABEL: @refused_divisor:
sched.schedule @refused_divisor for @norm {
  %s = sched.stage "SUM"
  %i, %k = sched.loops %s
  // CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}}: a test takes up to 8 loops, and a number from 0, or a divisor from 1, to 2^40
  sched.when (%k mod 0 == 0) {
  }
}

func.func @fixed(%a: tensor<12xf32>) -> tensor<12xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<12xf32>
  return %b : tensor<12xf32>
}

// CHECK-LABEL: @static_choice:
// CHECK-NOT:   loop.if
// CHECK:       loop.for %i in 12 unroll
sched.schedule @static_choice for @fixed {
  %b = sched.stage "B"
  %i = sched.loops %b
  sched.when (%i >= 100) {
    %never, %applied = sched.split %i by 0
  } else {
    sched.unroll %i
  }
}
