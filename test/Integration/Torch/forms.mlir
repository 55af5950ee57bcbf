// Forms that torch-mlir writes.
//
// DEFINE: %{run} = %both %s --require-proof --function
// RUN: %{run} softmax
// RUN: %{run} regroup --input 6x10
// RUN: %{run} powers
// RUN: %both %s --function pick --input 1x9 --input 1 --input 40 --values=0..0

// The maximum carries an index that nothing reads.
// RUN: selvage explain %s --function softmax --format json | FileCheck %s
// CHECK: "launches": 1,
#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @softmax(%x: tensor<9x197xf32>) -> tensor<9x197xf32> {
  %lowest = arith.constant dense<0xFF800000> : tensor<9xf32>
  %first = arith.constant dense<0> : tensor<9xi64>
  %zeros = arith.constant dense<0.0> : tensor<9xf32>
  %max:2 = linalg.generic {indexing_maps = [#each, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<9x197xf32>) outs(%lowest, %first : tensor<9xf32>, tensor<9xi64>) {
  ^bb0(%next: f32, %best: f32, %at: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %larger = arith.maximumf %next, %best : f32
    %wins = arith.cmpf ogt, %next, %best : f32
    %where = arith.select %wins, %here, %at : i64
    linalg.yield %larger, %where : f32, i64
  } -> (tensor<9xf32>, tensor<9xi64>)
  %shifted = linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [#each, #row, #each]
      ins(%x, %max#0 : tensor<9x197xf32>, tensor<9xf32>) outs(%x : tensor<9x197xf32>) -> tensor<9x197xf32>
  %exp = math.exp %shifted : tensor<9x197xf32>
  %sum = linalg.reduce {arith.addf} ins(%exp : tensor<9x197xf32>) outs(%zeros : tensor<9xf32>) dimensions = [1]
  %r = linalg.elementwise kind=#linalg.elementwise_kind<div> indexing_maps = [#each, #row, #each]
      ins(%exp, %sum : tensor<9x197xf32>, tensor<9xf32>) outs(%x : tensor<9x197xf32>) -> tensor<9x197xf32>
  return %r : tensor<9x197xf32>
}

// A shape that is computed in i64, behind an assertion.
// RUN: not selvage run %s --target cpu --function regroup --input 5x10 2>&1 | FileCheck %s --check-prefix=ODD
// ODD: the rows do not pair up
func.func @regroup(%x: tensor<?x10xf32>) -> tensor<?x20xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %two = arith.constant 2 : i64
  %twenty = arith.constant 20 : i64
  %dim = tensor.dim %x, %c0 : tensor<?x10xf32>
  %rows = arith.index_cast %dim : index to i64
  %rest = arith.remsi %rows, %two : i64
  %even = arith.cmpi eq, %rest, %zero : i64
  cf.assert %even, "the rows do not pair up"
  %pairs = arith.divui %rows, %two : i64
  %shape = tensor.from_elements %pairs, %twenty : tensor<2xi64>
  %joined = tensor.reshape %x(%shape) : (tensor<?x10xf32>, tensor<2xi64>) -> tensor<?x20xf32>
  %r = math.absf %joined : tensor<?x20xf32>
  return %r : tensor<?x20xf32>
}

// A small whole power is a product.
// RUN: selvage compile %s --function powers --target cpu --emit llvm | FileCheck %s --check-prefix=POWER --implicit-check-not=powf
// POWER: fmul
func.func @powers(%x: tensor<70xf32>) -> tensor<70xf32> {
  %three = arith.constant dense<3.0> : tensor<70xf32>
  %r = math.powf %x, %three : tensor<70xf32>
  return %r : tensor<70xf32>
}

// An index into a dimension of one element is still checked.
// RUN: not selvage run %s --target emulator --function pick --input 1x9 --input 1 --input 40 --values=1..1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE: an index is outside its tensor
func.func @pick(%table: tensor<1x?xf32>, %row: tensor<1xi64>, %columns: tensor<?xi64>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %columns, %c0 : tensor<?xi64>
  %e = tensor.empty(%n) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(d) -> (0)>, affine_map<(d) -> (d)>, affine_map<(d) -> (d)>], iterator_types = ["parallel"]}
      ins(%row, %columns : tensor<1xi64>, tensor<?xi64>) outs(%e : tensor<?xf32>) {
  ^bb0(%a: i64, %b: i64, %unused: f32):
    %i = arith.index_cast %a : i64 to index
    %j = arith.index_cast %b : i64 to index
    %v = tensor.extract %table[%i, %j] : tensor<1x?xf32>
    linalg.yield %v : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// The scores of attention have one size twice.
// RUN: %{run} scores --input 7 --input 2x3x7x7
func.func @scores(%tokens: tensor<?xi64>, %x: tensor<2x3x?x?xf32>) -> tensor<2x3x?x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %tokens, %c0 : tensor<?xi64>
  %e = tensor.empty(%n, %n) : tensor<2x3x?x?xf32>
  %r = linalg.softmax dimension(3) ins(%x : tensor<2x3x?x?xf32>) outs(%e : tensor<2x3x?x?xf32>) -> tensor<2x3x?x?xf32>
  return %r : tensor<2x3x?x?xf32>
}
