// RUN: selvage-opt %s --convert-math-to-target | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: selvage-opt %s --convert-math-to-target=fast-math | FileCheck %s --check-prefixes=CHECK,FAST

// CHECK-LABEL: func @host_calls_libm_in_f32
// CHECK:         arith.extf %{{.+}} : f16 to f32
// CHECK:         call @erfcf
// CHECK:         arith.truncf %{{.+}} : f32 to f16
func.func @host_calls_libm_in_f32(%x: f16) -> f16 {
  %y = math.erfc %x : f16
  return %y : f16
}

gpu.module @kernels {
  // CHECK-LABEL: func @unflagged_needs_the_option
  // EXACT:         math.exp
  // FAST:          "llvm.nvvm.ex2.approx.ftz"
  gpu.func @unflagged_needs_the_option(%x: f32) -> f32 {
    %y = math.exp %x : f32
    gpu.return %y : f32
  }

  // CHECK-LABEL: func @flagged_is_approximated_by_lane
  // CHECK-COUNT-2: "llvm.nvvm.rsqrt.approx.f"
  gpu.func @flagged_is_approximated_by_lane(%x: vector<2xf32>) -> vector<2xf32> {
    %y = math.rsqrt %x fastmath<afn> : vector<2xf32>
    gpu.return %y : vector<2xf32>
  }

  // CHECK-LABEL: func @power_and_doubles_stay_exact
  // CHECK-NEXT:    math.powf %{{[^ ]+}}, %{{[^ ]+}} : f32
  // CHECK-NEXT:    math.exp %{{[^ ]+}} : f64
  gpu.func @power_and_doubles_stay_exact(%x: f32, %d: f64) -> (f32, f64) {
    %y = math.powf %x, %x fastmath<afn> : f32
    %e = math.exp %d fastmath<afn> : f64
    gpu.return %y, %e : f32, f64
  }

  // CHECK-LABEL: func @whole_words_of_bytes_are_packed
  // CHECK:         arith.addi {{.+}} : vector<2xi32>
  // CHECK:         arith.addi {{.+}} : vector<3xi8>
  gpu.func @whole_words_of_bytes_are_packed(%x: vector<8xi8>, %p: vector<3xi8>)
      -> (vector<8xi8>, vector<3xi8>) {
    %y = arith.addi %x, %x : vector<8xi8>
    %q = arith.addi %p, %p : vector<3xi8>
    gpu.return %y, %q : vector<8xi8>, vector<3xi8>
  }
}
