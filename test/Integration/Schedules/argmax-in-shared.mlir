// Threads that share an argmax need a buffer of positions, which is placed and
// shrunk as that of the keys is.
//
// RUN: selvage run %s --target emulator --values=-2..2 --input 3x4x16

#each = affine_map<(i, j, k) -> (i, j, k)>
#column = affine_map<(i, j, k) -> (i, k)>
func.func @f(%x: tensor<?x4x16xf32>) -> tensor<?x16xi32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %first = arith.constant 0 : i32
  %n = tensor.dim %x, %c0 : tensor<?x4x16xf32>
  %keys = tensor.splat %zero[%n] : tensor<?x16xf32>
  %places = tensor.splat %first[%n] : tensor<?x16xi32>
  %r:2 = linalg.generic {indexing_maps = [#each, #column, #column], iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%x : tensor<?x4x16xf32>) outs(%keys, %places : tensor<?x16xf32>, tensor<?x16xi32>) attrs = {sched.name = "B"} {
  ^bb0(%next: f32, %best: f32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %wins = arith.cmpf ogt, %next, %best : f32
    %key = arith.select %wins, %next, %best : f32
    %place = arith.select %wins, %here, %at : i32
    linalg.yield %key, %place : f32, i32
  } -> (tensor<?x16xf32>, tensor<?x16xi32>)
  return %r#1 : tensor<?x16xi32>
}

sched.schedule @s for @f {
  %b = sched.stage "B"
  %i, %j, %k = sched.loops %b
  %ko, %ki = sched.split %k by 3
  sched.cache_write %b output 0 in shared
  %jk = sched.fuse %j, %ko
  %outer, %middle, %thread = sched.split %jk by 32, 4
  sched.bind %thread to thread_x
}
