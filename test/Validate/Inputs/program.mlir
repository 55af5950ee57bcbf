#all = affine_map<(i, k) -> (i, k)>
#row = affine_map<(i, k) -> (i)>

func.func @f(%a: tensor<?x?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %m = tensor.dim %a, %c0 : tensor<?x?xi32>
  %square = arith.muli %a, %a {sched.name = "Q"} : tensor<?x?xi32>
  %empty = tensor.empty(%m) : tensor<?xi32>
  %start = linalg.fill ins(%seven : i32) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
  %sum = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%square : tensor<?x?xi32>) outs(%start : tensor<?xi32>) attrs = {sched.name = "S"} {
  ^bb0(%x: i32, %old: i32):
    %new = arith.addi %old, %x : i32
    linalg.yield %new : i32
  } -> tensor<?xi32>
  return %sum : tensor<?xi32>
}

sched.schedule @windows for @f {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %ko, %ki = sched.split %k by 8
  %q = sched.stage "Q"
  sched.compute_at %q under %ko
}

sched.schedule @partial_sums for @f {
  %q = sched.stage "Q"
  sched.compute_inline %q
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %ko, %ki = sched.split %k by 8
  %partial = sched.rfactor %ki
}

sched.schedule @shuffles for @f {
  %q = sched.stage "Q"
  sched.compute_inline %q
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %ko, %ki = sched.split %k by 8
  sched.bind %i to block_x
  sched.bind %ki to thread_x
}
