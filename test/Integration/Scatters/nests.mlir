// Scatters as loop nests and linalg bodies, under the rules. Each gives the serial order's bits.

// DEFINE: %{run} = %both %s --require-proof --function
// DEFINE: %{exact} = 2>&1 | FileCheck %s --implicit-check-not=warning
// DEFINE: %{gpu} = selvage compile %s --emit schedule --function
// DEFINE: %{cpu} = selvage compile %s --emit schedule --target cpu --function
// CHECK-COUNT-2: matches the reference: {{[0-9]+}} values identical{{$}}

// RUN: %{run} add_rows --misalign 1 %{exact}
// RUN: %{gpu} add_rows | FileCheck %s --check-prefix=ROWS
// ROWS: sched.scatter %{{.*}} threads 256 owners 32 lanes 1
func.func @add_rows(%table: tensor<29x67xf32>, %ids: tensor<203xi64>, %rows: tensor<203x67xf32>) -> tensor<29x67xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = tensor.dim %rows, %c0 : tensor<203x67xf32>
  %width = tensor.dim %rows, %c1 : tensor<203x67xf32>
  %all = scf.for %u = %c0 to %count step %c1 iter_args(%outer = %table) -> tensor<29x67xf32> {
    %one = scf.for %j = %c0 to %width step %c1 iter_args(%inner = %outer) -> tensor<29x67xf32> {
      %id = tensor.extract %ids[%u] : tensor<203xi64>
      %row = arith.index_cast %id : i64 to index
      %old = tensor.extract %inner[%row, %j] : tensor<29x67xf32>
      %x = tensor.extract %rows[%u, %j] : tensor<203x67xf32>
      %new = arith.addf %old, %x : f32
      %next = tensor.insert %new into %inner[%row, %j] : tensor<29x67xf32>
      scf.yield %next : tensor<29x67xf32>
    }
    scf.yield %one : tensor<29x67xf32>
  }
  return %all : tensor<29x67xf32>
}

// The body is no combiner, and its order matters.
// RUN: %{run} decay --input 40x36 --input 1100 --input 1100x36 %{exact}
// RUN: %{run} decay --input 1x7 --input 13 --input 13x7 --misalign 3 %{exact}
// RUN: %{run} decay --input 5x3 --input 0 --input 0x3 %{exact}
// RUN: %{run} decay --input 5x0 --input 9 --input 9x0 %{exact}
// RUN: %{cpu} decay | FileCheck %s --check-prefix=DECAY
// DECAY: sched.when
// DECAY:   sched.scatter %{{.*}} parallel owners 1
// DECAY:   sched.scatter %{{.*}} parallel owners 8
// RUN: not selvage run %s --function decay --require-proof --target emulator --input 4x8 --input 40 --input 40x8 --values -1..4 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// RUN: not selvage run %s --function decay --require-proof --target cpu --input 4x8 --input 40 --input 40x8 --values 0..4 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE: error: an index is outside its buffer
func.func @decay(%table: tensor<?x?xf32>, %ids: tensor<?xi32>, %rows: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = tensor.dim %rows, %c0 : tensor<?x?xf32>
  %width = tensor.dim %rows, %c1 : tensor<?x?xf32>
  %all = scf.for %u = %c0 to %count step %c1 iter_args(%outer = %table) -> tensor<?x?xf32> {
    %one = scf.for %j = %c0 to %width step %c1 iter_args(%inner = %outer) -> tensor<?x?xf32> {
      %id = tensor.extract %ids[%u] : tensor<?xi32>
      %row = arith.index_cast %id : i32 to index
      %old = tensor.extract %inner[%row, %j] : tensor<?x?xf32>
      %x = tensor.extract %rows[%u, %j] : tensor<?x?xf32>
      %new = arith.subf %x, %old : f32
      %next = tensor.insert %new into %inner[%row, %j] : tensor<?x?xf32>
      scf.yield %next : tensor<?x?xf32>
    }
    scf.yield %one : tensor<?x?xf32>
  }
  return %all : tensor<?x?xf32>
}

// Each column has its own indices.
// RUN: %{run} max_by_element %{exact}
func.func @max_by_element(%table: tensor<11x37xf16>, %ids: tensor<150x37xi64>, %rows: tensor<150x37xf16>) -> tensor<11x37xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = tensor.dim %rows, %c0 : tensor<150x37xf16>
  %width = tensor.dim %rows, %c1 : tensor<150x37xf16>
  %all = scf.for %u = %c0 to %count step %c1 iter_args(%outer = %table) -> tensor<11x37xf16> {
    %one = scf.for %j = %c0 to %width step %c1 iter_args(%inner = %outer) -> tensor<11x37xf16> {
      %id = tensor.extract %ids[%u, %j] : tensor<150x37xi64>
      %row = arith.index_cast %id : i64 to index
      %old = tensor.extract %inner[%row, %j] : tensor<11x37xf16>
      %x = tensor.extract %rows[%u, %j] : tensor<150x37xf16>
      %new = arith.maximumf %old, %x : f16
      %next = tensor.insert %new into %inner[%row, %j] : tensor<11x37xf16>
      scf.yield %next : tensor<11x37xf16>
    }
    scf.yield %one : tensor<11x37xf16>
  }
  return %all : tensor<11x37xf16>
}

// RUN: %{run} min_rows %{exact}
// RUN: selvage compile %s --function min_rows --emit ptx | FileCheck %s --check-prefix=MIN
// MIN: atom{{.*}}.global.min.s64
func.func @min_rows(%table: tensor<300x5xi64>, %ids: tensor<77xi64>, %rows: tensor<77x5xi64>) -> tensor<300x5xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = tensor.dim %rows, %c0 : tensor<77x5xi64>
  %width = tensor.dim %rows, %c1 : tensor<77x5xi64>
  %all = scf.for %u = %c0 to %count step %c1 iter_args(%outer = %table) -> tensor<300x5xi64> {
    %one = scf.for %j = %c0 to %width step %c1 iter_args(%inner = %outer) -> tensor<300x5xi64> {
      %id = tensor.extract %ids[%u] : tensor<77xi64>
      %row = arith.index_cast %id : i64 to index
      %old = tensor.extract %inner[%row, %j] : tensor<300x5xi64>
      %x = tensor.extract %rows[%u, %j] : tensor<77x5xi64>
      %new = arith.minsi %old, %x : i64
      %next = tensor.insert %new into %inner[%row, %j] : tensor<300x5xi64>
      scf.yield %next : tensor<300x5xi64>
    }
    scf.yield %one : tensor<300x5xi64>
  }
  return %all : tensor<300x5xi64>
}

// RUN: %{run} histogram --input 70001 --input 16 --values 0..99 %{exact}
// RUN: %{run} histogram --input 0 --input 16 %{exact}
// RUN: %{cpu} histogram | FileCheck %s --check-prefix=PRIVATE
// PRIVATE: sched.scatter %{{.*}} atomic private
// RUN: selvage run %s --function histogram --require-proof --input 2048 --input 16 --values 0..63 --stats - | FileCheck %s --check-prefix=COUNTS
// COUNTS: "global_atomics": {
// COUNTS-NEXT: "4": 32
// COUNTS: "shared_atomics": {
// COUNTS-NEXT: "4": 2048
func.func @histogram(%x: memref<?xf32>, %counts: memref<16xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %scale = arith.constant 0.25 : f32
  %top = arith.constant 64.0 : f32
  %n = memref.dim %x, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %value = memref.load %x[%i] : memref<?xf32>
    %counted = arith.cmpf olt, %value, %top : f32
    scf.if %counted {
      %scaled = arith.mulf %value, %scale : f32
      %whole = arith.fptosi %scaled : f32 to i32
      %bin = arith.index_cast %whole : i32 to index
      %old = memref.load %counts[%bin] : memref<16xi32>
      %new = arith.addi %old, %one : i32
      memref.store %new, %counts[%bin] : memref<16xi32>
    }
  }
  return
}

// Two tables, one with two indices. Only the flag lets the floats take atomics.
// RUN: %{run} sums_and_counts --input 333 --input 333 --input 333 --input 9x7 --input 9 --values 0..6 %{exact}
// RUN: %{run} sums_and_counts --input 333 --input 333 --input 333 --input 9x7 --input 9 --values 0..6 --atomics %{exact}
// RUN: %{gpu} sums_and_counts | not grep atomic
// RUN: %{gpu} sums_and_counts --atomics | grep 'sched.scatter .* atomic'
#each = affine_map<(i) -> (i)>
func.func @sums_and_counts(%rows: memref<?xi32>, %columns: memref<?xi32>, %x: memref<?xf64>,
                           %sums: memref<?x?xf64>, %counts: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %n = memref.dim %x, %c0 : memref<?xf64>
  %unused = memref.alloc(%n) : memref<?xf64>
  linalg.generic {indexing_maps = [#each, #each, #each, #each], iterator_types = ["parallel"]}
      ins(%rows, %columns, %x : memref<?xi32>, memref<?xi32>, memref<?xf64>) outs(%unused : memref<?xf64>) {
  ^bb0(%r: i32, %c: i32, %value: f64, %out: f64):
    %row = arith.index_cast %r : i32 to index
    %column = arith.index_cast %c : i32 to index
    %sum = memref.load %sums[%row, %column] : memref<?x?xf64>
    %more = arith.addf %sum, %value : f64
    memref.store %more, %sums[%row, %column] : memref<?x?xf64>
    %count = memref.load %counts[%row] : memref<?xi64>
    %next = arith.addi %count, %one : i64
    memref.store %next, %counts[%row] : memref<?xi64>
    linalg.yield %value : f64
  }
  return
}
