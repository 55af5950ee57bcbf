// `tm_tensor.scatter` in the forms that torch-mlir gives it.

// DEFINE: %{run} = %both %s --require-proof --function
// DEFINE: %{exact} = 2>&1 | FileCheck %s --implicit-check-not=warning
// CHECK-COUNT-2: matches the reference: {{[0-9]+}} values identical{{$}}

// Of repeated indices, the last wins.
// RUN: %{run} index_put %{exact}
// RUN: %{run} index_put --in-place --misalign 1 %{exact}
func.func @index_put(%table: tensor<9x12xbf16>, %ids: tensor<140x1xi64>, %new: tensor<140x1x12xbf16>) -> tensor<9x12xbf16> {
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false)
      ins(%new, %ids : tensor<140x1x12xbf16>, tensor<140x1xi64>) outs(%table : tensor<9x12xbf16>) {
  ^bb0(%x: bf16, %old: bf16):
    tm_tensor.yield %x : bf16
  } -> tensor<9x12xbf16>
  return %r : tensor<9x12xbf16>
}

// A large table costs no more than its updates do.
// RUN: selvage run %s --function index_add --in-place --stats - | FileCheck %s --check-prefix=LARGE
// LARGE:      "launches": 2
// LARGE:      "global_loads": {
// LARGE:        "16": 8192
// LARGE:      "global_stores": {
// LARGE:        "16": 4096
// RUN: selvage explain %s --function index_add | FileCheck %s --check-prefix=EXPLAIN
// EXPLAIN: 3 launch(es)
// EXPLAIN: scatter
// EXPLAIN: In place: argument 0 as result 0
func.func @index_add(%table: tensor<20000x32xf32>, %ids: tensor<512x1xi32>, %new: tensor<512x1x32xf32>) -> tensor<20000x32xf32> {
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false)
      ins(%new, %ids : tensor<512x1x32xf32>, tensor<512x1xi32>) outs(%table : tensor<20000x32xf32>) {
  ^bb0(%x: f32, %old: f32):
    %sum = arith.addf %old, %x : f32
    tm_tensor.yield %sum : f32
  } -> tensor<20000x32xf32>
  return %r : tensor<20000x32xf32>
}

// `cache[:, position] = token` lists the coordinates of every element. In place, it moves the
// token, and reads the position once in each thread.
// RUN: %{run} cache_update --values 0..19 %{exact}
// RUN: %{run} cache_update --values 0..19 --in-place %{exact}
// RUN: selvage run %s --function cache_update --require-proof --values 0..19 --in-place --stats - | FileCheck %s --check-prefix=CACHE
// CACHE:      "launches": 1
// CACHE:      "global_loads": {
// CACHE-NEXT:   "8": 6,
// CACHE-NEXT:   "16": 6
// CACHE:      "global_stores": {
// CACHE-NEXT:   "16": 6
// CACHE-NEXT: }
#all = affine_map<(b, t, d) -> (b, t, d)>
func.func @cache_update(%cache: tensor<3x20x8xf32>, %position: tensor<1xi64>, %token: tensor<3x1x8xf32>) -> tensor<3x20x8xf32> {
  %empty = tensor.empty() : tensor<3x1x8xi64>
  %grid:3 = linalg.generic {indexing_maps = [affine_map<(b, t, d) -> (t)>, #all, #all, #all],
                            iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%position : tensor<1xi64>) outs(%empty, %empty, %empty : tensor<3x1x8xi64>, tensor<3x1x8xi64>, tensor<3x1x8xi64>) {
  ^bb0(%t: i64, %out0: i64, %out1: i64, %out2: i64):
    %b = linalg.index 0 : index
    %d = linalg.index 2 : index
    %head = arith.index_cast %b : index to i64
    %channel = arith.index_cast %d : index to i64
    linalg.yield %head, %t, %channel : i64, i64, i64
  } -> (tensor<3x1x8xi64>, tensor<3x1x8xi64>, tensor<3x1x8xi64>)
  %flat0 = tensor.collapse_shape %grid#0 [[0, 1, 2]] : tensor<3x1x8xi64> into tensor<24xi64>
  %column0 = tensor.expand_shape %flat0 [[0, 1]] output_shape [24, 1] : tensor<24xi64> into tensor<24x1xi64>
  %flat1 = tensor.collapse_shape %grid#1 [[0, 1, 2]] : tensor<3x1x8xi64> into tensor<24xi64>
  %column1 = tensor.expand_shape %flat1 [[0, 1]] output_shape [24, 1] : tensor<24xi64> into tensor<24x1xi64>
  %flat2 = tensor.collapse_shape %grid#2 [[0, 1, 2]] : tensor<3x1x8xi64> into tensor<24xi64>
  %column2 = tensor.expand_shape %flat2 [[0, 1]] output_shape [24, 1] : tensor<24xi64> into tensor<24x1xi64>
  %ids = tensor.concat dim(1) %column0, %column1, %column2 : (tensor<24x1xi64>, tensor<24x1xi64>, tensor<24x1xi64>) -> tensor<24x3xi64>
  %new = tensor.collapse_shape %token [[0, 1, 2]] : tensor<3x1x8xf32> into tensor<24xf32>
  %r = tm_tensor.scatter {dimension_map = array<i64: 0, 1, 2>} unique_indices(true)
      ins(%new, %ids : tensor<24xf32>, tensor<24x3xi64>) outs(%cache : tensor<3x20x8xf32>) {
  ^bb0(%x: f32, %old: f32):
    tm_tensor.yield %x : f32
  } -> tensor<3x20x8xf32>
  return %r : tensor<3x20x8xf32>
}

// Every coordinate comes from memory.
// RUN: %{run} points --input 6x5 --input 1500x2 --input 1500 --values 0..4 %{exact}
func.func @points(%table: tensor<?x?xf32>, %ids: tensor<?x2xi64>, %new: tensor<?xf32>) -> tensor<?x?xf32> {
  %r = tm_tensor.scatter {dimension_map = array<i64: 0, 1>} unique_indices(false)
      ins(%new, %ids : tensor<?xf32>, tensor<?x2xi64>) outs(%table : tensor<?x?xf32>) {
  ^bb0(%x: f32, %old: f32):
    %product = arith.subf %x, %old : f32
    tm_tensor.yield %product : f32
  } -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
