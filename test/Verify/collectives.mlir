// RUN: selvage-opt %s --loop-verify-safety=require-proof --split-input-file \
// RUN:   --verify-diagnostics -o /dev/null

func.func @barrier_under_a_guard() {
  loop.kernel (%t = thread_x in 2) {
    // expected-note @+1 {{but thread_x = 1 fails this condition}}
    loop.if (%t < 1) {
      // expected-error @+1 {{divergent barrier: it is reached at thread_x = 0}}
      gpu.barrier
    }
  }
  return
}

// -----

func.func @one_barrier_for_each_branch() {
  loop.kernel (%t = thread_x in 2) {
    // expected-note @+1 {{but thread_x = 0 takes the other branch}}
    loop.if (%t < 1) {
    } else {
      // expected-error @+1 {{it is reached at thread_x = 1}}
      gpu.barrier
    }
  }
  return
}

// -----

func.func @uneven_loop() {
  loop.kernel (%t = thread_x in 2) {
    // expected-note @+1 {{but thread_x = 1 has left this loop by then}}
    loop.for %k in (3 - %t) ceildiv 2 {
      // expected-error @+1 {{it is reached at thread_x = 0, k = 1}}
      gpu.barrier
    }
  }
  return
}

// -----

func.func @precondition_that_one_thread_fails() {
  loop.kernel (%t = thread_x in 2) {
    // expected-note @+1 {{but thread_x = 1 fails this condition}}
    loop.require (%t < 1) "first only"
    // expected-error @+1 {{divergent barrier}}
    gpu.barrier
  }
  return
}

// -----

func.func @uniform_though_it_names_the_thread(%a: memref<?xf32>) {
  %n = loop.dim %a[0] : memref<?xf32>
  loop.kernel (%b = block_x in 8, %t = thread_x in 64) {
    loop.if (%b * 64 + %t < %n * 64) {
      gpu.barrier
    }
  }
  return
}

// -----

func.func @a_shuffle_names_only_its_warp(%x: f32) {
  %one = arith.constant 1 : i32
  %warp = arith.constant 32 : i32
  loop.kernel (%t = thread_x in 16, %u = thread_y in 4) {
    loop.if (%u < 2) {
      %y, %valid = gpu.shuffle xor %x, %one, %warp : f32
    }
    // expected-note @+1 {{thread_y = 3 fails this condition}}
    loop.if (%u < 3) {
      // expected-error @+1 {{divergent shuffle}}
      %y, %valid = gpu.shuffle xor %x, %one, %warp : f32
    }
  }
  return
}

// -----

func.func @partial_last_warp(%x: f32) {
  %one = arith.constant 1 : i32
  %warp = arith.constant 32 : i32
  loop.kernel (%t = thread_x in 33) {
    %lanes = loop.index min(33 - %t floordiv 32 * 32, 32)
    %width = arith.index_cast %lanes : index to i32
    %y, %valid = gpu.shuffle xor %x, %one, %width : f32
    // expected-error @+2 {{bad shuffle: lane 0 names 32 lanes in a warp of 1}}
    // expected-note @+1 {{at thread_x = 32}}
    %z, %also = gpu.shuffle xor %x, %one, %warp : f32
  }
  return
}

// -----

func.func @whole_warps_spread(%row: vector<8xf16>) {
  loop.kernel (%t = thread_x in 64) {
    loop.if (%t < 32) {
      %fragment = loop.spread_matrix %row : vector<8xf16>
    }
  }
  return
}

// -----

func.func @half_a_warp_multiplies(%a: vector<8xf16>, %b: vector<4xf16>, %c: vector<4xf32>) {
  loop.kernel (%t = thread_x in 64) {
    // expected-note @+1 {{but thread_x = 48 fails this condition}}
    loop.if (%t < 48) {
      // expected-error @+1 {{divergent matrix op: it is reached at thread_x = }}
      %d = loop.mma [16, 8, 16] %a, %b, %c : vector<8xf16>, vector<4xf16>, vector<4xf32>
    }
  }
  return
}

// -----

func.func @last_warp_is_short(%row: vector<8xf16>) {
  loop.kernel (%t = thread_x in 40) {
    // expected-error @+2 {{names 32 lanes in a warp of 8}}
    // expected-note @+1 {{at thread_x = }}
    %fragment = loop.spread_matrix %row : vector<8xf16>
  }
  return
}
