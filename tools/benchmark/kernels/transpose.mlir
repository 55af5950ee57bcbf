// x.T, copied

func.func @transpose(%x: tensor<?x?xf16>) -> tensor<?x?xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf16>
  %n = tensor.dim %x, %c1 : tensor<?x?xf16>
  %empty = tensor.empty(%n, %m) : tensor<?x?xf16>
  %result = linalg.transpose ins(%x : tensor<?x?xf16>) outs(%empty : tensor<?x?xf16>)
      permutation = [1, 0] {sched.name = "Y"}
  return %result : tensor<?x?xf16>
}
