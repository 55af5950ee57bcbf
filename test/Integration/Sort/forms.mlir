// Sorts among other ops, and bodies of every kind. No run may warn.
//
// DEFINE: %{run} = %both %s --require-proof --function
// RUN: %{run} route 2>&1 | FileCheck %s
// RUN: %{run} torch_topk --input 3x2500 --values -50..50 2>&1 | FileCheck %s
// RUN: %{run} narrow_types 2>&1 | FileCheck %s
// RUN: %{run} by_table --values 0..6 2>&1 | FileCheck %s
// RUN: %{run} in_branch --input 1 --input 3x40 2>&1 | FileCheck %s
// RUN: %{run} in_branch --input 0 --input 3x40 2>&1 | FileCheck %s
// RUN: %{run} smallest 2>&1 | FileCheck %s
// CHECK-NOT:     warning
// CHECK:         matches the reference
// CHECK-NOT:     warning
// CHECK:         matches the reference
//
// RUN: not selvage run %s --function torch_topk --input 3x9 --target cpu 2>&1 \
// RUN:   | FileCheck %s --check-prefix SHORT
// SHORT: a slice must lie inside dimension 1 of its source
//
// RUN: %both %s --function no_order --require-proof --output %t.npy
//
// RUN: selvage compile %s --function route --emit loop | FileCheck %s --check-prefix ROUTE
// ROUTE:     loop.alloc "sort.take" global : memref<21x2xf32>
// ROUTE:     loop.alloc "sort.shared" shared
// ROUTE-NOT: "sort.shared"
//
// RUN: selvage explain %s --function long_row | FileCheck %s --check-prefix EXPLAIN
// EXPLAIN: sort {{.*}} 435 x 256
// RUN: selvage compile %s --function long_row --emit loop | FileCheck %s --check-prefix LONG
// LONG: loop.kernel ({{.*}}block_x in 435, {{.*}}thread_x in 256) index32
// LONG: loop.kernel ({{.*}}block_x in 14, {{.*}}thread_x in 256) index32

#all = affine_map<(i, j) -> (i, j)>

// A mixture of experts keeps two of its gates, and sums them.
func.func @route(%x: tensor<21x60xf32>) -> (tensor<21xf32>, tensor<21x2xi64>) {
  %gates = arith.mulf %x, %x : tensor<21x60xf32>
  %e = tensor.empty() : tensor<21x60xi64>
  %iota = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%e : tensor<21x60xi64>) {
  ^bb0(%out: i64):
    %j = linalg.index 1 : index
    %position = arith.index_cast %j : index to i64
    linalg.yield %position : i64
  } -> tensor<21x60xi64>
  %r:2 = tm_tensor.sort dimension(1) outs(%gates, %iota : tensor<21x60xf32>, tensor<21x60xi64>) {
  ^bb0(%a: f32, %b: f32, %i: i64, %j: i64):
    %first = arith.cmpf oge, %a, %b : f32
    tm_tensor.yield %first : i1
  } -> tensor<21x60xf32>, tensor<21x60xi64>
  %best = tensor.extract_slice %r#0[0, 0] [21, 2] [1, 1] : tensor<21x60xf32> to tensor<21x2xf32>
  %which = tensor.extract_slice %r#1[0, 0] [21, 2] [1, 1] : tensor<21x60xi64> to tensor<21x2xi64>
  %zeros = arith.constant dense<0.0> : tensor<21xf32>
  %sums = linalg.reduce {arith.addf} ins(%best : tensor<21x2xf32>) outs(%zeros : tensor<21xf32>)
      dimensions = [1]
  return %sums, %which : tensor<21xf32>, tensor<21x2xi64>
}

// With run-time sizes, torch-mlir clamps the slice's offset of 0.
func.func @torch_topk(%x: tensor<?x?xf16>) -> tensor<?x10xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %r = tm_tensor.sort dimension(1) outs(%x : tensor<?x?xf16>) {
  ^bb0(%a: f16, %b: f16):
    %first = arith.cmpf oge, %a, %b : f16
    tm_tensor.yield %first : i1
  } -> tensor<?x?xf16>
  %m = tensor.dim %r, %c0 : tensor<?x?xf16>
  %n = tensor.dim %r, %c1 : tensor<?x?xf16>
  %wide = arith.index_cast %n : index to i64
  %least = arith.minsi %wide, %zero : i64
  %offset = arith.index_cast %least : i64 to index
  %best = tensor.extract_slice %r[0, %offset] [%m, 10] [1, 1] : tensor<?x?xf16> to tensor<?x10xf16>
  return %best : tensor<?x10xf16>
}

func.func @narrow_types(%x: tensor<37x3xi1>, %y: tensor<37x3xbf16>, %z: tensor<37x3xf8E4M3FN>)
    -> (tensor<37x3xbf16>, tensor<37x3xf8E4M3FN>) {
  %r:2 = tm_tensor.sort dimension(0) outs(%y, %x : tensor<37x3xbf16>, tensor<37x3xi1>) {
  ^bb0(%a: bf16, %b: bf16, %p: i1, %q: i1):
    %first = arith.cmpi slt, %p, %q : i1
    tm_tensor.yield %first : i1
  } -> tensor<37x3xbf16>, tensor<37x3xi1>
  %s = tm_tensor.sort dimension(0) outs(%z : tensor<37x3xf8E4M3FN>) {
  ^bb0(%a: f8E4M3FN, %b: f8E4M3FN):
    %first = arith.cmpf ult, %b, %a : f8E4M3FN
    tm_tensor.yield %first : i1
  } -> tensor<37x3xf8E4M3FN>
  return %r#0, %s : tensor<37x3xbf16>, tensor<37x3xf8E4M3FN>
}

func.func @by_table(%x: tensor<90xi32>, %weights: tensor<7xf32>) -> tensor<90xi32> {
  %r = tm_tensor.sort dimension(0) outs(%x : tensor<90xi32>) {
  ^bb0(%a: i32, %b: i32):
    %i = arith.index_cast %a : i32 to index
    %j = arith.index_cast %b : i32 to index
    %p = tensor.extract %weights[%i] : tensor<7xf32>
    %q = tensor.extract %weights[%j] : tensor<7xf32>
    %first = arith.cmpf olt, %p, %q : f32
    tm_tensor.yield %first : i1
  } -> tensor<90xi32>
  return %r : tensor<90xi32>
}

func.func @in_branch(%sorts: i1, %x: tensor<3x?xi64>) -> tensor<3x?xi64> {
  %r = scf.if %sorts -> tensor<3x?xi64> {
    %s = tm_tensor.sort dimension(1) outs(%x : tensor<3x?xi64>) {
    ^bb0(%a: i64, %b: i64):
      %first = arith.cmpi sle, %a, %b : i64
      tm_tensor.yield %first : i1
    } -> tensor<3x?xi64>
    scf.yield %s : tensor<3x?xi64>
  } else {
    scf.yield %x : tensor<3x?xi64>
  }
  return %r : tensor<3x?xi64>
}

func.func @smallest(%x: tensor<6xf32>, %v: tensor<1xf32>, %i: tensor<1xi32>) -> tensor<1xi32> {
  %r:2 = tm_tensor.topk dimension(0) ins(%x : tensor<6xf32>) outs(%v, %i : tensor<1xf32>, tensor<1xi32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %wins : i1
  } -> tensor<1xf32>, tensor<1xi32>
  return %r#1 : tensor<1xi32>
}

// Rock, paper, scissors. The result is unspecified, but the run is safe.
func.func @no_order(%x: tensor<9001xi32>) -> tensor<9001xi32> {
  %r = tm_tensor.sort dimension(0) outs(%x : tensor<9001xi32>) {
  ^bb0(%a: i32, %b: i32):
    %two = arith.constant 2 : i32
    %gap = arith.subi %a, %b : i32
    %turned = arith.shrsi %gap, %two : i32
    %beats = arith.trunci %turned : i32 to i1
    tm_tensor.yield %beats : i1
  } -> tensor<9001xi32>
  return %r : tensor<9001xi32>
}

func.func @long_row(%x: tensor<1000000xf32>) -> tensor<50xf32> {
  %r = tm_tensor.sort dimension(0) outs(%x : tensor<1000000xf32>) {
  ^bb0(%a: f32, %b: f32):
    %first = arith.cmpf oge, %a, %b : f32
    tm_tensor.yield %first : i1
  } -> tensor<1000000xf32>
  %best = tensor.extract_slice %r[0] [50] [1] : tensor<1000000xf32> to tensor<50xf32>
  return %best : tensor<50xf32>
}
