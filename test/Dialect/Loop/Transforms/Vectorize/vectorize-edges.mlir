// RUN: selvage-opt %s --loop-vectorize | FileCheck %s

// A thread past the end skips the loop. One at the end guards each access, and
// computes the same vector as the others.
// CHECK-LABEL: func @map_is_computed_once
// CHECK:         loop.if (%[[T:.+]] * 2 < 7) {
// CHECK:           loop.if (%[[T]] * 2 < 6) -> vector<2xf32>
// CHECK:           math.exp %{{.+}} : vector<2xf32>
// CHECK-NOT:       math.exp
// CHECK:           loop.if (%[[T]] * 2 < 6) {
// CHECK-NOT:       math.exp
func.func @map_is_computed_once(%a: memref<7xf32>, %b: memref<7xf32>) {
  loop.kernel (%t = thread_x in 32) {
    loop.for %v in 2 vectorize {
      loop.if (%t * 2 + %v < 7) {
        %x = loop.load %a[%t * 2 + %v] : memref<7xf32>
        %square = arith.mulf %x, %x : f32
        %negated = arith.negf %square : f32
        %y = math.exp %negated : f32
        loop.store %y, %b[%t * 2 + %v] : memref<7xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: func @idle_lanes_do_not_divide
// CHECK:         arith.divsi %{{.+}} : vector<2xi32>
// CHECK:         } else {
// CHECK:           loop.if
// CHECK:             arith.divsi %{{.+}} : i32
func.func @idle_lanes_do_not_divide(%a: memref<7xi32>, %b: memref<7xi32>) {
  loop.kernel (%t = thread_x in 32) {
    loop.for %v in 2 vectorize {
      loop.if (%t * 2 + %v < 7) {
        %x = loop.load %a[%t * 2 + %v] : memref<7xi32>
        %square = arith.muli %x, %x : i32
        %sum = arith.addi %square, %x : i32
        %y = arith.divsi %sum, %x : i32
        loop.store %y, %b[%t * 2 + %v] : memref<7xi32>
      }
    }
  }
  return
}

// CHECK-LABEL: func @idle_lanes_take_no_remainder
// CHECK:         arith.remsi %{{.+}} : vector<2xi32>
// CHECK:         } else {
// CHECK:           loop.if
// CHECK:             arith.remsi %{{.+}} : i32
func.func @idle_lanes_take_no_remainder(%a: memref<7xi32>, %b: memref<7xi32>) {
  loop.kernel (%t = thread_x in 32) {
    loop.for %v in 2 vectorize {
      loop.if (%t * 2 + %v < 7) {
        %x = loop.load %a[%t * 2 + %v] : memref<7xi32>
        %square = arith.muli %x, %x : i32
        %sum = arith.addi %square, %x : i32
        %y = arith.remsi %sum, %x : i32
        loop.store %y, %b[%t * 2 + %v] : memref<7xi32>
      }
    }
  }
  return
}

// The test for the row also covers the buffer's ends, so one side is scalar.
// CHECK-LABEL: func @one_test_for_row_and_buffer
// CHECK:         loop.if ({{.*}}mod 101 < 98, {{.*}}) ->
// CHECK:           loop.load {{.*}} align 16
// CHECK-NEXT:      loop.load {{.*}} align 16
func.func @one_test_for_row_and_buffer(%a: memref<101xf32> {loop.read_only}, %b: memref<1024xf32>) {
  loop.kernel (%t = thread_x in 256) {
    loop.for %v in 4 vectorize {
      %x = loop.load %a[(%t * 4 + %v) mod 101] : memref<101xf32>
      loop.store %x, %b[%t * 4 + %v] : memref<1024xf32>
    }
  }
  return
}

// Both vectors of a peeled row are loaded whole, before either is stored.
// CHECK-LABEL: func @batch_is_loaded_ahead
// CHECK-NOT:     loop.store
// CHECK:         loop.load %{{.+}}[0, {{.*}}] align 16
// CHECK-NOT:     loop.store
// CHECK:         loop.load %{{.+}}[0, {{.*}}] align 16
// CHECK:         loop.store
// CHECK-NOT:     loop.load
func.func @batch_is_loaded_ahead(%a: memref<9x251xf32> {loop.read_only}, %b: memref<9x251xf32>) {
  %at = loop.address %a : memref<9x251xf32>
  loop.kernel (%i = block_x in 9, %t = thread_x in 32) {
    loop.for %k in 2 vectorize {
      loop.for %v in 4 vectorize {
        loop.if (%k * 128 + %t * 4 + %v >= (%at + %i * 251) mod 4,
                 %k * 128 + %t * 4 + %v < (%at + %i * 251) mod 4 + 251) {
          %x = loop.load %a[%i, %k * 128 + %t * 4 + %v - (%at + %i * 251) mod 4] : memref<9x251xf32>
          loop.store %x, %b[%i, %k * 128 + %t * 4 + %v - (%at + %i * 251) mod 4] : memref<9x251xf32>
        }
      }
    }
  }
  return
}
