// Nests of scf and affine loops, with the automatic schedule, against upstream.

// REQUIRES: full-tier
// DEFINE: %{run} = %both %s --require-proof --function

// RUN: %both %s --function matmul --input 19x35 --input 35x21 --input 19x21
func.func @matmul(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = memref.dim %a, %c0 : memref<?x?xf32>
  %d = memref.dim %a, %c1 : memref<?x?xf32>
  %n = memref.dim %b, %c1 : memref<?x?xf32>
  scf.forall (%i, %j) in (%m, %n) {
    %sum = scf.for %k = %c0 to %d step %c1 iter_args(%acc = %zero) -> f32 {
      %x = memref.load %a[%i, %k] : memref<?x?xf32>
      %y = memref.load %b[%k, %j] : memref<?x?xf32>
      %p = arith.mulf %x, %y : f32
      %s = arith.addf %acc, %p : f32
      scf.yield %s : f32
    }
    memref.store %sum, %c[%i, %j] : memref<?x?xf32>
  }
  return
}

// RUN: %exits 1 selvage run %s --target cpu --function matmul --input 3x5 --input 4x2 --input 3x2 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: error: {{.*}}this access must stay inside dimension 0 of '{{.+}}'

// Three passes over a row share two carried values.
// RUN: %{run} softmax
func.func @softmax(%x: memref<5x300xf32>, %y: memref<5x300xf32>) {
  %low = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 5 {
    %top = affine.for %j = 0 to 300 iter_args(%m = %low) -> f32 {
      %v = affine.load %x[%i, %j] : memref<5x300xf32>
      %n = arith.maximumf %m, %v : f32
      affine.yield %n : f32
    }
    %sum = affine.parallel (%j) = (0) to (300) reduce ("addf") -> f32 {
      %v = affine.load %x[%i, %j] : memref<5x300xf32>
      %d = arith.subf %v, %top : f32
      %e = math.exp %d : f32
      affine.yield %e : f32
    }
    affine.for %j = 0 to 300 {
      %v = affine.load %x[%i, %j] : memref<5x300xf32>
      %d = arith.subf %v, %top : f32
      %e = math.exp %d : f32
      %q = arith.divf %e, %sum : f32
      affine.store %q, %y[%i, %j] : memref<5x300xf32>
    }
  }
  return
}

// Each sweep reads what the other wrote a step before, so they stay together.
// RUN: %{run} sweeps
func.func @sweeps(%a: memref<20xi32>, %b: memref<20xi32>) {
  affine.for %t = 0 to 3 {
    affine.for %i = 1 to 19 {
      %l = affine.load %a[%i - 1] : memref<20xi32>
      %r = affine.load %a[%i + 1] : memref<20xi32>
      %s = arith.addi %l, %r : i32
      affine.store %s, %b[%i] : memref<20xi32>
    }
    affine.for %i = 1 to 19 {
      %v = affine.load %b[%i] : memref<20xi32>
      affine.store %v, %a[%i] : memref<20xi32>
    }
  }
  return
}

// A recurrence along rows, a triangle, and a value that is read before the loop
// that overwrites it.
// RUN: %{run} triangles
func.func @triangles(%a: memref<9x9xi32>, %b: memref<9xi32>) {
  affine.for %i = 0 to 9 {
    affine.for %j = 1 to 9 {
      %l = affine.load %a[%i, %j - 1] : memref<9x9xi32>
      %v = affine.load %a[%i, %j] : memref<9x9xi32>
      %s = arith.addi %l, %v : i32
      affine.store %s, %a[%i, %j] : memref<9x9xi32>
    }
  }
  affine.for %i = 0 to 9 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %w = affine.load %a[%i, %j] : memref<9x9xi32>
      %v = affine.load %b[%i] : memref<9xi32>
      %s = arith.addi %v, %w : i32
      affine.store %s, %b[%i] : memref<9xi32>
    }
  }
  affine.for %i = 0 to 9 {
    %first = affine.load %a[%i, 0] : memref<9x9xi32>
    affine.for %j = 0 to 9 {
      affine.if affine_set<(i, j) : (i - j >= 0)>(%i, %j) {
        %v = affine.load %a[%i, %j] : memref<9x9xi32>
        %s = arith.muli %v, %first : i32
        affine.store %s, %a[%i, %j] : memref<9x9xi32>
      }
    }
  }
  return
}

// Values that two loops carry, with a step, a narrow counter and a result.
// RUN: %{run} carried --input 7x10 --input 7
// RUN: %{run} carried --input 7x10 --input -2
func.func @carried(%a: tensor<?x?xi32>, %rows: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %n = tensor.dim %a, %c1 : tensor<?x?xi32>
  %r:2 = scf.for %i = %zero to %rows step %one iter_args(%sum = %zero, %last = %one) -> (i32, i32) : i32 {
    %row = arith.index_cast %i : i32 to index
    %inner = scf.for %j = %c1 to %n step %c3 iter_args(%acc = %sum) -> i32 {
      %v = tensor.extract %a[%row, %j] : tensor<?x?xi32>
      %s = arith.addi %acc, %v : i32
      scf.yield %s : i32
    }
    %next = arith.subi %i, %last : i32
    scf.yield %inner, %next : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// Both sizes below zero leave the nest empty, however it is fused.
// RUN: %{run} counts --input -2 --input -3 --input 4x4
// RUN: %{run} counts --input 2 --input 3 --input 4x4
func.func @counts(%m: index, %n: index, %out: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  scf.parallel (%i, %j) = (%c0, %c0) to (%m, %n) step (%c1, %c1) {
    memref.store %one, %out[%i, %j] : memref<?x?xi32>
    scf.reduce
  }
  return
}

// Rows whose ends are read from memory are checked before they run.
// RUN: %both %s --function ragged_rows --values 0..8
// RUN: %exits 1 selvage run %s --target cpu --function ragged_rows --values 5..30 2>&1 | FileCheck %s --check-prefix=WILD
// WILD: error: {{.*}}an index is outside its buffer
func.func @ragged_rows(%ends: memref<7xi32>, %values: memref<8xi32>, %sums: memref<6xi32>) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to 6 {
    %from = affine.load %ends[%i] : memref<7xi32>
    %to = affine.load %ends[%i + 1] : memref<7xi32>
    %first = arith.index_cast %from : i32 to index
    %end = arith.index_cast %to : i32 to index
    %sum = scf.for %k = %first to %end step %c1 iter_args(%acc = %zero) -> i32 {
      %v = memref.load %values[%k] : memref<8xi32>
      %s = arith.addi %acc, %v : i32
      scf.yield %s : i32
    }
    affine.store %sum, %sums[%i] : memref<6xi32>
  }
  return
}

// RUN: %{run} transfers --input 23 --input 23 --misalign 1
func.func @transfers(%a: memref<?xf32>, %b: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 0.0 : f32
  %n = memref.dim %a, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c4 {
    %v = vector.transfer_read %a[%i], %pad : memref<?xf32>, vector<4xf32>
    %w = arith.addf %v, %v : vector<4xf32>
    vector.transfer_write %w, %b[%i] : vector<4xf32>, memref<?xf32>
  }
  return
}

// What upstream's tiling gives: tensors, slices and linalg inside the loops.
// RUN: %{run} tiled --input 13x10 --input 13
func.func @tiled(%a: tensor<?x10xi32>, %start: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %a, %c0 : tensor<?x10xi32>
  %sums = scf.forall (%i) = (0) to (%m) step (4) shared_outs(%out = %start) -> tensor<?xi32> {
    %rows = affine.min affine_map<(i)[m] -> (4, m - i)>(%i)[%m]
    %tile = tensor.extract_slice %a[%i, 0] [%rows, 10] [1, 1] : tensor<?x10xi32> to tensor<?x10xi32>
    %old = tensor.extract_slice %out[%i] [%rows] [1] : tensor<?xi32> to tensor<?xi32>
    %new = linalg.reduce { arith.addi } ins(%tile : tensor<?x10xi32>) outs(%old : tensor<?xi32>) dimensions = [1]
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%i] [%rows] [1] : tensor<?xi32> into tensor<?xi32>
    }
  }
  return %sums : tensor<?xi32>
}

// The product cannot build up in the element that each of its steps needs.
// RUN: %{run} power
func.func @power(%a: memref<7xi32>) {
  affine.for %i = 0 to 7 {
    %base = affine.load %a[%i] : memref<7xi32>
    %power = affine.for %k = 0 to 3 iter_args(%so_far = %base) -> i32 {
      %next = arith.muli %so_far, %base : i32
      affine.yield %next : i32
    }
    affine.store %power, %a[%i] : memref<7xi32>
  }
  return
}

// Both loops may be empty, and are fused.
// RUN: %both %s --function stencil --input 9x11 --input 9x11
// RUN: %both %s --function stencil --input 1x0 --input 1x0
func.func @stencil(%a: memref<?x?xf32>, %b: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %a, %c0 : memref<?x?xf32>
  %n = memref.dim %a, %c1 : memref<?x?xf32>
  affine.for %i = 1 to affine_map<()[n] -> (n - 1)>()[%m] {
    affine.for %j = 1 to affine_map<()[n] -> (n - 1)>()[%n] {
      %l = affine.load %a[%i - 1, %j] : memref<?x?xf32>
      %r = affine.load %a[%i + 1, %j + 1] : memref<?x?xf32>
      %s = arith.addf %l, %r : f32
      affine.store %s, %b[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
