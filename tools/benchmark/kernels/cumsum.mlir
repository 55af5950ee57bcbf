// x.cumsum(1), as torch-mlir writes it

func.func @cumsum(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %sums = tensor.empty(%m, %n) : tensor<?x?xf32>
  %last = tensor.empty(%m) : tensor<?xf32>
  %result:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%x : tensor<?x?xf32>)
      outs(%sums, %last : tensor<?x?xf32>, tensor<?xf32>) {
  ^bb0(%sum: f32, %next: f32):
    %new = arith.addf %sum, %next : f32
    tm_tensor.yield %new : f32
  } -> tensor<?x?xf32>, tensor<?xf32>
  return %result#0 : tensor<?x?xf32>
}
