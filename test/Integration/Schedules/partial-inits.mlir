// An init need not set every output: once the rest of it is decomposed, an argmax that
// may run in any order gains one for its position alone.

// RUN: %each_schedule %s

#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

func.func @f(%a: tensor<5x37xi32>) -> (tensor<5xi32>, tensor<5xi32>) {
  %start = arith.constant 90 : i32
  %empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%start : i32) outs(%empty : tensor<5xi32>) -> tensor<5xi32>
  %best, %where = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<5x37xi32>) outs(%init, %init : tensor<5xi32>, tensor<5xi32>) attrs = {sched.name = "S"} {
  ^bb0(%x: i32, %old: i32, %old_index: i32):
    %j = linalg.index 1 : index
    %index = arith.index_cast %j : index to i32
    %wins = arith.cmpi sgt, %x, %old : i32
    %new = arith.select %wins, %x, %old : i32
    %new_index = arith.select %wins, %index, %old_index : i32
    linalg.yield %new, %new_index : i32, i32
  } -> (tensor<5xi32>, tensor<5xi32>)
  return %best, %where : tensor<5xi32>, tensor<5xi32>
}

sched.schedule @cached for @f {
  %s = sched.stage "S"
  %i, %j = sched.loops %s
  sched.decompose_reduction %s before %i
  sched.rfactor %j
  sched.cache_write %s output 0 in global
}
