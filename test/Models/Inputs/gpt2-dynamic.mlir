#map = affine_map<(d0, d1) -> ()>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map4 = affine_map<(d0) -> (d0)>
#map5 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, d3)>
#map6 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map7 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map8 = affine_map<(d0, d1, d2, d3) -> ()>
#map9 = affine_map<(d0, d1, d2, d3) -> (0, 0, 0, 0)>
#map10 = affine_map<(d0, d1, d2, d3) -> (0, 0, 0, d3)>
#map11 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map12 = affine_map<(d0, d1, d2) -> (d2)>
#map13 = affine_map<(d0, d1) -> (d1)>
#map14 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map15 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
module {
  func.func @model(%arg0: tensor<1x?xi64>) -> tensor<1x?x18xf32> {
    %c18_i64 = arith.constant 18 : i64
    %c3_i64 = arith.constant 3 : i64
    %c0_i64 = arith.constant 0 : i64
    %c1_i64 = arith.constant 1 : i64
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c37 = arith.constant 37 : index
    %c40 = arith.constant 40 : index
    %c3 = arith.constant 3 : index
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c6_i64 = arith.constant 6 : i64
    %cst_1 = arith.constant 0xFF800000 : f32
    %true = arith.constant true
    %cst_2 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_3 = arith.constant dense<0xFF800000> : tensor<f32>
    %cst_4 = arith.constant dense<true> : tensor<i1>
    %cst_5 = arith.constant dense_resource<torch_tensor_18_torch.float32_7> : tensor<18xf32>
    %cst_6 = arith.constant dense_resource<torch_tensor_18_torch.float32_6> : tensor<18xf32>
    %cst_7 = arith.constant dense_resource<torch_tensor_18_torch.float32_5> : tensor<18xf32>
    %cst_8 = arith.constant dense_resource<torch_tensor_72_18_torch.float32> : tensor<72x18xf32>
    %cst_9 = arith.constant 0.79788456080286541 : f64
    %cst_10 = arith.constant 4.471500e-02 : f64
    %cst_11 = arith.constant dense_resource<torch_tensor_72_torch.float32> : tensor<72xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_18_72_torch.float32> : tensor<18x72xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_18_torch.float32_4> : tensor<18xf32>
    %cst_14 = arith.constant dense_resource<torch_tensor_18_torch.float32_3> : tensor<18xf32>
    %cst_15 = arith.constant dense_resource<torch_tensor_18_torch.float32_2> : tensor<18xf32>
    %cst_16 = arith.constant dense_resource<torch_tensor_18_18_torch.float32> : tensor<18x18xf32>
    %cst_17 = arith.constant 0.63894310424627243 : f64
    %cst_18 = arith.constant 0xFFF0000000000000 : f64
    %cst_19 = arith.constant dense_resource<torch_tensor_54_torch.float32> : tensor<54xf32>
    %cst_20 = arith.constant dense_resource<torch_tensor_18_54_torch.float32> : tensor<18x54xf32>
    %cst_21 = arith.constant dense_resource<torch_tensor_18_torch.float32_1> : tensor<18xf32>
    %cst_22 = arith.constant dense_resource<torch_tensor_18_torch.float32> : tensor<18xf32>
    %cst_23 = arith.constant 1.000000e-05 : f64
    %cst_24 = arith.constant dense_resource<torch_tensor_40_18_torch.float32> : tensor<40x18xf32>
    %cst_25 = arith.constant dense_resource<torch_tensor_37_18_torch.float32> : tensor<37x18xf32>
    %c2_i64 = arith.constant 2 : i64
    %cst_26 = arith.constant 1.800000e+01 : f64
    %cst_27 = arith.constant 1.800000e+01 : f32
    %cst_28 = arith.constant 5.000000e-01 : f32
    %cst_29 = arith.constant 1.000000e+00 : f32
    %cst_30 = arith.constant dense<1> : tensor<i64>
    %dim = tensor.dim %arg0, %c1 : tensor<1x?xi64>
    %0 = arith.index_cast %dim : index to i64
    %1 = arith.cmpi sge, %0, %c0_i64 : i64
    cf.assert %1, "negative values not allowed in new dimensions"
    %2 = tensor.empty(%dim) : tensor<1x?xi64>
    %3 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%cst_30 : tensor<i64>) outs(%2 : tensor<1x?xi64>) {
    ^bb0(%in: i64, %out: i64):
      linalg.yield %in : i64
    } -> tensor<1x?xi64>
    %4 = arith.cmpi slt, %0, %c0_i64 : i64
    %5 = arith.select %4, %c1_i64, %0 : i64
    %6 = arith.select %4, %c2_i64, %c1_i64 : i64
    %7 = arith.cmpi sle, %6, %c1_i64 : i64
    cf.assert %7, "must have at most one inferred (negative) dimension"
    %8 = arith.divsi %0, %5 : i64
    %9 = arith.select %4, %8, %0 : i64
    %from_elements = tensor.from_elements %8, %9 : tensor<2xi64>
    %reshape = tensor.reshape %arg0(%from_elements) : (tensor<1x?xi64>, tensor<2xi64>) -> tensor<1x?xi64>
    %10 = arith.index_cast %9 : i64 to index
    %11 = tensor.empty(%10) : tensor<1x?x18xf32>
    %12 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%reshape : tensor<1x?xi64>) outs(%11 : tensor<1x?x18xf32>) {
    ^bb0(%in: i64, %out: f32):
      %201 = arith.index_cast %in : i64 to index
      %202 = linalg.index 2 : index
      %203 = arith.cmpi slt, %201, %c37 : index
      cf.assert %203, "index must be smaller than dim size"
      %204 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %204, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_25[%201, %202] : tensor<37x18xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x?x18xf32>
    %13 = tensor.empty(%dim) : tensor<?xi64>
    %14 = linalg.generic {indexing_maps = [#map4], iterator_types = ["parallel"]} outs(%13 : tensor<?xi64>) {
    ^bb0(%out: i64):
      %201 = linalg.index 0 : index
      %202 = arith.index_cast %201 : index to i64
      linalg.yield %202 : i64
    } -> tensor<?xi64>
    %expanded = tensor.expand_shape %14 [[0, 1]] output_shape [1, %dim] : tensor<?xi64> into tensor<1x?xi64>
    %15 = tensor.empty(%dim) : tensor<1x?x18xf32>
    %16 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x?xi64>) outs(%15 : tensor<1x?x18xf32>) {
    ^bb0(%in: i64, %out: f32):
      %201 = arith.index_cast %in : i64 to index
      %202 = linalg.index 2 : index
      %203 = arith.cmpi slt, %201, %c40 : index
      cf.assert %203, "index must be smaller than dim size"
      %204 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %204, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_24[%201, %202] : tensor<40x18xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x?x18xf32>
    %17 = arith.cmpi eq, %10, %dim : index
    cf.assert %17, "mismatched size for broadcast"
    %18 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12, %16 : tensor<1x?x18xf32>, tensor<1x?x18xf32>) outs(%11 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.addf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %19 = tensor.empty(%dim) : tensor<1x?xi1>
    %20 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%3 : tensor<1x?xi64>) outs(%19 : tensor<1x?xi1>) {
    ^bb0(%in: i64, %out: i1):
      %201 = arith.cmpi ne, %in, %c0_i64 : i64
      linalg.yield %201 : i1
    } -> tensor<1x?xi1>
    %21 = tensor.empty() : tensor<1xi64>
    %22 = linalg.generic {indexing_maps = [#map4], iterator_types = ["parallel"]} outs(%21 : tensor<1xi64>) {
    ^bb0(%out: i64):
      linalg.yield %c0_i64 : i64
    } -> tensor<1xi64>
    %expanded_31 = tensor.expand_shape %22 [[0, 1, 2, 3]] output_shape [1, 1, 1, 1] : tensor<1xi64> into tensor<1x1x1x1xi64>
    %expanded_32 = tensor.expand_shape %14 [[0, 1, 2, 3]] output_shape [1, 1, %dim, 1] : tensor<?xi64> into tensor<1x1x?x1xi64>
    %expanded_33 = tensor.expand_shape %14 [[0, 1, 2, 3]] output_shape [1, 1, 1, %dim] : tensor<?xi64> into tensor<1x1x1x?xi64>
    %23 = tensor.empty(%dim, %dim) : tensor<1x1x?x?xi1>
    %24 = linalg.generic {indexing_maps = [#map5, #map6, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_33, %expanded_32 : tensor<1x1x1x?xi64>, tensor<1x1x?x1xi64>) outs(%23 : tensor<1x1x?x?xi1>) {
    ^bb0(%in: i64, %in_64: i64, %out: i1):
      %201 = arith.cmpi sle, %in, %in_64 : i64
      linalg.yield %201 : i1
    } -> tensor<1x1x?x?xi1>
    %25 = linalg.generic {indexing_maps = [#map8, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_4, %24 : tensor<i1>, tensor<1x1x?x?xi1>) outs(%23 : tensor<1x1x?x?xi1>) {
    ^bb0(%in: i1, %in_64: i1, %out: i1):
      %201 = arith.andi %in, %in_64 : i1
      linalg.yield %201 : i1
    } -> tensor<1x1x?x?xi1>
    %dim_34 = tensor.dim %expanded_33, %c3 : tensor<1x1x1x?xi64>
    %26 = tensor.empty(%dim_34) : tensor<1x1x1x?xi1>
    %27 = linalg.generic {indexing_maps = [#map9, #map10, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_31, %expanded_33 : tensor<1x1x1x1xi64>, tensor<1x1x1x?xi64>) outs(%26 : tensor<1x1x1x?xi1>) {
    ^bb0(%in: i64, %in_64: i64, %out: i1):
      %201 = arith.cmpi slt, %in, %c0_i64 : i64
      %202 = arith.addi %in, %c1_i64 : i64
      %203 = arith.select %201, %202, %in : i64
      %204 = arith.index_cast %203 : i64 to index
      %205 = arith.cmpi slt, %in_64, %c0_i64 : i64
      %206 = arith.addi %in_64, %0 : i64
      %207 = arith.select %205, %206, %in_64 : i64
      %208 = arith.index_cast %207 : i64 to index
      %extracted = tensor.extract %20[%204, %208] : tensor<1x?xi1>
      linalg.yield %extracted : i1
    } -> tensor<1x1x1x?xi1>
    %28 = arith.cmpi eq, %dim, %dim_34 : index
    cf.assert %28, "mismatched size for broadcast"
    %29 = linalg.generic {indexing_maps = [#map7, #map5, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%25, %27 : tensor<1x1x?x?xi1>, tensor<1x1x1x?xi1>) outs(%23 : tensor<1x1x?x?xi1>) {
    ^bb0(%in: i1, %in_64: i1, %out: i1):
      %201 = arith.andi %in, %in_64 : i1
      linalg.yield %201 : i1
    } -> tensor<1x1x?x?xi1>
    cf.assert %1, "unimplemented: dynamic negative broadcast sizes"
    cf.assert %1, "unimplemented: dynamic negative broadcast sizes"
    %30 = tensor.empty(%dim, %dim) : tensor<1x1x?x?xi1>
    %31 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%30 : tensor<1x1x?x?xi1>) {
    ^bb0(%out: i1):
      %201 = linalg.index 2 : index
      %202 = linalg.index 3 : index
      %203 = arith.cmpi eq, %dim, %c1 : index
      %204 = arith.select %203, %c0, %201 : index
      %205 = arith.select %203, %c0, %202 : index
      %extracted = tensor.extract %29[%c0, %c0, %204, %205] : tensor<1x1x?x?xi1>
      linalg.yield %extracted : i1
    } -> tensor<1x1x?x?xi1>
    %32 = tensor.empty(%10) : tensor<1x?x18xf64>
    %33 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%18 : tensor<1x?x18xf32>) outs(%32 : tensor<1x?x18xf64>) {
    ^bb0(%in: f32, %out: f64):
      %201 = arith.extf %in : f32 to f64
      linalg.yield %201 : f64
    } -> tensor<1x?x18xf64>
    %34 = tensor.empty(%10) : tensor<1x?x1xf64>
    %35 = linalg.fill ins(%cst : f64) outs(%34 : tensor<1x?x1xf64>) -> tensor<1x?x1xf64>
    %36 = linalg.generic {indexing_maps = [#map3, #map11], iterator_types = ["parallel", "parallel", "reduction"]} ins(%33 : tensor<1x?x18xf64>) outs(%35 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %201 = arith.addf %in, %out : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x1xf64>
    %37 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%36 : tensor<1x?x1xf64>) outs(%34 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %201 = arith.divf %in, %cst_26 : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x1xf64>
    %38 = linalg.generic {indexing_maps = [#map3, #map11, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%33, %37 : tensor<1x?x18xf64>, tensor<1x?x1xf64>) outs(%32 : tensor<1x?x18xf64>) {
    ^bb0(%in: f64, %in_64: f64, %out: f64):
      %201 = arith.subf %in, %in_64 : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x18xf64>
    %39 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%38, %38 : tensor<1x?x18xf64>, tensor<1x?x18xf64>) outs(%32 : tensor<1x?x18xf64>) {
    ^bb0(%in: f64, %in_64: f64, %out: f64):
      %201 = arith.mulf %in, %in_64 : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x18xf64>
    %40 = linalg.generic {indexing_maps = [#map3, #map11], iterator_types = ["parallel", "parallel", "reduction"]} ins(%39 : tensor<1x?x18xf64>) outs(%35 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %201 = arith.addf %in, %out : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x1xf64>
    %41 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%40 : tensor<1x?x1xf64>) outs(%34 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %201 = arith.divf %in, %cst_26 : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x1xf64>
    %42 = tensor.empty(%10) : tensor<1x?x1xf32>
    %43 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%41 : tensor<1x?x1xf64>) outs(%42 : tensor<1x?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %201 = arith.truncf %in : f64 to f32
      linalg.yield %201 : f32
    } -> tensor<1x?x1xf32>
    %44 = linalg.fill ins(%cst_0 : f32) outs(%42 : tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
    %45 = linalg.generic {indexing_maps = [#map3, #map11], iterator_types = ["parallel", "parallel", "reduction"]} ins(%18 : tensor<1x?x18xf32>) outs(%44 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.addf %in, %out : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x1xf32>
    %46 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%45 : tensor<1x?x1xf32>) outs(%42 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.divf %in, %cst_27 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x1xf32>
    %47 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%43 : tensor<1x?x1xf32>) outs(%42 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.truncf %cst_23 : f64 to f32
      %202 = arith.addf %in, %201 : f32
      linalg.yield %202 : f32
    } -> tensor<1x?x1xf32>
    %48 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%47 : tensor<1x?x1xf32>) outs(%42 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = math.rsqrt %in : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x1xf32>
    %49 = linalg.generic {indexing_maps = [#map3, #map11, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%18, %46 : tensor<1x?x18xf32>, tensor<1x?x1xf32>) outs(%11 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.subf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %50 = linalg.generic {indexing_maps = [#map3, #map11, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%49, %48 : tensor<1x?x18xf32>, tensor<1x?x1xf32>) outs(%11 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.mulf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %51 = linalg.generic {indexing_maps = [#map3, #map12, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%50, %cst_22 : tensor<1x?x18xf32>, tensor<18xf32>) outs(%11 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.mulf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %52 = linalg.generic {indexing_maps = [#map3, #map12, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%51, %cst_21 : tensor<1x?x18xf32>, tensor<18xf32>) outs(%11 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.addf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %collapsed = tensor.collapse_shape %52 [[0, 1], [2]] : tensor<1x?x18xf32> into tensor<?x18xf32>
    %53 = arith.index_cast %9 : i64 to index
    %54 = tensor.empty(%53) : tensor<?x54xf32>
    %55 = linalg.fill ins(%cst_0 : f32) outs(%54 : tensor<?x54xf32>) -> tensor<?x54xf32>
    %56 = linalg.matmul ins(%collapsed, %cst_20 : tensor<?x18xf32>, tensor<18x54xf32>) outs(%55 : tensor<?x54xf32>) -> tensor<?x54xf32>
    cf.assert %1, "negative values not allowed in new dimensions"
    %57 = tensor.empty(%dim) : tensor<?x54xf32>
    %58 = linalg.generic {indexing_maps = [#map13, #map1], iterator_types = ["parallel", "parallel"]} ins(%cst_19 : tensor<54xf32>) outs(%57 : tensor<?x54xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<?x54xf32>
    %59 = arith.cmpi eq, %53, %dim : index
    cf.assert %59, "mismatched size for broadcast"
    %60 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%56, %58 : tensor<?x54xf32>, tensor<?x54xf32>) outs(%54 : tensor<?x54xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.addf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<?x54xf32>
    %expanded_35 = tensor.expand_shape %60 [[0, 1], [2]] output_shape [1, %53, 54] : tensor<?x54xf32> into tensor<1x?x54xf32>
    %extracted_slice = tensor.extract_slice %expanded_35[0, 0, 0] [1, %53, 18] [1, 1, 1] : tensor<1x?x54xf32> to tensor<1x?x18xf32>
    %extracted_slice_36 = tensor.extract_slice %expanded_35[0, 0, 18] [1, %53, 18] [1, 1, 1] : tensor<1x?x54xf32> to tensor<1x?x18xf32>
    %extracted_slice_37 = tensor.extract_slice %expanded_35[0, 0, 36] [1, %53, 18] [1, 1, 1] : tensor<1x?x54xf32> to tensor<1x?x18xf32>
    %61 = arith.extui %4 : i1 to i64
    %62 = arith.addi %61, %c1_i64 : i64
    %63 = arith.muli %5, %c6_i64 : i64
    %64 = arith.cmpi sle, %62, %c1_i64 : i64
    cf.assert %64, "must have at most one inferred (negative) dimension"
    %65 = arith.muli %9, %c18_i64 : i64
    %66 = arith.divsi %65, %63 : i64
    %67 = arith.select %4, %66, %0 : i64
    %from_elements_38 = tensor.from_elements %c1_i64, %67, %66, %c6_i64 : tensor<4xi64>
    %reshape_39 = tensor.reshape %extracted_slice_36(%from_elements_38) : (tensor<1x?x18xf32>, tensor<4xi64>) -> tensor<1x?x3x6xf32>
    %68 = arith.index_cast %67 : i64 to index
    cf.assert %64, "must have at most one inferred (negative) dimension"
    %reshape_40 = tensor.reshape %extracted_slice_37(%from_elements_38) : (tensor<1x?x18xf32>, tensor<4xi64>) -> tensor<1x?x3x6xf32>
    %69 = tensor.empty(%68) : tensor<1x3x?x6xf32>
    %transposed = linalg.transpose ins(%reshape_40 : tensor<1x?x3x6xf32>) outs(%69 : tensor<1x3x?x6xf32>) permutation = [0, 2, 1, 3] 
    cf.assert %64, "must have at most one inferred (negative) dimension"
    %reshape_41 = tensor.reshape %extracted_slice(%from_elements_38) : (tensor<1x?x18xf32>, tensor<4xi64>) -> tensor<1x?x3x6xf32>
    %transposed_42 = linalg.transpose ins(%reshape_41 : tensor<1x?x3x6xf32>) outs(%69 : tensor<1x3x?x6xf32>) permutation = [0, 2, 1, 3] 
    %70 = tensor.empty(%dim, %dim) : tensor<1x1x?x?xf32>
    %71 = linalg.generic {indexing_maps = [#map7, #map8, #map8, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%31, %cst_2, %cst_3 : tensor<1x1x?x?xi1>, tensor<f32>, tensor<f32>) outs(%70 : tensor<1x1x?x?xf32>) {
    ^bb0(%in: i1, %in_64: f32, %in_65: f32, %out: f32):
      %201 = arith.select %in, %in_64, %in_65 : f32
      linalg.yield %201 : f32
    } -> tensor<1x1x?x?xf32>
    %72 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_42 : tensor<1x3x?x6xf32>) outs(%69 : tensor<1x3x?x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.truncf %cst_17 : f64 to f32
      %202 = arith.mulf %in, %201 : f32
      linalg.yield %202 : f32
    } -> tensor<1x3x?x6xf32>
    %73 = tensor.empty(%68) : tensor<1x3x6x?xf32>
    %transposed_43 = linalg.transpose ins(%reshape_39 : tensor<1x?x3x6xf32>) outs(%73 : tensor<1x3x6x?xf32>) permutation = [0, 2, 3, 1] 
    %74 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_43 : tensor<1x3x6x?xf32>) outs(%73 : tensor<1x3x6x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.truncf %cst_17 : f64 to f32
      %202 = arith.mulf %in, %201 : f32
      linalg.yield %202 : f32
    } -> tensor<1x3x6x?xf32>
    cf.assert %1, "unimplemented: dynamic negative broadcast sizes"
    %75 = tensor.empty(%dim) : tensor<1x3x?x6xf32>
    %76 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%75 : tensor<1x3x?x6xf32>) {
    ^bb0(%out: f32):
      %201 = linalg.index 1 : index
      %202 = linalg.index 2 : index
      %203 = linalg.index 3 : index
      %204 = arith.cmpi eq, %68, %c1 : index
      %205 = arith.select %204, %c0, %202 : index
      %extracted = tensor.extract %72[%c0, %201, %205, %203] : tensor<1x3x?x6xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x3x?x6xf32>
    %collapsed_44 = tensor.collapse_shape %76 [[0, 1], [2], [3]] : tensor<1x3x?x6xf32> into tensor<3x?x6xf32>
    cf.assert %1, "unimplemented: dynamic negative broadcast sizes"
    %77 = tensor.empty(%dim) : tensor<1x3x6x?xf32>
    %78 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%77 : tensor<1x3x6x?xf32>) {
    ^bb0(%out: f32):
      %201 = linalg.index 1 : index
      %202 = linalg.index 2 : index
      %203 = linalg.index 3 : index
      %204 = arith.cmpi eq, %68, %c1 : index
      %205 = arith.select %204, %c0, %203 : index
      %extracted = tensor.extract %74[%c0, %201, %202, %205] : tensor<1x3x6x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x3x6x?xf32>
    %collapsed_45 = tensor.collapse_shape %78 [[0, 1], [2], [3]] : tensor<1x3x6x?xf32> into tensor<3x6x?xf32>
    %79 = tensor.empty(%dim, %dim) : tensor<3x?x?xf32>
    %80 = linalg.fill ins(%cst_0 : f32) outs(%79 : tensor<3x?x?xf32>) -> tensor<3x?x?xf32>
    %81 = linalg.batch_matmul ins(%collapsed_44, %collapsed_45 : tensor<3x?x6xf32>, tensor<3x6x?xf32>) outs(%80 : tensor<3x?x?xf32>) -> tensor<3x?x?xf32>
    %82 = arith.muli %0, %c3_i64 : i64
    %83 = arith.select %4, %c3_i64, %82 : i64
    %84 = arith.muli %83, %0 : i64
    %85 = arith.select %4, %c3_i64, %84 : i64
    %86 = arith.select %4, %62, %61 : i64
    %87 = arith.cmpi sle, %86, %c1_i64 : i64
    cf.assert %87, "must have at most one inferred (negative) dimension"
    %88 = arith.muli %82, %0 : i64
    %89 = arith.divsi %88, %85 : i64
    %90 = arith.select %4, %89, %0 : i64
    %from_elements_46 = tensor.from_elements %c1_i64, %c3_i64, %90, %90 : tensor<4xi64>
    %reshape_47 = tensor.reshape %81(%from_elements_46) : (tensor<3x?x?xf32>, tensor<4xi64>) -> tensor<1x3x?x?xf32>
    %91 = arith.index_cast %90 : i64 to index
    %92 = arith.cmpi eq, %91, %dim : index
    cf.assert %92, "mismatched size for broadcast"
    cf.assert %92, "mismatched size for broadcast"
    %93 = tensor.empty(%91, %91) : tensor<1x3x?x?xf32>
    %94 = linalg.generic {indexing_maps = [#map7, #map14, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%reshape_47, %71 : tensor<1x3x?x?xf32>, tensor<1x1x?x?xf32>) outs(%93 : tensor<1x3x?x?xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.addf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x3x?x?xf32>
    %95 = tensor.empty(%91) : tensor<1x3x?xi64>
    %96 = linalg.fill ins(%c0_i64 : i64) outs(%95 : tensor<1x3x?xi64>) -> tensor<1x3x?xi64>
    %97 = tensor.empty(%91) : tensor<1x3x?xf32>
    %98 = linalg.fill ins(%cst_1 : f32) outs(%97 : tensor<1x3x?xf32>) -> tensor<1x3x?xf32>
    %99:2 = linalg.generic {indexing_maps = [#map7, #map15, #map15], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%94 : tensor<1x3x?x?xf32>) outs(%98, %96 : tensor<1x3x?xf32>, tensor<1x3x?xi64>) {
    ^bb0(%in: f32, %out: f32, %out_64: i64):
      %201 = linalg.index 3 : index
      %202 = arith.index_cast %201 : index to i64
      %203 = arith.maximumf %in, %out : f32
      %204 = arith.cmpf ogt, %in, %out : f32
      %205 = arith.select %204, %202, %out_64 : i64
      linalg.yield %203, %205 : f32, i64
    } -> (tensor<1x3x?xf32>, tensor<1x3x?xi64>)
    %expanded_48 = tensor.expand_shape %99#0 [[0], [1], [2, 3]] output_shape [1, 3, %91, 1] : tensor<1x3x?xf32> into tensor<1x3x?x1xf32>
    %100 = linalg.generic {indexing_maps = [#map7, #map6, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%94, %expanded_48 : tensor<1x3x?x?xf32>, tensor<1x3x?x1xf32>) outs(%93 : tensor<1x3x?x?xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.subf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x3x?x?xf32>
    %101 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%100 : tensor<1x3x?x?xf32>) outs(%93 : tensor<1x3x?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = math.exp %in : f32
      linalg.yield %201 : f32
    } -> tensor<1x3x?x?xf32>
    %102 = tensor.empty(%91) : tensor<1x3x?x1xf32>
    %103 = linalg.fill ins(%cst_0 : f32) outs(%102 : tensor<1x3x?x1xf32>) -> tensor<1x3x?x1xf32>
    %104 = linalg.generic {indexing_maps = [#map7, #map6], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%101 : tensor<1x3x?x?xf32>) outs(%103 : tensor<1x3x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.addf %in, %out : f32
      linalg.yield %201 : f32
    } -> tensor<1x3x?x1xf32>
    %105 = linalg.generic {indexing_maps = [#map7, #map6, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%101, %104 : tensor<1x3x?x?xf32>, tensor<1x3x?x1xf32>) outs(%93 : tensor<1x3x?x?xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.divf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x3x?x?xf32>
    %106 = tensor.empty(%91, %91) : tensor<1x3x?x?xi1>
    %107 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%94 : tensor<1x3x?x?xf32>) outs(%106 : tensor<1x3x?x?xi1>) {
    ^bb0(%in: f32, %out: i1):
      %201 = arith.extf %in : f32 to f64
      %202 = arith.cmpf oeq, %201, %cst_18 : f64
      linalg.yield %202 : i1
    } -> tensor<1x3x?x?xi1>
    %108 = tensor.empty(%91) : tensor<1x3x?x1xi1>
    %109 = linalg.fill ins(%true : i1) outs(%108 : tensor<1x3x?x1xi1>) -> tensor<1x3x?x1xi1>
    %110 = linalg.generic {indexing_maps = [#map7, #map6], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%107 : tensor<1x3x?x?xi1>) outs(%109 : tensor<1x3x?x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %201 = arith.andi %in, %out : i1
      linalg.yield %201 : i1
    } -> tensor<1x3x?x1xi1>
    %111 = arith.cmpi sge, %90, %c0_i64 : i64
    cf.assert %111, "negative values not allowed in new dimensions"
    %112 = arith.index_cast %90 : i64 to index
    cf.assert %111, "negative values not allowed in new dimensions"
    %113 = tensor.empty(%112, %112) : tensor<1x3x?x?xf32>
    %114 = linalg.generic {indexing_maps = [#map8, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_2 : tensor<f32>) outs(%113 : tensor<1x3x?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x3x?x?xf32>
    %115 = arith.cmpi eq, %91, %112 : index
    cf.assert %115, "mismatched size for broadcast"
    %116 = arith.cmpi eq, %112, %91 : index
    cf.assert %116, "mismatched size for broadcast"
    %117 = tensor.empty(%91, %112) : tensor<1x3x?x?xf32>
    %118 = linalg.generic {indexing_maps = [#map6, #map7, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%110, %114, %105 : tensor<1x3x?x1xi1>, tensor<1x3x?x?xf32>, tensor<1x3x?x?xf32>) outs(%117 : tensor<1x3x?x?xf32>) {
    ^bb0(%in: i1, %in_64: f32, %in_65: f32, %out: f32):
      %201 = arith.select %in, %in_64, %in_65 : f32
      linalg.yield %201 : f32
    } -> tensor<1x3x?x?xf32>
    cf.assert %1, "unimplemented: dynamic negative broadcast sizes"
    cf.assert %1, "unimplemented: dynamic negative broadcast sizes"
    %119 = tensor.empty(%dim, %dim) : tensor<1x3x?x?xf32>
    %120 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%119 : tensor<1x3x?x?xf32>) {
    ^bb0(%out: f32):
      %201 = linalg.index 1 : index
      %202 = linalg.index 2 : index
      %203 = linalg.index 3 : index
      %204 = arith.cmpi eq, %91, %c1 : index
      %205 = arith.select %204, %c0, %202 : index
      %206 = arith.cmpi eq, %112, %c1 : index
      %207 = arith.select %206, %c0, %203 : index
      %extracted = tensor.extract %118[%c0, %201, %205, %207] : tensor<1x3x?x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x3x?x?xf32>
    cf.assert %87, "must have at most one inferred (negative) dimension"
    %from_elements_49 = tensor.from_elements %c3_i64, %90, %90 : tensor<3xi64>
    %reshape_50 = tensor.reshape %120(%from_elements_49) : (tensor<1x3x?x?xf32>, tensor<3xi64>) -> tensor<3x?x?xf32>
    cf.assert %1, "unimplemented: dynamic negative broadcast sizes"
    %121 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%75 : tensor<1x3x?x6xf32>) {
    ^bb0(%out: f32):
      %201 = linalg.index 1 : index
      %202 = linalg.index 2 : index
      %203 = linalg.index 3 : index
      %204 = arith.cmpi eq, %68, %c1 : index
      %205 = arith.select %204, %c0, %202 : index
      %extracted = tensor.extract %transposed[%c0, %201, %205, %203] : tensor<1x3x?x6xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x3x?x6xf32>
    %collapsed_51 = tensor.collapse_shape %121 [[0, 1], [2], [3]] : tensor<1x3x?x6xf32> into tensor<3x?x6xf32>
    %122 = arith.cmpi eq, %90, %0 : i64
    cf.assert %122, "mismatching contracting dimension"
    %123 = tensor.empty(%91) : tensor<3x?x6xf32>
    %124 = linalg.fill ins(%cst_0 : f32) outs(%123 : tensor<3x?x6xf32>) -> tensor<3x?x6xf32>
    %125 = linalg.batch_matmul ins(%reshape_50, %collapsed_51 : tensor<3x?x?xf32>, tensor<3x?x6xf32>) outs(%124 : tensor<3x?x6xf32>) -> tensor<3x?x6xf32>
    %expanded_52 = tensor.expand_shape %125 [[0, 1], [2], [3]] output_shape [1, 3, %91, 6] : tensor<3x?x6xf32> into tensor<1x3x?x6xf32>
    %126 = tensor.empty(%91) : tensor<1x?x3x6xf32>
    %transposed_53 = linalg.transpose ins(%expanded_52 : tensor<1x3x?x6xf32>) outs(%126 : tensor<1x?x3x6xf32>) permutation = [0, 2, 1, 3] 
    cf.assert %64, "must have at most one inferred (negative) dimension"
    %127 = arith.muli %90, %c18_i64 : i64
    %128 = arith.divsi %127, %5 : i64
    %129 = arith.select %4, %128, %0 : i64
    %from_elements_54 = tensor.from_elements %c1_i64, %129, %128 : tensor<3xi64>
    %reshape_55 = tensor.reshape %transposed_53(%from_elements_54) : (tensor<1x?x3x6xf32>, tensor<3xi64>) -> tensor<1x?x18xf32>
    %collapsed_56 = tensor.collapse_shape %reshape_55 [[0, 1], [2]] : tensor<1x?x18xf32> into tensor<?x18xf32>
    %130 = arith.index_cast %129 : i64 to index
    %131 = tensor.empty(%130) : tensor<?x18xf32>
    %132 = linalg.fill ins(%cst_0 : f32) outs(%131 : tensor<?x18xf32>) -> tensor<?x18xf32>
    %133 = linalg.matmul ins(%collapsed_56, %cst_16 : tensor<?x18xf32>, tensor<18x18xf32>) outs(%132 : tensor<?x18xf32>) -> tensor<?x18xf32>
    cf.assert %1, "negative values not allowed in new dimensions"
    %134 = tensor.empty(%dim) : tensor<?x18xf32>
    %135 = linalg.generic {indexing_maps = [#map13, #map1], iterator_types = ["parallel", "parallel"]} ins(%cst_15 : tensor<18xf32>) outs(%134 : tensor<?x18xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<?x18xf32>
    %136 = arith.cmpi eq, %130, %dim : index
    cf.assert %136, "mismatched size for broadcast"
    %137 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%133, %135 : tensor<?x18xf32>, tensor<?x18xf32>) outs(%131 : tensor<?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.addf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<?x18xf32>
    %expanded_57 = tensor.expand_shape %137 [[0, 1], [2]] output_shape [1, %130, 18] : tensor<?x18xf32> into tensor<1x?x18xf32>
    %138 = arith.cmpi eq, %130, %10 : index
    cf.assert %138, "mismatched size for broadcast"
    %139 = tensor.empty(%130) : tensor<1x?x18xf32>
    %140 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_57, %18 : tensor<1x?x18xf32>, tensor<1x?x18xf32>) outs(%139 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.addf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %141 = tensor.empty(%130) : tensor<1x?x18xf64>
    %142 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%140 : tensor<1x?x18xf32>) outs(%141 : tensor<1x?x18xf64>) {
    ^bb0(%in: f32, %out: f64):
      %201 = arith.extf %in : f32 to f64
      linalg.yield %201 : f64
    } -> tensor<1x?x18xf64>
    %143 = tensor.empty(%130) : tensor<1x?x1xf64>
    %144 = linalg.fill ins(%cst : f64) outs(%143 : tensor<1x?x1xf64>) -> tensor<1x?x1xf64>
    %145 = linalg.generic {indexing_maps = [#map3, #map11], iterator_types = ["parallel", "parallel", "reduction"]} ins(%142 : tensor<1x?x18xf64>) outs(%144 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %201 = arith.addf %in, %out : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x1xf64>
    %146 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%145 : tensor<1x?x1xf64>) outs(%143 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %201 = arith.divf %in, %cst_26 : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x1xf64>
    %147 = linalg.generic {indexing_maps = [#map3, #map11, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%142, %146 : tensor<1x?x18xf64>, tensor<1x?x1xf64>) outs(%141 : tensor<1x?x18xf64>) {
    ^bb0(%in: f64, %in_64: f64, %out: f64):
      %201 = arith.subf %in, %in_64 : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x18xf64>
    %148 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%147, %147 : tensor<1x?x18xf64>, tensor<1x?x18xf64>) outs(%141 : tensor<1x?x18xf64>) {
    ^bb0(%in: f64, %in_64: f64, %out: f64):
      %201 = arith.mulf %in, %in_64 : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x18xf64>
    %149 = linalg.generic {indexing_maps = [#map3, #map11], iterator_types = ["parallel", "parallel", "reduction"]} ins(%148 : tensor<1x?x18xf64>) outs(%144 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %201 = arith.addf %in, %out : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x1xf64>
    %150 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%149 : tensor<1x?x1xf64>) outs(%143 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %201 = arith.divf %in, %cst_26 : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x1xf64>
    %151 = tensor.empty(%130) : tensor<1x?x1xf32>
    %152 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%150 : tensor<1x?x1xf64>) outs(%151 : tensor<1x?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %201 = arith.truncf %in : f64 to f32
      linalg.yield %201 : f32
    } -> tensor<1x?x1xf32>
    %153 = linalg.fill ins(%cst_0 : f32) outs(%151 : tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
    %154 = linalg.generic {indexing_maps = [#map3, #map11], iterator_types = ["parallel", "parallel", "reduction"]} ins(%140 : tensor<1x?x18xf32>) outs(%153 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.addf %in, %out : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x1xf32>
    %155 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%154 : tensor<1x?x1xf32>) outs(%151 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.divf %in, %cst_27 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x1xf32>
    %156 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%152 : tensor<1x?x1xf32>) outs(%151 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.truncf %cst_23 : f64 to f32
      %202 = arith.addf %in, %201 : f32
      linalg.yield %202 : f32
    } -> tensor<1x?x1xf32>
    %157 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%156 : tensor<1x?x1xf32>) outs(%151 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = math.rsqrt %in : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x1xf32>
    %158 = linalg.generic {indexing_maps = [#map3, #map11, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%140, %155 : tensor<1x?x18xf32>, tensor<1x?x1xf32>) outs(%139 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.subf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %159 = linalg.generic {indexing_maps = [#map3, #map11, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%158, %157 : tensor<1x?x18xf32>, tensor<1x?x1xf32>) outs(%139 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.mulf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %160 = linalg.generic {indexing_maps = [#map3, #map12, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%159, %cst_14 : tensor<1x?x18xf32>, tensor<18xf32>) outs(%139 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.mulf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %161 = linalg.generic {indexing_maps = [#map3, #map12, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%160, %cst_13 : tensor<1x?x18xf32>, tensor<18xf32>) outs(%139 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.addf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %collapsed_58 = tensor.collapse_shape %161 [[0, 1], [2]] : tensor<1x?x18xf32> into tensor<?x18xf32>
    %162 = tensor.empty(%130) : tensor<?x72xf32>
    %163 = linalg.fill ins(%cst_0 : f32) outs(%162 : tensor<?x72xf32>) -> tensor<?x72xf32>
    %164 = linalg.matmul ins(%collapsed_58, %cst_12 : tensor<?x18xf32>, tensor<18x72xf32>) outs(%163 : tensor<?x72xf32>) -> tensor<?x72xf32>
    cf.assert %1, "negative values not allowed in new dimensions"
    %165 = tensor.empty(%dim) : tensor<?x72xf32>
    %166 = linalg.generic {indexing_maps = [#map13, #map1], iterator_types = ["parallel", "parallel"]} ins(%cst_11 : tensor<72xf32>) outs(%165 : tensor<?x72xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<?x72xf32>
    cf.assert %136, "mismatched size for broadcast"
    %167 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%164, %166 : tensor<?x72xf32>, tensor<?x72xf32>) outs(%162 : tensor<?x72xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.addf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<?x72xf32>
    %expanded_59 = tensor.expand_shape %167 [[0, 1], [2]] output_shape [1, %130, 72] : tensor<?x72xf32> into tensor<1x?x72xf32>
    %168 = tensor.empty(%130) : tensor<1x?x72xf32>
    %169 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_59 : tensor<1x?x72xf32>) outs(%168 : tensor<1x?x72xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.mulf %in, %cst_28 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x72xf32>
    %170 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_59 : tensor<1x?x72xf32>) outs(%168 : tensor<1x?x72xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = math.fpowi %in, %c3_i64 : f32, i64
      linalg.yield %201 : f32
    } -> tensor<1x?x72xf32>
    %171 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%170 : tensor<1x?x72xf32>) outs(%168 : tensor<1x?x72xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.truncf %cst_10 : f64 to f32
      %202 = arith.mulf %in, %201 : f32
      linalg.yield %202 : f32
    } -> tensor<1x?x72xf32>
    %172 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_59, %171 : tensor<1x?x72xf32>, tensor<1x?x72xf32>) outs(%168 : tensor<1x?x72xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.addf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x72xf32>
    %173 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%172 : tensor<1x?x72xf32>) outs(%168 : tensor<1x?x72xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.truncf %cst_9 : f64 to f32
      %202 = arith.mulf %in, %201 : f32
      linalg.yield %202 : f32
    } -> tensor<1x?x72xf32>
    %174 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%173 : tensor<1x?x72xf32>) outs(%168 : tensor<1x?x72xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = math.tanh %in : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x72xf32>
    %175 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%174 : tensor<1x?x72xf32>) outs(%168 : tensor<1x?x72xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.addf %in, %cst_29 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x72xf32>
    %176 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%169, %175 : tensor<1x?x72xf32>, tensor<1x?x72xf32>) outs(%168 : tensor<1x?x72xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.mulf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x72xf32>
    %collapsed_60 = tensor.collapse_shape %176 [[0, 1], [2]] : tensor<1x?x72xf32> into tensor<?x72xf32>
    %177 = linalg.matmul ins(%collapsed_60, %cst_8 : tensor<?x72xf32>, tensor<72x18xf32>) outs(%132 : tensor<?x18xf32>) -> tensor<?x18xf32>
    cf.assert %1, "negative values not allowed in new dimensions"
    %178 = linalg.generic {indexing_maps = [#map13, #map1], iterator_types = ["parallel", "parallel"]} ins(%cst_7 : tensor<18xf32>) outs(%134 : tensor<?x18xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<?x18xf32>
    cf.assert %136, "mismatched size for broadcast"
    %179 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%177, %178 : tensor<?x18xf32>, tensor<?x18xf32>) outs(%131 : tensor<?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.addf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<?x18xf32>
    %expanded_61 = tensor.expand_shape %179 [[0, 1], [2]] output_shape [1, %130, 18] : tensor<?x18xf32> into tensor<1x?x18xf32>
    %180 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%140, %expanded_61 : tensor<1x?x18xf32>, tensor<1x?x18xf32>) outs(%139 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.addf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %181 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%180 : tensor<1x?x18xf32>) outs(%141 : tensor<1x?x18xf64>) {
    ^bb0(%in: f32, %out: f64):
      %201 = arith.extf %in : f32 to f64
      linalg.yield %201 : f64
    } -> tensor<1x?x18xf64>
    %182 = linalg.generic {indexing_maps = [#map3, #map11], iterator_types = ["parallel", "parallel", "reduction"]} ins(%181 : tensor<1x?x18xf64>) outs(%144 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %201 = arith.addf %in, %out : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x1xf64>
    %183 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%182 : tensor<1x?x1xf64>) outs(%143 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %201 = arith.divf %in, %cst_26 : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x1xf64>
    %184 = linalg.generic {indexing_maps = [#map3, #map11, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%181, %183 : tensor<1x?x18xf64>, tensor<1x?x1xf64>) outs(%141 : tensor<1x?x18xf64>) {
    ^bb0(%in: f64, %in_64: f64, %out: f64):
      %201 = arith.subf %in, %in_64 : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x18xf64>
    %185 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%184, %184 : tensor<1x?x18xf64>, tensor<1x?x18xf64>) outs(%141 : tensor<1x?x18xf64>) {
    ^bb0(%in: f64, %in_64: f64, %out: f64):
      %201 = arith.mulf %in, %in_64 : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x18xf64>
    %186 = linalg.generic {indexing_maps = [#map3, #map11], iterator_types = ["parallel", "parallel", "reduction"]} ins(%185 : tensor<1x?x18xf64>) outs(%144 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %201 = arith.addf %in, %out : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x1xf64>
    %187 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%186 : tensor<1x?x1xf64>) outs(%143 : tensor<1x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %201 = arith.divf %in, %cst_26 : f64
      linalg.yield %201 : f64
    } -> tensor<1x?x1xf64>
    %188 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%187 : tensor<1x?x1xf64>) outs(%151 : tensor<1x?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %201 = arith.truncf %in : f64 to f32
      linalg.yield %201 : f32
    } -> tensor<1x?x1xf32>
    %189 = linalg.generic {indexing_maps = [#map3, #map11], iterator_types = ["parallel", "parallel", "reduction"]} ins(%180 : tensor<1x?x18xf32>) outs(%153 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.addf %in, %out : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x1xf32>
    %190 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%189 : tensor<1x?x1xf32>) outs(%151 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.divf %in, %cst_27 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x1xf32>
    %191 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%188 : tensor<1x?x1xf32>) outs(%151 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = arith.truncf %cst_23 : f64 to f32
      %202 = arith.addf %in, %201 : f32
      linalg.yield %202 : f32
    } -> tensor<1x?x1xf32>
    %192 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%191 : tensor<1x?x1xf32>) outs(%151 : tensor<1x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %201 = math.rsqrt %in : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x1xf32>
    %193 = linalg.generic {indexing_maps = [#map3, #map11, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%180, %190 : tensor<1x?x18xf32>, tensor<1x?x1xf32>) outs(%139 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.subf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %194 = linalg.generic {indexing_maps = [#map3, #map11, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%193, %192 : tensor<1x?x18xf32>, tensor<1x?x1xf32>) outs(%139 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.mulf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %195 = linalg.generic {indexing_maps = [#map3, #map12, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%194, %cst_6 : tensor<1x?x18xf32>, tensor<18xf32>) outs(%139 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.mulf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %196 = linalg.generic {indexing_maps = [#map3, #map12, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%195, %cst_5 : tensor<1x?x18xf32>, tensor<18xf32>) outs(%139 : tensor<1x?x18xf32>) {
    ^bb0(%in: f32, %in_64: f32, %out: f32):
      %201 = arith.addf %in, %in_64 : f32
      linalg.yield %201 : f32
    } -> tensor<1x?x18xf32>
    %197 = arith.muli %5, %c18_i64 : i64
    cf.assert %7, "must have at most one inferred (negative) dimension"
    %198 = arith.muli %129, %c18_i64 : i64
    %199 = arith.divsi %198, %197 : i64
    %200 = arith.select %4, %199, %0 : i64
    %from_elements_62 = tensor.from_elements %199, %200, %c18_i64 : tensor<3xi64>
    %reshape_63 = tensor.reshape %196(%from_elements_62) : (tensor<1x?x18xf32>, tensor<3xi64>) -> tensor<1x?x18xf32>
    return %reshape_63 : tensor<1x?x18xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_18_torch.float32_7: "0x040000003883D83E41AE84BD0A77BB3D513B03BE0F09233E6D8C58BEAB7C6A3D91D3AABDA88AE1BD991E39BE70C57F3EDBA828BE0178483C8575973D1095403DC6C786BD883DB93D4F238ABD",
      torch_tensor_18_torch.float32_6: "0x040000000076713FE2C87F3FBA77C23F9A864B3F2281683F9EF1913F80CE8E3FB71D4E3FCC43BC3FD36D973F9BD28A3F04C9553FE7D6583FB6CB963F1F3E963F107F463FB2B8813F0242983F",
      torch_tensor_18_torch.float32_5: "0x040000004B102C3EA30D2E3EB87F6B3DB4B54CBE7F29A5BBDFA504BE9CA2323DF6D4873EF704D23EED07D2BCBFEDC53EDBC09FBE624638BD33559BBD404966BEFA865DBD483DC5BD3F35F7BC",
      torch_tensor_72_18_torch.float32: "0x04000000BCD341BE947E0EBC9E31203E1C1881BE137D003F7C42A03AC85AC03B75BEE83D00788C3E891C9C3D4C49EBBB35146E3EA9EA3FBE654D97BDBEC09D3E4C3E1D3ECCBC853E81BFA83DD9D3BF3D7CCD4BBEA4C80B3EC444623E64E1D5BE589313BD79D9043E78365C3E758DC2BEF807D2BD965707BD19062A3EEFEB153EC0EA3A3CE6715A3DE1AE00BCE90BBD3E4FBFA23D702C85BB70FE8C3E6E15433E5ABD993EEE1FA5BEE8BB1FBE098A8E3DA0183F3C4053D8BA1E834EBE1A4BBEBD580314BE2E6940BE5EED4D3CF017B13C1E4D9ABE9866723E3F4E0C3E5B89B5BDED58133E8B03283E978176BB5AD1A1BEC71233BEB643E4BD580DFB3C4474C9BD27BBDD3E0F1D06BE2B806F3EBC2BABBC9C7ED2BD8998C13CF479783E3295CDBCA0E68B3E06DD093DB7AD85BEA1167A3DF48FC43DFCE0C0BD08A6FABDB9C43F3E803279BE3076033F085E0CBF8AA4533ECA5A913E0095DE3D6C9E06BDE00904BF645E86BDABF41FBEE9109BBD7EF6B03E482F4F3E78C668BECE88BCBE984695BEEB2C94BD23F4FA3D0860ADBE0BAD06BE00EC8B3D02D7D4BD2DC6D4BE894E893E501D88BDC151253E014D173D848BB7BD511A51BD27F3C63D356B003EB6C2BBBCFE1F303ECC86FE3B5F4C803DB0310A3F6037943C7E01D73D4CD2D73CA47C9F3CDDE5193ED88EC03D4E42D13DB204933E3B84BABEAD34F83D1939D13EAF1F083D3741AFBC9A8280BE8EEB03BEA9D284BD960F7F3D507AB9BE5598483E44D40CBC6C85533E5A4F6CBE78909EBBBB032D3EDF3C72BEDD6E9CBDCB71003E91F87BBDFB6E463DF5DBB1BE2019ABBDB86B313D94E5443E9CF57F3E1CCE693EC2E93C3EEBA688BDDAA2FFBD0200293C395072BE2D70683EE50AC3BD7C14CBBEF13B68BC2667243EBE8019BEC182B7BEE95D7BBEC3D3B33E66AE8BBEC8A8763E78276CBE4FF190BC70B06A3CA79F953E7D73BABDEDBB0F3E38BE38BE33E4923EA41BF23DFCBDEB3DBE14DD3E69EEAA3DC34BAF3DBEB720BDF26F30BEC1CB4CBC8B2A143E5EA7833E00B211B88B72E63DD2C7C3BD6982993D91D40F3E6E071C3E7B6D08BD457CC13E03C49F3D61B679BE30B3383ED2651E3EFD58313EB3D349BE45E2FEBC0EB5283E6964573E125C4A3EB8B00EBEFD47843B7D6AA83E8C91AE3E4A0E213DEE25A7BCB6A7203E07A81BBE8B46ABBE8DB446BE6AE77FBD8AF0BF3D47CE4C3EEB02E1BDDF8ED93D8DE34D3C7473713EA790DEBE3829C83C1EC380BEB3C69CBD48E3C83D80CC80BBE4E73F3EEB2C093E7DE6143E5B7A303E10F97CBE60F7E53A793F90BE3A62993E3E84AB3E5656EF3BC3A855BEE6CE3E3D8242B2BD4F08DC3EF3CF2DBE4BBFD33EEEF5AD3E4DAB31BE7C72B33A13E89B3E91ED96BCA56F12BDD29F92BEEA13BEBD4EB3B5BB7A385DBDF71C7F3D13873E3C696D8CBBBDE483BEDCA6153EE37800BE1C5389BD66EFF4BE003E02BE970854BD403D8CBE6C2255BD48DF25BEAF69E23CADFBCE3D3AFA60BEE2808B3EE41FFEBC14BC1BBD6C39D4BE442A253E7C5500BFBA9B10BF8714A0BD067AE43DFA1AA73CCC6A00BEE1C2C8BD1353E4BC7E9D7DBDCC5C4E3E084AE5BDEC7C84BD0C56BFBE6498613E599A523E46A3C63D0005863DCE4F8EBE962C77BD7827173E0C7C2DBE00B76538720E243E3E9226BE6C194A3E3CFAECBD385F33BD5C022FBD8C4D1ABE9DBA483EAC55CFBC5E1E053E963DE6BD87395C3DDE463BBE8F437EBD8DF3F63EBAC2E7BC6456723C70CC04BEDD7E9ABE101B4ABED7D25CBD0E7DB53CBF48EBBD5E80973DC9FA923E687812BC539B843E847E693DF23BEEBD7091793E3AA6A53E69025CBEACE64A3E6276ACBE92BE39BC0B8DF83C178E07BE78AD393DD1243D3E668AF6BCB1B8C13EA0BE553DF64C17BD766BA43DAE48483D60C79D3C00933BB9AAFFB43DE52A223C6C6F3EBE60C649BD8CB712BEA0C11CBD3128E9BC0AB5C4BD9F41A63EE5F8DF3DBC4BFF3D57D741BEC27D8EBE98F7B8BE3A71A23D9C541FBECCF877BD92B8063EFACF09BDBC83CA3DB14DAC3EF78A7ABE852B0DBDE0BE8B3D243D643DE2CD1EBEBC8AC5BD61A01D3C816016BDC2338B3D1123BEBEDCAA4A3E0A23573D3B80C23D27F454BEE10F943ED12E90BE1F53583E277F453E713E8E3DE7D2103FED745EBE72C5FDBBDDAA83BE7D02CB3D971E443E9767BF3D86F33C3B92AC803EFA3F05BF252A683E0F500E3EF75190BE5CD8723E69B0423E68253A3E5CBE6CBDE0547CBBD994473EC638313D7E9305BFD800773D8089F2BD940130BE98EE253E3CD889BED4D2113CC94DC43EE4D55DBE745CAEBE179E4A3E31314F3C02CD5D3ED738EDBD05192F3E93E25B3E6E4CF33DC2B4B2BD4326883DFA5E6CBD997A853DABC0B2BE584409BD8532C6BE6532B0BE57D6B43D5ECEE1BD104B34BD403D36BD35C255BEBFA954BE7496D63EF1141EBE556A9C3E828E223E0A01C4BCD3F98C3E8B32E33C4562673E62BE26BE7EE4153EB0F9E13D05744FBEA84496BD639F30BE0C0D00BE1450883CEB9AED3DDA04D03DD1A781BE55028A3CB73CDEBEE10FFC3D97836B3E44A8133DCE11A3BECEFC86BC07F2513D12AD6CBD3265E4BD24F8023F96A1A2BD4E24583EE2D9DE3DD60827BEC0480ABE95C90A3D6C244BBD1900993ED5BD923E20DD89BEC721F93C3BACA9BEE21E8FBE2673A73EFDADE43D30757D3CB4BFEDBDA71861BDCECEED3DF1375D3EFC5C9BBC114651BE64B695BDBEEC0FBD4DF279BEE9080DBED698FABD8CD5B3BE272F98BD35EF243EC2CD1C3E95325F3EB3FC48BA68B431BED3B9313D680F1BBB0B859D3C0F5F773E24A4B7BD9D9D083EB19588BDBF9EA8BE5F91DABE34A499BB92BC55BD38FC54BBC06EDFBE3DFDA63EE341F9BDF0818CBD8922083E6B910B3E9DCE333E5C037CBE7F000BBEB47535BFD8D2913E7A1E40BDFE2CEEBE91CCB6BED7AE34BE8F79793DCD3496BE6BE8683E18ED74BEE1BD903E55D176BEB8F664BD9B9958BEBD8E8BBC0CB38B3E925D8CBCB96E483E2EEE37BE02CBE3BC906812BE39E93D3DE900A0BEBC5C413DC581F8BB065536BE030440BC7B11C3BE81DE953C66D66C3CB6C4B33C817A06BEB83C133E7DB7513EDF8D99BE6759703EA979263EB03D8A3E6E7E91BD8FFB1F3ECE308A3B87BE8FBECD7107BE450EB9BE66D4723E6EF9AD3C76B1DE3DD816233EF59D4A3E2463E1BC6FFDC0BBDB04D43DA7DB3C3E58363D3E2C02E73CF70631BE9DABC3BD4D2A903E8AC8FB3CA7437C3D2212A4BD9127DD3DC40F57BBE0C4233A74C4F63DC4A4F0BDEE2E8EBD72999DBEC5CA4B3EC9E8253EED8E523E67C213BDB0739C3CA3FDBABEE51089BDAF9A653E1F8F4ABCEB4F5F3CCA693A3E2DEF13BE4E01DEBD9C62A53DBBA35B3EE53C2CBE0604973DB29DDB3D44E15CBDA3D96D3D2FC3053E993F93BECA2F6F3E771888BE709C0F3E987AF33DCD6D45BD93764F3D9079233CB02E113EBED0AE3DE51EDCBD9DFF9A3D14D44A3E56F742BE93F381BD82FE59BEBDFB673E634122BE9943CE3D82B80CBED6C3643E9A81413E60D4FF3CB37B4BBD1BD48FBC14AFF13D8FD79ABD660399BEBBA326BED1D4A53D662377BDE827FA3C5E0EACBCFD2F103EADA3DFBCAA48BFBE4DCC5B3D965BD23D6D8A81BD43741C3EBDC9C0BDECA6FEBDDD1ECE3DA42D3BBE8B6BB7BECDFD213D47B0A53DB3B4FEBDFC981DBFC354DDBEB839E13E1DA9ABBE3121F9BC7CC6A7BD6160373EFAD8033DC1A98ABE0A4973BE579641BED2A2E23D5208D8BB747BAD3DFE3335BDB611A9BD18FE813E2B01DABBBE1D403E6B16F8BD8785BEBC280D26BEBEE9AFBE1263A7BDF6A1E63DC240A33DB63BFC3DD737C4BD7F25A7BC00A38D3ECA0F473E038989BD3D5EBA3EC71143BD33B03D3DD10B2A3E847EF43B23EA48BE3CE178BD9F4E163D70446ABD436D253E71A8023EF503E7BCAA8C27BC772964BCCAA4803EC8CC26BE56B86A3DA569D0BD904990BE8203173EE4DFAC3E635BC3BD14FB8ABC50BA3A3ED032E83CC0C87EBE9858803EB96DC3BEACF9C43E0EA625BE3849ADBD6E8589BD9FF6243D45A16DBE4A0B0ABE95EED63DA196D13E1399EC3D35360EBE1965143E7D2F4BBE376785BEB08C9CBD1CA51F3E9F48ECBDFCE51FBE91C0A33E340C70BEE3DE063EAB4DB6BEF7AA51BE764346BD50F1EF3E50A7293E7228903DD04CE83ADB9042BBCA8DA23E7E22EA3D7A72AC3D8501ABBE4C84B4BEF5DD2E3C3C509C3C02C8103F2BF7B43D18722C3E1B4E2EBEEE371BBE60BB94BD6A2822BD9E56573DDA18BFBD71B3763EC9A7E83D1DEA7BBE2B12B03D06F7BC3D9DBF62BE11632DBEEC8CDBBD998F32BE126D353E7AC03C3EE39171BE23C8823E7F805F3D2C5D293E17662BBDA54D7DBE2B62D7BEA71913BE84C211BE8232A53E92C3CF3D56969B3D6DE25E3C3C7249BED60C05BEEB9C35BE2076383B4230933DA1FA65BEDB447CBD6EFC05BFFB74643D91B0293D9A940ABE38D48F3E7080CBBD262704BEFB63E23D5C84CA3C521399BD4634473DBAE755BDCDFE953D6F2A25BDBD9EC13EB85293BD5B03A03CDB2DC63DADE9623E397470BC502F5EBD8C7604BF5AE2343DB632A83D2078E2BE542C17BE4C5E193E802647BEF77B103EFDDA943EC2EE2ABEC952FE3DE9CB8FBEFC30A4BE3EF592BE1B46223CB3E402BDD0B5A0BDE651DB3DA5C3B93E6BD5013E49A1B8BD942BE0BD0B389CBE97F2543EB53BED3D66C2683EC9B5093E4E1E8FBE2767E2BD438DEABDF542DA3D88F04F3E2779173E25A7363EBC7A6D3EA18AB33B710331BECAC371BD1FCBE7BD26BEE0BC2A96FBBCA0BEA6BEDED1EC3CB214373DD8B9A1BE594F0FBE2F6680BD4C25D5BD1036223EA53100BD1C2606BECDC33FBEB0265DBECAA8F03D56A5D63D4F094EBED63E61BDDA4BB1BD838E233CAA51B93EAA1B50BD9DD2CFBDCEAF8E3AA61B66BCB7E2EABDFBD4A93E0E3334BEBA9141BE5E79AABB3B8965BDA6F8CE3DDA438F3EC34CFA3DD3B2AFBE3254013C48F3063E0AE331BC287B803EFE756A3ECE7C563DB7BC8EBE2555A63D439F243C7F17B2BD834B183C21FCABBEEBABBFBCA474B1BED4A790BE318DA63E16FF593E7B67BEBD81CB22BEA03B5CBE298E073E1F7A36BE8435E43DEBB909BE55E40CBE346F5ABBF407F9BBD6D01D3E2587A63D0229363DEFD99BBEC51F91BEACD9313E736499BE2590B83D65005E3CEAC8083F1B16DDBD6C203ABE1A18273E9418E13BA7BECFBE6D1BA03E76861C3E7E71593DD454D4BD993C723C797AD7BC4C70AE3E44829A3E92F8D6BEEDCC7C3D6A60A6BB393191BE3A0319BE2C3146BEC1B328BDF0A1E4BD2A8087BD394E47BD4391C3BE09D905BDABFF20BE3ADF5FBE06325EBE0C61283EF1AD1ABD5462A2BD225072BDFD767F3D00AF45BEB8E1153EEDE90B3DCCCDE3BD1DBF223C5440153E1A3207BFF2D0A1BE6246A9BD846F9B3D4411F43D4CA2163E8D3C273DD6850A3EF729ABBED059D5BC121F76BE984B5E3DB67ECF3D89D1C73DF30A443ED738453DE5854B3E99EA033DA498D1BE7AC3CFBEA5C031BE210AA9BE6D4AD8BE5E9979BDDD9E173EB59E84BDEA4E2CBEA494E13D6E0D0CBE5449B4BE94DEB3BDE900953D7540C23EDF2C85BE785588BD375454BCC531BE3E2164083D5A5E743DF511F73E90FB23BE9D468DBE58465A3E370286BE6ED6EFBD6C80E03D8DF1813E030E0F3E33E012BE9CB4103E0EB628BD86E42ABE53AE8D3C9CEDE33DFD044A3EFD3A9A3E7892433E4A320FBEAFB31A3EEAFE19BC5963AC3DA056063E402E1F3E14DCCA3E448EBB3E1A76ADBE3279783EE00897BE9B7173BD640859BB2FECAD3EE64B8DBD6C6923BE41A3D33D937233BE62316ABE3C1FAD3D2B07E3BD78FAC93E20BB53BD5CF6383DA60612BC09D294BE2E652B3D930626BEDFF3893EF4B303BDD144BABC697314BEA0BF0E3ECE721ABE7494483E6CAD6E3CF9EDF2BD20D593BEC7ED03BED1C0F13DCB8804BD7A8ABDBD6E6C463C005C45BDF65FF9BC9A2CA7BDDCB88FBE12D8C53D500B753E74E65ABEAB328B3D9987A0BC8EA820BE481A7B3E4D594C3E5E5064BE7410EC3D189D16BE7538B8BDFF72883E1823EFBD9B8EC5BEF09EE43ECDBE153E69445D3E760A453E35DF95BC7652383E8DC3BCBDCC92463EE154C8BCD606943E1457FDBD6538573E2E924D3D5FF4393E1AB8183E9E05B9BD8657803E1AC6B33EBDA8933E15835DBEA054383E5B55A8BEAD81963E65D265BD830D76BEB18F663E92B331BE39E9BA3D79408EBEDAFBEDBDBA8C11BDC443BDBE1FAFB6BE73B5BBBCCCB249BE8951953EF4AE433ED58886BEFC6D17BEEFCAF73D679027BEA6E5CFBDD8EB303E0C4B973EDF6DE5BD518D6B3E1E29B3BE4046103E5B7F853E759B37BEAD23BBBE60F914BEADFFD5BD50FB4FBE21B5313E5050D8BC24F700BEBBC3E43DB32C023C84178DBC86C1333D515FEFBD9C855EBEA5648C3EB0AA3FBEBDC088BE18E293BEFFC42C3C16E20DBE4C76483E909D9B3EC0630A3DBC313F3D418EF73D83CC543E282C4EBBE0B133BB782F11BD1050F3BD1CD633BECA60AABE301FC1BEF3E0CE3D5966113DA2C5513EAD19C6BD7627433D8281A73D78E7353E0BF4703E4C4B7E3C27A6703E6F8F88BEE781563DAB5C60BE9BD099BEBB12423E088BC7BCFC70C7BDCEDDE6BD4E5091BDBBD96CBEB0C83F3EA4B95ABD7BF9893EB387063E68A461BDAC4F69BDC5F30C3E926E84BEA8E8273E4CFF59BC35BE5A3E553E73BD1E3DAF3C29797F3E5CB3A53EE759C83E53CD18BE117246BEE2921B3DE4A493BEA6E2283EABCEEC3ECEB7CB3CED07133EB6CA893EAA2A0DBE203E833D020E9A3DF876B3BBBDED153DBA8D1BBE02CD1FBE439702BEC1448FBD4CFE96BD7954713D2088683DC34A813E969321BE273D7DBE7B7AB3BD090E3B3EDA894BBEF4EEB0BD180415BF7CF8363C69AF453EF283AF3D2B1F3CBE8883263E3286B43B08FB173ECAAB4DBDDE68113EE6E5B63EADDBF13DB029913D63C853BEE5B4443E988740BD779A9CBDF9824C3E1705A83BE441833E8E6A3E3EE88806BE5003823D352B8E3D949147BEE88B96BC387C2EBEBCEC8ABE75A81B3E33DA97BD398B0E3E8C465D3C48FA5E3DB6BA0A3E66B8173D91B69BBE045B14BE46A0913D42F1483E11CA01BE7815DDBBF264AEBEA2AAF1BD824789BDFA6A023EB078B8BA29238ABD340ACABD15798DBD5C82B1BB882949BEEA1D653EE14F4BBE21F68A3E54724BBE634FD83D62655ABDF3791DBEA93B933E83512A3EAAD6853DEAA51E3E35295DBE44849FBEB4ED4D3E1C4E123D88CA4ABD7B76DEBD68674A3E8A10543E",
      torch_tensor_72_torch.float32: "0x04000000DBEFBCBD229471BE20F0D1BEBF6694BEEB9F8BBDAC5D0FBF639085BD83D25F3EABBAA1BD3A2B74BEDF340BBF166091BDC8DC79BCBDE0E5BDBF20223E4514103EC818803C7E2021BEBB4AD2BD1AFA153D2AD377BEEF909EBD207287BD03EED5BED86BCBBE34A243BEC01EF53CBD7068BE1282293E9521AC3EEA91D03EED1701BA2AFAEE3D33289C3C783596BE240221BE577F79BEFF230A3E60C505BE26E2A5BE9B1C5BBD6762FDBDE51DFA3EC36D703E8B7E9D3E632633BEA65C3CBE1067F8BDBC5295BE03ABCF3CFBD7273D10BF3DBDE3D4833D5A3D793D2AE9BEBDDFA77F3E60A3A93B3D294E3E6AF83B3E26D883BE85442E3E0D7D643DD2A050BC2333493ED633883ED8D097BE4C35163EBF19013E21F931BD63D40B3E52D7193EAFDBBF3E",
      torch_tensor_18_72_torch.float32: "0x0400000040D2823EB5278C3C8A06A6BE2723A7BC3ADE883E1C7F2C3E39C1D0BDB750173E8025B9BAB0712EBD408DE23C606D10BEAEA5E93EB09DC43E8B124ABE8020CC3E66A74DBEEFEDF3BE931764BDE07C043EF4865FBE8A9081BD9855233EDDAD65BE53DA5A3E5AE3D73C16156E3EBD933BBEAF06C5BEE732A3BE015DEBBD2D4BF43EC7DA59BE46CEBC3D5E65C13D342AFD3C0FDFDDBE71A4D0BCC6272F3DB6AA833E85E6643EBD47143D807258BEA07DD83CD8D3433E57D31ABD44F2183E5A8293BC1C023CBEFCCA54BE6F333DBE506D143E201B84BEA0A7ABBE53C052BE10847E3C6E3B95BD8224D0BE218163BE622131BC74C1823E56BD6BBDEE93C83D8C451D3EF1A7EABB5E93433CB6EFB13E001762BC97F7073D14FA70BC726D003FE2CA6DBEB795A2BE5496233DABD47FBE4EE2E73D7C0D94BB99F7AF3E1DC2FABD3AD9643EEA598BBD0D635EBD8B413D3E768B1D3E3BB368BDDE869EBD4187203D3A1AD1BE6AD5573EEC633FBDD8E6273ECC65473D79E4CF3CAFBC78BEB4FF7F3DB7D6D93E082788BE35A0063FDB77F0BDF8A4883BE50BF83DD9DFABBE688B02BC42D8F23D24A88E3E1B9ED23CBC0E203CD3C126BE8023213EE6B765BC2AB41FBE3A6708BDA589ABBE8E5ED6BDBA82ACBE55C58CBEE604163D7BD0AABDF77C80BE12D3293C300844BE76B92ABE88C88E3E244A27BBDD3E36BE9F066C3D99F9533E46DF063F349CBCBD24C005BFC0FEBB3DB11B493E1D5DE9BD1536C4BDF21A56BD3471723EA08B213D828F133E8324D3BD325B7C3E2FB11DBEDB75833D25C796BD5805D6BD74F84D3BB3A5973EB34013BE529E21BD65EE4A3EF844DC3D988EFFBC95D21D3E17ED273E5CB308BED55D293E23FD97BEE7E10ABE040270BEE68DA3BD1E7C73BE59FF1A3EE5B5B63E64D68ABE2C91533EC64754BD48A6DEBD2E9FEFBDA8E7FD3C10E9DC3D86F6A1BDCCF02B3EA1E314BEB80C45BEC2F68EBE785B533E98AD0ABD2C1059BD8521B43E22274BBE1D8E16BE3CE7973D9B7B863D9185683E8C58123E4C9A383ED7D7DDBD78D4873D3C9E00BF202FC4BD131BD53D9075143F3F92A0BDB30D8B3CBF66693E429E10BCFE6DB5BEEC9F6DBE3A4B34BC0306E0BD0F0A603E8B69A2BE0E4A6D3E49F892BD0A3DB4BDE43137BCEF9B9BBE0A25CFBD19DDE1BE1E34BBBD29391CBEB883E8BD6944173EDBE3D1BD0D3ECDBE171DA73E20E0953E7226DA3E3EC4CCBCFB929E3DC3376A3E86E352BE16943F3DF6DBAB3E722BBCBD5EE0883C54D2DABD9EDE413E8FB6603EE831A13D93F4863EFBDF2E3DE99581BE8066C5BD80A1B9BD287DB9BDF699043B077AAC3E2E83F13B75FEF2BD36E3E5BD2F099D3D577722BD9694AE3ED634483D1C346EBEA6F6D53C5F3FC7BE9C50A4BEBFEBB2BD2E63ACBC60313B3EED9DB23DA380653E88D39E3D639DFE3DFE31D1BDF2808CBD60B38E3E0A1E843E8F3304BE9C4C0D3B5970D9BEF8CDA53DEF983FBDE2B37A3E1D6CB0BDE49DBB3DDC93453E527766BDDE204CBDDA9CD83BCDF9533E472F33BD9CC6D33D65FE793E3E6750BEACAD72BE6D5AA0BC4871A2BDB38BACBD3F86B8BE5A09CB3E688EDFBD06077F3CA78B9B3C3AB6B73C79BEFC3D822BEABD56E4D3BD60AB9F3A6473E4BD05C9C7BE928CACBE34D2FBBC28A20E3E99E322BEFD7B0DBE6BD3C6BE406CF3BA7AD50BBD22BF4ABE8637633DCC6FCFBE127FA03EB7FEA4BEEB6E9B3D9A9621BC1A299B3D755C003E3F6B0C3E6F005BBD07ABC6BCBFA2FF3D32D58BBEAD55303E519E623EA7AD063ED2DC083EA67408BE36897ABC413F3E3EEA26A9BD7B290E3D4F08D1BD0DCFFE3DB47901BE62DBD7BD38CFFABD97F2513E5EADE9BDDE91B3BD8FD37F3EEC3858BED063DFBE385B0EBE791827BEE77C94BD13C7C63DEFD011BE1B5B493DDEC2D93D35B07E3C1264143EB512403E451E3ABE0146503D36E88C3DD30125BEDB57E03C65B43D3ED693063DCF29A9BE7AEBA03EA2DBB4BD4C6CABBC5AD9A8BEB0C9963DDEF1823E041FB33CF523373E46B227BED350B8BD8422943D68CAC4BA88E71ABEB762B9BECB05893D6804003DCAD873BD47DF823EAE064EBE576D46BDCB74103E40C5FA3DA69966BE91AFCE3E7CEF0D3F24737F3D5FAFCDBDC4E7EBBE0E801BBEFB4E3BBED5250DBED26A83BD290C623E13F9E53E2040A63DBA93FF3D98E9F0BDA54A92BEBCEC843E6F2D8BBDD5A9C3BD6E249EBE5AB9B0BEDEFF12BE4E2454BE21E6F73C7E641E3D825CE53D7B098D3D61CD423EDC673C3E41BDADBD31AA013E15256CBE9D13573E28CBF23BA83BF03D3D17663EB95162BE9E1525BE500869BEE29C4A3EC0B726BE1475A4BDC14D253DDF49C63DFE02213E9BCDCF3E663C7F3D0846D6BDE70A1ABE9CA2E4BE04801BBDFBAE483E1CFF3A3D375AC6BE216CB2BDE504D5BD25ECA2BD3306923ECDE1AB3EBA90C2BD4BBAFB3DB24D4D3D125EA1BE83B81EBE1BF3013EC469413ECBC592BE72DD36BEB9D6EDBD852633BEE4967E3D88F440BE9DB2603DA8F4613DC8FB013EC048563D658C373EF065823ECA938DBEB045BFBE8D61AF3EAEE332BED419783EA80887BE9C741B3EF5F9DCBDAA8BE43EEA0C8EBD0C6141BD068B373E1B81B03D4EA1203EDAEA7BBDD242523E6720DA3EC93B043E323F96BEB8C1813B2A03373DCAF0603CB25D123E0EC285BE9206803CC4BBD93CEC9484BCCA8BCDBD62C1523E4FC5493EA98515BD50FA8E3DBCC800BD86A8953EE564E43C12E20ABE07B840BEB640573C8A6E823E78404F3EB8CC5ABEB07FBBBCE17B0DBFFECD8C3D372E2E3E6F9D433E14EA0F3C42D86ABE74FE0BBC2931883C78A591BE231396BE38F5C6BDF18E2ABDFAB0C63D8B342A3DF5F62F3E23A8E13EECEEF03CAAA2363E9488F73D0208E7BB1DCFD83D3599983E864D21BDD024603CC197093D941C24BD7C2C2C3EC2845FBEB465A23D7A238CBEACA50CBE3B043FBDA303423E387C50BED6F005BCA2AEED3E7A039CBD795E093D522851BEC070603BB3401CBE5FEC3C3ED7ACC9BDA07E24BDF3958CBE3215533E244ECABD204E79BD744FE63E16AF153E7A3BBE3DE81F463E2AD59A3CE0BAC8BB2A819B3EEC76233EBA63D2BE7442D8BE8BC6C6BDC50F29BE016B803EA6DEEBBB79B319BD245AFABD2DF692BEE38CB63BDA804B3ED55A7BBD8AE757BEC201B7BC6005D9BC77CFF9BDDB9FCFBCC43C89BEF1D5BABEE8C97A3DBD5A73BE2498363CE28598BE3288DD3B034ABFBED795F6BD901843BE7ED24EBEB60646BE3F7AA3BE71ECB5BEE21EB03EE81BCFBB54F669BE0CE976BE795D8EBD8B0DB43EF1F34EBDB7E13EBEB36703BE169D8EBEFE6CAFBE4C4B57BDC833F1BDFBDED63E8A10603D3CAD543E567233BEB19F0CBE344A863EFD5859BED7A370BE50308B3D99E35ABD049D4B3DC3D4BABD81F71D3DCB58E0BCC47B4E3E8DCCB2BD14F6CC3C0C3638BE261113BE5FD96DBEA20A6A3D19BB9F3E49A7B73D0B96AC3D2C7551BE8FF51F3EA83995BDA7AE2E3EAF4D7F3E3EDF173C29DA80BEA0C9B9BD202CB13D9ED96B3D3A2B6CBEC39185BEE7F5973BC31603BE20E6F2BD9E5C76BEA94EAE3EEFD85FBE97EFBFBE30B6923DA7A9C43DE1B05F3C8EAF5ABE1941913E08A4B4BD1441C5BEA0CD5DBE76BC8EBD412AFEBD687FF63EE85B023DDDA3A6BD144E623DD2AAD3BC550CAFBD6AB2A03E7E8B1A3EB9D4B13E22711ABECBA6BB3E30980D3BC6E48A3E791F86BE1475673EC266EA3DA23E1CBE9EFED33D524C2F3B0E1558BC48D20B3D399CDFBD58666CBC8A3043BE86F02A3E0D02DA3D8B7B14BE735E153EA369E4BE34BF8A3DB06766BB83EDB33C0DB74E3E30D4A13D6A2B0EBE6D90163D70C84F3DBF92BC3D15FCA53DEF1F143F21B8073EAA31643E4533ECBDF873EF3D6270F83D990CA9BE15E8AABDFCBDB5BDF553BF3D9547813D7BF4E8BDF50D0C3E1545533E1E22BFBDB27DC83E8D55F2BBFAAD56BE2E4B73BEA8561B3BC11A013E280C9DBDE28D453EA68D973D2D1114BEA87D34BD87EE8DBE5AF4093E17F6D8BD692E5BBE9601A33E04C50E3D3F4B95BDE3CC69BEA42256BE456CDDBCC4D0C4BDF486AABBED8E4F3EEA90393E029819BE275E76BD9010AE3DD3890DBE5348423DD9F784BDDF2141BD1F8A8C3E587AD93D306BAD3EB993BABE841D153E0CB6BC3D4DD29D3D0697AB3D631643BD5B49A7BDC201ADBC5457673E454BF0BDECC9603E671B22BD5274F13C4BA27ABEE0AFA43D67629ABD3276CABD27E70DBD603AD3BEA77B4EBED307D4BC0831DFBD3F57B63EC07112BE15B386BEACCABC3E49B285BE9EAA203EC27802BDF200383E894C87BE9013D7BE58683BBE3CBDBD3D259D49BDE39554BE9EC8DF3CD601153E728012BE8E7D663E5CD692BE5A7EA03EDC5599BED28418BEEC0277BE18483FBE4C005BBE8A71633DE06FA6BD3AA7433E748065BEC5292EBEFC8D493C9C19083CD7D6BD3D2FAB903DD6BD853D4360CC3E843CB23C614F5BBEA145D2BD66FE67BD942B6DBDC246403E5D3E29BFAB35873E6681073E0E9FDC3CB880A83D0421943E49EA6B3E27AA3DBD019DB9BE2804BE3D2D8C16BC831C8ABEE3A658BE4AF11EBE59A100BE26104DBE6EE655BE133A23BEC2EB3B3D1210C03EBD583B3E2106FFBCAC94213F8387323E798A0C3E67AF1D3D97E6B33EFD53E23E2C6726BEA67DE9BDC442313E13781ABE97BAD03D5BF970BD02BFB6BE9814BE3D3946163D7CFE9ABE282100BD7B4D363EBEFDD4BD02D7393EDB5C953DDA3030BECD5EE1BC808816BE0FEAC2BD6AD248BED6F700BE44E30ABE2096783DC2ACD6BD4AC43BBD089DF73D8E9A1DBC2C40EEBC5A9904BEDB8FAEBE179211BE3D1D3DBEA2C507BE28479ABDBE9A2B3B146C353C839A093EBA89083EC85386BDEFADDF3D9C0A17BEBA5DFCBD1A5A74BD39374A3DAE7E55BE8CB2923C29AFA6BDC4F0853E2DFAED3E477F73BE3EE3D8BD159827BE5184F53D6FD51EBE096990BE01269F3E6D851EBE7EE6FF3D0389983EF77F9D3D4134053F4139493E1A73F6BD2283953E2C39BC3CE211A33E4E3773BE540555BD0CA1893C5AFA603ED4B8613C2C9AD73E39942FBE20FE4E3E805ADF3E7D3D0A3E4CE0A9BEB25B01BD095718BDEA389D3E17D0F0BDEAB4CABD82EAE93C4BD5C43C0635283C824F843E34D7973B36D5DABDD21ECABDF6C639BD72C9AD3E901072BED84CA43D3867023C6C115A3E62B251BED82E333E9970123E947C383D2AC347BE62C908BC4C760A3E9B36263E78865FBE6F32E5BD0D734EBDC3080F3E48A2ABBE0DA0B7BD1607C3BD6968B53E696606BEDC8956BEF5E418BE1C3F8DBD3F1350BE8631E1BD3475323DE1B347BEF74D09BE370ABEBEEA5F2FBEFE59E13D606830BD62C4D63DE3AAB03E87C57FBD69BE95BD4F6BEE3DD97F933E9945F2BD56312EBE72BFCE3D0CEA06BF4CD052BECB1A2ABEF8CE50BD3E55A73E1BAF8FBE095F6B3EECA2DFBD4F16EB3E87D1BCBE44F6813E81440C3EAB77C13C1A3761BEB5FF903DEACC053E9631433EF81F1ABEC9971A3D548B9BBE428BBABEAF81423EE8C4CCBDEA88C23E6CC771BE67C51B3E50DC02BE9F23F0BD2CAAF13DCC8B133EDB6BB03D7B4922BDAE797E3D9CD8DA3D0DFD6EBD4CA37CBC2DCE3C3E94003F3CBB56B8BEAF009DBD741C9C3D563FEB3D41E4853E1C16283DEE4D583D6305CD3DF72FE83D1128073E1170263DF6AD58BE76EFA93D50635B3ED7B865BE96B524BED91F47BE86CAB2BEFE7924BC2058C5BCB38715BDE8693A3D0411D03C22A3043E401EFABD4F726FBDE1E7F7BB626E823E4B0980BE6B084F3E5EA55EBE0D576BBD14DFEB3DAD3688BE63B778BDC672AE3E1F7E373E865F45BE8DD299BEA35E0CBE89D86E3E69A04C3C412AFFBD989D0BBE26871C3E9CAAEA3D014A03BEE971E23D70C2BBBD3DB031BE6D17E9BD229ADE3D632655BEE09BC9BE2E81CBBE50690CBD84A890BD707F4FBEE5EF99BEE61F87BD0E48D73C6A675C3C27E4103D1CF4DD3DDE0578BE7B6186BDC0E62A3E3547993E8D7A293EA330553EC52506BEC7E9983EC488533D2E01BE3C4426A7BA32C3733D9ACF713E8815C4BC090F09BEB4E7483D6A8DB13E261CEBBD2E2820BE92A5293E3B49AEBD8DE1103EC845E7BDD6F6D7BDED87F9BE4B518EBD985AF0BD004F39BED0789DB9D88067BEA72C4EBE17F23C3E7373193E331DA0BE0DD260BEE5DB2D3DC033313CABA3153E6FA7563E5CAD293C52E579BD8051A039E1A0AC3ECBDF47BEABB638BE3B90813D854ED2BE57EE843EB7F216BEB86587BB890D433D322FA33CE25A0C3E4ED76ABE40E9ADBB7631AA3D0AF0973D2E3791BD61D418BE7207CB3D866A7ABD98B469BEC47D51BEE0084B3BBECFA7BD85988A3DD502F1BD53DEFA3D737C893D84CC943B27FD4ABED88311BE488B843E4D0191BEACF076BD14ADDEBDCE2CD9BDBFE366BEB690AB3C0A82A13D72E2193E75A2EFBDF68421BE5798D13DA14709BFD2A8B5BE59F2C8BE2DF667BE407B403CA227D93D7EF120BC73B99E3EE0BA713EFB5A9C3E29A5A63D3402FDBD476D863ED66FE43D3261DB3D4AF7FF3D496E7C3DD5A787BD2F743EBE7D35B33C80B4EFBDB7F3DF3C9D0536BC4A374EBE336380BDCE510BBE7EC9133E921C213D3A7370BD3A17203D1A67DEBD62F3D93C480FF53D72A7A83DE1B481BD76CF17BEA6208BBD75364C3EE842D53EC4F721BFAF1B4CBEF1EE6EBE8397C6BE634FE1BD13768F3EE601663DCD78373DB482BEBDF864103D10A706BD584EC0BD5CC70EBE5AA7F63E74E939BE8D408EBD5024C5BDA8FCB6BD30F05ABE16EA8B3E0CC2603EE8DCF43EEB2CEB3D319325BE5B629BBD11426B3E00F4723E2245D7BEC480953DDE67F43DDDA92BBDCD3E56BD38DDC6BED589913E136258BD982B893E58E4693C6B3716BEF7A4B13E0C7285BDBA82AABD1C0072BC4AEBD8BE552D553E744EC53D886FE63E8F4596BEB195AA3D2F0BA0BDA2DC20BDD567CD3D96BBF83C31C46A3E8444063E82FE803E029291BED4A3CF3CB1D3ADBECEE723BE3D1C80BD14AAA6BE136672BEC6543A3E390804BE20DBBDBE1862313DEF1D92BE886E863B0C4307BEAB3C98BC20A255BE3251433E0775C7BEB4A438BE65130D3E39336EBEC0693EBD2A714CBEBD7685BE86CDAB3EAB381DBEF1930DBE420FC8BD61AE9EBDC94A453EE3368A3D7E4AC53EF35B15BD8C733D3E953B973E81C0703E39E1463E72882F3EAC32713B6CEC5CBEE436983D865497BD719A753E7787B23EA421D8BD5A57973EFAD570BE6632243DBC29AFBE14D9D4BDA751143E8A6A8FBEF01655BE8B5C11BEC8BB873E",
      torch_tensor_18_torch.float32_4: "0x040000001E60C6BDCB68353D826AF1BCD5B4EB3D7F59893D38B964BE422F083D933129BD5FB21DBDFBE2F2BD18CCD1BB9F2D19BD0047963EDB22033D8DF658BE270585BCBD79793D9F0854BE",
      torch_tensor_18_torch.float32_3: "0x04000000E750483FA55A8E3FC7008F3F5B65A03FF52B553F78EFA73FC8DE7B3FF18B8B3F3DED4A3F3A76A63F86A96B3F02193B3FF67B313F32ED583F8859893F57AA983F8EC96C3FAA4A973F",
      torch_tensor_18_torch.float32_2: "0x04000000EEDB833DB685C7BE8BAD023B1B67183F32E126BF1F98413E78C7A9BE3B235ABD82ACE33DC50B993EEFC467BEB34343BE04B8A2BBF0B18ABE67268ABEFBAC0FBEC33BD6BE829EA13D",
      torch_tensor_18_18_torch.float32: "0x0400000055E6B9BE0F0FFC3CF687B63D02D619BFE69AE73D66F9A5BEF746493E5BBAA13C8EFD1ABEF247B83E95D46E3EF8E501BE437825BE259C2EBDE849B0BEE5E0623CC85019BEAF354B3E05B4EF3D88FE93BCAAC8603E2002EDBCF192073E1773A33DA9D156BE0EC4BEBC99D4873E9C504B3D7B8702BE67B76C3E092FEA3E6219DDBD9B3307BE8340753D061512BE4AE3C73D7BDB23BDDC6CA7BDF84FFD3C4580D2BEB782B13EB152A93DB98BD83D0573203D62101A3E1B4C113C290F2B3EFCED9EBCF7F13B3E5FA7AC3E19DE0CBC3780AA3DC07C063EBDE480BD2E47383EF5452F3E1FCA483E8D3B213DC4C60ABEC0236CBE7D13A73E0AB82CBD104773BEDCA0FE3E14F766BD97E8203E77AC3EBEF179843E1600F33D382934BE7A67CDBDF309813C63F09ABEA0E429BEEBC9833D2A9B183D3438873C9D79D53C7DD9EEBE99AB5DBE2FCC4D3E05AFF4BDE99CC1BD2A8381BCA4A24E3EE0FB69BEB9C7B83D6CE5A2BD717B57BEA962A3BDB6299ABC7CD52A3C9684DDBDF1CD733E88E329BE618661BE46AB84BDCE46143E93CDA2BE939E513E219ED53D0883813EFCF25B3D615E153E9228A0BD8786B2BE4E8B91BDF564803EC610863E031C86BD2013873E28FFACBAE51C12BD219E523EA2B0AD3DD401E73EEA02123C490B763E40AD15BEAC4DAE3E3196ECBEA4726B3D3C01443E24CC02BE4122BFBD131C7D3E3A78593E7C17B33E4EF8853D9F48863DA86750BEA210583D3255A83EBF3231BD2B7D8B3E11DC9DBE653903BFA4E82A3E49233ABE1906823E64CAD6BD4B86C33D5E60613EEAB3313E764807BF6CCD0ABE19C2C63C2FBB8DBE3C60CD3B3C71723D2D6042BE6F1AA83D73366CBDB1578F3E6ABCF9BE55B7A03DFD0DACBDD5B723BDE0C864BE16FA583E3018DC3E3FB99F3E4D277B3E509978BE729BE9BE59D246BE381C383A9E65593E0C87E1BEE312F3BE8B65023DFC144EBE71C46B3E29EDCFBE056BB5BD150D3F3EF317A53C7D5F883E9BFF3A3DCBD52C3ECDEE183D634143BCC6CA70BEA02164BDF5964FBE09D82ABEB3DFBDBD2BAC903DC82C023E3F4EBC3D3FA9B43ED9C8513ED7380A3E1BFE7C3EEEEAFDBDBDF2A8BEF4AE76BC31020DBE5698403ECA35103DDE51AFBEBF2A25BDE8A693BD0F03A03DA92F16BD09CF193ECE3988BE867C6DBE6CA3A43D4FF90C3EA5BEC8BD43CBACBE685A85BD74A7283E554527BEA652FFBD3063343C7FCEDC3D4AEAD2BE62EB2CBF3D2DA93EA3CE583EB87370BC38EC8B3EFCBCB53EAA61A63E348185BE26D048BEFB6808BE290DB9BC4A376BBEBAABB23D3BDE6DBD70BDBD3D8F938E3EB46733BD50F5B0BA94EDE23EF67095BD67BFB53ED162CE3E0CCA6B3CF01E593D844E873E416C733C14DEA6BD5FCD96BDB3EED73D04E0C6BDADB563BE57F33E3E8EF4853C383A06BBA1C245BE455CCABDCEB0C73EAC13F83DFBE1663E7789073E53654FBEB4A8D3BB901C983D199A80BE0D3B443E81EA443E1BFF82BE5D21903EB11CEBBE9754673D5930453DF6B7A33D0F08A83D915A6D3DDFC3B3BB9F3C813EB09CCE3DF243323E626F25BCFA24243E8E5B75BE9FF2883E4F44D43D5A93D8BD02DAB5BCA347D43D752901BE0938C53CE02FB9BC2167B3BD90CA483EFB7FFBBD61A07CBE65845BBE3F3C1F3CD15651BE01AD5DBC21416F3D20B901BE420FE43CA3D786BE2FE403BE1D956FBE368490BD4A9F123C692039BEA587363E07B74C3E38F9CDBE7D28953ECA02D5BEC7D217BCD8B18ABBA72221BE24283FBE9D8FA63C55109C3EC04CA43D4873E83E86BD95BE2E3A15BD3DF1643E55E5D43DABBC1A3EF035663D",
      torch_tensor_54_torch.float32: "0x040000007A84ACBEFF5F923E3FE47FBC852F543DA1D1BC3EEA7EFDBD21E69FBE2BE2353EDB02EA3E47079E3EBE08313E52AB1DBEF71D40BDB52D593D64C9AABDF8B1F93DB394903D78F8553E2D07143EA0554ABEC761513E6FE5C8BDEBB1D33D70E66C3EC388763D824E09BE2F30113FD958A73D8A75A7BE0AD3223D7D7D893E4E4EB4BE344C183E6D005B3EDB76723D036C55BEFB472B3E7ED0AA3ECBF09E3D82A93CBEAE6F34BD3D0BDB3DFFEA573EEB8B55BC875D2E3D01BE1A3DE5C963BEC3F7523E23FAE63CD78DBB3CEC102F3EAF40213EFB2AA63D6FB107BF",
      torch_tensor_18_54_torch.float32: "0x040000006C7BA5BE38621C3EA7EB043E86D868BED27C4A3D25AE70BE9AD215BE7B7797BEA36C9BBD858C053C3332C63E04D2E23DAC06FC3E3E1D053E6F124EBE0C21B6BC7E4D1BBEFED2FFBDAC1957BE86567A3DAE99ED3D1AB51D3E82961A3CFB83593E9BF607BE804E61B90831BD3D1B451FBD1F578BBE674D15BD94E5773E3431743C7EDF84BD12EC32BD8B603FBE0CABD33DB8EBF7BD6E1C7F3EA627B13E36928D3D9A7BA9BD5DD295BEC53F72BE2BA573BDF79E71BEA9B7EF3EC628F73D86AC0BBE1394E9BDFC43C4BEC57E0DBED12DA3BE9B97F2BD387E673EAE2082BE177D27BD06DA45BEE6C8183E0F679EBDC3659D3D1864D13DF4E10B3ED897693CE01505BE0AA68EBE84C3ACBAB28D343E4B0D8B3E5A31DE3DD6AD563E8E0918BDE9B2493DB268063D12F7A43E4EE44D3D29021BBE6FDBA2BD13FE2FBE40DF763B9E2182BEF08FB83ED69FA4BDB6612F3EDEEAA93D4426BBBD0324A3BE739F08BE7F16AEBE6688D73D2696133C171B4E3EF46EE2BC764C203EC7E58CBE2B97333E26F8043E642D94BD8D94CBBE757AE1BD9EDB8B3DDFCF483DE8642F3ED61128BD947F7D3E8C846BBE0303853E2832E3BE6AC02DBEF7BE86BE8113483DADDCF63DA4A3883E217DC53DD7B093BEE63DAD3EA0D643BE169C2CBDEE2A0BBFA47809BD5CBF8BBE8F4EA0BD096D28BD26D6D43D34E5403E6618A4BEBE3D5B3EE765F03D23AAE8BD3A3C80BD2437183D4B7C5EBDEAEC38BD2E98C0BE224DA33D6396333E24E65A3EC57B533EAC538E3EB6DCC03DF7AC41BEC9A396BC16C652BEC87CEABB8D421F3EF44B64BEA58852BDACFE353E5728E93D80E3123EDE6E88BE927CE3BBFD466E3E0E9204BD8D24733EBB805ABD42DBEDBD409008BD2DDD983ED5D9333E0E9F5A3EEC9F773E6F1427BEA355A13E6BCF0B3DE68D7D3EFF9C763EB1D75CBDAE4D9EBCDCE7A3BDCAB4CC3D26D7A8BECB658D3E3EA6D53DE845FB3E60DE693D826BA63D9D0D9EBE63309E3ECF0C693D37A3243D835F93BD9B88D9BDEF6B1D3E606C243E3B85DE3D5BFA0FBECC1515BB26F104BE9A5BEEBD28F4DB3C6A25C13EC41AA93DD35DEEBEF02F323EF2EE51BE2BB84DBEADD01B3F165C04BE2FC98BBEC49191BEA8A4E13D9157C83D1DEB0CBDE61130BD0CFB943D5C0B5BBE520940BD3FF5493E3CC2D53E0BF630BEFAD4353E105FF93DF980A03ECB2A03BEA80C51BEC3515FBCE56EDD3DBCA130BEB83829BEF2B84A3EA08B753E9AF700BE5FED1A3D0FF464BE705564BC9E83EF3D506097BB670D503E3B0B0C3EB8BF88BC25E8BC3E543A053E243F0D3E25E94E3CF0928F3EA8C0453E2F198E3E629A393D6023443E0D744CBE6ADE283E573A9DBC68B8ECBDBAAC4A3ED50DBFBDF3086DBEAC328ABD8E0DA5BEC6853C3ED5D8B0BE18FD94BD1C6817BEB115B33E4CE92E3EF1A7623EF2F625BD006B70BB7B0EC3BE37DC5BBD398393BE780F23BEF659AF3DC664A63E06B7AD3B64B70EBE70D1053EA250EA3E4278DC3DAA2AFB3DFAC0A8BE2ECC8BBD31823E3BC855A13D7A4C473EE763B53E4E4CE8BD119875BE574E85BE0ED20ABD43DCD03D4D78F6BD9CBE7D3E2B80043E1EFCF1BC3406DF3DE036DBBC48744EBC84259A3E0E81AABD9752B1BE0F3E123D2EA9DB3D1358BEBC67F6B43E7DF607BCF88815BEC50BB0BEA00F08BECE0E95BDC5C40E3DA438823D19245E3DF8BA60BED0CFC2BD0AE515BE44AC39BD0719C03DD4588CBCB494543D074A7E3D9F4F8E3E8AFDCABD70C6393ECC228E3EA9808DBEB74F90BDEAB5CF3D5A4FA1BEB6BB943EF043C63DD39203BD06438A3E2188583E34BE90BEEE4631BD4883DBBB6C8F8B3DA60F49BD207F2FBE028CE4BDB28B71BE82F5893DB09A06BEDC4E88BE7A1BAA3D2E2533BE6F631D3EC1D701BC86F8703DEEFCEFBE67D1C9BEC0A77BBE38CB8ABDCE24C33E010F66BE4EB1C83E87827FBD6BE27C3D19226E3DF02976BDE49C58BCBCD5263E98F65BBEFA97B1BED97F8DBD68B1273E5D9A233E74FA4D3E02FCF9BD82D903BEE7FC7EBE76AEF1BDAA7231BD10A989BED957C23C28B4DABD776937BEB4F9233EE7EEE53DF0EBE2BAC0B0AD3DBF27F6BDD27CAFBD0595053E697B1CBE7614D23E0780FBBD766147BEDD0FD03DD1AA413EDB7397BC4257BFBD87ED473EEE71F83D2501F43E22A38CBEDF496B3EB9851EBEDF35C83D7C7BD1BE02FF5C3EF071F7BC15B176BEBCE9C03D43EFC63D3965033E3C385EBEFFACB0BEA2B43F3E1C8A44BEDEBFAF3D6C5FB2BD0D2481BD849A6DBD0FA4E43EC09330BE1A9F9A3D1947453E0B5A46BC62A422BC4F6B8B3D39AC463EB2E90B3EEE618FBED91C55BD2E191ABD8F71393E58D274BC34C8B2BE242F14BE4C5B423EA4F561BD5588DF3E93B372BE3FA2953EF30E9FBE986C6CBE100C213E27E2943D2561F93D34CA273EF35210BEBDA30ABE6E270ABE40AD7A3E7029C9BEAEE98C3D029CAA3D6630B83D3E2ED1BE6C3C30BE92843ABD2E9ECDBDBAE9F03B07839EBC39499F3D1780803E0F4175BED60B8CBE643424BD0535BBBCFE8E23BD090FA6BD2C79FC3C71B8993D2A5E123D52FA38BE8B1C97BCA39E6FBE27E7D93EA761483E9B65C6BE08A762BE2EE3DBBDD5C540BD07C195BD835E983E5E1913BD4AFB203EB934F0BD4290003F6AD853BE5906F1BD2EE738BEB9741EBE3FAF60BE9B6F41BDF1B579BE131910BE090CE53C53E9733E72EADEBD1394853EA029B73DF71FBCBE5C23493E2BA099BD48BB803EB21E853D2C7F443E8F5D383EE19CDABC1508AD3E88B4A33E3C65693D72AD6EBEBFD80CBE74F762BE94F08EBD025303BC38CB91BD213D33BE120EE0BD6D90EB3D038D203EE60D843CB35DA13E8B1BC0BEEF51863DD489A23DACECDCBC7CD1A53E4CD31A3E88AACA3CE018653DDE170A3E034CB6BE765FEFBC4A7B9ABE1EB7ABBBC62EB93E7313E9BD5C28343EB6E9C3BCB010AABD6462C83E2B4A7F3ED17644BEB2615BBC981A7F3D8A7F86BE6677DDBD60EB3D3EAEA02F3D6D02ADBD83EE843E22B4AC3E01F254BD245FEB3DFB33CDBE2B6D8CBE5C6E06BC0C0F1ABEBCC146BD0D168E3DF01C24BB4DC22ABE7D10F7BD164A3B3E0295C83EA0972ABE8CC3C03D02361C3E2B1E8E3E483401BE67C6B03E882C063E0DE45FBE7DDC003EA528D2BEA657343E614F023C46F4303E4772B33E1693D83DA80026BE7B86D33D1CE7A6BDDD060E3E7C401ABE9E63CA3C169E3DBEAEC7C9BCD0ACA03CE4AFAC3EC057873C0898F53DAF1A17BBC85708BE6EE005BFE93D63BD19A637BE925743BC2664C63DFAD20F3EC7ABFA3E668CAE3E0CA38BBD98106E3D467BF63DC257E1BE1CD621BEA216E1BE6DB697BED83E90BE50980F3F7CE52ABB812DB63EB8D7F5BD7DB969BD1F056DBE1668DE3CF8C715BEA19665BE49E55EBD597655BD6DCE443E3B5C20BE344BA23ECA97C8BA120488BDBC3AB1BEC81AAF3D50092DBEBA3CEE3D68EA743E131F61BEE9762FBECEC2913D4E5E92BDBF77A13DD3DAE33D4406F5BDBF969ABEC11182BE7AE7913E06AA65BE713B88BE7B13ABBC777F903ED690343D324F1E3ED7859D3DB9A13A3E630FB83D4D0011BD2AC12CBD7FCBF93DA4CF233DCAE11E3CDD82553E03FE2A3E09C9783E184DD2BD8B4295BDEAD265BE814174BEC5A34CBE3C869C3E4E1037BE2A4D223EF64AE13C1E30C23D8B9D05BD24D1B53DBBA9D73E5AAA853EB3EE673CFC8EA0BE94460F3FC08FA7BAE91D29BD7A55883DEA51BB3D4E80563E8EEE903CFCC9AA3DADABCEBEF34194BE3E0E373ECCB2F5BCF8B13E3ED860F9BC66224CBDEBFC303E9CE2B23E2FE13DBECD2F9A3D459A73BDEA1211BDB7F9EB3D40F3CDBEBCB6AF3CCD9C28BED976E23D0164913E82244CBE6E90A63EEC20A8BEAF712ABDCA7993BD47EEB33CB6F388BDCC5BC93EB022BBBDA0AC02BB8BAD5EBE96B735BEDE0236BD93AD3A3E3F5A223EFCC1FFBD28526E3D56553ABEF9E713BE02F81FBED3B2903EB877163E50C8D3BE9691063E07BE7F3E3483ABBE6765113E0E11C63D7C6A003E8BA809BEF16A643D9C69223EA6DFECBE0839DE3D6F31BABE5266403E0C42C13E6D1504BFEA4069BEFA4E163DE485D4BD224BA63E750404BC770A20BECD127DBE115193BCA2F43E3D15FD4F3D6A1F3EBE9EA822BE5631CC3D92B4EEBD3CAB5F3EEB990A3E5AE603BD418A563E6949F0BEE2B996BD2B81E9BEB2F4823EB1E5C13EB8E5AF3EC6A2D63EE692023D9CAD8C3E3B0B623EAF41A53EC47C393C9CA23BBB426AA23D4EB2873D49C7BD3D40D5B93EDD48903D5E9E873E6170B33CC9B067BE674CA4BE0332BA3C9117383E24088FBCB6CA253E6A725FBD065C993D93DA9ABE53610E3E7009243D8ABF6A3E9E9C9CBE76FE3C3EE759E03AD26AA6BED5368E3E3E71B13D60E971BE6AD0CB3DC8F30B3EEFDD69BE176EA33C6C3D50BEAE143E3E8671B8BD80AE683ECABE4CBE466FC8BD2119C13D9C3BAB3E03A81F3E860D2F3EDA4BD2BCE871D03DAA4108BE9F51A9BE23679BBD0C3BE33C96ACAEBD121496BD890D413EA36BF13D8FC3813CE16E853EBED847BE312C3DBD72F2CF3E5A08BC3D470AF8BC902EC4BCC6B676BEBB34503E0C9D533E9AF7DA3E603D87BDE128163E4E166DBE231DE6BC508DB6BC1F93603E157FE03E70F1EDBDF9C3853E2C22AD3DEE2E7D3D90179CBE5AF7EA3D2CD1023DBD6582BEC9444D3EC92CC3BD4B398D3CD3CB613E1E569D3C59E8C5BD12BE5EBC2104AE3E5C8822BE4F54CCBD1F3D213E00A15EBAC0F2ED3C74F9913BBFC58F3CAC59FDBD1E81403D39990CBF99E50CBE60FED53D0AFBA4BD2B852FBD51A6E73D1CD8B13D9B023F3DF9DD26BE3649A13EC25D49BDE709033E1BF364BD01888FBDA5F5383D057CDF3D551FE8BDE85E703DD73A0F3E5661C23CC088563DFEA13ABEB2CEB6BD9C32783EC4FC713E7CEA00BE46C9BFBC78EB733E30ACCE3DEFBE2E3D8AEFA03ED8F68BBE96A2B53E48FC7FBEFBD2A4BD42CC863E387FCDBDB33FF13CE1EB493DD8F32BBE748875BE4F98E33DFF5713BE511D1B3E9F7EC6BE659F453ED736AE3CEF456FBE6EFA983D0A8223BD7EE5B0BC0CBFCEBCCC8E58BDE9956C3E1DDDC0BD417DE53D4B4761BDA028BB3D0B98B53EE91193BDB38F51BEBC75C6BEAD3CA03D8D7FA3BD50888B3EB43AD3BC08D216BE397F84BEA9B288BCD741B5BE8CD9983D72044CBE9349E33E9E71D53EF615873E6E9EBEBD77C3C9BE672683BCDEE5D9BC9EC1B0BDE8923DBE1A38B9BDD0B929BE365E8EBDAE10463EE90EB53DA43243BED85997BDD9AFDBBEBE2B74BD8451B43D5CD91B3DA7FCBD3C993184BE6686723EA5EBD3BD758D95BE5D1EC23DDEC03BBE984A86BE6E0EBB3C5B88A9BE543D013E56C5263ED5C60E3EF980573E6A11AB3E358979BEE333853C257B973EB267953E1BA03B3E888A7D3E9CADBC3D5151AE3E5DD90ABD446710BEDAA4BB3D141B1B3EF78983BD6A18663E3CD8883D5B48743E",
      torch_tensor_18_torch.float32_1: "0x04000000534B8B3C078AAFBEDFD679BEBA2983BEC36031BE4A4923BE7B936D3EDA9EB33CBB5C81BE9C5407BED565FDBB212832BC951F763DEB7C953DB3E9B7BDA664B0BCC96413BE13BB1FBE",
      torch_tensor_18_torch.float32: "0x0400000046AD583FB5998B3FEAA53D3F842C4E3F6D1D4B3FB37E843FA5A8523FE41A503F7C89583F3C493A3F7DFD793F415E8C3F8C20473F3050AF3F4B7D873F19768D3FCC8F503FC6FD763F",
      torch_tensor_40_18_torch.float32: "0x04000000FABC7B3EFCD104BE2B53633E0E358E3CEC8BB33BA8A7443E05C50C3E119A1FBD6EA2113D6714B4BEDE379C3E32E9F9BD9218873E248739BD0070AB3C94472FBD14A6ADBDCFBCB2BD18DCCFBDC229B2BD53DBBA3EF21F643E0AA0A33D7241413E3BAF5ABDFC641D3CCCEC173EF8C75B3DE91B9B3EF6AC0D3DCA2893BBFDFAA4BE8ED57E3ED8C9B9BE3CA3F93D9433EABD957AEEBDF008CFBD1AB67A3EBEBD3FBE447CD2BB23EAF9BE66438BBD0A43C2BDE224A43ED82C133E817987BD0EA8A7BE1C1770BEFD4A92BE858E7F3D40333CBD1B55883E54EE353EACAF6FBE9234DB3E1AACCD3EEF03793EBCD4E8BD51F469BE80BDCCBDA55ABE3E568D1FBEDF531F3E2970893EB424D43D62F880BE8A634FBE01CE0CBE58E0F6BD217A893D9CDFF93D5819E7BD00B09F3D44BD3D3C4CB3EE3DCB64C1BC03FF12BE8E449B3EE8A56EBE229776BE8012E9BDFE3287BDD0FE053EAA55AB3D88D581BED9F63E3D81FE64BDBFFC87BE1FB01D3C31F50ABE01DF45BE73960DBE87D56FBC936998BD885693BD43CA823E30CAF73D945BE3BE758993BEB9C2EA3EF5B9963D3CA32B3EBD71CEBC5BE224BE8EC082BD0BBB583E41BFF2BDBCC9133BF630973E2FEF2C3D66FAFB3D6E18BDBCA4CC483EB83276BEF9FF923E362022BEBBFF9E3ED7A4773D74F30FBE520309BE5EAD7A3D0CDAAA3D62D5673DAA278BBD83C33ABEA707F6BC2F476FBE9DC2E23D05DFC43EDA32C7BC10B194BD11D7233EE0D6933EDF4528BEB4A6223D9F671EBEE0B43ABE003AE3B8A929B13EE0B6A2BD527047BEFA143F3E15FE933D9CD455BE6CE844BEAAECECBDEEDD42BD26D948BEC2A108BCC68FB83DFB96F23DE325E1BDDDA5BA3EF8E0B4BDDA8F163EEA4B88BE5C6084BDDF39A03E47C763BD4D2C6B3ED3D71CBEBD89FDBD8D515A3DD5D5743EDBAFDABE35F4C7BD03284BBE030DC3BDFDD612BE0DEC8ABEA5BDBB3D54EC17BDE0A7453D12A8713D3341F3BEDBA6043E31FD2CBE4847DB3DD232E0BC2296C13D83D830BEE6A7A63D97A7E43CE50FA33CB1A28C3D40B185BD43E04ABE265001BE72D197BEDF63F53C7AA52B3EB8A8C5BBFC65A6BD7A3189BD78E252BB0767173ECFC78EBD0BCF5BBEFC6691BE37713CBE617A16BCA97DDEBE90EBCABC963816BEE2590A3E848B6C3E340A2EBE40955CB9158A9FBDF363643E51293D3EEB39B53E83AC0CBD9190DE3D89C8823E55FD2B3E320E1C3EE915B9BD4F0F11BEC23F91BED6EC9ABE266C923D38B9E43EA2976DBD747513BC8033E43E030CA73E84EB17BE5E57863D8F25A83E370F753E4BABFBBD9638903E925D863EB6A0DC3D2F235A3EC5DC8B3D48B00E3E88D9823CCD546ABE6B8247BE8C16743CD0E6F13D582B0DBB42C4303EF60E0E3E1D6A023E8DFF2EBE288CBA3DBE5487BDD074F53CECC9673D6FC1083EC1D1C2BE691438BE12D328BEDD6C883D3652D9BD85678EBEDA8A933E1C8116BE7C2F87BEFCEA63BED4E8423E0436293E072119BEDBDA95BEE60B6EBDC52B253D6FA00FBE353221BE0C1B373EE14E12BEBD39C53D5A0ACCBE1E36AB3DF35C143DF54944BDCAB0DBBED5566CBEE2319A3E2287C73C67FB83BE14D78CBE96F3393FDC4484BD2FB03FBE5282D43DC019203FE81A923ED391A83D611E9CBD1BA58D3E3D4EC13D870DF63D1528E63E6720403BC2B50CBE2E4B2FBE65DD46BECF656CBECF8998BD68A91EBE6B30DE3DD20C91BDB07EF3BDE5AB03BFE856A83EE03E943DBC0E05BEB4C3D6BEB25B0C3D2090BB3E6A5C47BE12BD36BE754CA93E8C408F3E14B94ABD011A8A3EA474C9BC62E4493E2D5484BE987F083EA62F63BEE67C4C3E6F73863E60F44ABDC451DBBD65B68CBE7AA29E3E13C839BE827E84BE4F8D2A3E8CFE66BEB5DB743E6F3EA1BC37DA4B3E6B37E7BBC67D7FBD8F6E033E16BA953D35A313BE49BA12BD52999FBC307358BDD6F77F3CAC6F61BE97C319BE1BCF72BDB002DBBE2ACDBCBE5C30D13EC1B190BE7A22953DEBAEB1BEA7E3943D071F03BE247B383C53B7423D11DD83BE07CEA93E1C72B6BC185171BE04F4143EBA3FB3BE9BBD003D8888E73EAC21CC3E01367A3E6E28DFBD556E87BC408F443EE099883E5E903EBEECEF6B3EF57A71BE7ACA2D3D3351A5BDB89F123CD708C83D1C1C963CB000673D530C383D3E4A103F6207AEBCE67218BE4EF4503E6397FCBD15F9BEBE2E73F6BD95A9683DAD0BD1BE0A329ABD1291483E61E6163D5664A53DE645AA3E0EDE233E3A8F56BE4ED0CCBD0226733E0E6274BE86B1803D34D0503E6B08A53E3387FD3D3CBA2C3E5CB96D3EFF243DBEB537A4BEC413873EA826033F5F226ABC9A95B3BC267C993ECF39AABCD59653BDC58088BE868984BCA899523EAF9E16BE70A3A33A729F48BDC1D38FBE1AF1563EA6BDADBD1A22BA3D16CBBFBDE3ED40BD54E889BECC5E9C3DB19BB2BD859F263EF4E4B5BE335CC6BE40D0CD3C4804803E6CAAC13DA97868BED6F9D3BEF030AEBD6A7C93BC138ACFBEB6F0E1BDE0C12C3E53E588BE4F439DBC61568E3D44CE383EFB32D63D8A5C35BD1710243EEAD0393EE2DD603EF6B70BBE14D111BD8E525C3E5BD3B33DE97968BD94458EBCD7EA2EBE2C0D80BE0A46A2BC9240243D3DF3C0BD0993C93DC3AFA23C1BCF3EBE00D8023EBA226BBD765C00BEC8AE1D3E3AFD593DDA2154BD9B80963EF689AC3DC2EB073E4E534E3E229D4CBE8DEB5D3E41C72C3D9F2E8ABE709E46BDAE632DBD0B4753BD263C123E3440C03B87375D3EDEFC71BD6730B83E7A6583BE4FBF9EBE6380EB3DD4F6B13EFCBECFBC5E3989BD4A17F03DB7B981BE757C6DBEC4109DBEAF08D93E99F174BE1ABB0F3E5896BF3E97594C3E0ADAA83BB3C02CBE9B3249BD1E4BAEBED80D6F3B0CFB0EBD48B4FC3D2E5959BE8F6852BEFB85883E6A6EECBC58604BBE4A47B1BC5B37153D71E5233E72E40C3D2961A33E4504B9BDC085FD3D6F6B413EA037DA3B77EAEE3D605E603E742C22BE02C6AABD4E98523DC03A533E4496A6BED016F23D41B93E3EBE4E7FBE4987A23E6503D4BDFE7BF5BE238EA33D547D78BDB608333E500CEF3CBE8646BE140E04BB04F197BDA664AEBD1918313E6F01D93E1755C4BCA4B980BD6A9082BD3F8558BE62F8063E82A74ABE15A22D3DB862F73C0C488A3DE0B16BBE005F28BE57252DBEF4DE703E165C4ABDAD90CC3EA0DEE93D3ADCDB3C885E41BD36BBEF3D400B00BF5E10033D6FA7F93EC5B22E3D8DBE9DBEBB97A5BE364F853DC2ADDD3DFDE460BC1CB0A23DF5CE853EC65894BEFCA1A4BDA79A1EBEDC238E3E473AA33DB518523D1CF827BECC030A3E1C9E283EC5EE693CD4172EBE66F8C7BB84EA4A3EDEC00FBE21B821BE8F8DC7BEE7ABA3BE89FCB43EA7C8B93C7A1DC4BE1E69933D1C46033D7AB9E53D26EC1DBE20F1923E17A6873E90ABDB3DB6E2023CD06BEB3DEE5131BE7C02083E1C8509BDBED9DBBE1D5E08BDFC7F9D3E8CE41E3D81F6AF3D378A4FBD9622B6BDF755D73D55C03D3E184B1DBDF638E2BC400CA1BDFF2C37BD265BCC3E59010ABE892242BECA9C7FBEBC52723B36AAFF3D2E9C5DBEDA9C93BD05E95EBE181678BE2F804EBEC54DEEBD581B1A3C7AA83ABED32AB63E0B5FD53E24825FBC7B5E60BE6989843E99C6153DFA96353D88AAEFBD91177D3DCE39B9BC5D77A7BC40FC093EAC38A3BD1CC3613C566F60BC3A50B7BEAB601E3E030BA1BE541FF2BD0CA9B6BDC192483E791666BD75493EBE1361253E1EE5DE3D3EF152BEBA0C903EA5E726BEC6AA77BE97D7883D4CB3FCBC28893A3DEE3186BD02BCB23D3404D13D995747BE75F5403EF3A97D3EF25EC5BEAE91FA3D3EC3AA3D6C762C3E50EC27BE1BBCABBC0A2AA23DE60C983E7C0D213E710A663E069FEFBDFEADF73D6B9B2FBE005755BE5D8B81BE582BB03C3CDEA6BE9084EBBD4400C93CC8EDAFBC1480AFBDC226283ED575323EDF9008BE5E4040BE67757E3ECAF3E7BD763279BEBA3B4D3D1453C43E71B5853DF60CBFBC968AF3BD6E2ED53CD99170BE41F683BE4A5923BEBC9417BF6B34EC3BA01E863D38C2783DBF43153D1BB7223E",
      torch_tensor_37_18_torch.float32: "0x0400000003BF8DBEEB11633ECCE77C3E1C4C293E14A5A3BED279A23E266B54BE691FD03DC61C8E3DC626CEBE426C98BD1079A8BD351178BE147574BE31087FBEC2CF383C0057B03E7854003EE29006BE4F7E13BE841482BB036C85BDA0A0C23E9841C4BD63CBD93D6B3F203E5699803C4AD4573D929B1A3E5222A4BD6D8DEB3DC774CCBDB5D10F3EB4D79C3E60616D3EC9FCAA3C3339B2BDB0F888BD98D01D3DF485D8BE6C98283E0B94833E5D2F133EAB65F3BD9A2217BE5A8059BEC00C91BEB79DA5BD166B0A3EED438F3EE59E41BE75E6FBBE215BBFBDD4805C3E4E0FCEBE6B3787BE2BA4CE3E5855F0BCAE2CA8BB172E2B3E7377C83DA80B183EB4EF98BD4134DB3D5CE518BE5E3B7CBD8CB49F3D060ADBBBF87E5FBEBD04D1BDB299BABD3ADBAB3E7396443E466F31BEF5297FBEAC24F83C8F5EBC3E4611513EFB75873EFF918FBEB6E448BE20B1003DF4AFC6BCFA1CA23E131AF53D656A77BD50DB8D3D3CB612BE48DEB9BE9F7954BE6D8800BCDE134BBCAD287ABE5E58D73C397150BE0EA7AE3C1ACF85BEB500993CE07D66BCB3C3D4BD2846F9BDF696CB3DEF2D68BEF854B33D752AC43D44AF433D3D57A7BDE0D563BE5892C83DD3A276BE32F62E3DB77F84BB373464BEFCAC9BBE62CE97BE4DA2ACBEC84EADBBD7230BBF506E8E3ED34C443EB05B56BE3EA9013E99F10EBDF8B28A3D243B943D9B39A23D6DCD81BE63F9353E21DCF63D48A4BFBC370C83BE2FCC7FBD3908833E8D28B43D45F6D5BD668A96BEC3A7D13E6027C53D72A8DABEFD3126BE687CF43DB28DA1BE24331EBF5ED27BBC6A2B423DFEC53A3CBCC35DBE4EEE023FFDCAEB3E40A925BB938C5ABEA805913C26FC44BD3147C43C0C0103BDFA0D6ABD67E3ACBE36A63B3EEAFE9F3D0357BC3DC051A53E4B1F6FBE1C72853DC703E33E9FFA993ED9E2ED3E58E2073E0476B43E1A75CB3E3715C43EC4EA083EB61A753DCC0AF1BDD5E1C8BE1EDF5E3E38252EBE7C09043ED4D49A3E6047AB3E017379BE87D28DBE7D7C3ABE8781AABE0BB4CDBCB82C87BD924356BE65196E3EAABE9A3E0753933D4CC7CE3EBF29CE3D87D482BED065123E0A61FABD861E6D3DEEEE053DDBC28D3E444E323E9BDB0FBF2CCE5ABE6CE96B3BB309C03D91F9823E083FE9BD0A5AB2BEA0FE223D08BECE3E6EDF1BBE25F00C3E00219A3EFE284E3ED6D25ABC3E3517BECE0960BEF559A33C4FFB93BD2DED94BD4E9404BF407867BE72C4193EF88C0FBEC956D0BD9E8D7B3DA62B87BE0611C23DA096193D683B48BEBBFAFF3E18DE54BECB1346BE104B173DD7C97F3E7E9333BECDB54ABE492BDE3E00F47FBE75EC38BE013C36BE7835A1BE8C686CBE07367E3E272D05BEE20ABF3DF2ADD53C584572BEC5906D3EC863FC3CAE752A3D8275FBBDE38CAF3E89F2603D371DBC3EC0A69E3BFA8173BE7ADC48BE029604BE792F643E1CE2A23D48D1A4BD973F20BD6D16093D8E76653EF7EC98BD312D58BE85FE1ABE29AC6A3EA0054C3B3BF5183E49C018BD484597BE0026E4BC459EFB3D425604BE0FAF7D3E9E7242BED43ED2BDBA4B12BE64DB71BEF84ABC3CE6C403BEBB98863EAACBB73C02CB4CBCE357B6BCF4D307BEBACE633EDA3375BE74D955BE42EC00BE6A9FCA3D58DA1E3D5136EE3D902461BE437D4DBE5AC1873E26F458BE38C62CBEA498F6BC023346BEB1B1A03E83BD873EECB4AB3C8C999EBD75EFAA3EF4ADA83E9E4B5E3E54A5AABDB4A389BE27D719BE08D84FBD90A2843EEF89C6BE2A38C7BCEF93A4BC542E75BE6206BABEFE5BEDBD46EB1C3E1D031EBDB060E4BD518C2F3E4D18023E8F779B3CA5E8B3BDCD56303EDF61393E2B0179BE5F65A3BD65E5F63DCD36053D670E0CBEDFABA33E64FE2EBDED699EBE89C6173EE284983ED6B693BD2D20C53DFF230A3DC083D1BD85AFCBBE168C0D3D134979BEADAA2EBEA5B288BD503AA13E94268EBD891A7F3E79E42C3E42720E3D3FF3E9BC289410BEAB24E73E7A7E1A3E96DA8A3E23DFD03E96E8423E2F71A7BE1CC381BCF6FFF3BD64E158BD2F11363EF07A8A3E9BCF11BE02E992BCAADB62BE92D6E1BE0EEB993E58E149BE11FA0D3D30D903BEFF13993EF524CF3E719FF4BD479DBFBDE1A0A4BE30EE313E4F7D8C3E8080EB3B483BE3BC951247BD8A3C00BD0C3D3B3DE41C373DEB2ED13DF2F6E43D2FC670BE780E663BE5B9C53E5E50D13E3E3250BEC5D4163EDF01D3BCA95651BEF7400E3EF80112BEAE75AB3DD4A28CBE38A798BD6685453E74AB1A3EE6E46DBCC922F33B077502BDF3EBB53E38503B3DFC16C9BD8D01C3BE66C489BE097163BD9A4045BE1434233ED85B4CBCF4BF64BD1EE67D3DB4D36CBD4C4A61BE80BD963EFF2903BD6FE10DBDF0DAED3A6BF35C3D3ACD3A3EF7F08C3E75A0503E649919BE163F1F3DC045843A4108E53EF28A9FBD9A38B4BDE19FB73E7E8992BDD008A0BD1C965EBEB6FD9ABDC0DE24BE555767BE69514A3E4956D5BEBED23ABE425F313EE730663E70FE8EBCE1409CBE2D39D1BD7497A93D03CE363EC6BA97BD649B373DAD2E483D76E641BEDD2699BE504A033C5D1088BD346E56BE2875323E222D1CBE0AC593BDA696EA3D61EBAA3DADB479BD66BA1CBE2456E03CF0F6773D527000BD3056053BA057EEBD3421343EC121CFBE16EE763EEC8AA9BBDA7A0F3E003977BD849185BD947A3D3E92DA52BD96FC53BE721923BD4B59A0BEC1FE023F679A08BEECDF0DBD5D522D3E9AF2123D0E98283EF47CD4BD22F65D3DFF0725BE3D95413ED4E906BEE36DE33D24FAF73DD62048BD5C6B393DA639D4BD68559BBC0F449E3C3AB911BD04FE13BECD4CC13D9F0308BE01FDBA3DE44243BE40233EBDBD4466BD404DBC3D815F213ED521C8BEB0724E3D28FE0D3C80657BBDA9BB423E52052FBC9A0A3FBEBDDD503C56A1943EC4A673BC52567ABDC2AF9D3E0ED1D7BD3D7386BDB17038BD5751E0BD8EBB003EDD25A3BEEA30AFBEACC4C8BDF6AE893E8E721DBE2A0CBCBD358F7A3E5A48FFBDF2D284BEADBD96BEB44F6D3E1220C5BCD518F63DFADA9E3DB3C05DBE4CA283BDE32DAB3E8EBB2F3C2E6AA13D51504FBE4374943E3AAC4BBDC2EAF93DB008123E8229043E8A381EBE4D37713CF9D002BFB2C483BDE1F02E3DA90A953E7671543E12FA2DBE1ACA393D1A2EFCBC1DC1B5BE12B2C9BCF77596BE692C9A3E8BE8173EAB4279BEC59CA3BE85A88A3EF782B5BE9234063E897D493D264170BDF374ADBE6EF1723EF3B9363E106BD93DD3970DBEE8B3073E2BFFAD3C288F87BD33AE41BE7BB9C63B9980703E05BC79BE4B89BEBED316E63CEA9E88BE2AE70F3EC72EB63E56A60F3E4980DBBE49D1B0BE4142F2BD7D1F10BF4DED003DA63835BE0E0B903EB42AABBE50A799BE4A115FBCC81783BE7C88A8BDFBBF08BEBC7C3FBEB8A866BC636386BDDD95323D41B4B7BB4698C3BE7042263CEE97AF3E5C93353E4F0DC03E8203973D8B5CBDBD8E1C9DBDA06B96BEED92EF3DDA4F72BDAC4918BEB8D11A3E009A313DC446D73EAFAC293EA2F4E73CD662BDBD6ACE333C6798DA3DD877033C8EFD873ED43D4F3ED198B1BED98196BD280190BEABD63A3E663B26BE46DB0ABE57556D3DD4BEFCBE36797C3E7681373D011C79BD29B394BED66D3EBDEB90093E58A3F2BD49ED7CBE73C2203E58A02E3CEB14ECBDD3B4E5BCE2F00FBE6BA91EBE781C523D4086E93DAD6F15BDF612A6BD38709ABD129931BE3DCBD53D4F61A43E11228E3DA964A5BEEFBE243E76D6AA3E0C5EE83D"
    }
  }
#-}
