// image * scale + shift in f32, from pixels of unsigned bytes to planes

#interleaved = affine_map<(c, y, x) -> (y, x, c)>
#planes = affine_map<(c, y, x) -> (c, y, x)>
#plane = affine_map<(c, y, x) -> (c)>

func.func @rgb_planar(%image: tensor<?x?x3xi8>, %scale: tensor<3xf32>, %shift: tensor<3xf32>)
    -> tensor<3x?x?xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %image, %c0 : tensor<?x?x3xi8>
  %n = tensor.dim %image, %c1 : tensor<?x?x3xi8>
  %empty = tensor.empty(%m, %n) : tensor<3x?x?xf16>
  %result = linalg.generic {
      indexing_maps = [#interleaved, #plane, #plane, #planes],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%image, %scale, %shift : tensor<?x?x3xi8>, tensor<3xf32>, tensor<3xf32>)
      outs(%empty : tensor<3x?x?xf16>)
      attrs = {sched.name = "Y"} {
  ^bb0(%x: i8, %times: f32, %plus: f32, %unused: f16):
    %xf = arith.uitofp %x : i8 to f32
    %scaled = arith.mulf %xf, %times : f32
    %y = arith.addf %scaled, %plus : f32
    %yh = arith.truncf %y : f32 to f16
    linalg.yield %yh : f16
  } -> tensor<3x?x?xf16>
  return %result : tensor<3x?x?xf16>
}
