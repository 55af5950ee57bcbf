// Code that is mapped to the GPU already: gpu.launch, and scf.forall.

// DEFINE: %{run} = selvage run %s --target emulator --require-proof --function

// RUN: %{run} guarded --input 1000 --input 1003 --input 1000
// RUN: %{run} guarded --input 0 --input 0 --input 0
// RUN: %exits 1 %{run} guarded --input 10 --input 9 --input 10 2>&1 | FileCheck %s --check-prefix=SHORT
// RUN: %exits 1 selvage run %s --target cpu --function guarded 2>&1 | FileCheck %s --check-prefix=CPU
// SHORT: error: {{.*}}this access must stay inside dimension 0
// CPU: error: cannot compile this launch
func.func @guarded(%a: memref<?xf32>, %b: memref<?xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %blocks = arith.ceildivui %n, %c256 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %first = arith.muli %bx, %sx : index
    %i = arith.addi %first, %tx : index
    %inside = arith.cmpi ult, %i, %n : index
    scf.if %inside {
      %v = memref.load %a[%i] : memref<?xf32>
      memref.store %v, %b[%i] : memref<?xf32>
    }
    gpu.terminator
  }
  return
}

// RUN: %exits 1 %{run} unguarded 2>&1 | FileCheck %s --check-prefix=UNGUARDED
func.func @unguarded(%a: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %a, %c0 : memref<?xf32>
  %blocks = arith.ceildivui %n, %c256 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    // UNGUARDED: launches.mlir:[[@LINE+1]]:5: error: out of bounds
    memref.store %zero, %a[%i] : memref<?xf32>
    gpu.terminator
  }
  return
}

// A host loop launches a grid-stride loop again and again.
// RUN: %{run} repeated --input 700
func.func @repeated(%a: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c64 = arith.constant 64 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  scf.for %t = %c0 to %c3 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c3, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
      %id = gpu.global_id x
      %all = arith.muli %gx, %sx : index
      scf.for %i = %id to %n step %all {
        %v = memref.load %a[%i] : memref<?xi32>
        %step = arith.index_cast %t : index to i32
        %w = arith.muli %v, %v : i32
        %s = arith.addi %w, %step : i32
        memref.store %s, %a[%i] : memref<?xi32>
      }
      gpu.terminator
    }
  }
  return
}

// RUN: %{run} together --reference one_by_one
// RUN: %{run} together | FileCheck %s --check-prefix=ALONE
// ALONE: not checked
func.func @together(%a: memref<2x50xi32>, %b: memref<2x50xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c49 = arith.constant 49 : index
  %c50 = arith.constant 50 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c50, %sy = %c1, %sz = %c1)
             workgroup(%row : memref<50xi32, #gpu.address_space<workgroup>>) {
    %v = memref.load %a[%bx, %tx] : memref<2x50xi32>
    memref.store %v, %row[%tx] : memref<50xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %other = arith.subi %c49, %tx : index
    %w = memref.load %row[%other] : memref<50xi32, #gpu.address_space<workgroup>>
    %top = gpu.all_reduce maxsi %v uniform {} : (i32) -> i32
    %d = arith.subi %w, %top : i32
    memref.store %d, %b[%bx, %tx] : memref<2x50xi32>
    gpu.terminator
  }
  return
}

// The same, where barriers and the one thread that finds the maximum are implied.
// RUN: %{run} one_by_one
// RUN: selvage run %s --target cpu --function one_by_one
func.func @one_by_one(%a: memref<2x50xi32>, %b: memref<2x50xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c49 = arith.constant 49 : index
  %c50 = arith.constant 50 : index
  %low = arith.constant -1000 : i32
  scf.forall (%r) in (2) {
    %row = memref.alloc() : memref<50xi32, #gpu.address_space<workgroup>>
    scf.forall (%t) in (50) {
      %v = memref.load %a[%r, %t] : memref<2x50xi32>
      memref.store %v, %row[%t] : memref<50xi32, #gpu.address_space<workgroup>>
    } {mapping = [#gpu.thread<x>]}
    %top = scf.for %k = %c0 to %c50 step %c1 iter_args(%m = %low) -> i32 {
      %v = memref.load %row[%k] : memref<50xi32, #gpu.address_space<workgroup>>
      %n = arith.maxsi %m, %v : i32
      scf.yield %n : i32
    }
    scf.forall (%t) in (50) {
      %other = arith.subi %c49, %t : index
      %w = memref.load %row[%other] : memref<50xi32, #gpu.address_space<workgroup>>
      %d = arith.subi %w, %top : i32
      memref.store %d, %b[%r, %t] : memref<2x50xi32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}

// A marked loop is vectorized, and a temporary passes between a stage and a launch.
// RUN: %{run} marked --stats - | FileCheck %s --check-prefix=MARKED
// MARKED: "global_stores": {
// MARKED-NEXT: "16": 64
// MARKED-NEXT: }
func.func @marked(%a: memref<128xf32>, %b: memref<128xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c32 = arith.constant 32 : index
  %squares = memref.alloc() : memref<128xf32>
  linalg.square ins(%a : memref<128xf32>) outs(%squares : memref<128xf32>)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    scf.for %lane = %c0 to %c4 step %c1 {
      %i = affine.apply affine_map<(t, l) -> (t * 4 + l)>(%tx, %lane)
      %v = memref.load %squares[%i] : memref<128xf32>
      memref.store %v, %b[%i] : memref<128xf32>
    } {loop.kind = "vectorize"}
    gpu.terminator
  }
  return
}

// RUN: %exits 1 %{run} racing 2>&1 | FileCheck %s --check-prefix=RACING
// RACING: error: {{.*}}race
func.func @racing(%a: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %v = arith.index_cast %bx : index to i32
    memref.store %v, %a[%c0] : memref<1xi32>
    gpu.terminator
  }
  return
}

// A tree of shifts is proved level by level, with the barriers that it came with.
// RUN: %{run} tree --values 1..1 --print | FileCheck %s --check-prefix=TREE
// TREE: {{^}}64 32{{$}}
func.func @tree(%a: memref<64xi32>, %out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c32 = arith.constant 32 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) workgroup(%s : memref<64xi32, #gpu.address_space<workgroup>>) {
    %v = memref.load %a[%tx] : memref<64xi32>
    memref.store %v, %s[%tx] : memref<64xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    scf.for %k = %c0 to %c6 step %c1 {
      %h = arith.shrui %c32, %k : index
      %in = arith.cmpi ult, %tx, %h : index
      scf.if %in {
        %o = arith.addi %tx, %h : index
        %x = memref.load %s[%tx] : memref<64xi32, #gpu.address_space<workgroup>>
        %y = memref.load %s[%o] : memref<64xi32, #gpu.address_space<workgroup>>
        %z = arith.addi %x, %y : i32
        memref.store %z, %s[%tx] : memref<64xi32, #gpu.address_space<workgroup>>
      }
      gpu.barrier
    }
    %first = arith.cmpi eq, %tx, %c0 : index
    %w = gpu.subgroup_reduce add %v : (i32) -> i32
    scf.if %first {
      %x = memref.load %s[%c0] : memref<64xi32, #gpu.address_space<workgroup>>
      memref.store %x, %out[%c0] : memref<2xi32>
      memref.store %w, %out[%c1] : memref<2xi32>
    }
    gpu.terminator
  }
  return
}

// RUN: %exits 1 %{run} no_barrier 2>&1 | FileCheck %s --check-prefix=RACING
func.func @no_barrier(%a: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %other = arith.subi %c1, %tx : index
    %v = memref.load %a[%other] : memref<2xi32>
    memref.store %v, %a[%tx] : memref<2xi32>
    gpu.terminator
  }
  return
}
