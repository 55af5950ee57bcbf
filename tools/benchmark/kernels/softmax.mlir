// x.softmax(1), in f32

#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

func.func @softmax(%x: tensor<?x?xf16>) -> tensor<?x?xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf16>
  %n = tensor.dim %x, %c1 : tensor<?x?xf16>
  %lowest_value = arith.constant 0xFF800000 : f32
  %lowest_empty = tensor.empty(%m) : tensor<?xf32>
  %lowest = linalg.fill ins(%lowest_value : f32)
      outs(%lowest_empty : tensor<?xf32>) -> tensor<?xf32>
  %max = linalg.generic {
      indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xf16>) outs(%lowest : tensor<?xf32>)
      attrs = {sched.name = "MAX"} {
  ^bb0(%xh: f16, %acc: f32):
    %xf = arith.extf %xh : f16 to f32
    %r = arith.maximumf %acc, %xf : f32
    linalg.yield %r : f32
  } -> tensor<?xf32>

  %exp_empty = tensor.empty(%m, %n) : tensor<?x?xf32>
  %exp = linalg.generic {
      indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %max : tensor<?x?xf16>, tensor<?xf32>) outs(%exp_empty : tensor<?x?xf32>)
      attrs = {sched.name = "EXP"} {
  ^bb0(%xh: f16, %top: f32, %unused: f32):
    %xf = arith.extf %xh : f16 to f32
    %below = arith.subf %xf, %top : f32
    %e = math.exp %below fastmath<afn> : f32
    linalg.yield %e : f32
  } -> tensor<?x?xf32>

  %zeros_value = arith.constant 0.0 : f32
  %zeros_empty = tensor.empty(%m) : tensor<?xf32>
  %zeros = linalg.fill ins(%zeros_value : f32) outs(%zeros_empty : tensor<?xf32>) -> tensor<?xf32>
  %sum = linalg.reduce { arith.addf } ins(%exp : tensor<?x?xf32>) outs(%zeros : tensor<?xf32>)
      dimensions = [1] {sched.name = "SUM"}

  %empty = tensor.empty(%m, %n) : tensor<?x?xf16>
  %result = linalg.generic {
      indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%exp, %sum : tensor<?x?xf32>, tensor<?xf32>) outs(%empty : tensor<?x?xf16>)
      attrs = {sched.name = "Y"} {
  ^bb0(%e: f32, %total: f32, %unused: f16):
    %y = arith.divf %e, %total fastmath<afn> : f32
    %yh = arith.truncf %y : f32 to f16
    linalg.yield %yh : f16
  } -> tensor<?x?xf16>
  return %result : tensor<?x?xf16>
}
