// RUN: %each_schedule %s | FileCheck %s

// Run with: --input 3x1031
// Run with: --input 3x1 --misalign 1
// Run with: --input 3x0
func.func @softmax(%x: tensor<3x?xf32>) -> tensor<3x?xf32> {
  %y = linalg.softmax {sched.name = "S"} dimension(1) ins(%x : tensor<3x?xf32>) outs(%x : tensor<3x?xf32>) -> tensor<3x?xf32>
  return %y : tensor<3x?xf32>
}

// One pass gives the maximum and the sum, and a second the output.
// CHECK-LABEL: @gpu_softmax:
// CHECK: loop.algorithm = "roll"
// CHECK: loop.kernel
// CHECK: loop.load %arg0
// CHECK: arith.max
// CHECK: math.exp
// CHECK-NOT: loop.load %arg0
// CHECK: gpu.shuffle
// CHECK: loop.load %arg0
// CHECK: arith.divf
sched.schedule @gpu_softmax for @softmax {
  %max = sched.stage "S.max"
  %exp = sched.stage "S.exp"
  %sum = sched.stage "S.sum"
  %S = sched.stage "S"
  sched.roll %max, %exp, %sum, %S threads 64
}

// CHECK-LABEL: @cpu_softmax:
// CHECK: in 3 parallel
// CHECK: in 8 vectorize
sched.schedule @cpu_softmax for @softmax {
  %max = sched.stage "S.max"
  %exp = sched.stage "S.exp"
  %sum = sched.stage "S.sum"
  %S = sched.stage "S"
  sched.roll %max, %exp, %sum, %S lanes 8
}

// CHECK-LABEL: @refused_gpu_threads:
// CHECK: error: cannot roll {{.*}}: the threads must be a multiple of 32
sched.schedule @refused_gpu_threads for @softmax {
  %max = sched.stage "S.max"
  %exp = sched.stage "S.exp"
  %sum = sched.stage "S.sum"
  %S = sched.stage "S"
  sched.roll %max, %exp, %sum, %S threads 48
}

// CHECK-LABEL: @refused_lanes:
// CHECK: error: cannot roll {{.*}}: the lanes must be a power of two
sched.schedule @refused_lanes for @softmax {
  %max = sched.stage "S.max"
  %exp = sched.stage "S.exp"
  %sum = sched.stage "S.sum"
  %S = sched.stage "S"
  sched.roll %max, %exp, %sum, %S lanes 3
}

// CHECK-LABEL: @refused_target:
// CHECK: error: cannot roll {{.*}}: the CPU needs 'lanes'
sched.schedule @refused_target for @softmax {
  %max = sched.stage "S.max"
  %exp = sched.stage "S.exp"
  %sum = sched.stage "S.sum"
  %S = sched.stage "S"
  sched.roll %max, %exp, %sum, %S threads 32
}

// CHECK-LABEL: @refused_gap:
// CHECK: error: cannot roll {{.*}}: it must be given all stages of its fusion group
sched.schedule @refused_gap for @softmax {
  %max = sched.stage "S.max"
  %sum = sched.stage "S.sum"
  sched.roll %max, %sum lanes 4
}

// CHECK-LABEL: @refused_tiles:
// CHECK: error: cannot roll {{.*}}: tiles need a product for the scores
sched.schedule @refused_tiles for @softmax {
  %max = sched.stage "S.max"
  %exp = sched.stage "S.exp"
  %sum = sched.stage "S.sum"
  %S = sched.stage "S"
  sched.roll_tiles %max, %exp, %sum, %S by 16, 16 lanes 4
}

// CHECK-LABEL: @refused_gpu_side:
// CHECK: error: cannot roll {{.*}}: a side of 24 must be a multiple of 16
sched.schedule @refused_gpu_side for @softmax {
  %max = sched.stage "S.max"
  %exp = sched.stage "S.exp"
  %sum = sched.stage "S.sum"
  %S = sched.stage "S"
  sched.roll_tiles %max, %exp, %sum, %S by 24, 16
}

// CHECK-LABEL: @refused_gpu_parts:
// CHECK: error: cannot roll {{.*}}: the GPU takes 1 to 1024 parts
sched.schedule @refused_gpu_parts for @softmax {
  %max = sched.stage "S.max"
  %exp = sched.stage "S.exp"
  %sum = sched.stage "S.sum"
  %S = sched.stage "S"
  sched.roll_tiles %max, %exp, %sum, %S by 16, 16 parts 0
}

// Run with: --input 3x517 --input 3x517
// Run with: --input 3x517 --input 3x517 --values 1000..1003
// Run with: --input 3x0 --input 3x0
func.func @covariance(%x: tensor<3x?xf32>, %y: tensor<3x?xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.empty() : tensor<3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%rows : tensor<3xf32>) -> tensor<3xf32>
  %c1 = arith.constant 1 : index
  %length = tensor.dim %x, %c1 : tensor<3x?xf32>
  %whole = arith.index_cast %length : index to i64
  %n = arith.sitofp %whole : i64 to f32
  %sx = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x?xf32>) outs(%zeros : tensor<3xf32>) attrs = {sched.name = "sx"} {
  ^bb0(%x_: f32, %old: f32):
    %r = arith.addf %old, %x_ : f32
    linalg.yield %r : f32
  } -> tensor<3xf32>
  %sy = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%y : tensor<3x?xf32>) outs(%zeros : tensor<3xf32>) attrs = {sched.name = "sy"} {
  ^bb0(%y_: f32, %old: f32):
    %r = arith.addf %old, %y_ : f32
    linalg.yield %r : f32
  } -> tensor<3xf32>
  %both = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %y, %sx, %sy : tensor<3x?xf32>, tensor<3x?xf32>, tensor<3xf32>, tensor<3xf32>) outs(%zeros : tensor<3xf32>) attrs = {sched.name = "both"} {
  ^bb0(%x_: f32, %y_: f32, %sx_: f32, %sy_: f32, %old: f32):
    %mx = arith.divf %sx_, %n : f32
    %my = arith.divf %sy_, %n : f32
    %dx = arith.subf %x_, %mx : f32
    %dy = arith.subf %y_, %my : f32
    %p = arith.mulf %dx, %dy : f32
    %r = arith.addf %old, %p : f32
    linalg.yield %r : f32
  } -> tensor<3xf32>
  return %sx, %both : tensor<3xf32>, tensor<3xf32>
}

// Each input is read once, and its first value once more.
// CHECK-LABEL: @gpu_covariance:
// CHECK-COUNT-2: loop.load %arg{{.*}}, 0]
// CHECK: loop.for %step
// CHECK-COUNT-2: loop.load %arg
// CHECK-NOT: loop.load %arg
sched.schedule @gpu_covariance for @covariance {
  %sx = sched.stage "sx"
  %sy = sched.stage "sy"
  %both = sched.stage "both"
  sched.roll %sx, %sy, %both threads 32
}

// CHECK-LABEL: @cpu_covariance:
// CHECK: loop.algorithm = "roll"
sched.schedule @cpu_covariance for @covariance {
  %sx = sched.stage "sx"
  %sy = sched.stage "sy"
  %both = sched.stage "both"
  sched.roll %sx, %sy, %both lanes 4
}

func.func @spread(%x: tensor<3x?xf32>) -> tensor<3xf32> {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.empty() : tensor<3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%rows : tensor<3xf32>) -> tensor<3xf32>
  %first = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x?xf32>) outs(%zeros : tensor<3xf32>) attrs = {sched.name = "first"} {
  ^bb0(%x_: f32, %old: f32):
    %r = arith.addf %old, %x_ : f32
    linalg.yield %r : f32
  } -> tensor<3xf32>
  %second = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %first : tensor<3x?xf32>, tensor<3xf32>) outs(%zeros : tensor<3xf32>) attrs = {sched.name = "second"} {
  ^bb0(%x_: f32, %first_: f32, %old: f32):
    %d = arith.subf %x_, %first_ : f32
    %a = math.absf %d : f32
    %r = arith.addf %old, %a : f32
    linalg.yield %r : f32
  } -> tensor<3xf32>
  return %second : tensor<3xf32>
}

// CHECK-LABEL: @refused_spread:
// CHECK: error: cannot roll stage 'second': stage 'second' reads an earlier result in a way that no factor can correct
sched.schedule @refused_spread for @spread {
  %first = sched.stage "first"
  %second = sched.stage "second"
  sched.roll %first, %second lanes 4
}

func.func @shifted(%x: tensor<3x?xf32>) -> tensor<3xf32> {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.empty() : tensor<3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%rows : tensor<3xf32>) -> tensor<3xf32>
  %first = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x?xf32>) outs(%zeros : tensor<3xf32>) attrs = {sched.name = "first"} {
  ^bb0(%x_: f32, %old: f32):
    %r = arith.addf %old, %x_ : f32
    linalg.yield %r : f32
  } -> tensor<3xf32>
  %second = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %first : tensor<3x?xf32>, tensor<3xf32>) outs(%zeros : tensor<3xf32>) attrs = {sched.name = "second"} {
  ^bb0(%x_: f32, %first_: f32, %old: f32):
    %d = arith.subf %x_, %first_ : f32
    %e = math.exp %d : f32
    %r = arith.addf %old, %e : f32
    linalg.yield %r : f32
  } -> tensor<3xf32>
  return %second : tensor<3xf32>
}

// CHECK-LABEL: @refused_shifted:
// CHECK: error: cannot roll stage 'second': stage 'second' subtracts something other than the maximum
sched.schedule @refused_shifted for @shifted {
  %first = sched.stage "first"
  %second = sched.stage "second"
  sched.roll %first, %second lanes 4
}
