// (x - mean) * rsqrt(variance + 1e-5) * weight + bias, along rows and in f32

#line = affine_map<(i) -> (i)>
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>

func.func @layer_norm(%x: tensor<?x?xf16>, %weight: tensor<?xf16>, %bias: tensor<?xf16>)
    -> tensor<?x?xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf16>
  %n = tensor.dim %x, %c1 : tensor<?x?xf16>
  %n_integer = arith.index_cast %n : index to i64
  %count = arith.sitofp %n_integer : i64 to f32
  %epsilon = arith.constant 1.0e-5 : f32
  %zeros_value = arith.constant 0.0 : f32
  %zeros_empty = tensor.empty(%m) : tensor<?xf32>
  %zeros = linalg.fill ins(%zeros_value : f32) outs(%zeros_empty : tensor<?xf32>) -> tensor<?xf32>
  %sum = linalg.generic {
      indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xf16>) outs(%zeros : tensor<?xf32>)
      attrs = {sched.name = "SUM"} {
  ^bb0(%xh: f16, %acc: f32):
    %xf = arith.extf %xh : f16 to f32
    %r = arith.addf %acc, %xf : f32
    linalg.yield %r : f32
  } -> tensor<?xf32>

  %mean_empty = tensor.empty(%m) : tensor<?xf32>
  %mean = linalg.generic {
      indexing_maps = [#line, #line], iterator_types = ["parallel"]}
      ins(%sum : tensor<?xf32>) outs(%mean_empty : tensor<?xf32>)
      attrs = {sched.name = "MEAN"} {
  ^bb0(%total: f32, %unused: f32):
    %r = arith.divf %total, %count fastmath<afn> : f32
    linalg.yield %r : f32
  } -> tensor<?xf32>

  %squares = linalg.generic {
      indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x, %mean : tensor<?x?xf16>, tensor<?xf32>) outs(%zeros : tensor<?xf32>)
      attrs = {sched.name = "SQUARES"} {
  ^bb0(%xh: f16, %centre: f32, %acc: f32):
    %xf = arith.extf %xh : f16 to f32
    %centred = arith.subf %xf, %centre : f32
    %square = arith.mulf %centred, %centred : f32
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

  %empty = tensor.empty(%m, %n) : tensor<?x?xf16>
  %result = linalg.generic {
      indexing_maps = [#all, #row, #row, #column, #column, #all],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %mean, %scale, %weight, %bias
          : tensor<?x?xf16>, tensor<?xf32>, tensor<?xf32>, tensor<?xf16>, tensor<?xf16>)
      outs(%empty : tensor<?x?xf16>)
      attrs = {sched.name = "Y"} {
  ^bb0(%xh: f16, %centre: f32, %s: f32, %wh: f16, %bh: f16, %unused: f16):
    %xf = arith.extf %xh : f16 to f32
    %wf = arith.extf %wh : f16 to f32
    %bf = arith.extf %bh : f16 to f32
    %centred = arith.subf %xf, %centre : f32
    %normal = arith.mulf %centred, %s : f32
    %weighted = arith.mulf %normal, %wf : f32
    %y = arith.addf %weighted, %bf : f32
    %yh = arith.truncf %y : f32 to f16
    linalg.yield %yh : f16
  } -> tensor<?x?xf16>
  return %result : tensor<?x?xf16>
}
