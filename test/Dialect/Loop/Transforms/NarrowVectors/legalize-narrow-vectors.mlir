// RUN: selvage-opt %s --loop-legalize-narrow-vectors --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @three_bytes
// CHECK-SAME:    memref<8x3xi8> {loop.lanes = 3 : i64})
// CHECK-SAME:    -> (memref<8x3xi8> {loop.lanes = 3 : i64})
// CHECK-NOT:     vector<
// CHECK:         loop.load %{{.+}}[%t, 0] : memref<8x3xi8>{{$}}
// CHECK-NEXT:    loop.load %{{.+}}[%t, 1] : memref<8x3xi8>{{$}}
// CHECK-NEXT:    loop.load %{{.+}}[%t, 2] : memref<8x3xi8>{{$}}
// CHECK-COUNT-3: arith.addi {{.+}} : i8
// CHECK-COUNT-3: loop.store {{.+}} : memref<8x3xi8>{{$}}
// CHECK-NOT:     vector<
// CHECK:         return
func.func @three_bytes(%a: memref<8xvector<3xi8>>) -> memref<8xvector<3xi8>> {
  %c = loop.alloc "C" global : memref<8xvector<3xi8>>
  loop.kernel (%t = thread_x in 8) {
    %x = loop.load %a[%t] : memref<8xvector<3xi8>>
    %y = arith.addi %x, %x : vector<3xi8>
    loop.store %y, %c[%t] : memref<8xvector<3xi8>>
  }
  return %c : memref<8xvector<3xi8>>
}

// CHECK-LABEL: func @two_bytes_move_together
// CHECK:         loop.alloc "S" shared : memref<8x2xi8>
// CHECK:         loop.load {{.+}} align 2 : memref<8x2xi8>, vector<2xi8>
// CHECK-COUNT-2: arith.maxui {{.+}} : i8
// CHECK:         loop.store {{.+}} align 2 : memref<8x2xi8>, vector<2xi8>
func.func @two_bytes_move_together(%k: i8) {
  loop.kernel (%t = thread_x in 8) {
    %s = loop.alloc "S" shared : memref<8xvector<2xi8>>
    %x = loop.load %s[%t] : memref<8xvector<2xi8>>
    %least = vector.broadcast %k : i8 to vector<2xi8>
    %y = arith.maxui %x, %least : vector<2xi8>
    loop.store %y, %s[%t] : memref<8xvector<2xi8>>
  }
  return
}

// CHECK-LABEL: func @four_pixels_are_three_words
// CHECK-COUNT-3: loop.store {{.+}} align 4 : memref<32x3xi8>, vector<4xi8>
func.func @four_pixels_are_three_words(%x: vector<12xi8>) {
  loop.kernel (%t = thread_x in 8) {
    %s = loop.alloc "S" shared : memref<32xvector<3xi8>>
    loop.store %x, %s[%t * 4] : memref<32xvector<3xi8>>, vector<12xi8>
  }
  return
}

// LLVM would read a fourth lane on this claim.
// CHECK-LABEL: func @claim_of_three_lanes_is_cut
// CHECK:         loop.load %{{.+}}[0] align 4 : memref<3xf16>, vector<2xf16>
// CHECK:         loop.load %{{.+}}[2] : memref<3xf16>{{$}}
func.func @claim_of_three_lanes_is_cut(%c: memref<3xf16>) {
  loop.kernel (%t = thread_x in 1) {
    %s = loop.alloc "S" shared : memref<3xf16>
    %x = loop.load %s[0] align 8 : memref<3xf16>, vector<3xf16>
    loop.store %x, %c[0] : memref<3xf16>, vector<3xf16>
  }
  return
}

// CHECK-LABEL: func @one_lane_is_a_scalar
// CHECK-NEXT:    %[[X:.+]] = loop.load %{{.+}}[0] : memref<1xi8>{{$}}
// CHECK-NEXT:    %[[Y:.+]] = arith.extsi %[[X]] : i8 to i32
// CHECK-NEXT:    loop.store %[[Y]], %{{.+}}[0] : memref<1xi32>{{$}}
func.func @one_lane_is_a_scalar(%a: memref<vector<1xi8>>,
                                %c: memref<vector<1xi32>>) {
  %x = loop.load %a[] : memref<vector<1xi8>>
  %y = arith.extsi %x : vector<1xi8> to vector<1xi32>
  loop.store %y, %c[] : memref<vector<1xi32>>
  return
}

// CHECK-LABEL: func @lane_at_a_run_time_position
// CHECK-NOT:     vector<3xi8>
// CHECK-COUNT-5: arith.select {{.+}} : i8
// CHECK-NOT:     vector<3xi8>
// CHECK:         return
func.func @lane_at_a_run_time_position(%a: memref<vector<3xi8>>, %k: i8,
                                       %i: index, %j: index) -> i8 {
  %x = loop.load %a[] : memref<vector<3xi8>>
  %y = vector.insert %k, %x[%i] : i8 into vector<3xi8>
  %z = vector.extract %y[%j] : i8 from vector<3xi8>
  return %z : i8
}

// CHECK-LABEL: func @strides_count_scalars
// CHECK-SAME:    memref<?x?x3xi8, strided<[?, 6, 1], offset: 3>>
// CHECK:         loop.if (%{{.+}}_stride0 == 24)
func.func @strides_count_scalars(%c: memref<?x?xvector<3xi8>, strided<[?, 2], offset: 1>>, %x: vector<3xi8>) {
  %stride = loop.stride %c[0] : memref<?x?xvector<3xi8>, strided<[?, 2], offset: 1>>
  loop.if (%stride == 8) {
    loop.store %x, %c[1, 1] : memref<?x?xvector<3xi8>, strided<[?, 2], offset: 1>>
  }
  return
}

// CHECK-LABEL: func @fma_keeps_its_vectors
// CHECK:         vector.fma %{{.+}} : vector<3xf32>
func.func @fma_keeps_its_vectors(%a: memref<vector<3xf32>>) {
  %x = loop.load %a[] : memref<vector<3xf32>>
  %y = vector.fma %x, %x, %x : vector<3xf32>
  loop.store %y, %a[] : memref<vector<3xf32>>
  return
}

// CHECK-LABEL: func @overrun_is_left_to_the_proof
// CHECK:         loop.store %{{.+}}[] : memref<f32>, vector<3xf32>
func.func @overrun_is_left_to_the_proof(%a: memref<f32>, %x: vector<3xf32>) {
  loop.store %x, %a[] : memref<f32>, vector<3xf32>
  return
}

// CHECK-LABEL: func @reshaped_result
// CHECK:         loop.view %{{.+}}[d0 * 2 + d1, d2] sizes [3, 2, 3]
func.func @reshaped_result() -> memref<3x2xvector<3xi8>> {
  %c = loop.alloc "C" global : memref<6xvector<3xi8>>
  %v = loop.view %c[d0 * 2 + d1] sizes [3, 2]
      : memref<6xvector<3xi8>> to memref<3x2xvector<3xi8>>
  return %v : memref<3x2xvector<3xi8>>
}

// -----

func.func @padded_access_is_refused(%a: memref<vector<3xi8>>) {
  // expected-error @+1 {{cannot take or give a buffer of vectors}}
  %x = memref.load %a[] : memref<vector<3xi8>>
  loop.store %x, %a[] : memref<vector<3xi8>>
  return
}
