// Reversed, strided, repeated, periodic and gathered lanes, with a ragged tail.

// RUN: selvage run %s --target emulator --schedule gpu
// RUN: selvage run %s --target emulator --schedule gpu --misalign 1
// RUN: selvage run %s --target emulator --schedule odd
// RUN: selvage run %s --target cpu --schedule host
// RUN: selvage run %s --target cpu --schedule whole

func.func @mix(%in: tensor<203xi16>, %table: tensor<16xi16>)
    -> tensor<67xi16> {
  %empty = tensor.empty() : tensor<67xi16>
  %out = linalg.generic {
      indexing_maps = [affine_map<(i) -> (202 - i)>,
                       affine_map<(i) -> (i * 3 + 1)>,
                       affine_map<(i) -> (i floordiv 2)>,
                       affine_map<(i) -> (i mod 3)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%in, %in, %in, %in : tensor<203xi16>, tensor<203xi16>, tensor<203xi16>, tensor<203xi16>)
      outs(%empty : tensor<67xi16>) attrs = {sched.name = "OUT"} {
  ^bb0(%a: i16, %b: i16, %c: i16, %d: i16, %old: i16):
    %mask = arith.constant 15 : i16
    %low = arith.andi %a, %mask : i16
    %slot = arith.index_cast %low : i16 to index
    %e = tensor.extract %table[%slot] : tensor<16xi16>
    %i = linalg.index 0 : index
    %f = arith.index_cast %i : index to i16
    %ab = arith.subi %a, %b : i16
    %cd = arith.muli %c, %d : i16
    %ef = arith.addi %e, %f : i16
    %abcd = arith.xori %ab, %cd : i16
    %all = arith.subi %abcd, %ef : i16
    linalg.yield %all : i16
  } -> tensor<67xi16>
  return %out : tensor<67xi16>
}

sched.schedule @gpu for @mix {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  %block, %thread, %lane = sched.split %i by 4, 8
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}

sched.schedule @odd for @mix {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  %block, %thread, %lane = sched.split %i by 4, 7
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}

sched.schedule @host for @mix {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  %step, %lane = sched.split %i by 6
  sched.vectorize %lane
}

sched.schedule @whole for @mix {
  %out = sched.stage "OUT"
  %i = sched.loops %out
  sched.vectorize %i
}
