// The lanes of a reduction are loaded together, and all reach one accumulator.

// RUN: selvage run %s --target emulator --schedule along --input 6x44 --stats - \
// RUN:   | tr -d "\n" | FileCheck %s
// RUN: selvage run %s --target emulator --schedule along --input 6x43
// RUN: selvage run %s --target emulator --schedule along --input 6x0
// RUN: selvage run %s --target cpu --schedule across --input 6x43

// CHECK: "global_loads": {{.*}}"16": 66 }

func.func @row_sum(%in: tensor<6x?xf32>) -> tensor<6xf32> {
  %empty = tensor.empty() : tensor<6xf32>
  %start = arith.constant 7.0 : f32
  %filled = linalg.fill ins(%start : f32) outs(%empty : tensor<6xf32>) -> tensor<6xf32>
  %out = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%in : tensor<6x?xf32>)
      outs(%filled : tensor<6xf32>) attrs = {sched.name = "OUT"} {
  ^bb0(%x: f32, %old: f32):
    %new = arith.addf %old, %x : f32
    linalg.yield %new : f32
  } -> tensor<6xf32>
  return %out : tensor<6xf32>
}

sched.schedule @along for @row_sum {
  %out = sched.stage "OUT"
  %i, %j = sched.loops %out
  %step, %lane = sched.split %j by 4
  sched.bind %i to thread_x
  sched.vectorize %lane
}

sched.schedule @across for @row_sum {
  %out = sched.stage "OUT"
  %i, %j = sched.loops %out
  %step, %lane = sched.split %i by 4
  sched.vectorize %lane
}
