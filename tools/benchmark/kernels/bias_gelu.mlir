// gelu(x + bias), by erf

#all = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>

func.func @bias_gelu(%x: tensor<?x?xf16>, %bias: tensor<?xf16>) -> tensor<?x?xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf16>
  %n = tensor.dim %x, %c1 : tensor<?x?xf16>
  %half = arith.constant 0.5 : f32
  %one = arith.constant 1.0 : f32
  %root_half = arith.constant 0.707106769 : f32
  %empty = tensor.empty(%m, %n) : tensor<?x?xf16>
  %result = linalg.generic {
      indexing_maps = [#all, #column, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %bias : tensor<?x?xf16>, tensor<?xf16>) outs(%empty : tensor<?x?xf16>)
      attrs = {sched.name = "Y"} {
  ^bb0(%xh: f16, %bh: f16, %unused: f16):
    %xf = arith.extf %xh : f16 to f32
    %bf = arith.extf %bh : f16 to f32
    %z = arith.addf %xf, %bf : f32
    %scaled = arith.mulf %z, %root_half : f32
    %erf = math.erf %scaled fastmath<afn> : f32
    %gate = arith.addf %erf, %one : f32
    %halved = arith.mulf %z, %half : f32
    %y = arith.mulf %halved, %gate : f32
    %yh = arith.truncf %y : f32 to f16
    linalg.yield %yh : f16
  } -> tensor<?x?xf16>
  return %result : tensor<?x?xf16>
}
