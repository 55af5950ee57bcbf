// RUN: selvage-opt %s --loop-vectorize | FileCheck %s

// CHECK-LABEL: func @contiguous
// CHECK-NOT:     loop.for
// CHECK:         %[[X:.+]] = loop.load %{{.+}}[0] : memref<8xf32>, vector<8xf32>
// CHECK:         %[[K:.+]] = vector.broadcast %{{.+}} : f32 to vector<8xf32>
// CHECK:         %[[Y:.+]] = arith.mulf %[[X]], %[[K]] : vector<8xf32>
// CHECK:         loop.store %[[Y]], %{{.+}}[0] : memref<8xf32>, vector<8xf32>
func.func @contiguous(%a: memref<8xf32>, %c: memref<8xf32>, %k: f32) {
  loop.for %v in 8 vectorize {
    %x = loop.load %a[%v] : memref<8xf32>
    %y = arith.mulf %x, %k : f32
    loop.store %y, %c[%v] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: func @guard_takes_a_scalar_tail
// CHECK:         loop.if (
// CHECK-NEXT:      loop.load {{.+}} vector<4xf32>
// CHECK-NEXT:      loop.store {{.+}} vector<4xf32>
// CHECK-NEXT:    } else {
// CHECK-NEXT:      loop.for %v in 4 {
// CHECK-NEXT:        loop.if (
// CHECK-NEXT:          loop.load {{.+}} : memref<?xf32>{{$}}
func.func @guard_takes_a_scalar_tail(%a: memref<?xf32>, %c: memref<?xf32>,
                                     %i: index, %n: index) {
  loop.for %v in 4 vectorize {
    loop.if (%i + %v < %n) {
      %x = loop.load %a[%i + %v] : memref<?xf32>
      loop.store %x, %c[%i + %v] : memref<?xf32>
    }
  }
  return
}

// CHECK-LABEL: func @bound_takes_a_scalar_tail
// CHECK:         loop.if (
// CHECK:           loop.store {{.+}} vector<4xf32>
// CHECK-NEXT:    } else {
// CHECK-NEXT:      loop.for %v in min({{.+}}) {
func.func @bound_takes_a_scalar_tail(%c: memref<?xf32>, %x: f32, %n: index) {
  loop.for %v in min(4, %n) vectorize {
    loop.store %x, %c[%v] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @long_loop_goes_in_chunks
// CHECK:         loop.for %v_chunk in 6 {
// CHECK:           loop.store {{.+}}[%v_chunk * 16] {{.+}} vector<16xf32>
// CHECK:         loop.store {{.+}}[96] {{.+}} vector<4xf32>
func.func @long_loop_goes_in_chunks(%c: memref<100xf32>, %x: f32) {
  loop.for %v in 100 vectorize {
    loop.store %x, %c[%v] : memref<100xf32>
  }
  return
}

// CHECK-LABEL: func @reversed
// CHECK:         %[[X:.+]] = loop.load %{{.+}}[4] : memref<8xf32>, vector<4xf32>
// CHECK:         vector.shuffle %[[X]], %[[X]] [3, 2, 1, 0]
func.func @reversed(%a: memref<8xf32>, %c: memref<4xf32>) {
  loop.for %v in 4 vectorize {
    %x = loop.load %a[7 - %v] : memref<8xf32>
    loop.store %x, %c[%v] : memref<4xf32>
  }
  return
}

// Another thread may own the elements in between.
// CHECK-LABEL: func @strided
// CHECK:         %[[X:.+]] = loop.load %{{.+}}[0] : memref<8xf32>{{$}}
// CHECK:         %[[Y:.+]] = loop.load %{{.+}}[2] : memref<8xf32>{{$}}
// CHECK:         vector.from_elements %[[X]], %[[Y]]
func.func @strided(%a: memref<8xf32>, %c: memref<2xf32>) {
  loop.for %v in 2 vectorize {
    %x = loop.load %a[%v * 2] : memref<8xf32>
    loop.store %x, %c[%v] : memref<2xf32>
  }
  return
}

// CHECK-LABEL: func @strided_input_is_read_with_its_gaps
// CHECK:         loop.load %{{.+}}[0] : memref<8xf32>, vector<4xf32>
// CHECK:         loop.load %{{.+}}[3] : memref<8xf32>, vector<4xf32>
// CHECK-NOT:     loop.load
func.func @strided_input_is_read_with_its_gaps(%a: memref<8xf32> {loop.read_only},
                                               %c: memref<4xf32>) {
  loop.for %v in 4 vectorize {
    %x = loop.load %a[%v * 2] : memref<8xf32>
    loop.store %x, %c[%v] : memref<4xf32>
  }
  return
}

// CHECK-LABEL: func @gathered
// CHECK:         loop.load {{.+}} vector<2xi32>
// CHECK-COUNT-2: loop.load {{.+}} : memref<9xf32>{{$}}
// CHECK:         loop.store {{.+}} vector<2xf32>
func.func @gathered(%a: memref<9xf32>, %at: memref<2xi32>, %c: memref<2xf32>) {
  loop.for %v in 2 vectorize {
    %number = loop.load %at[%v] : memref<2xi32>
    %i = arith.index_cast %number : i32 to index
    %x = loop.load %a[%i] : memref<9xf32>
    loop.store %x, %c[%v] : memref<2xf32>
  }
  return
}

// CHECK-LABEL: func @row_end_is_tested
// CHECK:         loop.if ({{.+}} mod {{.+}}) -> vector<4xf32> {
// CHECK-NEXT:      loop.domain "arg0.row" () where ({{.+}} mod {{.+}})
// CHECK-NEXT:      loop.step
// CHECK-NEXT:      loop.load {{.+}} vector<4xf32>
// CHECK:         } else {
// CHECK-COUNT-4:   loop.load {{.+}} : memref<?xf32>{{$}}
func.func @row_end_is_tested(%b: memref<?xf32>, %c: memref<?xf32>, %i: index) {
  %n = loop.dim %b[0] : memref<?xf32>
  loop.for %v in 4 vectorize {
    %x = loop.load %b[(%i + %v) mod %n] : memref<?xf32>
    loop.store %x, %c[%i + %v] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @reduction_keeps_its_order
// CHECK:         %[[X:.+]] = loop.load {{.+}} vector<2xf32>
// CHECK:         %[[SQUARES:.+]] = arith.mulf %[[X]], %[[X]]
// CHECK:         %[[FIRST:.+]] = vector.extract %[[SQUARES]][0]
// CHECK:         arith.subf %[[FIRST]],
// CHECK-NEXT:    loop.store
// CHECK:         %[[SECOND:.+]] = vector.extract %[[SQUARES]][1]
// CHECK:         arith.subf %[[SECOND]],
// CHECK-NEXT:    loop.store
func.func @reduction_keeps_its_order(%a: memref<2xf32>, %c: memref<f32>) {
  loop.for %v in 2 vectorize {
    %old = loop.load %c[] : memref<f32>
    %x = loop.load %a[%v] : memref<2xf32>
    %square = arith.mulf %x, %x : f32
    %new = arith.subf %square, %old : f32
    loop.store %new, %c[] : memref<f32>
  }
  return
}

// CHECK-LABEL: func @recurrence_stays_scalar
// CHECK-NOT:     vector<
// CHECK:         return
func.func @recurrence_stays_scalar(%c: memref<5xf32>) {
  loop.for %v in 4 vectorize {
    %x = loop.load %c[%v] : memref<5xf32>
    loop.store %x, %c[%v + 1] : memref<5xf32>
  }
  return
}

// CHECK-LABEL: func @inner_loop
// CHECK:         loop.for %k in 9 {
// CHECK-NEXT:      loop.load %{{.+}}[%k, 0] {{.+}} vector<4xf32>
// CHECK-NEXT:      loop.load %{{.+}}[0] {{.+}} vector<4xf32>
// CHECK-NEXT:      arith.addf {{.+}} vector<4xf32>
func.func @inner_loop(%a: memref<9x4xf32>, %c: memref<4xf32>) {
  loop.for %v in 4 vectorize {
    loop.for %k in 9 {
      %x = loop.load %a[%k, %v] : memref<9x4xf32>
      %old = loop.load %c[%v] : memref<4xf32>
      %new = arith.addf %old, %x : f32
      loop.store %new, %c[%v] : memref<4xf32>
    }
  }
  return
}

// CHECK-LABEL: func @nested_vector_loops_join
// CHECK:         loop.load %{{.+}}[0, 0] : memref<4x2xi8>, vector<8xi8>
func.func @nested_vector_loops_join(%a: memref<4x2xi8>, %c: memref<4x2xi8>) {
  loop.for %p in 4 vectorize {
    loop.for %q in 2 vectorize {
      %x = loop.load %a[%p, %q] : memref<4x2xi8>
      loop.store %x, %c[%p, %q] : memref<4x2xi8>
    }
  }
  return
}

// CHECK-LABEL: func @each_step_keeps_its_own_buffer
// CHECK:         %[[T:.+]] = loop.alloc "T" local : memref<1x4xf32>
// CHECK:         loop.store %{{.+}}, %[[T]][0, 0] {{.+}} vector<4xf32>
func.func @each_step_keeps_its_own_buffer(%c: memref<4xf32>) {
  loop.for %v in 4 vectorize {
    %t = loop.alloc "T" local : memref<1xf32>
    %x = loop.load %c[%v] : memref<4xf32>
    loop.store %x, %t[0] : memref<1xf32>
    %y = loop.load %t[0] : memref<1xf32>
    loop.store %y, %c[%v] : memref<4xf32>
  }
  return
}

// CHECK-LABEL: func @other_ops_go_lane_by_lane
// CHECK:         loop.load {{.+}} vector<2xi1>
// CHECK-COUNT-2: scf.if
// CHECK:         loop.store {{.+}} vector<2xi32>
func.func @other_ops_go_lane_by_lane(%a: memref<2xi1>, %c: memref<2xi32>,
                                     %x: i32, %y: i32) {
  loop.for %v in 2 vectorize {
    %divides = loop.load %a[%v] : memref<2xi1>
    %r = scf.if %divides -> i32 {
      %quotient = arith.divsi %x, %y : i32
      scf.yield %quotient : i32
    } else {
      scf.yield %x : i32
    }
    loop.store %r, %c[%v] : memref<2xi32>
  }
  return
}

// CHECK-LABEL: func @barrier_is_left_alone
// CHECK:         loop.for %v in 2 vectorize {
func.func @barrier_is_left_alone(%c: memref<64xf32>, %x: f32) {
  loop.kernel (%t = thread_x in 32) {
    loop.for %v in 2 vectorize {
      loop.store %x, %c[%t * 2 + %v] : memref<64xf32>
      gpu.barrier
    }
  }
  return
}
