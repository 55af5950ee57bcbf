// `up` reads from below among the first lanes, however few they are.
// RUN: selvage run %s --target emulator --print | FileCheck %s
// CHECK: {{^}}0 1 2 100 101 102 103 104 105 106 107 108{{$}}

func.func @up(%out: memref<12xi32>) {
  %c1 = arith.constant 1 : index
  %c12 = arith.constant 12 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c12, %sy = %c1, %sz = %c1) {
    %offset = arith.constant 3 : i32
    %width = arith.constant 12 : i32
    %hundred = arith.constant 100 : i32
    %lane = arith.index_cast %tx : index to i32
    %below, %valid = gpu.shuffle up %lane, %offset, %width : i32
    %marked = arith.addi %below, %hundred : i32
    %r = arith.select %valid, %marked, %below : i32
    memref.store %r, %out[%tx] : memref<12xi32>
    gpu.terminator
  }
  return
}
