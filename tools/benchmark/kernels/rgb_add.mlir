// Adds a colour to each pixel, wrapping around

#pixels = affine_map<(y, x, c) -> (y, x, c)>
#channel = affine_map<(y, x, c) -> (c)>

func.func @rgb_add(%image: tensor<?x?x3xi8>, %colour: tensor<3xi8>) -> tensor<?x?x3xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %image, %c0 : tensor<?x?x3xi8>
  %n = tensor.dim %image, %c1 : tensor<?x?x3xi8>
  %empty = tensor.empty(%m, %n) : tensor<?x?x3xi8>
  %result = linalg.generic {
      indexing_maps = [#pixels, #channel, #pixels],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%image, %colour : tensor<?x?x3xi8>, tensor<3xi8>)
      outs(%empty : tensor<?x?x3xi8>)
      attrs = {sched.name = "Y"} {
  ^bb0(%x: i8, %by: i8, %unused: i8):
    %y = arith.addi %x, %by : i8
    linalg.yield %y : i8
  } -> tensor<?x?x3xi8>
  return %result : tensor<?x?x3xi8>
}
