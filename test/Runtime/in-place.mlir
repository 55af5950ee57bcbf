// One buffer as an argument and as a result.

// DEFINE: %{run} = %both %s --require-proof --in-place --function
// DEFINE: %{refused} = %exits 1 selvage run %s --target cpu --in-place=0:0 --function

#rows = affine_map<(i, j) -> (i, j)>

// RUN: %{run} add --input 37x45 --input 37x45 --misalign 1
// RUN: %{run} add --input 0x45 --input 0x45
// RUN: %both %s --require-proof --in-place=1:0 --function add
// RUN: selvage compile %s --function add --target cpu --emit shared -o %t.so
// RUN: FileCheck %s --check-prefix=HEADER < %t.h
// HEADER:      result f32[?, ?], written
// HEADER-NEXT: may be the same buffer as arg0, arg1
// RUN: clang -Wall -Werror -include %t.h %S/Inputs/in-place.c %t.so -o %t.exe
// RUN: %t.exe | FileCheck %S/Inputs/in-place.c
func.func @add(%x: tensor<?x?xf32>, %y: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %sum = linalg.add ins(%x, %y : tensor<?x?xf32>, tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %sum : tensor<?x?xf32>
}

// The library's variant reads x by the path that sees writes.
// RUN: selvage compile %s --function twice --arch sm_90 --emit shared -o %t.gpu.so
// RUN: grep -a 'ld.global' %t.gpu.so | FileCheck %s --check-prefix=PATHS
// PATHS-DAG: ld.global.nc.{{[bf]}}32
// PATHS-DAG: ld.global.{{[bf]}}32
func.func @twice(%x: tensor<f32>) -> tensor<f32> {
  %r = arith.addf %x, %x : tensor<f32>
  return %r : tensor<f32>
}

// RUN: %{run} bias --input 37x1045 --input 1045 --misalign 3
func.func @bias(%x: tensor<?x?xf16>, %bias: tensor<?xf16>) -> tensor<?x?xf16> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, #rows], iterator_types = ["parallel", "parallel"]}
      ins(%bias : tensor<?xf16>) outs(%x : tensor<?x?xf16>) {
  ^bb0(%b: f16, %old: f16):
    %sum = arith.addf %old, %b : f16
    linalg.yield %sum : f16
  } -> tensor<?x?xf16>
  return %r : tensor<?x?xf16>
}

// The first product reads all of x, but is done before the second writes.
// RUN: %{run} residual
// RUN: selvage explain %s --function residual --all | FileCheck %s --check-prefix=RESIDUAL
// RESIDUAL:      In place
// RESIDUAL-NEXT: result 0 may be the same buffer as argument 0
func.func @residual(%x: tensor<33x24xf32>, %up: tensor<24x40xf32>, %down: tensor<40x24xf32>) -> tensor<33x24xf32> {
  %zeros = arith.constant dense<0.0> : tensor<33x40xf32>
  %hidden = linalg.matmul ins(%x, %up : tensor<33x24xf32>, tensor<24x40xf32>) outs(%zeros : tensor<33x40xf32>) -> tensor<33x40xf32>
  %r = linalg.matmul ins(%hidden, %down : tensor<33x40xf32>, tensor<40x24xf32>) outs(%x : tensor<33x24xf32>) -> tensor<33x24xf32>
  return %r : tensor<33x24xf32>
}

// Only the slice moves.
// RUN: %{run} insert --input 3x50x8 --input 3x2x8 --input 47
// RUN: %{run} insert --input 3x50x8 --input 3x0x8 --input 50
// RUN: %both %s --require-proof --function insert --input 3x50x8 --input 3x2x8 --input 47
// RUN: selvage run %s --require-proof --in-place --function insert --input 3x50x8 --input 3x2x8 --input 47 --stats - | FileCheck %s --check-prefix=INSERT
// INSERT:      "global_stores": {
// INSERT-NEXT:   "4": 48
// INSERT-NEXT: }
func.func @insert(%cache: tensor<3x?x8xf32>, %new: tensor<3x?x8xf32>, %at: index) -> tensor<3x?x8xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %new, %c1 : tensor<3x?x8xf32>
  %r = tensor.insert_slice %new into %cache[0, %at, 0] [3, %n, 8] [1, 1, 1] : tensor<3x?x8xf32> into tensor<3x?x8xf32>
  return %r : tensor<3x?x8xf32>
}

// A row that memory names is added to, and then a strided slice is replaced.
// RUN: %{run} insert_twice --values 0..8
func.func @insert_twice(%x: tensor<9x10xi32>, %at: tensor<i32>, %y: tensor<1x10xi32>, %z: tensor<9x10xi32>, %w: tensor<3x2xi32>)
    -> (tensor<9x10xi32>, tensor<9x10xi32>) {
  %number = tensor.extract %at[] : tensor<i32>
  %row = arith.index_cast %number : i32 to index
  %old = tensor.extract_slice %x[%row, 0] [1, 10] [1, 1] : tensor<9x10xi32> to tensor<1x10xi32>
  %new = arith.addi %old, %y : tensor<1x10xi32>
  %first = tensor.insert_slice %new into %x[%row, 0] [1, 10] [1, 1] : tensor<1x10xi32> into tensor<9x10xi32>
  %part = tensor.insert_slice %y into %z[3, 0] [1, 10] [1, 1] : tensor<1x10xi32> into tensor<9x10xi32>
  %second = tensor.insert_slice %w into %part[1, 2] [3, 2] [2, 5] : tensor<3x2xi32> into tensor<9x10xi32>
  return %first, %second : tensor<9x10xi32>, tensor<9x10xi32>
}

// RUN: %{refused} shift 2>&1 | FileCheck %s --check-prefix=OTHERS
// RUN: %{refused} square 2>&1 | FileCheck %s --check-prefix=OTHERS
// OTHERS: error: result 0 overlaps argument 0, and one of them is written: an element of the argument is needed for other elements of the result
func.func @shift(%x: tensor<40xf32>) -> tensor<40xf32> {
  %front = tensor.extract_slice %x[0] [39] [1] : tensor<40xf32> to tensor<39xf32>
  %r = tensor.insert_slice %front into %x[1] [39] [1] : tensor<39xf32> into tensor<40xf32>
  return %r : tensor<40xf32>
}

func.func @square(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %r = linalg.transpose ins(%x : tensor<8x8xf32>) outs(%x : tensor<8x8xf32>) permutation = [1, 0]
  return %r : tensor<8x8xf32>
}

// RUN: %{refused} read_later 2>&1 | FileCheck %s --check-prefix=LATER
// LATER: the argument is still read after the result is written
func.func @read_later(%x: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
  %negated = arith.negf %x : tensor<8x8xf32>
  %r = linalg.matmul ins(%negated, %x : tensor<8x8xf32>, tensor<8x8xf32>) outs(%negated : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %negated, %r : tensor<8x8xf32>, tensor<8x8xf32>
}

// The stages read each element for itself, so the schedule decides. In `tiled`, one thread of
// a block computes T for all.
// RUN: %exits 1 selvage run %s --function chain --schedule tiled --target emulator --in-place 2>&1 | FileCheck %s --check-prefix=THREADS
// THREADS: nothing can run in place: one thread may overwrite an element that another reads
// RUN: selvage run %s --function chain --schedule own --target emulator --in-place
// RUN: %exits 1 selvage run %s --function chain --schedule own --target emulator --in-place --skip-proof 2>&1 | grep 'the proof was skipped'
func.func @chain(%x: tensor<64xf32>) -> tensor<64xf32> {
  %t = linalg.negf {sched.name = "T"} ins(%x : tensor<64xf32>) outs(%x : tensor<64xf32>) -> tensor<64xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"], sched.name = "R"}
      ins(%t : tensor<64xf32>) outs(%x : tensor<64xf32>) {
  ^bb0(%in: f32, %out: f32):
    %square = arith.mulf %in, %in : f32
    linalg.yield %square : f32
  } -> tensor<64xf32>
  return %r : tensor<64xf32>
}

sched.schedule @own for @chain {
  %t = sched.stage "T"
  %r = sched.stage "R"
  %i = sched.loops %r
  sched.bind %i to thread_x
  sched.compute_at %t under %i
}

sched.schedule @tiled for @chain {
  %t = sched.stage "T"
  %r = sched.stage "R"
  %i = sched.loops %r
  %outer, %inner = sched.split %i by 32
  sched.bind %outer to block_x
  sched.bind %inner to thread_x
  sched.compute_at %t under %outer
}

// RUN: %{refused} two_passes 2>&1 | FileCheck %s --check-prefix=STALE
// STALE: an element may be read after it is overwritten
func.func @two_passes(%x: memref<64xf32> {loop.read_only}) -> memref<64xf32> {
  %r = loop.alloc "R" global : memref<64xf32>
  loop.for %pass in 2 {
    loop.for %i in 64 {
      %a = loop.load %x[%i] : memref<64xf32>
      %b = arith.negf %a : f32
      loop.store %b, %r[%i] : memref<64xf32>
    }
  }
  return %r : memref<64xf32>
}

// RUN: %exits 1 selvage run %s --function add --target cpu --in-place=2:0 2>&1 | grep 'there is no read-only, row-major argument 2'
// RUN: %exits 1 selvage run %s --function add --in-place=x 2>&1 | grep 'takes an argument.s number'
