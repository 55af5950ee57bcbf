// Inits and accumulators in nests of each kind, also where nothing is summed.
// DEFINE: %{run} = selvage run %s --check --values -9..9
// RUN: %{run} --target cpu --function sums --schedule plain --input 11x0
// RUN: %{run} --target cpu --function sums --schedule plain --input 11x37
// RUN: %{run} --target cpu --function sums --schedule reduce_outside --input 11x0
// RUN: %{run} --target cpu --function sums --schedule reduce_outside --input 11x37
// RUN: %{run} --target cpu --function sums --schedule tiled --input 11x0
// RUN: %{run} --target cpu --function sums --schedule tiled --input 11x37
// RUN: %{run} --target cpu --function sums --schedule fused --input 11x0
// RUN: %{run} --target cpu --function sums --schedule fused --input 11x37
// RUN: %{run} --target emulator --function sums --schedule register_tile --input 11x0
// RUN: %{run} --target emulator --function sums --schedule register_tile --input 11x37
// RUN: %{run} --target emulator --function sums --schedule rows_inside --input 11x0
// RUN: %{run} --target emulator --function sums --schedule rows_inside --input 11x37
// A schedule may not bind such a loop, so this one is made a kernel first.
// RUN: selvage-opt %s --loop-form-kernels -o %t.mlir
// RUN: selvage run %t.mlir --values -9..9 --target emulator --function fused_threads --reference sums --input 11x0
// RUN: selvage run %t.mlir --values -9..9 --target emulator --function fused_threads --reference sums --input 11x37
// RUN: %{run} --target emulator --function pixels
// RUN: %{run} --target emulator --function in_place

#all = affine_map<(i, k) -> (i, k)>
#row = affine_map<(i, k) -> (i)>

func.func @sums(%a: tensor<?x?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xi32>
  %five = arith.constant 5 : i32
  %empty = tensor.empty(%m) : tensor<?xi32>
  %init = linalg.fill ins(%five : i32) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
  %s = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>) attrs = {sched.name = "S"} {
  ^bb0(%x: i32, %acc: i32):
    %r = arith.addi %acc, %x overflow<nsw> : i32
    linalg.yield %r : i32
  } -> tensor<?xi32>
  return %s : tensor<?xi32>
}

sched.schedule @plain for @sums {
}

sched.schedule @reduce_outside for @sums {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %ko, %ki = sched.split %k by 5
  sched.reorder %ko, %i, %ki
}

sched.schedule @tiled for @sums {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %io, %ii = sched.split %i by 4
  sched.reorder %k, %ii
  sched.vectorize %ii
}

sched.schedule @fused for @sums {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %f = sched.fuse %i, %k
  %fo, %fi = sched.split %f by 7
}

sched.schedule @register_tile for @sums {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %io, %ii = sched.split %i by 4
  %ko, %kt = sched.split %k by 40
  sched.reorder %ko, %kt, %ii
  sched.bind %io to block_x
  sched.bind %kt to thread_x
  sched.unroll %ii
}

// The rows are too many for registers, so the threads merge at each step.
sched.schedule @rows_inside for @sums {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  %ko, %kt = sched.split %k by 35
  sched.reorder %ko, %i, %kt
  sched.bind %kt to thread_x
}

func.func @fused_threads(%a: memref<?x?xi32> {loop.read_only}) -> memref<?xi32> {
  %five = arith.constant 5 : i32
  %m = loop.dim %a[0] : memref<?x?xi32>
  %n = loop.dim %a[1] : memref<?x?xi32>
  %s = loop.alloc "S" global [%m] : memref<?xi32>
  loop.for %o in (%m * %n) ceildiv 48 {
    loop.for %t in 48 thread_x {
      loop.stage "S" (%i = (%o * 48 + %t) floordiv %n in %m, reduce %k = (%o * 48 + %t) mod %n in %n) {
        %x = loop.load %a[%i, %k] : memref<?x?xi32>
        %acc = loop.load %s[%i] : memref<?xi32>
        %r = arith.addi %acc, %x : i32
        loop.store %r, %s[%i] : memref<?xi32>
      } init {
        loop.store %five, %s[%i] : memref<?xi32>
      }
    }
  }
  return %s : memref<?xi32>
}

func.func @pixels(%a: tensor<5x21xvector<3xi8>>, %start: tensor<5xvector<3xi8>>) -> tensor<5xvector<3xi8>> {
  %s = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<5x21xvector<3xi8>>) outs(%start : tensor<5xvector<3xi8>>) attrs = {sched.name = "S"} {
  ^bb0(%x: vector<3xi8>, %acc: vector<3xi8>):
    %r = arith.addi %acc, %x : vector<3xi8>
    linalg.yield %r : vector<3xi8>
  } -> tensor<5xvector<3xi8>>
  return %s : tensor<5xvector<3xi8>>
}

sched.schedule @threads for @pixels {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  sched.bind %i to thread_y
  sched.bind %k to thread_x
}

// With no init, the threads go on from what the outputs hold.
func.func @in_place(%a: memref<5x21xi32>, %key: memref<5xi32>, %index: memref<5xi64>) {
  linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%a : memref<5x21xi32>) outs(%key, %index : memref<5xi32>, memref<5xi64>) attrs = {sched.name = "S"} {
  ^bb0(%x: i32, %best: i32, %at: i64):
    %k = linalg.index 1 : index
    %here = arith.index_cast %k : index to i64
    %take = arith.cmpi sgt, %x, %best : i32
    %new_best = arith.maxsi %x, %best : i32
    %new_at = arith.select %take, %here, %at : i64
    linalg.yield %new_best, %new_at : i32, i64
  }
  return
}

sched.schedule @threads for @in_place {
  %s = sched.stage "S"
  %i, %k = sched.loops %s
  sched.bind %i to thread_y
  sched.bind %k to thread_x
}
