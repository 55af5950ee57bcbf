// An `index` may be divided by one that is known only at run time, and a gather may add a
// constant to what it has read.
// RUN: %both %s --require-proof --values 1..4 2>&1 | FileCheck %s --implicit-check-not=warning
// CHECK-COUNT-2: matches the reference

func.func @steps(%ids: tensor<37xi64>, %table: tensor<7xindex>) -> tensor<37xindex> {
  %c1 = arith.constant 1 : index
  %empty = tensor.empty() : tensor<37xindex>
  %steps = linalg.map ins(%ids : tensor<37xi64>) outs(%empty : tensor<37xindex>)
    (%id: i64, %unused: index) {
      %i = linalg.index 0 : index
      %row = arith.index_cast %id : i64 to index
      %next = arith.addi %row, %c1 : index
      %size = tensor.extract %table[%next] : tensor<7xindex>
      %count = arith.ceildivsi %i, %size : index
      linalg.yield %count : index
    }
  return %steps : tensor<37xindex>
}
