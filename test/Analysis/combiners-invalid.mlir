// RUN: selvage-opt %s --loop-lower-reductions --split-input-file --verify-diagnostics

// Bodies that look like reductions, but whose results depend on the order.

// (acc + x) * x
func.func @two_ops(%x: f32, %s0: memref<f32>) {
  loop.kernel (%t = thread_x in 8) {
    // expected-error @below {{no known combiner}}
    loop.stage "S" (reduce %k = %t in 8) {
      %acc0 = loop.load %s0[] : memref<f32>
      %t1 = arith.addf %acc0, %x : f32
      %new0 = arith.mulf %t1, %x : f32
      loop.store %new0, %s0[] : memref<f32>
    }
  }
  return
}

// -----

// acc + acc
func.func @read_twice(%x: f32, %s0: memref<f32>) {
  loop.kernel (%t = thread_x in 8) {
    // expected-error @below {{no known combiner}}
    loop.stage "S" (reduce %k = %t in 8) {
      %acc0 = loop.load %s0[] : memref<f32>
      %new0 = arith.addf %acc0, %acc0 : f32
      loop.store %new0, %s0[] : memref<f32>
    }
  }
  return
}

// -----

// acc * x + x
func.func @scaled(%x: f32, %s0: memref<f32>) {
  loop.kernel (%t = thread_x in 8) {
    // expected-error @below {{no known combiner}}
    loop.stage "S" (reduce %k = %t in 8) {
      %acc0 = loop.load %s0[] : memref<f32>
      %new0 = math.fma %acc0, %x, %x : f32
      loop.store %new0, %s0[] : memref<f32>
    }
  }
  return
}

// -----

// The last step that passes the test wins.
func.func @reset(%x: f32, %s0: memref<f32>) {
  loop.kernel (%t = thread_x in 8) {
    // expected-error @below {{no known combiner}}
    loop.stage "S" (reduce %k = %t in 8) {
      %acc0 = loop.load %s0[] : memref<f32>
      %p = arith.cmpf ord, %x, %x : f32
      %new0 = arith.select %p, %x, %acc0 : f32
      loop.store %new0, %s0[] : memref<f32>
    }
  }
  return
}

// -----

// The condition reads the accumulator.
func.func @saturating(%x: f32, %s0: memref<f32>) {
  loop.kernel (%t = thread_x in 8) {
    // expected-error @below {{no known combiner}}
    loop.stage "S" (reduce %k = %t in 8) {
      %acc0 = loop.load %s0[] : memref<f32>
      %p = arith.cmpf olt, %acc0, %x : f32
      %sum = arith.addf %acc0, %x : f32
      %new0 = arith.select %p, %sum, %acc0 : f32
      loop.store %new0, %s0[] : memref<f32>
    }
  }
  return
}

// -----

// A maximum that does not fit wraps around.
func.func @wide_max(%x: i8, %s0: memref<i8>) {
  loop.kernel (%t = thread_x in 8) {
    // expected-error @below {{no known combiner}}
    loop.stage "S" (reduce %k = %t in 8) {
      %acc0 = loop.load %s0[] : memref<i8>
      %wide = arith.extsi %acc0 : i8 to i32
      %y = arith.index_cast %k : index to i32
      %max = arith.maxsi %wide, %y : i32
      %new0 = arith.trunci %max : i32 to i8
      loop.store %new0, %s0[] : memref<i8>
    }
  }
  return
}

// -----

// Each step drops the upper bits.
func.func @narrowed(%x: i32, %s0: memref<i32>) {
  loop.kernel (%t = thread_x in 8) {
    // expected-error @below {{no known combiner}}
    loop.stage "S" (reduce %k = %t in 8) {
      %acc0 = loop.load %s0[] : memref<i32>
      %low = arith.trunci %acc0 : i32 to i8
      %wide = arith.extsi %low : i8 to i32
      %new0 = arith.addi %wide, %x : i32
      loop.store %new0, %s0[] : memref<i32>
    }
  }
  return
}

// -----

// One output adds up the partial sums of the other.
func.func @running_sum(%x: f32, %s0: memref<f32>, %s1: memref<f32>) {
  loop.kernel (%t = thread_x in 8) {
    // expected-error @below {{no known combiner}}
    loop.stage "S" (reduce %k = %t in 8) {
      %acc0 = loop.load %s0[] : memref<f32>
      %acc1 = loop.load %s1[] : memref<f32>
      %new0 = arith.addf %acc0, %x : f32
      %new1 = arith.addf %acc1, %new0 : f32
      loop.store %new0, %s0[] : memref<f32>
      loop.store %new1, %s1[] : memref<f32>
    }
  }
  return
}

// -----

// The number after a NaN replaces it.
func.func @nan_restarts(%x: f32, %s0: memref<f32>, %s1: memref<index>) {
  loop.kernel (%t = thread_x in 8) {
    // expected-error @below {{no known combiner}}
    loop.stage "S" (reduce %k = %t in 8) {
      %acc0 = loop.load %s0[] : memref<f32>
      %acc1 = loop.load %s1[] : memref<index>
      %take = arith.cmpf ugt, %x, %acc0 : f32
      %new0 = arith.select %take, %x, %acc0 : f32
      %new1 = arith.select %take, %k, %acc1 : index
      loop.store %new0, %s0[] : memref<f32>
      loop.store %new1, %s1[] : memref<index>
    }
  }
  return
}

// -----

// The index stops moving at the first NaN.
func.func @nan_freezes(%x: f32, %s0: memref<f32>, %s1: memref<index>) {
  loop.kernel (%t = thread_x in 8) {
    // expected-error @below {{no known combiner}}
    loop.stage "S" (reduce %k = %t in 8) {
      %acc0 = loop.load %s0[] : memref<f32>
      %acc1 = loop.load %s1[] : memref<index>
      %take = arith.cmpf ogt, %x, %acc0 : f32
      %new0 = arith.maximumf %x, %acc0 : f32
      %new1 = arith.select %take, %k, %acc1 : index
      loop.store %new0, %s0[] : memref<f32>
      loop.store %new1, %s1[] : memref<index>
    }
  }
  return
}

// -----

// The key and the index disagree on negative values.
func.func @mixed_signs(%x: i32, %s0: memref<i32>, %s1: memref<index>) {
  loop.kernel (%t = thread_x in 8) {
    // expected-error @below {{no known combiner}}
    loop.stage "S" (reduce %k = %t in 8) {
      %acc0 = loop.load %s0[] : memref<i32>
      %acc1 = loop.load %s1[] : memref<index>
      %take = arith.cmpi ugt, %x, %acc0 : i32
      %new0 = arith.maxsi %x, %acc0 : i32
      %new1 = arith.select %take, %k, %acc1 : index
      loop.store %new0, %s0[] : memref<i32>
      loop.store %new1, %s1[] : memref<index>
    }
  }
  return
}
