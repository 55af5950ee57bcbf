// RUN: %both %s --function gather --values 0..8
// RUN: not selvage run %s --function gather --target emulator --values 9..12 2>&1 | FileCheck %s --check-prefix GATHER
// RUN: not selvage run %s --function gather --target cpu --values -3..-1 2>&1 | FileCheck %s --check-prefix GATHER
// RUN: %both %s --function divide --values 1..9
// RUN: not selvage run %s --function divide --target cpu --values 0..0 2>&1 | FileCheck %s --check-prefix DIVIDE
// RUN: %both %s --function same_length --input 4 --input 4
// RUN: not selvage run %s --function same_length --target emulator --input 4 --input 5 2>&1 | FileCheck %s --check-prefix LENGTH
// RUN: %both %s --function branch --input 1
// RUN: %both %s --function branch --input 6

func.func @gather(%table: tensor<9x5xf32>, %rows: tensor<13xi64>) -> tensor<13x5xf32> {
  %e = tensor.empty() : tensor<13x5xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%rows : tensor<13xi64>) outs(%e : tensor<13x5xf32>) {
  ^bb0(%row: i64, %unused: f32):
    %i = arith.index_cast %row : i64 to index
    %j = linalg.index 1 : index
    // GATHER: checks.mlir:[[@LINE+1]]:{{.*}}an index is outside its tensor
    %x = tensor.extract %table[%i, %j] : tensor<9x5xf32>
    linalg.yield %x : f32
  } -> tensor<13x5xf32>
  return %r : tensor<13x5xf32>
}

// A failed assertion is reported, and the division that it guards never traps.
func.func @divide(%a: tensor<7xi32>, %b: tensor<7xi32>) -> tensor<7xi32> {
  %zero = arith.constant 0 : i32
  %r = linalg.map ins(%a, %b : tensor<7xi32>, tensor<7xi32>) outs(%a : tensor<7xi32>) (%x: i32, %y: i32, %unused: i32) {
    %fine = arith.cmpi ne, %y, %zero : i32
    // DIVIDE: checks.mlir:[[@LINE+1]]:{{.*}}division by zero
    cf.assert %fine, "division by zero"
    %q = arith.divsi %x, %y : i32
    linalg.yield %q : i32
  }
  return %r : tensor<7xi32>
}

func.func @same_length(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %a, %c0 : tensor<?xf32>
  %n = tensor.dim %b, %c0 : tensor<?xf32>
  %same = arith.cmpi eq, %m, %n : index
  // LENGTH: checks.mlir:[[@LINE+1]]:{{.*}}lengths differ
  cf.assert %same, "lengths differ"
  %r = arith.addf %a, %b : tensor<?xf32>
  return %r : tensor<?xf32>
}

// The slice is legal only on its own side of the branch.
func.func @branch(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %long = arith.cmpi sgt, %n, %c3 : index
  %r = scf.if %long -> tensor<?xf32> {
    %rest = arith.subi %n, %c3 : index
    %tail = tensor.extract_slice %a[3] [%rest] [1] : tensor<?xf32> to tensor<?xf32>
    %negated = arith.negf %tail : tensor<?xf32>
    scf.yield %negated : tensor<?xf32>
  } else {
    scf.yield %a : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
