// Bufferizing the loop turns the constants into globals.
// RUN: %both %s

func.func @steps(%x: tensor<3xi32>) -> (tensor<3xi32>, tensor<3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %start = arith.constant dense<[5, 6, 7]> : tensor<3xi32>
  %twos = arith.constant dense<2> : tensor<3xi32>
  %sums = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %start) -> tensor<3xi32> {
    %old = tensor.extract %t[%c0] : tensor<3xi32>
    %term = tensor.extract %x[%i] : tensor<3xi32>
    %new = arith.addi %old, %term : i32
    %next = tensor.insert %new into %t[%i] : tensor<3xi32>
    scf.yield %next : tensor<3xi32>
  }
  %doubled = arith.muli %sums, %twos : tensor<3xi32>
  %mask = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %some = arith.select %mask, %doubled, %x : tensor<3xi1>, tensor<3xi32>
  return %some, %start : tensor<3xi32>, tensor<3xi32>
}
