// Scans as loop nests and front ends write them.

// A carried value that is stored in each iteration.
func.func @carried(%x: tensor<3x4099xi32>) -> tensor<3x4099xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<3x4099xi32>
  %n = tensor.dim %x, %c1 : tensor<3x4099xi32>
  %seven = arith.constant 7 : i32
  %empty = tensor.empty() : tensor<3x4099xi32>
  %y = scf.for %i = %c0 to %m step %c1 iter_args(%rows = %empty) -> tensor<3x4099xi32> {
    %row:2 = scf.for %j = %c0 to %n step %c1 iter_args(%so_far = %rows, %sum = %seven) -> (tensor<3x4099xi32>, i32) {
      %v = tensor.extract %x[%i, %j] : tensor<3x4099xi32>
      %new = arith.addi %sum, %v overflow<nsw> : i32
      %more = tensor.insert %new into %so_far[%i, %j] : tensor<3x4099xi32>
      scf.yield %more, %new : tensor<3x4099xi32>, i32
    }
    scf.yield %row#0 : tensor<3x4099xi32>
  }
  return %y : tensor<3x4099xi32>
}

// Exclusive and reversed, from a start for each row, with maps on both sides and a total.
func.func @reversed(%x: memref<?x?xf16>, %start: memref<?xf32>, %y: memref<?x?xf32>, %total: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %x, %c0 : memref<?x?xf16>
  %n = memref.dim %x, %c1 : memref<?x?xf16>
  %last = arith.subi %n, %c1 : index
  scf.for %i = %c0 to %m step %c1 {
    %first = memref.load %start[%i] : memref<?xf32>
    %all = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %first) -> f32 {
      %j = arith.subi %last, %k : index
      %v = memref.load %x[%i, %j] : memref<?x?xf16>
      %wide = arith.extf %v : f16 to f32
      %size = math.absf %wide : f32
      %out = arith.negf %sum : f32
      memref.store %out, %y[%i, %j] : memref<?x?xf32>
      %new = arith.addf %sum, %size : f32
      scf.yield %new : f32
    }
    memref.store %all, %total[%i] : memref<?xf32>
  }
  return
}

// y[0] = x[0], and then y[j] = y[j - 1] + x[j].
func.func @recurrence(%x: memref<?xf32>, %y: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %first = affine.load %x[0] : memref<?xf32>
  affine.store %first, %y[0] : memref<?xf32>
  affine.for %j = 1 to %n {
    %before = affine.load %y[%j - 1] : memref<?xf32>
    %v = affine.load %x[%j] : memref<?xf32>
    %new = arith.addf %before, %v : f32
    affine.store %new, %y[%j] : memref<?xf32>
  }
  return
}

// In place, on a copy of a tensor.
func.func @in_place(%x: tensor<5x1031xf32>) -> tensor<5x1031xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<5x1031xf32>
  %n = tensor.dim %x, %c1 : tensor<5x1031xf32>
  %y = scf.for %i = %c0 to %m step %c1 iter_args(%rows = %x) -> tensor<5x1031xf32> {
    %row = scf.for %j = %c1 to %n step %c1 iter_args(%so_far = %rows) -> tensor<5x1031xf32> {
      %k = arith.subi %j, %c1 : index
      %before = tensor.extract %so_far[%i, %k] : tensor<5x1031xf32>
      %v = tensor.extract %so_far[%i, %j] : tensor<5x1031xf32>
      %new = arith.addf %v, %before : f32
      %more = tensor.insert %new into %so_far[%i, %j] : tensor<5x1031xf32>
      scf.yield %more : tensor<5x1031xf32>
    }
    scf.yield %row : tensor<5x1031xf32>
  }
  return %y : tensor<5x1031xf32>
}

// Each side of a branch on the first step has a store of its own.
func.func @branches(%x: memref<4x777xi16>, %y: memref<4x777xi16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 777 {
      %v = memref.load %x[%i, %j] : memref<4x777xi16>
      %is_first = arith.cmpi eq, %j, %c0 : index
      scf.if %is_first {
        memref.store %v, %y[%i, %c0] : memref<4x777xi16>
      } else {
        %k = arith.subi %j, %c1 : index
        %before = memref.load %y[%i, %k] : memref<4x777xi16>
        %new = arith.maxsi %before, %v : i16
        memref.store %new, %y[%i, %j] : memref<4x777xi16>
      }
    }
  }
  return
}

// Down the columns, with the sums in a buffer that is read back.
func.func @columns(%x: memref<?x?xf32>, %sums: memref<?xf32>, %y: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %x, %c0 : memref<?x?xf32>
  %n = memref.dim %x, %c1 : memref<?x?xf32>
  scf.for %i = %c0 to %m step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %v = memref.load %x[%i, %j] : memref<?x?xf32>
      %old = memref.load %sums[%j] : memref<?xf32>
      %new = arith.subf %old, %v : f32
      memref.store %new, %sums[%j] : memref<?xf32>
      %again = memref.load %sums[%j] : memref<?xf32>
      memref.store %again, %y[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

// The running maximum, and where it was last met. A NaN is skipped.
func.func @cummax(%x: memref<?x?xf32>, %best: memref<?x?xf32>, %where: memref<?x?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %x, %c0 : memref<?x?xf32>
  %n = memref.dim %x, %c1 : memref<?x?xf32>
  %lowest = arith.constant 0xFF800000 : f32
  %nowhere = arith.constant -1 : i64
  scf.for %i = %c0 to %m step %c1 {
    %r:2 = scf.for %j = %c0 to %n step %c1 iter_args(%key = %lowest, %at = %nowhere) -> (f32, i64) {
      %v = memref.load %x[%i, %j] : memref<?x?xf32>
      %here = arith.index_cast %j : index to i64
      %wins = arith.cmpf oge, %v, %key : f32
      %new_key = arith.select %wins, %v, %key : f32
      %new_at = arith.select %wins, %here, %at : i64
      memref.store %new_key, %best[%i, %j] : memref<?x?xf32>
      memref.store %new_at, %where[%i, %j] : memref<?x?xi64>
      scf.yield %new_key, %new_at : f32, i64
    }
  }
  return
}

// One sum over both axes, of gathered values where a mask is set.
func.func @flat(%table: memref<9xi32>, %picks: memref<37x53xi32>, %mask: memref<37x53xi1>, %y: memref<37x53xi32>) {
  %zero = arith.constant 0 : i32
  %all = affine.for %i = 0 to 37 iter_args(%outer = %zero) -> i32 {
    %row = affine.for %j = 0 to 53 iter_args(%sum = %outer) -> i32 {
      %pick = affine.load %picks[%i, %j] : memref<37x53xi32>
      %at = arith.index_cast %pick : i32 to index
      %v = memref.load %table[%at] : memref<9xi32>
      %keeps = affine.load %mask[%i, %j] : memref<37x53xi1>
      %more = arith.addi %sum, %v : i32
      %new = arith.select %keeps, %more, %sum : i32
      affine.store %new, %y[%i, %j] : memref<37x53xi32>
      affine.yield %new : i32
    }
    affine.yield %row : i32
  }
  return
}

#each = affine_map<(i, j, k) -> (i, j, k)>

// A cast before the scan and a map after it, along a middle axis.
func.func @mapped(%x: tensor<3x301x5xi8>) -> tensor<3x301x5xf32> {
  %wide_empty = tensor.empty() : tensor<3x301x5xi64>
  %wide = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<3x301x5xi8>) outs(%wide_empty : tensor<3x301x5xi64>) {
  ^bb0(%v: i8, %unused: i64):
    %r = arith.extsi %v : i8 to i64
    linalg.yield %r : i64
  } -> tensor<3x301x5xi64>
  %last = tensor.empty() : tensor<3x5xi64>
  %sums:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%wide : tensor<3x301x5xi64>)
      outs(%wide_empty, %last : tensor<3x301x5xi64>, tensor<3x5xi64>) {
  ^bb0(%sum: i64, %v: i64):
    %new = arith.addi %sum, %v : i64
    tm_tensor.yield %new : i64
  } -> tensor<3x301x5xi64>, tensor<3x5xi64>
  %empty = tensor.empty() : tensor<3x301x5xf32>
  %y = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%sums#0 : tensor<3x301x5xi64>) outs(%empty : tensor<3x301x5xf32>) {
  ^bb0(%v: i64, %unused: f32):
    %r = arith.sitofp %v : i64 to f32
    linalg.yield %r : f32
  } -> tensor<3x301x5xf32>
  return %y : tensor<3x301x5xf32>
}

// An exclusive product, with its last values.
func.func @exclusive(%x: tensor<301x17xf64>, %start: tensor<301xf64>) -> (tensor<301x17xf64>, tensor<301xf64>) {
  %r:2 = tm_tensor.scan dimension(1) inclusive(false) ins(%x : tensor<301x17xf64>)
      outs(%x, %start : tensor<301x17xf64>, tensor<301xf64>) {
  ^bb0(%product: f64, %v: f64):
    %new = arith.mulf %product, %v : f64
    tm_tensor.yield %new : f64
  } -> tensor<301x17xf64>, tensor<301xf64>
  return %r#0, %r#1 : tensor<301x17xf64>, tensor<301xf64>
}

// As one linalg op, whose second output reduces.
func.func @generic(%x: tensor<6x515xi32>, %start: tensor<6xi32>) -> tensor<6x515xi32> {
  %empty = tensor.empty() : tensor<6x515xi32>
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<6x515xi32>) outs(%empty, %start : tensor<6x515xi32>, tensor<6xi32>) {
  ^bb0(%v: i32, %unused: i32, %old: i32):
    %new = arith.xori %old, %v : i32
    linalg.yield %new, %new : i32, i32
  } -> (tensor<6x515xi32>, tensor<6xi32>)
  return %r#0 : tensor<6x515xi32>
}
