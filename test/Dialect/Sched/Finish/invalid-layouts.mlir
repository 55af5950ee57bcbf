// RUN: selvage-opt %s --convert-linalg-to-loop --sched-apply="gpu=true" --split-input-file --verify-diagnostics=only-expected

func.func @a_result_keeps_its_layout(%a: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %f = arith.negf %a {sched.name = "F"} : tensor<6x6xf32>
  %g = arith.negf %f {sched.name = "G"} : tensor<6x6xf32>
  return %g : tensor<6x6xf32>
}
sched.schedule @s for @a_result_keeps_its_layout {
  %f = sched.stage "F"
  %g = sched.stage "G"
  // expected-error @below {{is not an intermediate, so its layout is fixed}}
  sched.storage_align %g output 0 dim 0 factor 8 offset 1
}

// -----

func.func @last_stride_is_one(%a: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %f = arith.negf %a {sched.name = "F"} : tensor<6x6xf32>
  %g = arith.negf %f {sched.name = "G"} : tensor<6x6xf32>
  return %g : tensor<6x6xf32>
}
sched.schedule @s for @last_stride_is_one {
  %f = sched.stage "F"
  %g = sched.stage "G"
  // expected-error @below {{only a dimension before the last}}
  sched.storage_align %f output 0 dim 1 factor 8 offset 1
}

// -----

func.func @zero_factor(%a: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %f = arith.negf %a {sched.name = "F"} : tensor<6x6xf32>
  %g = arith.negf %f {sched.name = "G"} : tensor<6x6xf32>
  return %g : tensor<6x6xf32>
}
sched.schedule @s for @zero_factor {
  %f = sched.stage "F"
  %g = sched.stage "G"
  // expected-error @below {{the factor must be from 1}}
  sched.storage_align %f output 0 dim 0 factor 0 offset 0
}

// -----

func.func @map_of_another_rank(%a: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %f = arith.negf %a {sched.name = "F"} : tensor<6x6xf32>
  %g = arith.negf %f {sched.name = "G"} : tensor<6x6xf32>
  return %g : tensor<6x6xf32>
}
sched.schedule @s for @map_of_another_rank {
  %f = sched.stage "F"
  %g = sched.stage "G"
  // expected-error @below {{the map must take 2 dimensions}}
  sched.transform_layout %f output 0 to affine_map<(i) -> (i)>
}

// -----

func.func @two_in_one_place(%a: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %f = arith.negf %a {sched.name = "F"} : tensor<6x6xf32>
  %g = arith.negf %f {sched.name = "G"} : tensor<6x6xf32>
  return %g : tensor<6x6xf32>
}
sched.schedule @s for @two_in_one_place {
  %f = sched.stage "F"
  %g = sched.stage "G"
  // expected-error @below {{the layout may give two of the 6 x 6 elements of 'F' one place}}
  sched.transform_layout %f output 0 to affine_map<(i, j) -> (i * 5 + j)>
}

// -----

func.func @nothing_to_roll_along(%a: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %f = arith.negf %a {sched.name = "F"} : tensor<6x6xf32>
  %g = arith.negf %f {sched.name = "G"} : tensor<6x6xf32>
  return %g : tensor<6x6xf32>
}
sched.schedule @s for @nothing_to_roll_along {
  %f = sched.stage "F"
  %g = sched.stage "G"
  // expected-error @below {{first move its stage under its reader's loop}}
  sched.rolling_buffer %f output 0
}

// -----

func.func @rolling_along_blocks(%a: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %f = arith.negf %a {sched.name = "F"} : tensor<6x6xf32>
  %g = arith.negf %f {sched.name = "G"} : tensor<6x6xf32>
  return %g : tensor<6x6xf32>
}
sched.schedule @s for @rolling_along_blocks {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  sched.compute_at %f under %i
  sched.bind %i to block_x
  // expected-error @below {{the iterations of loop 'i' do not run one after another}}
  sched.rolling_buffer %f output 0
}
