// x[:, 1:], copied

func.func @slice(%x: tensor<?x?xf16>) -> tensor<?x?xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf16>
  %n = tensor.dim %x, %c1 : tensor<?x?xf16>
  %width = arith.subi %n, %c1 : index
  %view = tensor.extract_slice %x[0, 1] [%m, %width] [1, 1] : tensor<?x?xf16> to tensor<?x?xf16>
  %empty = tensor.empty(%m, %width) : tensor<?x?xf16>
  %result = linalg.copy {sched.name = "Y"} ins(%view : tensor<?x?xf16>)
      outs(%empty : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %result : tensor<?x?xf16>
}
