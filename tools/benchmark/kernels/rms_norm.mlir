// x * rsqrt(mean(x^2) + 1e-5) * weight, along rows and in f32

#line = affine_map<(i) -> (i)>
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>

func.func @rms_norm(%x: tensor<?x?xbf16>, %weight: tensor<?xbf16>) -> tensor<?x?xbf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xbf16>
  %n = tensor.dim %x, %c1 : tensor<?x?xbf16>
  %n_integer = arith.index_cast %n : index to i64
  %count = arith.sitofp %n_integer : i64 to f32
  %epsilon = arith.constant 1.0e-5 : f32
  %zeros_value = arith.constant 0.0 : f32
  %zeros_empty = tensor.empty(%m) : tensor<?xf32>
  %zeros = linalg.fill ins(%zeros_value : f32) outs(%zeros_empty : tensor<?xf32>) -> tensor<?xf32>
  %squares = linalg.generic {
      indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xbf16>) outs(%zeros : tensor<?xf32>)
      attrs = {sched.name = "SQUARES"} {
  ^bb0(%xh: bf16, %acc: f32):
    %xf = arith.extf %xh : bf16 to f32
    %square = arith.mulf %xf, %xf : f32
    %r = arith.addf %acc, %square : f32
    linalg.yield %r : f32
  } -> tensor<?xf32>

  %scale_empty = tensor.empty(%m) : tensor<?xf32>
  %scale = linalg.generic {
      indexing_maps = [#line, #line], iterator_types = ["parallel"]}
      ins(%squares : tensor<?xf32>) outs(%scale_empty : tensor<?xf32>)
      attrs = {sched.name = "SCALE"} {
  ^bb0(%total: f32, %unused: f32):
    %average = arith.divf %total, %count fastmath<afn> : f32
    %positive = arith.addf %average, %epsilon : f32
    %r = math.rsqrt %positive fastmath<afn> : f32
    linalg.yield %r : f32
  } -> tensor<?xf32>

  %empty = tensor.empty(%m, %n) : tensor<?x?xbf16>
  %result = linalg.generic {
      indexing_maps = [#all, #row, #column, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %scale, %weight : tensor<?x?xbf16>, tensor<?xf32>, tensor<?xbf16>)
      outs(%empty : tensor<?x?xbf16>)
      attrs = {sched.name = "Y"} {
  ^bb0(%xh: bf16, %s: f32, %wh: bf16, %unused: bf16):
    %xf = arith.extf %xh : bf16 to f32
    %wf = arith.extf %wh : bf16 to f32
    %normal = arith.mulf %xf, %s : f32
    %y = arith.mulf %normal, %wf : f32
    %yh = arith.truncf %y : f32 to bf16
    linalg.yield %yh : bf16
  } -> tensor<?x?xbf16>
  return %result : tensor<?x?xbf16>
}
