// What no run-time check could make safe is proved, or is not compiled.

// The proof cannot count the terms of the tuned code, since no load names their row.
// RUN: selvage run %s --function first --target cpu --input 70 --input 5 --input 70 --input 70 2>&1 | FileCheck %s
// RUN: selvage compile %s --function first --target cpu --emit loop -o /dev/null 2>&1 | FileCheck %s
// CHECK-NOT: cannot prove
// CHECK:     warning: stage 'T' gets the generic rule: the tuned code of its group could not be proved safe
// CHECK-NOT: cannot prove
// RUN: selvage explain %s --function first --target cpu --format json | FileCheck %s --check-prefix=REPORT --implicit-check-not=unknown
// REPORT: "rule": "generic"
#column = affine_map<(i, j) -> (j)>
func.func @first(%a: tensor<?xf32>, %rows: tensor<?xf32>, %keys: tensor<?xf32>, %places: tensor<?xi32>)
    -> (tensor<?xf32>, tensor<?xi32>) {
  %r:2 = linalg.generic {indexing_maps = [#column, affine_map<(i, j) -> (i)>, #column, #column],
                         iterator_types = ["reduction", "parallel"]}
      ins(%a, %rows : tensor<?xf32>, tensor<?xf32>)
      outs(%keys, %places : tensor<?xf32>, tensor<?xi32>) attrs = {sched.name = "T"} {
  ^bb0(%x: f32, %unused: f32, %key: f32, %place: i32):
    %i = linalg.index 0 : index
    %row = arith.index_cast %i : index to i32
    %wins = arith.cmpf ogt, %x, %key : f32
    %best = arith.select %wins, %x, %key : f32
    %where = arith.select %wins, %row, %place : i32
    linalg.yield %best, %where : f32, i32
  } -> (tensor<?xf32>, tensor<?xi32>)
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xi32>
}

// A transpose of vectors is proved.
// RUN: selvage run %s --function pairs --target cpu --require-proof --input 3x5x70 --input 3x70x5
!pairs = tensor<3x?x?xvector<2xf32>>
func.func @pairs(%a: !pairs, %b: !pairs) -> !pairs {
  %r = linalg.transpose ins(%a : !pairs) outs(%b : !pairs) permutation = [0, 2, 1] {sched.name = "T"}
  return %r : !pairs
}

// A reversal of three dynamic axes is proved too.
// RUN: selvage run %s --function reversed --target emulator --require-proof --input 5x3x70 --input 70x3x5
func.func @reversed(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = linalg.transpose ins(%a : tensor<?x?x?xf32>) outs(%b : tensor<?x?x?xf32>) permutation = [2, 1, 0] {sched.name = "T"}
  return %r : tensor<?x?x?xf32>
}

// RUN: %exits 1 selvage compile %s --function by_hand --emit ptx 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: cannot prove that the store to 'arg1' is free of races: {{.*}} only --skip-proof compiles it
// RUN: selvage compile %s --function by_hand --emit ptx --skip-proof | grep -q st.global
func.func @by_hand(%rows: memref<8xi8>, %out: memref<256xf32>, %x: f32) {
  loop.kernel (%t = thread_x in 8) {
    %byte = loop.load %rows[%t] : memref<8xi8>
    %row = arith.index_castui %byte : i8 to index
    loop.store %x, %out[%row] : memref<256xf32>
  }
  return
}
