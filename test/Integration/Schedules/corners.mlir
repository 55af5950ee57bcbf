// Schedules that are legal, if odd.

// RUN: %each_schedule %s

func.func @spread(%a: tensor<f32>) -> tensor<64xf32> {
  %empty = tensor.empty() : tensor<64xf32>
  %all = linalg.broadcast ins(%a : tensor<f32>) outs(%empty : tensor<64xf32>)
      dimensions = [0] {sched.name = "B"}
  return %all : tensor<64xf32>
}

// Each parallel step keeps a cache of its own.
sched.schedule @parallel_inside_vector for @spread {
  %b = sched.stage "B"
  %i = sched.loops %b
  %outer, %inner = sched.split %i by 8
  sched.reorder %inner, %outer
  sched.vectorize %inner
  sched.parallel %outer
  %cache = sched.cache_read %b input 0 in local
  sched.compute_at %cache under %outer
}

// Run with: --input 9x7
// Run with: --input 0x3
func.func @columns(%a: tensor<?x?xi32>) -> tensor<?xi32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c1 : tensor<?x?xi32>
  %five = arith.constant 5 : i32
  %empty = tensor.empty(%n) : tensor<?xi32>
  %init = linalg.fill ins(%five : i32) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>)
      dimensions = [0] {sched.name = "S"}
  return %sum : tensor<?xi32>
}

// The merged loop has the longer extent of the two, which either may be.
sched.schedule @init_merged_with_fused_body for @columns {
  %s = sched.stage "S"
  %k, %j = sched.loops %s
  %fused = sched.fuse %k, %j
  %init = sched.stage "S.init"
  %own = sched.loops %init
  sched.merge %own, %fused
}

func.func @nothing(%a: memref<33xvector<3xi8>>) {
  %unread = memref.alloc() : memref<33xvector<3xi8>>
  linalg.copy {sched.name = "C"} ins(%a : memref<33xvector<3xi8>>)
      outs(%unread : memref<33xvector<3xi8>>)
  return
}

// No loop is left, and the argument is still packed.
sched.schedule @gpu_all_dead for @nothing {
  %c = sched.stage "C"
  %i = sched.loops %c
  sched.bind %i to thread_x
}
