// Other spellings of segment reductions. Random offsets are not sorted, so segments overlap, and
// many are empty.

// DEFINE: %{run} = %both %s --require-proof --function
// DEFINE: %{rule} = selvage compile %s --emit schedule --function

// torch-mlir's `embedding_bag` visits every index for every bag, and selects.
// RUN: %{run} embedding_bag --values 0..149 2>&1 | FileCheck %s --check-prefix=QUIET
// RUN: %{rule} embedding_bag | FileCheck %s --check-prefix=ALONE
// QUIET-NOT: warning
// ALONE: sched.reduce_segments %{{[a-zA-Z_0-9]+}} threads
func.func @embedding_bag(%table: tensor<150x67xf32>, %indices: tensor<200xi64>,
                         %offsets: tensor<4xi64>) -> tensor<4x67xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1 : i64
  %bags = arith.constant 4 : i64
  %all = arith.constant 200 : i64
  %empty = tensor.empty() : tensor<4x67xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x67xf32>) -> tensor<4x67xf32>
  %sums = linalg.generic {indexing_maps = [affine_map<(b, r, d) -> (r)>,
      affine_map<(b, r, d) -> (b)>, affine_map<(b, r, d) -> (b, d)>],
      iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%indices, %offsets : tensor<200xi64>, tensor<4xi64>) outs(%zeros : tensor<4x67xf32>) {
  ^bb0(%listed: i64, %begin: i64, %old: f32):
    %b = linalg.index 0 : index
    %bag = arith.index_cast %b : index to i64
    %following = arith.addi %bag, %one : i64
    %next = arith.index_cast %following : i64 to index
    %is_last = arith.cmpi eq, %following, %bags : i64
    %safe = arith.select %is_last, %c0, %next : index
    %read = tensor.extract %offsets[%safe] : tensor<4xi64>
    %end = arith.select %is_last, %all, %read : i64
    %r = linalg.index 1 : index
    %position = arith.index_cast %r : index to i64
    %after = arith.cmpi slt, %begin, %position : i64
    %at = arith.cmpi eq, %begin, %position : i64
    %begun = arith.ori %after, %at : i1
    %before = arith.cmpi slt, %position, %end : i64
    %inside = arith.andi %begun, %before : i1
    %row = arith.index_cast %listed : i64 to index
    %d = linalg.index 2 : index
    %x = tensor.extract %table[%row, %d] : tensor<150x67xf32>
    %sum = arith.addf %x, %old : f32
    %new = arith.select %inside, %sum, %old : f32
    linalg.yield %new : f32
  } -> tensor<4x67xf32>
  return %sums : tensor<4x67xf32>
}

// Both bounds may be open or closed, and lie anywhere.
// RUN: %{run} windows 2>&1 | FileCheck %s --check-prefix=QUIET
// RUN: %{rule} windows | FileCheck %s --check-prefix=ALONE
func.func @windows(%x: tensor<67xi32>, %lows: tensor<40xi32>, %highs: tensor<40xi32>,
                   %start: tensor<40xi32>) -> tensor<40xi32> {
  %sums = linalg.generic {indexing_maps = [affine_map<(b, r) -> (r)>, affine_map<(b, r) -> (b)>,
      affine_map<(b, r) -> (b)>, affine_map<(b, r) -> (b)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %lows, %highs : tensor<67xi32>, tensor<40xi32>, tensor<40xi32>)
      outs(%start : tensor<40xi32>) {
  ^bb0(%term: i32, %low: i32, %high: i32, %old: i32):
    %r = linalg.index 1 : index
    %position = arith.index_cast %r : index to i32
    %before = arith.cmpi sge, %high, %position : i32
    %after = arith.cmpi sgt, %position, %low : i32
    %inside = arith.andi %before, %after : i1
    %sum = arith.addi %old, %term overflow<nsw> : i32
    %new = arith.select %inside, %sum, %old : i32
    linalg.yield %new : i32
  } -> tensor<40xi32>
  return %sums : tensor<40xi32>
}

// A fill, the updates and a scaling in place are one kernel.
// RUN: %{run} in_place --values 0..199 --misalign 1 2>&1 | FileCheck %s --check-prefix=QUIET
// RUN: %{rule} in_place | FileCheck %s --check-prefix=THREE
// THREE: sched.reduce_segments %{{.*}}, %{{.*}}, %{{.*}} threads
func.func @in_place(%offsets: memref<6xindex>, %x: memref<2x200x21xf32>, %bias: memref<21xf32>,
                    %y: memref<2x5x21xf32>) {
  %c1 = arith.constant 1 : index
  affine.for %h = 0 to 2 {
    affine.for %b = 0 to 5 {
      %begin = affine.load %offsets[%b] : memref<6xindex>
      %end = affine.load %offsets[%b + 1] : memref<6xindex>
      affine.for %d = 0 to 21 {
        %start = affine.load %bias[%d] : memref<21xf32>
        affine.store %start, %y[%h, %b, %d] : memref<2x5x21xf32>
      }
      scf.for %r = %begin to %end step %c1 {
        affine.for %d = 0 to 21 {
          %term = memref.load %x[%h, %r, %d] : memref<2x200x21xf32>
          %old = affine.load %y[%h, %b, %d] : memref<2x5x21xf32>
          %new = arith.addf %old, %term : f32
          affine.store %new, %y[%h, %b, %d] : memref<2x5x21xf32>
        }
      }
      affine.for %d = 0 to 21 {
        %sum = affine.load %y[%h, %b, %d] : memref<2x5x21xf32>
        %twice = arith.addf %sum, %sum : f32
        affine.store %twice, %y[%h, %b, %d] : memref<2x5x21xf32>
      }
    }
  }
  return
}

// A start and a length, a second axis that reduces, and an output that is added to.
// RUN: %{run} lengths --values 0..99 2>&1 | FileCheck %s --check-prefix=QUIET
// RUN: %{rule} lengths | FileCheck %s --check-prefix=ALONE
func.func @lengths(%starts: memref<9xi32>, %counts: memref<9xi32>, %x: memref<200x3xi32>,
                   %y: memref<9xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %b = 0 to 9 {
    %start = affine.load %starts[%b] : memref<9xi32>
    %count = affine.load %counts[%b] : memref<9xi32>
    %begin = arith.index_cast %start : i32 to index
    %length = arith.index_cast %count : i32 to index
    scf.for %t = %c0 to %length step %c1 {
      %r = arith.addi %begin, %t : index
      affine.for %d = 0 to 3 {
        %term = memref.load %x[%r, %d] : memref<200x3xi32>
        %old = affine.load %y[%b] : memref<9xi32>
        %new = arith.addi %old, %term : i32
        affine.store %new, %y[%b] : memref<9xi32>
      }
    }
  }
  return
}

// Padded rows, each of its own length, and the first place of each one's maximum.
// RUN: %{run} padded --values 0..70 2>&1 | FileCheck %s --check-prefix=QUIET
// RUN: %{rule} padded | FileCheck %s --check-prefix=ALONE
func.func @padded(%counts: memref<9xindex>, %x: memref<9x70xf32>, %best: memref<9xf32>,
                  %places: memref<9xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lowest = arith.constant 0xFF800000 : f32
  %nowhere = arith.constant -1 : i32
  affine.for %b = 0 to 9 {
    %length = affine.load %counts[%b] : memref<9xindex>
    %found:2 = scf.for %t = %c0 to %length step %c1
        iter_args(%key = %lowest, %place = %nowhere) -> (f32, i32) {
      %term = memref.load %x[%b, %t] : memref<9x70xf32>
      %here = arith.index_cast %t : index to i32
      %wins = arith.cmpf ogt, %term, %key : f32
      %next_key = arith.select %wins, %term, %key : f32
      %next_place = arith.select %wins, %here, %place : i32
      scf.yield %next_key, %next_place : f32, i32
    }
    affine.store %found#0, %best[%b] : memref<9xf32>
    affine.store %found#1, %places[%b] : memref<9xi32>
  }
  return
}

// The mean of an empty segment is not computed.
// RUN: %{run} unless_empty --values 0..199 2>&1 | FileCheck %s --check-prefix=QUIET
// RUN: %{rule} unless_empty | FileCheck %s --check-prefix=TWO
// TWO: sched.reduce_segments %{{.*}}, %{{.*}} threads
func.func @unless_empty(%offsets: memref<10xi32>, %x: memref<200xf32>, %y: memref<9xf32>) {
  %one = arith.constant 1 : i32
  %zero = arith.constant 0.0 : f32
  affine.for %b = 0 to 9 {
    %begin = affine.load %offsets[%b] : memref<10xi32>
    %end = affine.load %offsets[%b + 1] : memref<10xi32>
    %has_terms = arith.cmpi slt, %begin, %end : i32
    %mean = scf.if %has_terms -> f32 {
      %sum = scf.for %r = %begin to %end step %one iter_args(%partial = %zero) -> f32 : i32 {
        %position = arith.index_cast %r : i32 to index
        %term = memref.load %x[%position] : memref<200xf32>
        %next = arith.addf %partial, %term : f32
        scf.yield %next : f32
      }
      %length = arith.subi %end, %begin : i32
      %count = arith.sitofp %length : i32 to f32
      %quotient = arith.divf %sum, %count : f32
      scf.yield %quotient : f32
    } else {
      scf.yield %zero : f32
    }
    affine.store %mean, %y[%b] : memref<9xf32>
  }
  return
}

// No combiner, so each segment keeps its order.
// RUN: %{run} ordered --values 0..199 2>&1 | FileCheck %s --check-prefix=ORDERED
// ORDERED: warning: stage '{{.*}}' gets the generic rule: its body is no known reduction
func.func @ordered(%offsets: memref<10xindex>, %x: memref<200xi32>, %y: memref<9xi32>) {
  %c1 = arith.constant 1 : index
  %seed = arith.constant 31 : i32
  affine.for %b = 0 to 9 {
    %begin = affine.load %offsets[%b] : memref<10xindex>
    %end = affine.load %offsets[%b + 1] : memref<10xindex>
    %hash = scf.for %r = %begin to %end step %c1 iter_args(%partial = %seed) -> i32 {
      %term = memref.load %x[%r] : memref<200xi32>
      %scaled = arith.muli %partial, %seed : i32
      %next = arith.addi %scaled, %term : i32
      scf.yield %next : i32
    }
    affine.store %hash, %y[%b] : memref<9xi32>
  }
  return
}

// A loop that writes its segment stays in its stage, behind one check.
// RUN: %{run} spread --values 0..199
// RUN: %exits 1 selvage run %s --target cpu --function spread --values 150..250 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OUTSIDE
// RUN: selvage compile %s --function spread --schedule none --emit loop | FileCheck %s --check-prefix=SPREAD
// OUTSIDE: error: {{.*}}an index is outside its buffer
// SPREAD:      loop.fail
// SPREAD:      loop.for
// SPREAD-NOT:  loop.fail
// SPREAD:      loop.store
// SPREAD-NOT:  loop.fail
func.func @spread(%offsets: memref<10xindex>, %scales: memref<9xf32>, %y: memref<200xf32>) {
  %c1 = arith.constant 1 : index
  affine.for %b = 0 to 9 {
    %begin = affine.load %offsets[%b] : memref<10xindex>
    %end = affine.load %offsets[%b + 1] : memref<10xindex>
    %scale = affine.load %scales[%b] : memref<9xf32>
    scf.for %r = %begin to %end step %c1 {
      memref.store %scale, %y[%r] : memref<200xf32>
    }
  }
  return
}

// The fill that a maximum starts from, and the stage that makes its terms, need no pass of their own.
// RUN: %{run} fused --values 0..80 2>&1 | FileCheck %s --check-prefix=QUIET
// RUN: %{rule} fused | FileCheck %s --check-prefix=TWO --implicit-check-not=sched.bind
func.func @fused(%offsets: tensor<12xi64>, %x: tensor<300x9xf32>) -> tensor<11x9xf32> {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %begins = tensor.extract_slice %offsets[0] [11] [1] : tensor<12xi64> to tensor<11xi64>
  %ends = tensor.extract_slice %offsets[1] [11] [1] : tensor<12xi64> to tensor<11xi64>
  %terms = arith.negf %x : tensor<300x9xf32>
  %empty = tensor.empty() : tensor<11x9xf32>
  %start = linalg.fill ins(%lowest : f32) outs(%empty : tensor<11x9xf32>) -> tensor<11x9xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(b, d) -> (b)>, affine_map<(b, d) -> (b)>,
      affine_map<(b, d) -> (b, d)>], iterator_types = ["parallel", "parallel"]}
      ins(%begins, %ends : tensor<11xi64>, tensor<11xi64>) outs(%start : tensor<11x9xf32>) {
  ^bb0(%first: i64, %last: i64, %old: f32):
    %d = linalg.index 1 : index
    %begin = arith.index_cast %first : i64 to index
    %end = arith.index_cast %last : i64 to index
    %has_terms = arith.cmpi slt, %begin, %end : index
    %result = scf.if %has_terms -> f32 {
      %most = scf.for %r = %begin to %end step %c1 iter_args(%partial = %old) -> f32 {
        %term = tensor.extract %terms[%r, %d] : tensor<300x9xf32>
        %next = arith.maxnumf %partial, %term : f32
        scf.yield %next : f32
      }
      scf.yield %most : f32
    } else {
      scf.yield %zero : f32
    }
    linalg.yield %result : f32
  } -> tensor<11x9xf32>
  return %y : tensor<11x9xf32>
}

// Two axes of run-time size choose the segment, and the rows are not contiguous.
// RUN: %{run} strided --input 2x4 --input 600x21 --input 2x3x21 --values 0..600 --misalign 1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=QUIET
func.func @strided(%offsets: memref<?x?xindex>, %x: memref<?x?xi1, strided<[?, ?]>>,
                   %y: memref<?x?x?xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %false = arith.constant false
  %groups = memref.dim %offsets, %c0 : memref<?x?xindex>
  %ends = memref.dim %offsets, %c1 : memref<?x?xindex>
  %bags = arith.subi %ends, %c1 : index
  %width = memref.dim %y, %c2 : memref<?x?x?xi1>
  scf.parallel (%g, %b, %d) = (%c0, %c0, %c0) to (%groups, %bags, %width) step (%c1, %c1, %c1) {
    %following = arith.addi %b, %c1 : index
    %begin = memref.load %offsets[%g, %b] : memref<?x?xindex>
    %end = memref.load %offsets[%g, %following] : memref<?x?xindex>
    %parity = scf.for %r = %begin to %end step %c1 iter_args(%partial = %false) -> i1 {
      %term = memref.load %x[%r, %d] : memref<?x?xi1, strided<[?, ?]>>
      %next = arith.xori %partial, %term : i1
      scf.yield %next : i1
    }
    memref.store %parity, %y[%g, %b, %d] : memref<?x?x?xi1>
  }
  return
}
