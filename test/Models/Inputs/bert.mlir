#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map4 = affine_map<(d0, d1, d2) -> (d2)>
#map5 = affine_map<(d0) -> (d0)>
#map6 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map7 = affine_map<(d0, d1, d2, d3) -> ()>
#map8 = affine_map<(d0, d1, d2, d3) -> (0, 0, 0, 0)>
#map9 = affine_map<(d0, d1, d2, d3) -> (0, 0, 0, d3)>
#map10 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map11 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, d3)>
#map12 = affine_map<(d0, d1) -> (d1)>
#map13 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map14 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
module {
  func.func @model(%arg0: tensor<1x13xi64>) -> tensor<1x13x24xf32> {
    %c40 = arith.constant 40 : index
    %c37 = arith.constant 37 : index
    %c2 = arith.constant 2 : index
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant 0xFF800000 : f32
    %true = arith.constant true
    %cst_2 = arith.constant 1.000000e+00 : f32
    %cst_3 = arith.constant 5.000000e-01 : f32
    %cst_4 = arith.constant dense<0.000000e+00> : tensor<1x3x13x13xf32>
    %cst_5 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_6 = arith.constant dense<0xFF800000> : tensor<f32>
    %cst_7 = arith.constant dense<true> : tensor<i1>
    %cst_8 = arith.constant dense_resource<torch_tensor_24_torch.float32_19> : tensor<24xf32>
    %cst_9 = arith.constant dense_resource<torch_tensor_24_torch.float32_18> : tensor<24xf32>
    %cst_10 = arith.constant dense_resource<torch_tensor_24_torch.float32_17> : tensor<24xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_24_40_torch.float32_1> : tensor<24x40xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_40_torch.float32_1> : tensor<40xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_40_24_torch.float32_2> : tensor<40x24xf32>
    %cst_14 = arith.constant dense_resource<torch_tensor_24_torch.float32_16> : tensor<24xf32>
    %cst_15 = arith.constant dense_resource<torch_tensor_24_torch.float32_15> : tensor<24xf32>
    %cst_16 = arith.constant dense_resource<torch_tensor_24_torch.float32_14> : tensor<24xf32>
    %cst_17 = arith.constant dense_resource<torch_tensor_24_24_torch.float32_7> : tensor<24x24xf32>
    %cst_18 = arith.constant dense_resource<torch_tensor_24_torch.float32_13> : tensor<24xf32>
    %cst_19 = arith.constant dense_resource<torch_tensor_24_24_torch.float32_6> : tensor<24x24xf32>
    %cst_20 = arith.constant dense_resource<torch_tensor_24_torch.float32_12> : tensor<24xf32>
    %cst_21 = arith.constant dense_resource<torch_tensor_24_24_torch.float32_5> : tensor<24x24xf32>
    %cst_22 = arith.constant dense_resource<torch_tensor_24_torch.float32_11> : tensor<24xf32>
    %cst_23 = arith.constant dense_resource<torch_tensor_24_24_torch.float32_4> : tensor<24x24xf32>
    %cst_24 = arith.constant dense_resource<torch_tensor_24_torch.float32_10> : tensor<24xf32>
    %cst_25 = arith.constant dense_resource<torch_tensor_24_torch.float32_9> : tensor<24xf32>
    %cst_26 = arith.constant dense_resource<torch_tensor_24_torch.float32_8> : tensor<24xf32>
    %cst_27 = arith.constant dense_resource<torch_tensor_24_40_torch.float32> : tensor<24x40xf32>
    %cst_28 = arith.constant dense_resource<torch_tensor_40_torch.float32> : tensor<40xf32>
    %cst_29 = arith.constant dense_resource<torch_tensor_40_24_torch.float32_1> : tensor<40x24xf32>
    %cst_30 = arith.constant dense_resource<torch_tensor_24_torch.float32_7> : tensor<24xf32>
    %cst_31 = arith.constant dense_resource<torch_tensor_24_torch.float32_6> : tensor<24xf32>
    %cst_32 = arith.constant dense_resource<torch_tensor_24_torch.float32_5> : tensor<24xf32>
    %cst_33 = arith.constant dense_resource<torch_tensor_24_24_torch.float32_3> : tensor<24x24xf32>
    %cst_34 = arith.constant 0.59460355750136051 : f64
    %cst_35 = arith.constant 0xFFF0000000000000 : f64
    %cst_36 = arith.constant dense_resource<torch_tensor_24_torch.float32_4> : tensor<24xf32>
    %cst_37 = arith.constant dense_resource<torch_tensor_24_24_torch.float32_2> : tensor<24x24xf32>
    %cst_38 = arith.constant dense_resource<torch_tensor_24_torch.float32_3> : tensor<24xf32>
    %cst_39 = arith.constant dense_resource<torch_tensor_24_24_torch.float32_1> : tensor<24x24xf32>
    %cst_40 = arith.constant dense_resource<torch_tensor_24_torch.float32_2> : tensor<24xf32>
    %cst_41 = arith.constant dense_resource<torch_tensor_24_24_torch.float32> : tensor<24x24xf32>
    %cst_42 = arith.constant dense_resource<torch_tensor_24_torch.float32_1> : tensor<24xf32>
    %cst_43 = arith.constant dense_resource<torch_tensor_24_torch.float32> : tensor<24xf32>
    %cst_44 = arith.constant 9.9999999999999998E-13 : f64
    %cst_45 = arith.constant dense_resource<torch_tensor_40_24_torch.float32> : tensor<40x24xf32>
    %cst_46 = arith.constant dense_resource<torch_tensor_2_24_torch.float32> : tensor<2x24xf32>
    %cst_47 = arith.constant dense_resource<torch_tensor_37_24_torch.float32> : tensor<37x24xf32>
    %c0 = arith.constant 0 : index
    %cst_48 = arith.constant 2.400000e+01 : f64
    %cst_49 = arith.constant 2.400000e+01 : f32
    %cst_50 = arith.constant 1.41421354 : f32
    %c0_i64 = arith.constant 0 : i64
    %cst_51 = arith.constant dense_resource<torch_tensor_1_40_torch.int64_1> : tensor<1x40xi64>
    %cst_52 = arith.constant dense_resource<torch_tensor_1_40_torch.int64> : tensor<1x40xi64>
    %extracted_slice = tensor.extract_slice %cst_52[0, 0] [1, 13] [1, 1] : tensor<1x40xi64> to tensor<1x13xi64>
    %0 = tensor.empty() : tensor<1x13xi64>
    %1 = linalg.fill ins(%c0_i64 : i64) outs(%0 : tensor<1x13xi64>) -> tensor<1x13xi64>
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%extracted_slice : tensor<1x13xi64>) outs(%1 : tensor<1x13xi64>) {
    ^bb0(%in: i64, %out: i64):
      %200 = arith.index_cast %in : i64 to index
      %201 = arith.cmpi slt, %200, %c40 : index
      cf.assert %201, "index must be smaller than dim size"
      %202 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %202, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_51[%c0, %200] : tensor<1x40xi64>
      linalg.yield %extracted : i64
    } -> tensor<1x13xi64>
    %3 = tensor.empty() : tensor<1x13x24xf32>
    %4 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x13xi64>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: i64, %out: f32):
      %200 = arith.index_cast %in : i64 to index
      %201 = linalg.index 2 : index
      %202 = arith.cmpi slt, %200, %c37 : index
      cf.assert %202, "index must be smaller than dim size"
      %203 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %203, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_47[%200, %201] : tensor<37x24xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x13x24xf32>
    %5 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%2 : tensor<1x13xi64>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: i64, %out: f32):
      %200 = arith.index_cast %in : i64 to index
      %201 = linalg.index 2 : index
      %202 = arith.cmpi slt, %200, %c2 : index
      cf.assert %202, "index must be smaller than dim size"
      %203 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %203, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_46[%200, %201] : tensor<2x24xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x13x24xf32>
    %6 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%4, %5 : tensor<1x13x24xf32>, tensor<1x13x24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice : tensor<1x13xi64>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: i64, %out: f32):
      %200 = arith.index_cast %in : i64 to index
      %201 = linalg.index 2 : index
      %202 = arith.cmpi slt, %200, %c40 : index
      cf.assert %202, "index must be smaller than dim size"
      %203 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %203, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_45[%200, %201] : tensor<40x24xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x13x24xf32>
    %8 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6, %7 : tensor<1x13x24xf32>, tensor<1x13x24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %9 = tensor.empty() : tensor<1x13x24xf64>
    %10 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%8 : tensor<1x13x24xf32>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f32, %out: f64):
      %200 = arith.extf %in : f32 to f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %11 = tensor.empty() : tensor<1x13x1xf64>
    %12 = linalg.fill ins(%cst : f64) outs(%11 : tensor<1x13x1xf64>) -> tensor<1x13x1xf64>
    %13 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%10 : tensor<1x13x24xf64>) outs(%12 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.addf %in, %out : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %14 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%13 : tensor<1x13x1xf64>) outs(%11 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.divf %in, %cst_48 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %15 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10, %14 : tensor<1x13x24xf64>, tensor<1x13x1xf64>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f64, %in_107: f64, %out: f64):
      %200 = arith.subf %in, %in_107 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %16 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%15, %15 : tensor<1x13x24xf64>, tensor<1x13x24xf64>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f64, %in_107: f64, %out: f64):
      %200 = arith.mulf %in, %in_107 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %17 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%16 : tensor<1x13x24xf64>) outs(%12 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.addf %in, %out : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %18 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%17 : tensor<1x13x1xf64>) outs(%11 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.divf %in, %cst_48 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %19 = tensor.empty() : tensor<1x13x1xf32>
    %20 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%18 : tensor<1x13x1xf64>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %200 = arith.truncf %in : f64 to f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %21 = linalg.fill ins(%cst_0 : f32) outs(%19 : tensor<1x13x1xf32>) -> tensor<1x13x1xf32>
    %22 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%8 : tensor<1x13x24xf32>) outs(%21 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.addf %in, %out : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %23 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%22 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.divf %in, %cst_49 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %24 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%20 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.truncf %cst_44 : f64 to f32
      %201 = arith.addf %in, %200 : f32
      linalg.yield %201 : f32
    } -> tensor<1x13x1xf32>
    %25 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%24 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = math.rsqrt %in : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %26 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%8, %23 : tensor<1x13x24xf32>, tensor<1x13x1xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.subf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %27 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%26, %25 : tensor<1x13x24xf32>, tensor<1x13x1xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.mulf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %28 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%27, %cst_43 : tensor<1x13x24xf32>, tensor<24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.mulf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %29 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%28, %cst_42 : tensor<1x13x24xf32>, tensor<24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %30 = tensor.empty() : tensor<1xi64>
    %31 = linalg.generic {indexing_maps = [#map5], iterator_types = ["parallel"]} outs(%30 : tensor<1xi64>) {
    ^bb0(%out: i64):
      linalg.yield %c0_i64 : i64
    } -> tensor<1xi64>
    %32 = tensor.empty() : tensor<13xi64>
    %33 = linalg.generic {indexing_maps = [#map5], iterator_types = ["parallel"]} outs(%32 : tensor<13xi64>) {
    ^bb0(%out: i64):
      %200 = linalg.index 0 : index
      %201 = arith.index_cast %200 : index to i64
      linalg.yield %201 : i64
    } -> tensor<13xi64>
    %expanded = tensor.expand_shape %31 [[0, 1, 2, 3]] output_shape [1, 1, 1, 1] : tensor<1xi64> into tensor<1x1x1x1xi64>
    %expanded_53 = tensor.expand_shape %33 [[0, 1, 2, 3]] output_shape [1, 1, 13, 1] : tensor<13xi64> into tensor<1x1x13x1xi64>
    %expanded_54 = tensor.expand_shape %33 [[0, 1, 2, 3]] output_shape [1, 1, 1, 13] : tensor<13xi64> into tensor<1x1x1x13xi64>
    %34 = tensor.empty() : tensor<1x1x13x1xi1>
    %35 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_53 : tensor<1x1x13x1xi64>) outs(%34 : tensor<1x1x13x1xi1>) {
    ^bb0(%in: i64, %out: i1):
      %200 = arith.cmpi sge, %in, %c0_i64 : i64
      linalg.yield %200 : i1
    } -> tensor<1x1x13x1xi1>
    %36 = linalg.generic {indexing_maps = [#map7, #map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_7, %35 : tensor<i1>, tensor<1x1x13x1xi1>) outs(%34 : tensor<1x1x13x1xi1>) {
    ^bb0(%in: i1, %in_107: i1, %out: i1):
      %200 = arith.andi %in, %in_107 : i1
      linalg.yield %200 : i1
    } -> tensor<1x1x13x1xi1>
    %37 = tensor.empty() : tensor<1x1x1x13xi1>
    %38 = linalg.generic {indexing_maps = [#map8, #map9, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded, %expanded_54 : tensor<1x1x1x1xi64>, tensor<1x1x1x13xi64>) outs(%37 : tensor<1x1x1x13xi1>) {
    ^bb0(%in: i64, %in_107: i64, %out: i1):
      linalg.yield %true : i1
    } -> tensor<1x1x1x13xi1>
    %39 = tensor.empty() : tensor<1x1x13x13xi1>
    %40 = linalg.generic {indexing_maps = [#map10, #map11, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%36, %38 : tensor<1x1x13x1xi1>, tensor<1x1x1x13xi1>) outs(%39 : tensor<1x1x13x13xi1>) {
    ^bb0(%in: i1, %in_107: i1, %out: i1):
      %200 = arith.andi %in, %in_107 : i1
      linalg.yield %200 : i1
    } -> tensor<1x1x13x13xi1>
    %collapsed = tensor.collapse_shape %29 [[0, 1], [2]] : tensor<1x13x24xf32> into tensor<13x24xf32>
    %41 = tensor.empty() : tensor<24x24xf32>
    %transposed = linalg.transpose ins(%cst_41 : tensor<24x24xf32>) outs(%41 : tensor<24x24xf32>) permutation = [1, 0] 
    %42 = tensor.empty() : tensor<13x24xf32>
    %43 = linalg.fill ins(%cst_0 : f32) outs(%42 : tensor<13x24xf32>) -> tensor<13x24xf32>
    %44 = linalg.matmul ins(%collapsed, %transposed : tensor<13x24xf32>, tensor<24x24xf32>) outs(%43 : tensor<13x24xf32>) -> tensor<13x24xf32>
    %45 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_40 : tensor<24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<13x24xf32>
    %46 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%44, %45 : tensor<13x24xf32>, tensor<13x24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<13x24xf32>
    %expanded_55 = tensor.expand_shape %46 [[0, 1], [2, 3]] output_shape [1, 13, 3, 8] : tensor<13x24xf32> into tensor<1x13x3x8xf32>
    %47 = tensor.empty() : tensor<1x3x13x8xf32>
    %transposed_56 = linalg.transpose ins(%expanded_55 : tensor<1x13x3x8xf32>) outs(%47 : tensor<1x3x13x8xf32>) permutation = [0, 2, 1, 3] 
    %transposed_57 = linalg.transpose ins(%cst_39 : tensor<24x24xf32>) outs(%41 : tensor<24x24xf32>) permutation = [1, 0] 
    %48 = linalg.matmul ins(%collapsed, %transposed_57 : tensor<13x24xf32>, tensor<24x24xf32>) outs(%43 : tensor<13x24xf32>) -> tensor<13x24xf32>
    %49 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_38 : tensor<24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<13x24xf32>
    %50 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%48, %49 : tensor<13x24xf32>, tensor<13x24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<13x24xf32>
    %expanded_58 = tensor.expand_shape %50 [[0, 1], [2, 3]] output_shape [1, 13, 3, 8] : tensor<13x24xf32> into tensor<1x13x3x8xf32>
    %transposed_59 = linalg.transpose ins(%cst_37 : tensor<24x24xf32>) outs(%41 : tensor<24x24xf32>) permutation = [1, 0] 
    %51 = linalg.matmul ins(%collapsed, %transposed_59 : tensor<13x24xf32>, tensor<24x24xf32>) outs(%43 : tensor<13x24xf32>) -> tensor<13x24xf32>
    %52 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_36 : tensor<24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<13x24xf32>
    %53 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%51, %52 : tensor<13x24xf32>, tensor<13x24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<13x24xf32>
    %expanded_60 = tensor.expand_shape %53 [[0, 1], [2, 3]] output_shape [1, 13, 3, 8] : tensor<13x24xf32> into tensor<1x13x3x8xf32>
    %transposed_61 = linalg.transpose ins(%expanded_60 : tensor<1x13x3x8xf32>) outs(%47 : tensor<1x3x13x8xf32>) permutation = [0, 2, 1, 3] 
    %54 = tensor.empty() : tensor<1x1x13x13xf32>
    %55 = linalg.generic {indexing_maps = [#map6, #map7, #map7, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%40, %cst_5, %cst_6 : tensor<1x1x13x13xi1>, tensor<f32>, tensor<f32>) outs(%54 : tensor<1x1x13x13xf32>) {
    ^bb0(%in: i1, %in_107: f32, %in_108: f32, %out: f32):
      %200 = arith.select %in, %in_107, %in_108 : f32
      linalg.yield %200 : f32
    } -> tensor<1x1x13x13xf32>
    %56 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_56 : tensor<1x3x13x8xf32>) outs(%47 : tensor<1x3x13x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.truncf %cst_34 : f64 to f32
      %201 = arith.mulf %in, %200 : f32
      linalg.yield %201 : f32
    } -> tensor<1x3x13x8xf32>
    %57 = tensor.empty() : tensor<1x3x8x13xf32>
    %transposed_62 = linalg.transpose ins(%expanded_58 : tensor<1x13x3x8xf32>) outs(%57 : tensor<1x3x8x13xf32>) permutation = [0, 2, 3, 1] 
    %58 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_62 : tensor<1x3x8x13xf32>) outs(%57 : tensor<1x3x8x13xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.truncf %cst_34 : f64 to f32
      %201 = arith.mulf %in, %200 : f32
      linalg.yield %201 : f32
    } -> tensor<1x3x8x13xf32>
    %collapsed_63 = tensor.collapse_shape %56 [[0, 1], [2], [3]] : tensor<1x3x13x8xf32> into tensor<3x13x8xf32>
    %collapsed_64 = tensor.collapse_shape %58 [[0, 1], [2], [3]] : tensor<1x3x8x13xf32> into tensor<3x8x13xf32>
    %59 = tensor.empty() : tensor<3x13x13xf32>
    %60 = linalg.fill ins(%cst_0 : f32) outs(%59 : tensor<3x13x13xf32>) -> tensor<3x13x13xf32>
    %61 = linalg.batch_matmul ins(%collapsed_63, %collapsed_64 : tensor<3x13x8xf32>, tensor<3x8x13xf32>) outs(%60 : tensor<3x13x13xf32>) -> tensor<3x13x13xf32>
    %expanded_65 = tensor.expand_shape %61 [[0, 1], [2], [3]] output_shape [1, 3, 13, 13] : tensor<3x13x13xf32> into tensor<1x3x13x13xf32>
    %62 = tensor.empty() : tensor<1x3x13x13xf32>
    %63 = linalg.generic {indexing_maps = [#map6, #map13, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_65, %55 : tensor<1x3x13x13xf32>, tensor<1x1x13x13xf32>) outs(%62 : tensor<1x3x13x13xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x3x13x13xf32>
    %64 = tensor.empty() : tensor<1x3x13xi64>
    %65 = linalg.fill ins(%c0_i64 : i64) outs(%64 : tensor<1x3x13xi64>) -> tensor<1x3x13xi64>
    %66 = tensor.empty() : tensor<1x3x13xf32>
    %67 = linalg.fill ins(%cst_1 : f32) outs(%66 : tensor<1x3x13xf32>) -> tensor<1x3x13xf32>
    %68:2 = linalg.generic {indexing_maps = [#map6, #map14, #map14], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%63 : tensor<1x3x13x13xf32>) outs(%67, %65 : tensor<1x3x13xf32>, tensor<1x3x13xi64>) {
    ^bb0(%in: f32, %out: f32, %out_107: i64):
      %200 = linalg.index 3 : index
      %201 = arith.index_cast %200 : index to i64
      %202 = arith.maximumf %in, %out : f32
      %203 = arith.cmpf ogt, %in, %out : f32
      %204 = arith.select %203, %201, %out_107 : i64
      linalg.yield %202, %204 : f32, i64
    } -> (tensor<1x3x13xf32>, tensor<1x3x13xi64>)
    %expanded_66 = tensor.expand_shape %68#0 [[0], [1], [2, 3]] output_shape [1, 3, 13, 1] : tensor<1x3x13xf32> into tensor<1x3x13x1xf32>
    %69 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%63, %expanded_66 : tensor<1x3x13x13xf32>, tensor<1x3x13x1xf32>) outs(%62 : tensor<1x3x13x13xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.subf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x3x13x13xf32>
    %70 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%69 : tensor<1x3x13x13xf32>) outs(%62 : tensor<1x3x13x13xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = math.exp %in : f32
      linalg.yield %200 : f32
    } -> tensor<1x3x13x13xf32>
    %71 = tensor.empty() : tensor<1x3x13x1xf32>
    %72 = linalg.fill ins(%cst_0 : f32) outs(%71 : tensor<1x3x13x1xf32>) -> tensor<1x3x13x1xf32>
    %73 = linalg.generic {indexing_maps = [#map6, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%70 : tensor<1x3x13x13xf32>) outs(%72 : tensor<1x3x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.addf %in, %out : f32
      linalg.yield %200 : f32
    } -> tensor<1x3x13x1xf32>
    %74 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%70, %73 : tensor<1x3x13x13xf32>, tensor<1x3x13x1xf32>) outs(%62 : tensor<1x3x13x13xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.divf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x3x13x13xf32>
    %75 = tensor.empty() : tensor<1x3x13x13xi1>
    %76 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%63 : tensor<1x3x13x13xf32>) outs(%75 : tensor<1x3x13x13xi1>) {
    ^bb0(%in: f32, %out: i1):
      %200 = arith.extf %in : f32 to f64
      %201 = arith.cmpf oeq, %200, %cst_35 : f64
      linalg.yield %201 : i1
    } -> tensor<1x3x13x13xi1>
    %77 = tensor.empty() : tensor<1x3x13x1xi1>
    %78 = linalg.fill ins(%true : i1) outs(%77 : tensor<1x3x13x1xi1>) -> tensor<1x3x13x1xi1>
    %79 = linalg.generic {indexing_maps = [#map6, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%76 : tensor<1x3x13x13xi1>) outs(%78 : tensor<1x3x13x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %200 = arith.andi %in, %out : i1
      linalg.yield %200 : i1
    } -> tensor<1x3x13x1xi1>
    %80 = linalg.generic {indexing_maps = [#map10, #map6, #map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%79, %cst_4, %74 : tensor<1x3x13x1xi1>, tensor<1x3x13x13xf32>, tensor<1x3x13x13xf32>) outs(%62 : tensor<1x3x13x13xf32>) {
    ^bb0(%in: i1, %in_107: f32, %in_108: f32, %out: f32):
      %200 = arith.select %in, %in_107, %in_108 : f32
      linalg.yield %200 : f32
    } -> tensor<1x3x13x13xf32>
    %collapsed_67 = tensor.collapse_shape %80 [[0, 1], [2], [3]] : tensor<1x3x13x13xf32> into tensor<3x13x13xf32>
    %collapsed_68 = tensor.collapse_shape %transposed_61 [[0, 1], [2], [3]] : tensor<1x3x13x8xf32> into tensor<3x13x8xf32>
    %81 = tensor.empty() : tensor<3x13x8xf32>
    %82 = linalg.fill ins(%cst_0 : f32) outs(%81 : tensor<3x13x8xf32>) -> tensor<3x13x8xf32>
    %83 = linalg.batch_matmul ins(%collapsed_67, %collapsed_68 : tensor<3x13x13xf32>, tensor<3x13x8xf32>) outs(%82 : tensor<3x13x8xf32>) -> tensor<3x13x8xf32>
    %expanded_69 = tensor.expand_shape %83 [[0, 1], [2], [3]] output_shape [1, 3, 13, 8] : tensor<3x13x8xf32> into tensor<1x3x13x8xf32>
    %84 = tensor.empty() : tensor<1x13x3x8xf32>
    %transposed_70 = linalg.transpose ins(%expanded_69 : tensor<1x3x13x8xf32>) outs(%84 : tensor<1x13x3x8xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_71 = tensor.collapse_shape %transposed_70 [[0, 1], [2, 3]] : tensor<1x13x3x8xf32> into tensor<13x24xf32>
    %transposed_72 = linalg.transpose ins(%cst_33 : tensor<24x24xf32>) outs(%41 : tensor<24x24xf32>) permutation = [1, 0] 
    %85 = linalg.matmul ins(%collapsed_71, %transposed_72 : tensor<13x24xf32>, tensor<24x24xf32>) outs(%43 : tensor<13x24xf32>) -> tensor<13x24xf32>
    %86 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_32 : tensor<24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<13x24xf32>
    %87 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%85, %86 : tensor<13x24xf32>, tensor<13x24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<13x24xf32>
    %expanded_73 = tensor.expand_shape %87 [[0, 1], [2]] output_shape [1, 13, 24] : tensor<13x24xf32> into tensor<1x13x24xf32>
    %88 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_73, %29 : tensor<1x13x24xf32>, tensor<1x13x24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %89 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%88 : tensor<1x13x24xf32>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f32, %out: f64):
      %200 = arith.extf %in : f32 to f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %90 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%89 : tensor<1x13x24xf64>) outs(%12 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.addf %in, %out : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %91 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%90 : tensor<1x13x1xf64>) outs(%11 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.divf %in, %cst_48 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %92 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%89, %91 : tensor<1x13x24xf64>, tensor<1x13x1xf64>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f64, %in_107: f64, %out: f64):
      %200 = arith.subf %in, %in_107 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %93 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%92, %92 : tensor<1x13x24xf64>, tensor<1x13x24xf64>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f64, %in_107: f64, %out: f64):
      %200 = arith.mulf %in, %in_107 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %94 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%93 : tensor<1x13x24xf64>) outs(%12 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.addf %in, %out : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %95 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%94 : tensor<1x13x1xf64>) outs(%11 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.divf %in, %cst_48 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %96 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%95 : tensor<1x13x1xf64>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %200 = arith.truncf %in : f64 to f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %97 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%88 : tensor<1x13x24xf32>) outs(%21 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.addf %in, %out : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %98 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%97 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.divf %in, %cst_49 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %99 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%96 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.truncf %cst_44 : f64 to f32
      %201 = arith.addf %in, %200 : f32
      linalg.yield %201 : f32
    } -> tensor<1x13x1xf32>
    %100 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%99 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = math.rsqrt %in : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %101 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%88, %98 : tensor<1x13x24xf32>, tensor<1x13x1xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.subf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %102 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%101, %100 : tensor<1x13x24xf32>, tensor<1x13x1xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.mulf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %103 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%102, %cst_31 : tensor<1x13x24xf32>, tensor<24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.mulf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %104 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%103, %cst_30 : tensor<1x13x24xf32>, tensor<24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %collapsed_74 = tensor.collapse_shape %104 [[0, 1], [2]] : tensor<1x13x24xf32> into tensor<13x24xf32>
    %105 = tensor.empty() : tensor<24x40xf32>
    %transposed_75 = linalg.transpose ins(%cst_29 : tensor<40x24xf32>) outs(%105 : tensor<24x40xf32>) permutation = [1, 0] 
    %106 = tensor.empty() : tensor<13x40xf32>
    %107 = linalg.fill ins(%cst_0 : f32) outs(%106 : tensor<13x40xf32>) -> tensor<13x40xf32>
    %108 = linalg.matmul ins(%collapsed_74, %transposed_75 : tensor<13x24xf32>, tensor<24x40xf32>) outs(%107 : tensor<13x40xf32>) -> tensor<13x40xf32>
    %109 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_28 : tensor<40xf32>) outs(%106 : tensor<13x40xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<13x40xf32>
    %110 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%108, %109 : tensor<13x40xf32>, tensor<13x40xf32>) outs(%106 : tensor<13x40xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<13x40xf32>
    %expanded_76 = tensor.expand_shape %110 [[0, 1], [2]] output_shape [1, 13, 40] : tensor<13x40xf32> into tensor<1x13x40xf32>
    %111 = tensor.empty() : tensor<1x13x40xf32>
    %112 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_76 : tensor<1x13x40xf32>) outs(%111 : tensor<1x13x40xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.divf %in, %cst_50 : f32
      %201 = math.erf %200 : f32
      %202 = arith.addf %201, %cst_2 : f32
      %203 = arith.mulf %202, %cst_3 : f32
      %204 = arith.mulf %in, %203 : f32
      linalg.yield %204 : f32
    } -> tensor<1x13x40xf32>
    %collapsed_77 = tensor.collapse_shape %112 [[0, 1], [2]] : tensor<1x13x40xf32> into tensor<13x40xf32>
    %113 = tensor.empty() : tensor<40x24xf32>
    %transposed_78 = linalg.transpose ins(%cst_27 : tensor<24x40xf32>) outs(%113 : tensor<40x24xf32>) permutation = [1, 0] 
    %114 = linalg.matmul ins(%collapsed_77, %transposed_78 : tensor<13x40xf32>, tensor<40x24xf32>) outs(%43 : tensor<13x24xf32>) -> tensor<13x24xf32>
    %115 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_26 : tensor<24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<13x24xf32>
    %116 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%114, %115 : tensor<13x24xf32>, tensor<13x24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<13x24xf32>
    %expanded_79 = tensor.expand_shape %116 [[0, 1], [2]] output_shape [1, 13, 24] : tensor<13x24xf32> into tensor<1x13x24xf32>
    %117 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_79, %104 : tensor<1x13x24xf32>, tensor<1x13x24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %118 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%117 : tensor<1x13x24xf32>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f32, %out: f64):
      %200 = arith.extf %in : f32 to f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %119 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%118 : tensor<1x13x24xf64>) outs(%12 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.addf %in, %out : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %120 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%119 : tensor<1x13x1xf64>) outs(%11 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.divf %in, %cst_48 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %121 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%118, %120 : tensor<1x13x24xf64>, tensor<1x13x1xf64>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f64, %in_107: f64, %out: f64):
      %200 = arith.subf %in, %in_107 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %122 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%121, %121 : tensor<1x13x24xf64>, tensor<1x13x24xf64>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f64, %in_107: f64, %out: f64):
      %200 = arith.mulf %in, %in_107 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %123 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%122 : tensor<1x13x24xf64>) outs(%12 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.addf %in, %out : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %124 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%123 : tensor<1x13x1xf64>) outs(%11 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.divf %in, %cst_48 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %125 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%124 : tensor<1x13x1xf64>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %200 = arith.truncf %in : f64 to f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %126 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%117 : tensor<1x13x24xf32>) outs(%21 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.addf %in, %out : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %127 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%126 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.divf %in, %cst_49 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %128 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%125 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.truncf %cst_44 : f64 to f32
      %201 = arith.addf %in, %200 : f32
      linalg.yield %201 : f32
    } -> tensor<1x13x1xf32>
    %129 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%128 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = math.rsqrt %in : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %130 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%117, %127 : tensor<1x13x24xf32>, tensor<1x13x1xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.subf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %131 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%130, %129 : tensor<1x13x24xf32>, tensor<1x13x1xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.mulf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %132 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%131, %cst_25 : tensor<1x13x24xf32>, tensor<24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.mulf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %133 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%132, %cst_24 : tensor<1x13x24xf32>, tensor<24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %collapsed_80 = tensor.collapse_shape %133 [[0, 1], [2]] : tensor<1x13x24xf32> into tensor<13x24xf32>
    %transposed_81 = linalg.transpose ins(%cst_23 : tensor<24x24xf32>) outs(%41 : tensor<24x24xf32>) permutation = [1, 0] 
    %134 = linalg.matmul ins(%collapsed_80, %transposed_81 : tensor<13x24xf32>, tensor<24x24xf32>) outs(%43 : tensor<13x24xf32>) -> tensor<13x24xf32>
    %135 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_22 : tensor<24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<13x24xf32>
    %136 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%134, %135 : tensor<13x24xf32>, tensor<13x24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<13x24xf32>
    %expanded_82 = tensor.expand_shape %136 [[0, 1], [2, 3]] output_shape [1, 13, 3, 8] : tensor<13x24xf32> into tensor<1x13x3x8xf32>
    %transposed_83 = linalg.transpose ins(%expanded_82 : tensor<1x13x3x8xf32>) outs(%47 : tensor<1x3x13x8xf32>) permutation = [0, 2, 1, 3] 
    %transposed_84 = linalg.transpose ins(%cst_21 : tensor<24x24xf32>) outs(%41 : tensor<24x24xf32>) permutation = [1, 0] 
    %137 = linalg.matmul ins(%collapsed_80, %transposed_84 : tensor<13x24xf32>, tensor<24x24xf32>) outs(%43 : tensor<13x24xf32>) -> tensor<13x24xf32>
    %138 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_20 : tensor<24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<13x24xf32>
    %139 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%137, %138 : tensor<13x24xf32>, tensor<13x24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<13x24xf32>
    %expanded_85 = tensor.expand_shape %139 [[0, 1], [2, 3]] output_shape [1, 13, 3, 8] : tensor<13x24xf32> into tensor<1x13x3x8xf32>
    %transposed_86 = linalg.transpose ins(%cst_19 : tensor<24x24xf32>) outs(%41 : tensor<24x24xf32>) permutation = [1, 0] 
    %140 = linalg.matmul ins(%collapsed_80, %transposed_86 : tensor<13x24xf32>, tensor<24x24xf32>) outs(%43 : tensor<13x24xf32>) -> tensor<13x24xf32>
    %141 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_18 : tensor<24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<13x24xf32>
    %142 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%140, %141 : tensor<13x24xf32>, tensor<13x24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<13x24xf32>
    %expanded_87 = tensor.expand_shape %142 [[0, 1], [2, 3]] output_shape [1, 13, 3, 8] : tensor<13x24xf32> into tensor<1x13x3x8xf32>
    %transposed_88 = linalg.transpose ins(%expanded_87 : tensor<1x13x3x8xf32>) outs(%47 : tensor<1x3x13x8xf32>) permutation = [0, 2, 1, 3] 
    %143 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_83 : tensor<1x3x13x8xf32>) outs(%47 : tensor<1x3x13x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.truncf %cst_34 : f64 to f32
      %201 = arith.mulf %in, %200 : f32
      linalg.yield %201 : f32
    } -> tensor<1x3x13x8xf32>
    %transposed_89 = linalg.transpose ins(%expanded_85 : tensor<1x13x3x8xf32>) outs(%57 : tensor<1x3x8x13xf32>) permutation = [0, 2, 3, 1] 
    %144 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_89 : tensor<1x3x8x13xf32>) outs(%57 : tensor<1x3x8x13xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.truncf %cst_34 : f64 to f32
      %201 = arith.mulf %in, %200 : f32
      linalg.yield %201 : f32
    } -> tensor<1x3x8x13xf32>
    %collapsed_90 = tensor.collapse_shape %143 [[0, 1], [2], [3]] : tensor<1x3x13x8xf32> into tensor<3x13x8xf32>
    %collapsed_91 = tensor.collapse_shape %144 [[0, 1], [2], [3]] : tensor<1x3x8x13xf32> into tensor<3x8x13xf32>
    %145 = linalg.batch_matmul ins(%collapsed_90, %collapsed_91 : tensor<3x13x8xf32>, tensor<3x8x13xf32>) outs(%60 : tensor<3x13x13xf32>) -> tensor<3x13x13xf32>
    %expanded_92 = tensor.expand_shape %145 [[0, 1], [2], [3]] output_shape [1, 3, 13, 13] : tensor<3x13x13xf32> into tensor<1x3x13x13xf32>
    %146 = linalg.generic {indexing_maps = [#map6, #map13, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_92, %55 : tensor<1x3x13x13xf32>, tensor<1x1x13x13xf32>) outs(%62 : tensor<1x3x13x13xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x3x13x13xf32>
    %147:2 = linalg.generic {indexing_maps = [#map6, #map14, #map14], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%146 : tensor<1x3x13x13xf32>) outs(%67, %65 : tensor<1x3x13xf32>, tensor<1x3x13xi64>) {
    ^bb0(%in: f32, %out: f32, %out_107: i64):
      %200 = linalg.index 3 : index
      %201 = arith.index_cast %200 : index to i64
      %202 = arith.maximumf %in, %out : f32
      %203 = arith.cmpf ogt, %in, %out : f32
      %204 = arith.select %203, %201, %out_107 : i64
      linalg.yield %202, %204 : f32, i64
    } -> (tensor<1x3x13xf32>, tensor<1x3x13xi64>)
    %expanded_93 = tensor.expand_shape %147#0 [[0], [1], [2, 3]] output_shape [1, 3, 13, 1] : tensor<1x3x13xf32> into tensor<1x3x13x1xf32>
    %148 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%146, %expanded_93 : tensor<1x3x13x13xf32>, tensor<1x3x13x1xf32>) outs(%62 : tensor<1x3x13x13xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.subf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x3x13x13xf32>
    %149 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%148 : tensor<1x3x13x13xf32>) outs(%62 : tensor<1x3x13x13xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = math.exp %in : f32
      linalg.yield %200 : f32
    } -> tensor<1x3x13x13xf32>
    %150 = linalg.generic {indexing_maps = [#map6, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%149 : tensor<1x3x13x13xf32>) outs(%72 : tensor<1x3x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.addf %in, %out : f32
      linalg.yield %200 : f32
    } -> tensor<1x3x13x1xf32>
    %151 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%149, %150 : tensor<1x3x13x13xf32>, tensor<1x3x13x1xf32>) outs(%62 : tensor<1x3x13x13xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.divf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x3x13x13xf32>
    %152 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%146 : tensor<1x3x13x13xf32>) outs(%75 : tensor<1x3x13x13xi1>) {
    ^bb0(%in: f32, %out: i1):
      %200 = arith.extf %in : f32 to f64
      %201 = arith.cmpf oeq, %200, %cst_35 : f64
      linalg.yield %201 : i1
    } -> tensor<1x3x13x13xi1>
    %153 = linalg.generic {indexing_maps = [#map6, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%152 : tensor<1x3x13x13xi1>) outs(%78 : tensor<1x3x13x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %200 = arith.andi %in, %out : i1
      linalg.yield %200 : i1
    } -> tensor<1x3x13x1xi1>
    %154 = linalg.generic {indexing_maps = [#map10, #map6, #map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%153, %cst_4, %151 : tensor<1x3x13x1xi1>, tensor<1x3x13x13xf32>, tensor<1x3x13x13xf32>) outs(%62 : tensor<1x3x13x13xf32>) {
    ^bb0(%in: i1, %in_107: f32, %in_108: f32, %out: f32):
      %200 = arith.select %in, %in_107, %in_108 : f32
      linalg.yield %200 : f32
    } -> tensor<1x3x13x13xf32>
    %collapsed_94 = tensor.collapse_shape %154 [[0, 1], [2], [3]] : tensor<1x3x13x13xf32> into tensor<3x13x13xf32>
    %collapsed_95 = tensor.collapse_shape %transposed_88 [[0, 1], [2], [3]] : tensor<1x3x13x8xf32> into tensor<3x13x8xf32>
    %155 = linalg.batch_matmul ins(%collapsed_94, %collapsed_95 : tensor<3x13x13xf32>, tensor<3x13x8xf32>) outs(%82 : tensor<3x13x8xf32>) -> tensor<3x13x8xf32>
    %expanded_96 = tensor.expand_shape %155 [[0, 1], [2], [3]] output_shape [1, 3, 13, 8] : tensor<3x13x8xf32> into tensor<1x3x13x8xf32>
    %transposed_97 = linalg.transpose ins(%expanded_96 : tensor<1x3x13x8xf32>) outs(%84 : tensor<1x13x3x8xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_98 = tensor.collapse_shape %transposed_97 [[0, 1], [2, 3]] : tensor<1x13x3x8xf32> into tensor<13x24xf32>
    %transposed_99 = linalg.transpose ins(%cst_17 : tensor<24x24xf32>) outs(%41 : tensor<24x24xf32>) permutation = [1, 0] 
    %156 = linalg.matmul ins(%collapsed_98, %transposed_99 : tensor<13x24xf32>, tensor<24x24xf32>) outs(%43 : tensor<13x24xf32>) -> tensor<13x24xf32>
    %157 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_16 : tensor<24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<13x24xf32>
    %158 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%156, %157 : tensor<13x24xf32>, tensor<13x24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<13x24xf32>
    %expanded_100 = tensor.expand_shape %158 [[0, 1], [2]] output_shape [1, 13, 24] : tensor<13x24xf32> into tensor<1x13x24xf32>
    %159 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_100, %133 : tensor<1x13x24xf32>, tensor<1x13x24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %160 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%159 : tensor<1x13x24xf32>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f32, %out: f64):
      %200 = arith.extf %in : f32 to f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %161 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%160 : tensor<1x13x24xf64>) outs(%12 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.addf %in, %out : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %162 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%161 : tensor<1x13x1xf64>) outs(%11 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.divf %in, %cst_48 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %163 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%160, %162 : tensor<1x13x24xf64>, tensor<1x13x1xf64>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f64, %in_107: f64, %out: f64):
      %200 = arith.subf %in, %in_107 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %164 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%163, %163 : tensor<1x13x24xf64>, tensor<1x13x24xf64>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f64, %in_107: f64, %out: f64):
      %200 = arith.mulf %in, %in_107 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %165 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%164 : tensor<1x13x24xf64>) outs(%12 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.addf %in, %out : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %166 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%165 : tensor<1x13x1xf64>) outs(%11 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.divf %in, %cst_48 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %167 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%166 : tensor<1x13x1xf64>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %200 = arith.truncf %in : f64 to f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %168 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%159 : tensor<1x13x24xf32>) outs(%21 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.addf %in, %out : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %169 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%168 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.divf %in, %cst_49 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %170 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%167 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.truncf %cst_44 : f64 to f32
      %201 = arith.addf %in, %200 : f32
      linalg.yield %201 : f32
    } -> tensor<1x13x1xf32>
    %171 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%170 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = math.rsqrt %in : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %172 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%159, %169 : tensor<1x13x24xf32>, tensor<1x13x1xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.subf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %173 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%172, %171 : tensor<1x13x24xf32>, tensor<1x13x1xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.mulf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %174 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%173, %cst_15 : tensor<1x13x24xf32>, tensor<24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.mulf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %175 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%174, %cst_14 : tensor<1x13x24xf32>, tensor<24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %collapsed_101 = tensor.collapse_shape %175 [[0, 1], [2]] : tensor<1x13x24xf32> into tensor<13x24xf32>
    %transposed_102 = linalg.transpose ins(%cst_13 : tensor<40x24xf32>) outs(%105 : tensor<24x40xf32>) permutation = [1, 0] 
    %176 = linalg.matmul ins(%collapsed_101, %transposed_102 : tensor<13x24xf32>, tensor<24x40xf32>) outs(%107 : tensor<13x40xf32>) -> tensor<13x40xf32>
    %177 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_12 : tensor<40xf32>) outs(%106 : tensor<13x40xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<13x40xf32>
    %178 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%176, %177 : tensor<13x40xf32>, tensor<13x40xf32>) outs(%106 : tensor<13x40xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<13x40xf32>
    %expanded_103 = tensor.expand_shape %178 [[0, 1], [2]] output_shape [1, 13, 40] : tensor<13x40xf32> into tensor<1x13x40xf32>
    %179 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_103 : tensor<1x13x40xf32>) outs(%111 : tensor<1x13x40xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.divf %in, %cst_50 : f32
      %201 = math.erf %200 : f32
      %202 = arith.addf %201, %cst_2 : f32
      %203 = arith.mulf %202, %cst_3 : f32
      %204 = arith.mulf %in, %203 : f32
      linalg.yield %204 : f32
    } -> tensor<1x13x40xf32>
    %collapsed_104 = tensor.collapse_shape %179 [[0, 1], [2]] : tensor<1x13x40xf32> into tensor<13x40xf32>
    %transposed_105 = linalg.transpose ins(%cst_11 : tensor<24x40xf32>) outs(%113 : tensor<40x24xf32>) permutation = [1, 0] 
    %180 = linalg.matmul ins(%collapsed_104, %transposed_105 : tensor<13x40xf32>, tensor<40x24xf32>) outs(%43 : tensor<13x24xf32>) -> tensor<13x24xf32>
    %181 = linalg.generic {indexing_maps = [#map12, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_10 : tensor<24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<13x24xf32>
    %182 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%180, %181 : tensor<13x24xf32>, tensor<13x24xf32>) outs(%42 : tensor<13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<13x24xf32>
    %expanded_106 = tensor.expand_shape %182 [[0, 1], [2]] output_shape [1, 13, 24] : tensor<13x24xf32> into tensor<1x13x24xf32>
    %183 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_106, %175 : tensor<1x13x24xf32>, tensor<1x13x24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %184 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%183 : tensor<1x13x24xf32>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f32, %out: f64):
      %200 = arith.extf %in : f32 to f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %185 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%184 : tensor<1x13x24xf64>) outs(%12 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.addf %in, %out : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %186 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%185 : tensor<1x13x1xf64>) outs(%11 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.divf %in, %cst_48 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %187 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%184, %186 : tensor<1x13x24xf64>, tensor<1x13x1xf64>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f64, %in_107: f64, %out: f64):
      %200 = arith.subf %in, %in_107 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %188 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%187, %187 : tensor<1x13x24xf64>, tensor<1x13x24xf64>) outs(%9 : tensor<1x13x24xf64>) {
    ^bb0(%in: f64, %in_107: f64, %out: f64):
      %200 = arith.mulf %in, %in_107 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x24xf64>
    %189 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%188 : tensor<1x13x24xf64>) outs(%12 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.addf %in, %out : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %190 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%189 : tensor<1x13x1xf64>) outs(%11 : tensor<1x13x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %200 = arith.divf %in, %cst_48 : f64
      linalg.yield %200 : f64
    } -> tensor<1x13x1xf64>
    %191 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%190 : tensor<1x13x1xf64>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %200 = arith.truncf %in : f64 to f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %192 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "parallel", "reduction"]} ins(%183 : tensor<1x13x24xf32>) outs(%21 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.addf %in, %out : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %193 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%192 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.divf %in, %cst_49 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %194 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%191 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = arith.truncf %cst_44 : f64 to f32
      %201 = arith.addf %in, %200 : f32
      linalg.yield %201 : f32
    } -> tensor<1x13x1xf32>
    %195 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%194 : tensor<1x13x1xf32>) outs(%19 : tensor<1x13x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %200 = math.rsqrt %in : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x1xf32>
    %196 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%183, %193 : tensor<1x13x24xf32>, tensor<1x13x1xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.subf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %197 = linalg.generic {indexing_maps = [#map2, #map3, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%196, %195 : tensor<1x13x24xf32>, tensor<1x13x1xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.mulf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %198 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%197, %cst_9 : tensor<1x13x24xf32>, tensor<24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.mulf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    %199 = linalg.generic {indexing_maps = [#map2, #map4, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%198, %cst_8 : tensor<1x13x24xf32>, tensor<24xf32>) outs(%3 : tensor<1x13x24xf32>) {
    ^bb0(%in: f32, %in_107: f32, %out: f32):
      %200 = arith.addf %in, %in_107 : f32
      linalg.yield %200 : f32
    } -> tensor<1x13x24xf32>
    return %199 : tensor<1x13x24xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_24_torch.float32_19: "0x04000000703B3F3EC2156C3CDF9436BEFC7E283C01BEA83DEF772B3E8B1D873DF848063F5A14BD3DD1DB1D3EEBA688BE55D5EB3D41E7B03D9302D93D1807BABD954E533EAFB2F8BD47A7F1BCA8540D3D85E0623E2EEA993D80EC58BE55D056BE78E5ABBD",
      torch_tensor_24_torch.float32_18: "0x040000003FEE613FFFDA7F3FBAEFA43F806EA53F5020733F3F81733FAEBA823F00C4813F918E603F04952F3F471C433FD1A87F3F5F25833FCDAF743FC48F2D3FE2DD953F2D2B7C3F387A3D3F5470AB3F4B5BBB3F05B1733F682C3F3F3E2D893F6C44823F",
      torch_tensor_24_torch.float32_17: "0x04000000D9C5A53DA242D03EFDBDCF3DA87D54BD16C7823DB00862BE835D0A3ECDBE293EEB4703BEC618BC3DCBBD66BC5FCA8B3A3AB8C23CDB9931BE72830DBE2AA4EB3C8B9BF3BDA10323BD670AE53BD538CBBE7DBAF3BCDA77A2BD97071D3E85838E3E",
      torch_tensor_24_40_torch.float32_1: "0x04000000856A03BE7BDD643DDEB858BD74B0EEBD643FC7BDF89833BDB01DBE3D6BE6E23E638982BE3CDC79BCB8AD14BE4C59F83D354F893DC6AE82BED181B6BE98DD77BC9DFD713EA2F5B2BE7AE7953E9CEC603E4C7F51BBA896A5BE375F7F3DF82929BEACA286BE8E6D163D23350BBD15AFEBBCDCD12B3EE9E4AC3D1F9FB7BCE43D4DBD7842B83D1CB0BFBDB1DC18BE528B51BE3C2D133EFB6C043D4D59C2BC205123BE809CA4B830C192BD3FD441BE13C5A93D56FFE1BCB2C778BD682A9E3A8594233E842CE23D71A9D2BD9CE381BD6EB821BE5673BB3BB66B7F3E24B12E3E12DD8F3E5C6165BE66CA19BD2BE2733D29D1B0BD3D7AB53DD702C23E1C8341BE20F51B3E383B70BD376E22BD36AFCBBC698426BD46F460BE055696BE483C37BD13BC7EBE697D9BBDC207B8BD066F213E1800C3BDCC31663E02E0483CACDB3B3E9EC67FBD12D846BDDAE730BE9B9B54BE451D3CBE963FA9BD0142A03ECDCF623EBC8F993E9540D9BE05DDDFBDF0988C3E9F0D843EECC9913ED2428EBEFCACC5BA7C25AABEF53588BC224F5CBD32C75E3EB233C13C07CC80BCFA9FB33DDEF89D3B119ABD3E6193F8BC9E1329BEBF8500BEFADA903DCC6C043E16FE6FBE52145EBD2D261BBE0FDD61BDCF215F3E6AD31CBE20E3D1BEDAEABE3DF03710BE6C0513BE3BB464BE33F1D9BDE4D8D13CC11BABBEB159CDBDF12D253E701E323D87243D3EAB2B3A3EA1F4D73DB656B63DC2461CBE5E61F83D24B05F3E941AF4BDAD9A0A3ED0BC29BEAEF5AABE0A2D043E053136BDE9FBE6BE94F1183E7B136C3DDCD9603E28669DBE2826623E00FA323E6140ECBE2204C0BD4C93F1BEC8E5A1BEE64E87BDC57A953DADE890BD5BACC83DE41561BEEE4088BE4C7BA93E4DE996BEFB5CDB3D7E008ABE743F32BE5624AB3E97718BBD00B8703E80A6093DAAED3C3EF135603D964A18BEC59C6D3CF82FC5BEC265C4BDB6C0A33BC5268BBD982B64BDCD55A4BED1FA92BEBC2DF1BD7E19AEBDDC2B28BEEC27943C0A50883DFCBDDDBDECAB013EB05A543E303C053D42254ABE21FA4DBCD8ED8A3E6704D63E48EF5B3E04F7C13D9544B6BCC6CFBD3D7C1D8D3EA4DD1DBDF88E673E8231CBBDEFC675BD3B8D81BE2F44353D4EEE62BEF2D2D0BE8432F1BD98995ABE941C943D8CF17EBE150CF6BDDF3F893DAC1EE0BD8A6C2DBD153929BEDE5CBF3DCF19963D5555243E064798BE6F6767BE6427563DD635093E4F7B083E1214B9BE8FC4A93EB60E433EA67E3DBE034DEFBD747DC4BD4656DDBD6D5C0C3DA30DC63D0893A4BD525AB8BD4741B33EA0922ABAE2C209BE62938D3DC35439BE4F009FBED38FB8BE067F8E3EF0833BBD27A60FBEEC5A183E1822A4BE884A173E9FAC763EC05147BEA4C7DDBD897C713DB8617F3B04358C3DE5EB43BE144A8ABADA91463E2525F53C61D712BD0A2BDC3DE88D0EBEB968F1BD6032803B5A32CDBC4F88963DC30556BE146FC33C1844B33D8A05A03D466557BE9CD2BB3DF0A7783EA7B5D7BC5CB3FCBDF66EB73EF2E9853D41FA4B3E701E5ABE786358BE0E8BB33EE82615BECACB9E3D3E1B343E2AD9D5BDE7FB823D1C3DB83E6715A43D556352BEFBE1C6BD7D32DC3C8E862C3D7B60F93DC1E2ED3EAE1781BEFF004DBE54EB6D3D814E5BBEF6831D3E3B3E9BBEA7D775BEB3DC503E4ABA953EC2D88ABD2628A1BDD79C8ABE696C9CBEC77C253E158966BED2232CBD8443EA3D04A89BBE4AF485BEFF4F2A3E87C5943E403FDB3D39B163BD810B2E3D1E73A53E20EF0BBA3ADB4FBCF5EB70BC366B82BD78CD623DD5EA0FBE0C91673C28615D3E4F1608BEF6A622BDC77614BD6F6C97BEAC74BF3B042A803D984B96BE8C7E0A3CE03CD23E472E2C3DB58D893E5AD18BBDACFE3EBEA48609BE089A06BED166D13DE3C84EBEDD5C36BE950BDA3E4109DBBC364A5DBD0BF9053E9D64143ECC5C1B3E0C9D07BEB433E83DEB050EBDBA12B7BD6185CABD49CF97BDABFFEB3D8A99F9BC47BEA7BCA2D8F5BD7BF645BEB2948B3EA019093E007AD63D6F5009BE938D893E57EE0A3E81D775BE48B423BE4991443E502133BC7A86143EE35F50BED6649ABD0BA32C3E918B783E25B9EA3D00FA9FB986E9B5BDAE5352BEB875273E2DD792BEAE71E93ED4816D3D2F98C83ECC20953BBC96AC3DC2D7BCBA4AAE573E8385613EA28C91BE5CF9C6BE5A07EB3D3C6C973EA1B7C43DBC2A71BE4C4C61BE68ABA03E030BD03DC3D2033F26AA043EF0F4CA3A2FDA72BE39A28B3CE87E5FBE28F53CBE37AC343EEC0AD43D3FDD9FBDECB46A3EAE8176BE5229BEBD9C88E33D5E06C6BC161B363E8F6E09BD5AE6C73E1F0809BE656464BE3A932A3EC78E87BD9100B43D2686D4BDC524103EB18BEEBD1416C93D8A66BB3E13AB93BC356841BDF63C853EB97F773D43AD8ABE8134083F7C6907BD42E1DE3DD94106BF52B8BBBDAEA64B3E127B99BE200911BD3CAF813EB162A0BD19A7CEBDB414F03C746BFCBD93D2503E3F72553D84EC423E500896BB27CF4C3E57F168BEDD4F0F3EEA5D843E698628BFE549EFBDCD2C8C3ECE581ABEE05EA3BD90BEEF3D107CEDBDB52115BDD2FCF8BDEB0485BE6C3B513B8E7458BD33AEBFBEC2ACD5BC70D1733E0A5382BD43D60DBEB83F97BE7B128E3EA47CC5BDE9F3D53D8DFD12BE40DBD4BE81F18CBD283F8E3C7231213DD52102BF6979973E036FD8BD61A1AFBDF8F15F3D27C57E3D5E378E3BF0F2D53BBE44BD3CA1CB11BEB7AAFFBD60BFF8BCAE72CABC7236473D964A7D3D3C54243E0A5251BE777E66BE7ABC0F3E22281BBE316F84BD2E0BF5BCF4D4623E886F213CEFBF9BBE05007D3EE1C0983E4FBD2ABE1AC50B3E92F3F5BC20491DBEDAB062BEF070AC3E319BA23D8D0511BEA39CFCBC148564BEAF4724BE9036DC3C9CFAD7BDD44FB73C5B453CBEC9C62ABE4001F7BD7D1ABC3E9070813DD4F792BE76EA0BBE5324E7BC1C9068BE886D883D509CA4BDF3BC243E038D30BEEC4EF7BDBCAEF1BD87EE8E3DD2D4123D5044793E2E49D2BE69ED9E3D168367BD85D46A3EC48531BC215A753EE894F53D446F33BEFB05E8BE7FE092BE9372873EE67B4DBE039693BE1753493E68A98A3B55E9773D1E96A23DE34838BDBE50963E0BF259BE1914C1BEECBB04BC8EC7C73DF7338DBD5C17CF3DAA7D9BBE6690A03E0AAB223DB0E52EBD3787543E20CD89BEE0BA843E7E072E3E69ECA03EE753E13ED6E940BD2A4E5CBE6C212C3E66BD263D69B79FBD7D04A33E1EF7803E8829EEBD853760BEFFB45FBCACE1703C9EF8643EEBEE16BF753382BE4BC40A3E179496BE08728D3D3856333D1C1EDBBE0C444D3EE90C3CBE5683DFBE261988BD34C758BEB0743F3E18F0D3BDAEBE0B3E4CFC92BEA15321BE1733E43E4C9E033D606807BE36CA1D3E18E0D4BE6023473EFAB70E3D2237A83DCD358A3DDA8E55BE42C5393E99F765BE0C8BBA3B5475093E838CD7BCFF17753CB81549BEC033853E0C92903C0E0D9ABDDC26D4BD96980FBE88CC3BBE5E85AC3D04B6523EF65D2A3E3B3F8E3E9EA1DE3E61E9B23CEDD69B3EAE8A2F3E0FF9983E74C4CDBBDDC11D3E86DA053E5A97C7BD4A9C463E8D049F3EE696093E760178BD2A1E093D785ABF3D0ED2A53E59F484BECD2C1DBE240856BD68FB89BEA5605D3E72B781BDE360253DDE335EBE26805B3E315B603E1C75EDBEE3E17CBEC298743D41FA5C3EF8E034BEC383583EFBAAB53CECE5B63EE7A74B3E3C6A293CF0F4203E79FE873E8098823D890BC4BE0DF77C3E83B8943E88C643BECB9CFEBEFD25E83D75AED03D64A5353C8126683E583DD63C10C802BE4A3094BDD3598FBEC3C1DE3DCE31CE3D3D3DC8BDD4D342BEEE589FBE2D1C2FBD5B012FBE7A95BFBD4F9C2ABE28B6C73D725AB83E63BCCF3C3AE793BEF3FB413D3E02B23BA3B2393D62685CBCFD812DBE63DDBF3D5D10EEBDED2293BD28504EBDECD0DD3D6A6FA93DE0F6C3BCBBE68BBD122E813E543BF03D28E162BDC740173ED5CE453E4D6F7E3D62755EBEA6AA15BCFF8B6BBE2A0A0A3E3812A9BE46B605BEFA3B3ABDA3341E3E2C3A5CBE92C7093E4B216EBE5A829B3EC864A3BEEDF0DBBD1999EC3DB65D4B3E22DA5DBED8F7CDBE2A4440BEAE97C4BD3CC895BD6D1B2BBE8A03A63BBBA2823ED97717BE9E832DBE5F27373EB6071CBC72E5813E604A93BDFD5E12BE3C72A5BD2A35C93EC87D3F3EA8F933BE9670D23DD2B2CA3C17D5D6BE07980D3E487C003E8BE0363D56DA6ABECE0ADF3D58468E3D62EC303E8AD73ABD7158D2BCE241963EF819DFBDD5A9CC3EF46F013B0B15013EDB5CA13D8214F03D5DD696BE9712023FC19E3E3E1C96B93D717125BE015C9A3D2698E23E1BD12FBE8EC40A3E744420BF50BB05BEF97F29BE75178E3D5AE8D23D5A1E9DBE5C53023E18FEC13B8726553EC9A25E3ED0043C3EA687CC3E0819F2BB815D76BE72834BBEE659243FE4CCF2BC014C86BEC363A63C352A663E486CF9BC51321EBD45B43E3EAA2075BE222F19BEE5A3FDBD69DEB53E6763813EEFDFA23E02DB0CBEEB9B543E34D48E3D6C2EB9BD81A1353C1A78493D664E10BC2D44B13DC293C33D88BEA4BEC06598BE20D51D3ED3687D3DA43C383E7816C8BD1C378CBECFB1A1BE8DAA7ABCD7B97C3E9C4F813EA5D6113F9B5EA7BDDB8BE0BCE3177FBEC2DECF3EBAE9133EE61A2CBD8F1401BFFF0E8F3EB7FA89BE13AC83BED320D13D0DD08C3D8821CA3EB839BDBE0CE24BBEBBF691BDD439823E52A038BE4A4E89BD9FF33C3D8FD0D73E6182843E27766BBEA1B0283EC58E953D54F2BABDDFEB91BEDAF8D93E303AD4BCA2C2ACBDB7A0493D3D908E3DCC40103D3628893E806779BD88F286BB890900BEAAB27BBE42CA12BE373007BEE683853E603B9CBD46B2DB3E223133BE3804B03D7809BCBE78AB02BF85E519BE6E50253D24037B3C6FE11F3ECDA6C9BE9EF8AF3DCB62A0BE2EE6173D52F38E3E26FE49BD1C5E503E537F7F3E0B6C02BEBC76CB3D81B313BED4D06C3E5AE4AEBDDE6CC5BDD5FC443D80B4203D2DA9863DC3C5E93C840A4ABD56228FBE0BA6B6BD314407BF6BC9283EC93AC1BD7DF4A0BE77B602BEF226E93E54D737BE965E4C3D914AA33DB68226BD403A663CB7372E3CAF82E7BED096193FFBDA7CBEF1CC56BE4274573E962E1BBE2BE78CBE071D14BE24150CBCC9056DBE7C1AF53DBA6FB03D5C75883E7627C63D66179CBEEBB56C3E82EC09BE275DA63E51EC2F3CAB1CCE3D6E9231BE413DABBD703F0B3EB3C30CBE330AC13D475975BE3776393E551ACABD633EF7BED7AE83BC988F35BD683D07BD2FF0C7BEC4CF89BEC53FE4BDFA1637BEF84A09BDCF3FEE3C2AE29E3EF88A223E67C7893E6FC101BDC029D53D61F5C43E14F5F5BD3DBDF3BE955B7D3DE14D443E0C95F43E43FEDB3E382F983E6F32B03E3A0236BE3A6E87BEDD7A2DBE",
      torch_tensor_40_torch.float32_1: "0x040000004D2F91BD90E3EC3E87B2933E560283BEC02A6ABDF3A66B3C751EBFB95FEEE23CC7F752BD86F698BD9B5A8BBE9F69623E41CC963EA54A923EA71AC2BD831200BED5F129BDC9E9A5BEC5276CBEA3ECC3BCC835C9BE2B32ED3D0B23DFBC2D14EC3DF765DCBD521776BDB224DE3CA3984ABE4FB8323E234B933CB85AFE3D18F8593CA3D184BE672287BD5A935EBEBB581BBE6B4C83BED9DC913E8A709A3E0081B6BE",
      torch_tensor_40_24_torch.float32_2: "0x040000006C10123EDE4518BE5D508E3E2800AF3DFE27433C3F183B3E8978E1BD0830EEBD3C9B083F83767E3E345BA63CFD54DFBC50A3823DB9ED753E9D9E81BE4BA0BC3D168004BE8B8BC93DFDA2BF3DEC21F03D1C63E73D3CCEC93DD466FA3EE42A043EED0E8DBD9A8E50BEB693523E1CCDE5BD6769173E7B8C673DE6B7623E9FF173BE114914BEF089ADBC792C93BE5A948FBE62CB9B3EFD653D3E98EFE3BD1E78A3BCD0EA8C3D469239BEC3194EBE4195383DE679ADBEC3199F3D05558FBEC087A2BD344582BE5BE4AD3E0B96223E2F2E40BE182A44BEED79903C330AC83DF955533D25CAAD3DC304433DB90DB5BD17B5793EADDF5DBD36E182BDD04C75BD07EE143E640238BE6565D6BDFD9FEFBD37DF57BCD381B1BEBCB6B63CB15284BE1B36AABE8540B43E4431B43EB1DE8DBE320C93BD8EB69C3E4DF98ABC3DA2283EE8D485BDE8ECE23EBDE625BD2136B8BD58A4FCBDCE47C2BD262D9BBE6113973E4BF9933DFEF980BE0EA93F3EB6A9893D64B9773C5C4FA23DADCC9ABB4EB2553EA2C724BDD4DEB2BDBA70313E8362243E76BD53BE5117143EBD16C43EA0C1493BC890FABAAFED8DBC7301A8BDBB8E893EB163613E35FD92BE003B37BA4716C2BD1524EA3E3758CEBDF37E7C3D845FFABDB04E523E63A859BE9DF8BCBD05E735BE7015063EBC3B913C18157ABEDCB3F1BD5C66DB3DEEFE56BE0E02253EB5183CBE2F4EA93D6E6B97BE26F3D0BEE9F509BE40C0C4BDF4EC593EB081743EE223933D99C6DF3D6E0A75BEC5BF49BDBD7C553E102C4A3EFBAA53BED4568C3EB7D818BE9AEBF13D2A146F3EFF284E3D0CE63CBEC1EFA5BDBFAC6F3ECCE89CBE3824843C58C3683E21F683BE179FBD3D447B17BE2A77A0BDE42BF2BDBE9A393EC5E8C5BEA64A22BDE0BCF33D680DBE3D715E403E4C78E2BB3BDB4FBD608193BEB826743E82915A3C6C0E88BD42A680BD2B3F35BED3F81EBEA434C2BBC46943BE5E041F3E7D94183E8EE52CBE3E8DAE3D2D4E4ABD96471EBDDBC0893E306C1D3E7CFF0A3FE7968EBE4CA72A3EB390883E634D2C3F1002A1BEE2F3F1BDDF0D113EB9DE0E3EF6E7993D020D22BEF023A6BD58E7A33DCAD812BC2431063ECDB6473D14ABB93DD7D6DA3C909D653E14DE2DBDD33B6DBEEE23E03E718511BDD68D09BEABF486BEA807DC3D1D338FBE331EF9BE8717863E79E847BE53225CBD6DC2803E014731BE34AC5E3B864EA53DE8499FBDD4930E3E76A291BE7CCD0D3D237AA53D6625E4BE453C06BDBD2178BD9A58C6BE2DAAD2BD8F0C273D55F81B3E4E86063DBADAEBBCDD57263C1EDFB43DD810AEBED0463C3EF5AD8F3E93F160BDCE9F74BDDC16243EB1925BBE086AD63E7AAA56BD0F4D6D3E5D559DBEA2079CBD424953BE565CE2BD8F529B3EAF9B4D3E2FDBBF3D6B9EF33DC8F0ACBD6701B53D901B543EFBCB40BDF4FC323D91F5593C10ED64BCF45E133EB04498BE383107BEF1CE22BC7F905CBD63D0823CB7AEAD3C76A3C5BDDCB656BEB13E1DBEC4DE72BD79150FBF5075A03D18A56ABE107086BD2E22853CF4799F3D993EB2BC6F8F663E70BBBFBC2F320CBE809882BE8ACCFA3EA907D4BE146ADBBCE966503C090517BE8F22863E9F6CAF3EF07E683E540F2FBE3B8C83BEFEE6AD3E334175BE0C1F8F3D6A4DA13DB476903D190503BEB776213EE7058ABE56A3B3BDBF45893DE16D253D45A78E3E999C37BDB690383CEBAA2B3EB60D30BC204FD6BCA3281B3E54C83ABED5DD74BDF23CC1BDD952AF3D558ED43DFF1DC5BE578498BEE8088ABC9D317A3E03F484BEA031D13A9E23813E495DA8BD0197D2BECEDC05BE1A2CB93E6C8DA23E9876B7BEA8CA343EF1D4363E46EC6FBE578F4BBD7109993ECC31A3BE4673103CA221E0BD5DD6C43DED678F3E391FA9BE4D022EBDC954683E4B0132BD1C828A3EDA97463D16D9D23EE34DA2BE6EAED03D2652863EB4150D3E7F4D89BE3D4C03BC9E15933E3D8BB53D407158BE0E982DBD753732BD4DA191BEA638553E4602DDBE38B50BBDC9B5E6BE42BA89BDC3A5C3BE2C86FB3EA63B523EF5607C3EB880E7BD1B7D413D55F7E23D17B0DFBB9FBF95BD834A003E6798493E9332003E0DDB8D3E1A7CE9BBFD11ED3D0645ACBDC45C1BBE8A86393D8BF8F8BD5C4C42BEBBDCE63E52D364BD4327F6BC33FBF3BD1D68973EDA95213E944C653E6E8E4DBE96080F3E4F6310BEA43D083EE67D32BE0434EBBD30A7B3BD03EC96BEE440A33E5CE055BDE8A67DBDB6ED1B3EC34B893D974DF2BC787BA03D671E243ED267B63E03C4CC3DDDE104BE9685C43D36949BBCB65ECF3D32BD0DBE77754D3E90F02A3DEC3C893E6A7C063E1147B0BD851D533ECDCFAABD36528C3ED1D7E8BDD71F5FBEFE4DC33CF8495DBE83C57C3C5F4ABDBE0CA4F0BD1773FABEF4A20C3D4B72FC3DCCD3983E4AC8B33DF5164DBEC50194BD6141293E3CA7883EBC13B1BE0E49073C6DE5C93D01D576BEA86639BE8F5ABE3D5C55983DDA7E15BE589607BED1F2F3BDB1DFD8BDCD4001BEB053243DFFE8DF3DDC47A43D202C6D3A9E0F623E85353ABD141D8E3E31CAA8BDB8B26DBE155073BEA1A9A3BEFE8E2CBD0838813D6E45FA3BFB6E79BED1983DBD33D0AB3E5144483D98979EBE73092B3EF12594BD94FFE7BCD268B3BD910422BD13BFFA3DC09AA7BD3A23153E8AD7CABE073C49BEC9608FBE227E283EEC813D3E34B1A3BDD578B1BEF7F724BD91F7313E29D267BE939D47BE3CF64A3EF1F358BD843A9ABE9D42FB3D56A89A3CE960DD3D5803E2BDC2FEB93D398B8EBDF2B7F2BD4C8251BDB03CFBBD091FD33D5A52263E15C3E5BD0F2B3B3D8E815EBEBBFB803D2E24A93CF3741A3E7CF9023F9D3F74BC147578BDCC41A33ED3FF0EBE45BAB53D143BE43C1B4E803CB7E9E1BE15C490BD94B59BBD4E9F203EF24A083E524993BD563D0B3EDEC21F3C7866953EFF365DBE2775F0BE458D60BEBD04143F2E2058BEA411503E18701EBE9723443D71A7BD3A618C20BEF5BE423E1E53B8BEC801993D8240123EE613843E7ABF1BBE35C52BBEF9F59DBE15532FBEDE7AF83DAFE2F13D32B4FABC303C5D3E6E9B9ABCFADE713DE8C84CBCDEB535BD4EA205BE60FAD0BD6468643DB7C370BE8A0B483D577313BE141B8FBE468E883E78AA1F3D93A291BD0A3726BE174D29BDFEFE05BD6C82A0BE72D3013E32B3FABCB9E081BD609FC1B8C0CA2E3EF8353A3E30EBA5BD3F404B3EC29D44BD085AFD3EBCC6EEBD2C73DD3D4415AABDDAFE95BEF0ABD2BA080932BE9CC099BEB92802BD9AC5863D1EA18CBC72CAA5BDD7B7893E1CC3F0BD8114B83DC82E253E6327653E5C9E4B3DCC0F10BE7B56633E0FF637BE1816B6BEA35C003E90BF42BEB86E1FBE9ECB5E3E8A99A4BD02283D3E4BE8883CF452473DEE43053EB216EA3DECCFB43DEC14903D70440ABF5C12543ED56037BEEB2B22BF11311DBEB087A63A1EE252BD276C40BE663BD0BD497CD53ECEE1723EE88B313E70E90BBE87685E3DE738B83D663941BED8D6743EB33990BE081335BE8C3C793EAC46763EF0EDAA3DBB87833ED1AD083E8B7344BE7AD4C6BE61780ABEC39166BEB51F52BE2EEEEB3E5D068E3DBE7448BE9AC402BEC13838BE5D0BF03DB951093E883D2F3E3EEC46BC8019363D1FCAA0BD1809C4BE57D1193EA38BECBDFF475BBD808439BE65510E3E5CCDEA3C88F6603E7C61283D242991BE3BEF09BE6491F8BB9EDD22BE7509193E84E3A03DD322683EDA4D5DBEEF0AD8BBCD562B3E32A83FBD3ABF8C3DDC98AE3E38710E3F3C4C5F3E7A7C013D471B8EBC168E7ABD36674C3E4640803CC119B63D8C8F95BD808A353E681ABC3DBE764DBE7412B2BCCDEC243CBFFB7C3DEB27F33D6C29223E03A0FC3DA0DAAE3E5AE643BE8059CC3DE44422BFE2A3473E90E8233EC3C75E3E8C4A7CBD44FFDABD905DFD3ADEE35ABE39DE963D2B6C2ABD732D6E3EA2E0973D95BB73BEA1D4183CBAA2D93D4F1501BE14F2CDBD32B8D63D62BAFA3D907DCDBBDA2893BD05CEF23C2B01DBBECF1E41BEFA5B153DE87ECBBC87180B3EEFD50C3C72308BBE84DD783E90E685BD2117973E43860ABE1E1BCCBDF533AFBD1281C73CAA93D63D511AFEBDE75F253D06F2E53CC8DFC0BD5416B53E0CCB45BE8DC753BEC1DB83BE554E8CBD55C198BEF1D9663E1906A43E8F6EAD3E139C9EBE08B65A3D60FD49BBD0058B3DFD392DBE04A606BE09B303BF3AC556BECD1EBEBDC207003E7E3E85BE841636BE023C8EBEF9C3F03D5B6E44BEE7A3BEBD6FCD273EB7A3273DFEBEF63D789D693D313A5CBEF608513E5A9D2A3D308B47BEF2E922BDE29015BE94DF5DBD06E3A63C4D67A9BEB4DE9A3C876F55BE37E6043D9B1D4C3DCE9DDEBDACE181BCB19866BE4BF7043EBC73B0BB18D4DF3E57D9C0BD7EC7563D1A250D3E2F600ABD2BF91C3C2C8D913DD25C2ABE22A6A8BEA837953D5040D2BDA826E03DBD48133FEA00DF3DF40AB3BED41385BE2A1006BE4E5B553D87D754BE6A4FA0BE1E6A523E63A4793D1B331CBE5BBEC53DB22C6F3D738367BE1B1122BD8891C23E0B36D9BE28F6B73DF09FAD3D9AA2A33D5137B13D71A9323DF9A368BE4FD1BDBEBD1262BEC4483E3E211FEBBEFA63E3BD340273BE7545963E31AAC5BD55CF60BC2F532D3E7B1B233D48A98B3E40507E3A96B426BD0CFC403C3A06DFBDCCC0C2BE046F153E66FAEE3D185106BE9A1AFBBCFEC53D3E6E0C1D3EF036433A5927E93C2559D03DA038DA3E48CD29BD661F7C3CC0DEB03E58E1EABC5A7E9EBDAFFE8D3E3043A4BDB55EA4BEBAD41B3E7E63ED3D169D353D0CF7043F09E53A3D469D213E9D448ABE1077BA3D1B0FFDBD02BB173E4647F3BD8B648BBD994E79BEA98410BF5290ECBDA07832BC281A0FBE700427BEE074E0BA6F8EB73E11EDFEBD05CFA3BD06A7633E1BBE18BEE15B013E92E738BC036C39BDC8B6223B502C123EABCB3BBE08E6D4BEAAE553BD8003BDBC21EFEEBCF66D4BBE315E21BDE5B076BE39762E3DBD420E3C25646C3D884721BEAE31CABE60FBDC3DE9FA5EBD801B35BEA88F82BE37A446BE308BA5BD544326BE6CEA0A3E7DD2503D4533CB3D10347CBDE6ABA3BC3754D43D56AE11BE949694BEEFA5A93D688C6F3D341A0C3E740C20BB95B6B6BEBD48BC3ED58D56BE5251793D9CC0A03EA254333D5CA19B3D7ED0133E310495BE0A73523E228DBEBC60326CBD645641BE007197BDCE137FBD04B80BBE267FB23DB831D63E442759BE8068F23E85DD73BE0790853D17B0063E31F10B3FB40DB33C9F04983DF71D93BDDDFE09BE7A800A3E811CC13C564A90BD5489C5BD5A015DBD1A1CBC3E23FC093F650CBE3D81AB77BDA0ADAEBE994667BE3E827E3EA7AF90BC4C117D3E9CAEBFBE58FCC9BDDED82B3EAFD13BBE14D72D3E09CA9EBDD977D13D871556BD62E236BE06C30E3C22A6C4BD",
      torch_tensor_24_torch.float32_16: "0x04000000C1A8923D2801EFBB5586EEBE4F86633EC36B283E255932BE52D4B83CC3A070BE77C30B3B0F0021BEFC0A3DBD8D60783E85ACE93D624165BD7C6091BE57D1383ED24D8F3E922A3BBE17BF253EB9168F3C4353A93D6ADEFEBA175C4BBD87F74D3D",
      torch_tensor_24_torch.float32_15: "0x040000001FDA7D3FD7366E3FA86A493F78BA8B3F5B3AA03FB416A13F26A7813F0FD2463F36ED8B3F3881963FD8A68A3F9AF9863F2FA9803FC7B4903F7A9E1B3F2F96903FBC1E8D3F302F753F9930803FB2BE703F62E6A93FADCF823FF0777A3F08E9303F",
      torch_tensor_24_torch.float32_14: "0x04000000E0DD93BD6BF01D3DD8559E3E780EA03D20CBA23D2816F2BDE86344BEFB5ED13C1B3B09BE180EC1BEAAFD68BEFAC9A13DD5C5F53DF393473DB7B5AD3EAB68213E03F60CBCB43D963E2523EBBD17AAC23B4ACD673EA3F5B0BD0A8C893EEF840A3D",
      torch_tensor_24_24_torch.float32_7: "0x040000005C18A1BED446813E9AC39DBCFE0F6D3D311768BE6EEA26BD1259DE3D67A1CDBD95576CBD9006D93D849146BD98DE123D6830923E6A2892BE94F2A1BD2F704B3D9B84BCBE9A87BDBD2E097C3E3A1990BEC4C9EFBD09A79FBD468EC6BC618AA53DF864A8BC1C2033BC97F070BD953F993C86B977BEBD75C53DD7DA8ABD8A2C1CBE557E1ABD954E8B3EE202143E2116E03DA22DA53E4AA8483E8FCA1FBFCC40533DBA40943C6C916BBDACA6D5BDFA265A3DB9BA943EBF4B90BCD2FD2A3D8E19293ECECEA23D9047113ED5AE063ED63221BEFB69C03E82DE373D281CB33C5B184FBEDDB09A3DDEA25ABD54072BBE99DD003CA74816BE719B10BE2C7E11BD36DD84BE511B0C3D3EBDEABD8F1A82BDBD8C9ABE81A039BCB159803D63559EBC9493E0BC584421BD58C3AABDC73770BD7EEA4C3E1DA4DF3DD201323DBFD1EA3D0EE1E8BD0CD6A1BD71B090BD1E5EA83DFC42D8BD4BFE21BD4FC8923E73C8613E5F1E533EC03B1D3D90715B3E928797BE74ACE3BD363B473E9B21903EA37A503C3DF74B3E7E7533BEBE73E13D8AED83BD1ECCF43B4234FBBE7898393B27B20A3EBA4912BEBADC85BED6E0A13DBB42193E5B3D943EBFA7A23EEB833BBEA05128BEDAB29D3E8A71223E0215983E2E1865BC7CF8153E31C34F3E1CC291BEA3EC22BE6860F73DEE715CBDC3D4CF3C325C88BE4C41C7BDD9E84B3EE374383D48D4B23E38F878BD00BF96BE6D4FB53EE58844BE5A352A3E3F73F4BDB53623BE8AA9A5BDBA196EBEA06CA93AE58E9FBEC097DA3E25D8A7BEEAE9863E747EEB3C79B9E4BDE463B8BE8596403E67DDF93D90C3413B11F2203EC5B169BEC5EF413C362085BE132C81BEEDBBBA3E32F2903CEA0D8E3E8CA2973CAE216F3D78D05C3EAAA0113E0E01EB3D01AE95BEF06618BE2DAC2CBD9926523E289FE4BD8984DCBD6EA9B63E37A99A3EA85684BE5E16133EE6D5D5BDB473723E84EBC03DE920583E1A1B00BE5C2DCD3D3682E3BC535281BEAD92CD3DFD3F41BEE87B6C3DCCB99ABD4E7EC33E275A9EBE04718CBEDEB69B3E1F0B8A3E7F387DBE620735BEB01EA43D6E9304BFC17BD1BE52F6A7BE1BE321BCEC5A05BEA525FF3E337199BC4DE52D3E7822DABDBD5C82BCD2C23B3EC59C95BE5C66FBBC989142BE2D35C33E60AF30BA88B97CBE38B6D43EA59B133FE7162EBE459C79BE0C32403E67A910BDD7743CBE22CBDDBDFC8DB0BD5E9074BD4205ECBE85BA18BEC07096BE09CC8BBE4DA271BE6308EBBD479C993E3EAED3BDB8813EBD432895BC75E637BEB796253D6C40143DAF37B3BD6CBE47BEEFD872BDFA662A3E54BA513D0BFC603E222B3DBDA203843EE9F23EBE58B5A43E782FA53D93FE47BE1A648EBD087A4D3B222F133E5B180CBE5FBC373ED2FF45BE2A2150BE4679C63E7EECDABDE9E2BB3D6449893DEB7B86BD6E61273EE21BE23D9BE41B3DEC29B8BC1815E43E79C642BE862F6BBEC3C584BE77E1BDBD2238C1BDD51F313ED24358BE1106FDBC71DC8DBE9DA2903ED08799BA9415A23EE76DC1BD7D51013FF71B8D3E7F2B82BDBC301A3D6AE2653E82D328BE7C6505BE4871AF3DAFA3FDBDBAA32E3E740F3E3E297EB63D56EE1DBEC4656DBEDF099FBE2CA836BED5D26BBEBC21453E86060B3D215BE03DFA41873E8CD0F9BD40D83C3D6014873A103A5A3E8A13313ED2DEAABBF4DF223EF58495BCA3CF1C3E0684ABBC84BD76BD643B863E34CE4ABD7AA71EBDBCCC6A3EC9843FBEC8F898BE524FBF3E92F86FBD191463BE2D8B77BE92F93C3E4A7A79BE1B5F88BE254CE33EC38102BE8E6508BD940C68BE17FAB7BCCFCCD5BDE6EAA3BEF3568B3E8D12BF3E5939853EA90BE9BC8FCF743E1AFEDEBE2C32F9BD7A25FA3DDE3FE63D7EFC92BDF991983ECCCD2D3E0CDDD1BD677B03BDF43A8BBE54B9F03EADA57E3EEE7E61BD85771C3E3C4A23BD4C0568BED6251CBD7208C8BD5AD6023EE8AE89BCB80D83BDA4F73D3E72F8833EC49CA0BD6532623EC30C79BE9C63283E895F313EF2DC613E277379BDC62A8EBD23A3123E3F2685BD17D6843E8B6C5C3D06C3753D8330773EDE7C3C3EFAA4EB3C0D7A143E7DD0F33EA2DC80BD4E9B44BE4D88123B6A9946BB636E3DBE7C65833ED9F114BE521B173D14A4CCBC6E8C17BE524006BDB6570D3E2E1EB93EFC9535BEC4A47FBE301E8ABE8F3A6DBE51929F3EC37652BEE72C0DBE682C063E653AA8BE2675853EDA22EC3DF2EA9F3C1D7320BE5CCA543DA05BAE3E30FD323EAEDF90BD90F86F3ED2DE043D1C52E73C7E4187BD285A473B0104AB3D033F8DBDB8927D3DB3DFA63E994A8EBEF47B51BEE88CA93D3DB086BE0028353E16B2913E0AD340BE34438A3E24F300BEFD641BBE8520C13D60B5A5BA78B2863DC61A873E6D9BEABDACCDBE3EBFE15DBDE13465BD832D893ECA3F023D6DE640BE9BE583BEC165D7BEDE7FE13BAC97513E327F51BE78EC213E889C6E3DE172923E366C2FBE8324593E8A3E0CBE02E408BEC9F183BE0EFF4DBD504FD7BD926766BEF1ADB8BE84EA1D3E4E76123D379EBB3E022B60BE081DBABE80D2F93CA7678A3DA2CCF13D967D9CBCDAEF533B30D88A3E8953B0BD8473FFBCD1A6773E3CE4173EFB9969BDA6D0183EA4AE5BBE91D8B1BED4C70B3F570508BE5103643EB2AA563D32B6AA3E5B18BABD05139D3EBCF79EBE16617A3DDC0B273EFC5FEF3D80E6D5BC2615973DC353A43CA78BBFBE4D5B923EA5E74FBED9BB80BEEC76F73D21AC20BECAD37FBE9AF13B3E1B4A6E3CB8D7C1BDC66CCB3D7CAA86BC843EBD3E382B66BEC425B13DA30D143E102B843CF35F82BD3CDF75BE1224BD3EA8DAAD3D548407BE182C46BD1EAEBEBC78055E3E27EE9E3ED17A4E3E5204B43D76DB513E80789CBEF5D0033ECB78C2BD3DA45E3E1D40B63D4C62A0BEC16BA63DA1B4533EA7FE2A3E3FEB843E73F48BBE8E559ABDE8AF0C3D45B6B23BD7BFCFBD686FFCBDC229D53DD25BC3BE87458F3D602A083A09340A3EAA9F123E69D5E4BEC482213F6ED6BDBD6024E03C86696E3EF78B163E58CA053E24FC563D3976A3BE007AD8B850CF8F3B6A620F3E0471A33DC80BE13D6FED953DC7F04C3EC40ED73D4BF68A3EF27D943EF1AB06BEC052513E75CF083ED9990E3E9D61B4BE117A1DBEBC3992BEDFDB2CBEC496ADBED4B4FABD51EF87BE67F396BE7C8ABABDE33F05BEF550CF3DB164A5BE6E7B773EFFF4D0BC4C5124BE6A31FE3BB891193F269431BDF6AFC7BD592A193C2BC4183CA71AFE3D",
      torch_tensor_24_torch.float32_13: "0x040000001A655DBDA43D1DBEE7D603BE37BECDBD785DF73DCB24663CC7269DBE6A2955BD497D13BEBBBDF3BD7A5D773D464A11BD32157FBE281A8DBE836C78BE60D1EF3DE2D78EBD9790703E2FDCBDBED6B62FBEA4DC973DA0BCB23C16BBB23D90B45F3E",
      torch_tensor_24_24_torch.float32_6: "0x04000000DA3B81BE7486B7BEA9889BBD9173D83DA04ACEBEBDF9C53DDF9C6ABEAFC76FBE89D68E3D0B6A68BE02CD703D4A8723BE86CD5CBE907D063D7074693D4B526E3E71DFA03EE4FE9F3E42207D3D1695193E4096523E7E6B48BE59EC00BED6B604BEBFD5343ECE24C33E5172C1BDEAF8823ED4F2703E013650BEE03CE63A5297BF3DEFAE8DBE0CFE26BD1D160FBE2244053E34D4A7BD76604DBE296268BDBFE94BBC61793CBD8D622CBC9945C8BD78A424BEE5EDB93D0D39C63DE6472FBE4588C03E9E64CE3CBD6F253E5337663E58AF83BBF6B591BD0972A93DC20A6ABED42F513E2A51493D23166D3E9EB421BD8FD102BDF8755CBC82C1733DFDB7B93EB8FDA63EA40A723D94B2E8BD728755BD2F6B253CEF841ABE63108EBE522D2BBDAFEDCF3BD04C57BEAAC44CBD156658BE46C3F13D88A723BEEB824E3D1F00D83D94DB903E81E7D53C06499ABEB03B52BC9589863D084FDF3CB51A02BF7843A53C4113B7BE0C5AC4BDCE67433E6957533EA633CCBE446E58BEC7000CBD26C6963EB40A313E71E2013E6AD5813D10E82E3E5924C13E33EF903E09E9B9BE22BC25BE3E24963DD29780BE3A8918BDAC6906BECA002FBDA25A80BE731E02BF5E08EF3C9AB9C83E74B4BE3D2734F83D07E02FBD2AF1983E26DC28BD485A4A3E05511FBEEC0C293DEC8F13BDF658163E6B1BCB3E28F37DBE65EAB03E4DF100BE506ED63DBA4061BEA20FB83E3A8B1EBEB7C0FFBDC084E23D3A0C733E89476ABE23DD2A3EA896023EDF44DFBE207AB2BD3092203E54A9093EDA3A823D0F71D8BE3AAB1DBE07EC063CF2E705BD5DF286BD1624A73EA569D6BC04703A3E7B39003DC72E0BBD2386A33C50EBA9BD97BFEBBEBE42703EC3D645BD7065A9BC9592BFBE74EFD93E5E1E003C4797FA3E4B9AD03DC8387D3EA7F4A3BDC82506BFE88F31BE68E3993C736A543E58CEBD3D8EA9063E3DE78BBE38CA47BE2B901F3E62118CBCC188A83DF822533DDBDB833D417F06BFEEE4DC3C40E6033ED04BBBBD9C1E1B3E65AD8F3E0C25B43D310E9A3E5AA1EDBD83FAE6BDA37F473E1D69C6BDEE27B5BE6DCBF23EEA21043F2A99D9BDF957C43D36A1093EA26BA53DA26F903D9797B93E7079F7BBEBD137BD6582B5BE1AB68D3D60647DBD0C74E0BD564AF2BD169C223EE2A9483EACE133BE22F0DC3DB850453C43B8993DC8040ABE0BB599BE2CB9983E6B15063EC20B0A3E0AF13C3C3553273E4A4CAEBE7367B13E006F483974047ABDFA98B93D0B221A3E9CF3463D7F0E3ABEDB1F4D3E6E7314BE6E48B63EDA72C7BCF5EEFDBE75A4E83DC280F13D686925BE8C6E023E4867F0BB553E86BE06ADA63E8E74073D85D8C23E0C285BBB844C813DCD5B933E42FC063DC53402BE2523C1BC81B2DCBDF1D607BEAFBB81BE00E4B2B97D62A03E68FDA3BDF5F965BC48A9F93DDCA6B33D8852B03DB8B191BD500D013C665BD53D375CFD3E7BE59DBEA2E83EBEA5122BBE364C1EBD35CBCDBD71BD9BBEA5780E3ED490E83E6DF9EABDC77A1CBDF12413BD70188DBE7E6761BEDA3184BEC4655A3E734DB63D86C1673D6B14D8BDF857F2BA2001A23DD51F10BD2C81D8BEFE7841BE04EB9F3CD100983E6C1304BEAB8C86BEE8BDA4BD5D92ECBE80927BBCA9F6453D212684BE35005BBD395199BEED55063FC5C0243E4C2969BBE9EA873DA02C84BE8F7AE83DA301B23E420095BD546BD63D438A433E5304993E47ECEBBD4D6CC13D61412A3E326C383D1C2B0EBC82BDE1BC3072B7BDC1EB843EB4C6CC3D51CABE3DD49E363B8C63A23CE6890C3D4E5883BE2A7C8DBD4C8AD3BE20F8CEBAC4C650BE3D0429BEC20E3CBEBA3E23BD3CAE83BA9A199B3E3D6B203F26A9B83D4299C13D2A7E40BE31C550BDA14E8BBE9FB344BE721E91BDB8AC8EBDC223AA3ED092723EFA58993CDF39033E334BA53E5D64D5BD4451A53D202270BEFC16EF3D89AC1FBEED25A2BD3B0B083FD3B3F83DB2CDA8BD6FFE033DAED2D4BD23519EBCDE11B8BDF2C34CBD2803B63E2851BA3D2153D1BD336E033E66181CBED62C84BD1B2B113EED5788BDFE45C83EFFF1F9BBCDB2E13EE0B233BED414083F7E6A223E6EDD10BEA59DC53D1839A63DA44FC0BE1526883DF6FE3D3E7CFBEDBB135D153EDCDD2E3D7DAFB63DAD767E3D5CDD0A3E2D21A23E51C22D3E3C0656BE194420BD2C989E3BD3B653BE16851D3C45F5A53D192208BECF19A3BD2937D2BC6866C43DE9B1E43D80F8813D3A7BD6BC6D2C923EE587173E48582F3EB8ECC03A0C1B9ABEB430C63E3A2E0E3EA77DEFBE372C9F3E13A5363E28B3773EB74D3C3E43D1D73DDBB8043A8094AD3D81CD843EB57568BE993570BE7EB2C0BD2246893BC0C50A3F0CE092BE124857BD07191C3E90F20BBDF373AC3D930C993D8D720B3EA56600BE36A781BDEB6ECD3D9CC2AA3E125BF63EE5AE653E9B9B2A3D4A1C05BE3394CBBDE3CC8EBD021D2CBD0B97653C083031BFBDAB9F3E4034B63BAEC9C6BE9D468CBCEAFD163EB834AEBC70446F3C262ADD3DBC20E9BD2FB90BBE288BE8BD7D159EBE5F5AD33D259C283DB6A7A5BDEFA4603DA0B3FA3CCC94EC3B5A239CBE964C48BE20AA043FB48E91BD88D88EBEFCAE883EB993083E0DD6303E9956663D9CD6683EE29BA8BBB624D13DD3A8113EF0AA97BD0C81B63DE22EF23CB2AFDFBD2E8E003EDDFB06BD11B91CBDEA9E82BE5B8F963EC6F4593ED6209E3E094491BD54AA583DC5602CBE36000D3E404A87BE1126D4BDB461193EEC58B5BD6E4D4EBE82B5A7BD203644BEB03F073F1DC1B0BD60B9383A0112D63EB81DE63C4F6FDABC60C9AB3D5898A2BE5343A53EA8945BBE0F98683DDC9A98BED298E83D2A5B39BEDC970C3EBC5F53BEF2D0B0BD7A1C443E9477813D1B48553E37D0D0BDDEA4853D32D4273E5D82A4BDACCB1C3E17195B3E76D2E5BD6C228FBDEDF402BD018F13BF609E953DF0D4C8BE397FD8BE7B0BDDBE80FE933A8EDC8CBEE2100D3EF4FA6FBEC605723E73BAAC3EE707443E9C20713E58056D3CE0F65A3EA018503EDB6EC53EB199A4BD8AAFF7BBA0B03ABB8D2CAB3D3148353EC87BA9BE7AF68FBE9180D43DF8285F3BF50DAD3DA047AABE18F4A6BEDC56E0BE5BAF1EBE4B1CED3C93FC8A3E1258E03C80B961BE5D68CEBEF658B43CF9BCB9BE57D1B13E6E8DBF3DBA6B66BED4E6A23DF33621BDC84FB2BDF21816BDCE1F033E257E143EFC4091BB4EF7BFBC3567373E609D0FBEA876E4BE0A37E3BE0EC443BC62D7BB3DF88F933E",
      torch_tensor_24_torch.float32_12: "0x04000000C81B88BEFD1E14BE562C3CBEB344D8BDD392833E476E55BE28EBA4BC1559043C5FF6263E6BAE0D3DF037483EF9E8BD3D7781683E5FA6B53CEB962C3EEEC0A2BDCAF75BBDFA56CD3D7334C03D827E603DD7F4553D1CA5A73D47B62B3D73C52B3E",
      torch_tensor_24_24_torch.float32_5: "0x04000000E1D5A23C7DB0ECBCE4D9C2BD79A05C3E1185453E4D9D97BEFDBA34BE2333913E62723A3E92BC5E3EEAB71FBED98891BEBB7B653EC0C464BAD880BABEFA8B893E472878BE0CFF9F3D1809A6BE70D8F13CAE45603D2A20503DB078843E98443B3EA56B94BE7F4143BE9FC3903E7E38B7BDCCB2A13C995525BED03803BDDAB711BE5844CB3C404423BE52A7883E31C827BE51C584BE6EDE633CE770863E353919BEA821943ECA1A463CC3C897BE179B4F3E9BEB58BE9979C0BD067C16BE81D22D3EEBF71F3C38FFBBBD449D493E50786E3E04DB19BECDC9643E05ED35BE37C5A5BC525204BE460F56BEB15E773EC7F0E23C915789BD4488F4BDF8D3AD3E5A28F83B8FEA11BEE487FC3DF81270BE7439053D52FF363E793314BE7281103BBA4A86BD6B5B063F671AB73CF60B5F3D1707B4BD30B4F03E3E5854BE5452DA3D645BC0BDBFA08D3C342E3FBE32E9CF3D3B7CA5BED8A0383D827D9F3C0C24F73BF9C373BD9EADF43D3C524ABEAC1BD93E351A423EC0C2153E682BEF3DF93602BE9E07EFBC55A1913E5BAFC9BEACA6DABDDE15AC3EB0C679BDC011F9BC571604BD6727C5BDFE4393BECED7A73C67A4463E7ECA04BECEDBFD3E675BBC3E67016E3E9EE5DF3DFAFD83BE98A6B53E60B617BE922214BE6620B9BDCDE6843D808D7FBAD6BADBBDCCE39A3D0ED5B13DE095853E9CEE2E3DE85E363E0DE9BEBED4CC333C47A770BC0C1577BEC1685EBD7D56583E7955023E9226DB3E4484A8BD80DC403A41C98A3BD8560A3CF911BB3DC8C382BB0F000A3E272725BD106BBEBD49FEF53D0C6DBABB27C9F0BCCD7DD5BDBE10273E4422A03EDD1EE0BE9019C93EBBAE803E787275BE60E8323EAC41A9BD2E788C3C3720163E34F0EA3E8C32C53D92D9CB3C10098EBC0AB452BECB62B13DF72AF83D3A8AC03D069C97BE65E614BEF2CDB73C21D6D93ECA3E16BEDE55A13E224E03BEE4863DBF281A803E196C863D2F5B2ABE71D2573E29D39DBEC49DC4BDE42CB6BD0B1E3F3DDC2B4DBC11DB6C3DCF9A0F3DA130B8BDC013E7BC851EFBBD0F3F91BECF310B3E60A835BE999B2DBD9B3711BE692603BDA3FCA73EEE37913EFEBE1B3ED2CE07BF3E62DE3CA187BEBD53011F3E8B2224BEA718473E28F8A83B88A21E3D9BE1B4BD79B4013F1C73A7BD3B4949BD9537E8BC052F9ABE050D733E247E7DBE6B15563D1D21C0BC3F54AD3E299586BE8B5F80BE29B5973E06CE7EBED7048BBCFE862B3E6ECF453C00B6353C12C90D3E3CCB6F3ED05086BE39376BBE50CA65BE879D20BECE7D0ABE8F92773E67D65C3E952010BEE416753EAE3D933EF0DE79BE682DA2BE6189C33D2668EC3D2A6A57BE6D47083F68E37F3E1A1D46BE10397FBD006C91BDFE773B3F602917BD80080E3AFA4FEE3C6623153DC03EC9BDD4F878BC11AED93DB6E8B7BD4BDF9CBD36DBA4BDE0A20CBBF40572BE6E50933ECB34873CAC9CB0BC009B0E3BE260BC3D2C8B76BBB9F535BEED01803D6D240C3E20E5573E34C8A03E917049BE6537353E425DC7BD56ABF3BDEBC303BEA90BD4BC277C083D72DAC53DE85E05BD902075BE375A923D37DFC63E702A27BDFA19BCBDF95B49BD56FDABBD9E9585BE6412C73DAEEE04BC4A5C70BDBA4DB43E8AC3EB3EB0FE8BBEF873BBBDFB6A26BDE0DB133D98211F3DE000523E2677F8BD336A823E667AA1BDBD1643BE57450FBE7659813D3221263C9BB2003F39C8223B52F12DBE96039B3D83A083BE6F5A36BDED552FBEB3E514BE4444B0BCC3997DBE0821783E73FA0CBE576A5CBE9C3A113ECD2C2CBD778149BEB502E73EE789D73DC686983DB0A981BCB771113EFA21A73C1DD4573E3079A63E1862353D01A89D3D4F31123ED1F766BE389545BEAF65A73DD2D4613ECF424EBDD45EC0BD5BA152BD8F8AE1BC641E5B3E8BA6A63DD4EC2C3E7ACB56BC582CEA3CDBC058BECF682FBD3704BC3DEF1201BE0B9989BCE432D1BE1091283E3E974FBECB5D99BD4442D5BE8EC19B3DBE1AC1BE9F699DBE6C50BF3E6E4CD03A37AD7C3E801EBDBDEE140DBED99E4C3DD958BABE0A3B20BE723109BEE5BC063EBA48AABEB987EABE2C575ABE17EACCBE823BFD3D776995BE6EAAAB3E54A8A3BD5ED9CD3E8FBD753ECBAADA3D87D0483E695814BC869B31BD1046253E77D518BEDA03D13E95DE923EE6B684BDBA7228BEBA2B703E2FE8503E05C297BDE80EC13E0951E13D2D8F753E2A0289BD789AFCBE19BE903E7BE6903D5A932A3EFF7394BE7045383EA55B3CBE9699873EEFB36BBE18AC81BE816752BE56CB133E02AB68BDB4CF463EA0511E3EB9AB74BE1357403EE68B453E462C313C6697DD3D75D62D3EB163903EBC530B3EED2C433E3300043E791C98BEB221843E6406C3BECDE1ED3EE2430DBE73D8A4BEB495C4BE8BFB09BE4E4F9CBE160FA0BD8F6A403E7585223E97522F3C6ED7D73E7E99593D4911CE3C0B41EC3DDDE291BDDD3E013DA795D5BEED6A3A3EF79FA73E88C2923D9C564E3E928D093EC382C5BD1F9C84BCC235183E2FE6C7BD11149EBEAA2E82BD62C0193E50F5313A806EB1B900DE5638081BC73CE5EE2B3D13BB973C7051893EF213E03DA4956D3D77D40E3EFCB985BE008C1BBB71778BBEE90B12BE70CFAC3E6C7959BE82D1B8BDB086993D6692043E1C2A83BD2200063FD8CE80BEFE0E2BBE902E2DBE0AFDC33C464D99BD5767933D386AA03DDB61D4BE10B2CABAFC8D5D3EFD08B5BCFAE061BCD685A53D261F54BE66A7CDBC4CAF9FBD7566E53EB9B4243E363F9A3DDB1AF5BC1A1D50BECAC9573E26F5F2BD7FF0683EB6CDA6BEC0AECF3DF7410D3EBACD013D9995C2BDA10EB2BEA610863EE3A429BE25C8AD3D16397CBE1CAB9B3EBF2FED3EEEF81B3EB2BB33BD6EA9923D28064FBEF100B93ED324E3BD01D7BFBE2CC1B7BD680207BE1238F8BEAA8859BDDF67523EFCD5B2BD33D06CBDD6BB233E230E97BD0CFA893E6C5564BDFEB6343EE3451ABEB971A5BDF76B2EBE02B83ABE7D2303BE408262BEA3782ABE8C6E233DDD47A2BD6A48F8BDEE8EEFBD6E8B5ABE06AA303DC857D2BDB4AB743ED707763D57660C3E16EB8EBD074439BEA27E843E78A1B3BD9A2D5A3EC770103CDCF682BE93792BBE86D8DDBE42A402BE32ECDCBDEC0B83BD26A0553EA6DF4F3E159BA93E58DABDBC6B8B99BC2B9FB63D34BC32BEF62480BD5CA7983D36A3DFBD9409D93EA0B3D53B4342D03ED1EE8ABC770423BEA76FC7BD412EDA3D4C76D5BD770897BDFF109ABE70B6AB3B",
      torch_tensor_24_torch.float32_11: "0x040000005C2FB13EAFDAC6BC273DE9BEBB77633DC2258E3D2B17BEBD27463C3E0B39A93D9D4A31BD9B82073E2AF6D03DC424183E44FBBCBEA1981D3B0373343E20CD683C044A4ABC2747ED3D5F1262BE5FAAFDBC751D063D947996BDFF59023EBF07063E",
      torch_tensor_24_24_torch.float32_4: "0x04000000D774823EA6F54A3DB1F7AB3D00B330BE654A123E413C3A3DE0AD8ABA905023BDE825D7BDE0FE0BBE2C2285BEC2E6843C579D89BEDBF2413EDE7ABA3D0CFA1E3E2AF6423E0C085DBEE35A96BDEC8AB03D10B7A33D63E7CDBD9F1A6D3D88CBED3E3D70B3BBDBE1903E61E51A3E4211653D8C7EC83DD6E5BA3E4B7FDF3D82B9B33B4D570CBEC103F3BD68482B3E30F3D13D9F1622BEECE68BBD9AB52F3C3A653B3D4AF3713D7BCA43BD0AF3F13C88A389BEC943CC3C7C8D45BE0A45C23D595A933E6FE37A3C7E674EBD543B2A3EB0203A3B3865B23E188198BE04E33D3EEE8E783E5EE50BBEF3F8143E4DBEDF3D93E1DCBDF4F232BE907DD5BD2ECE9CBEFEE5EDBDFDCC293E0297A03CD13B80BDE65AE83CECEBFEBDB84E10BEFE9A323D18C4BA3EFADB2D3E20A557BEB632873CAF224BBD49291BBD228861BED1D7933E372E7D3E5FE49EBCC390CB3CEECB24BE1DBACBBD7695853C063915BE3475503ECF5BFBBD4B26C93DF677E43C9B6243BE671CA3BD3096993D377152BECF7B59BDFB2280BD0842DB3D6FEA90BD8F6752BE6632373E2F5F483E1886323D07C52C3EF63614BE5A75CE3E6214193D78AA343D4C8C003D63C04FBCB77D0BBE0D4A873E636A07BD18B30FBECA637A3E6669883DEAFCEABDB286973CAF0A0F3E90F185BE28DABE3EA4F1F23E2DAE91BDF718323D29DC85BE7C390D3CB37C87BC4E392C3E46CC383C19F03FBE7961913DB818FA3EE8A8273D4740BFBD8E4CCFBD5B891CBD7B5C86BD50BD64BD63EC253E29CC513D939C78BDF53C8D3E5A5D7CBE00E9EF3DE3FD053E5739183E301CE9BC14B14EBDD591113E7D7F6E3D2AC126BE074B89BC96A026BD34F2013F8876873D3B7807BE7EC2B13E1EA6D53C2EAC083E378F34BF819CE3BC431B8BBE6AFFEA3D4D050CBE09080B3F976A9D3D00CDFD3DDCAB7CBE26BA4EBE74E8763EACE04EBD90D9DD3DDE2F8D3DB6A8A9BE3A4EEDBC5480223E68FD763D6C92813E102965BE2EA92ABECD57833D6C796DBD0DB63DBC1A22AB3EBC5CBE3B8E71BABE2E46DFBD38245F3EC449483E3375AEBDE3423D3DF601133E27921BBEA64A6A3D163361BDCEE5ABBECA77163D78E4D73C35A3D03DE61505BE9B533DBEA44B8BBCD733F3BD45C4AABE47171E3D973768BE80D932BDEB25063D60E6773E3FE502BE05BE913D652E7C3EE4D79DBDF5BDE13D2915353E658CA8BE86E7683E29E826BDC802AE3DA87E09BEF2D1BBBD3817A4BEF6BD6ABE636FB83DFA9627BE98AB48BD56D99A3CB91E3A3E890583BE1E2DA2BEC461C6BD7DE65CBD955190BE3D97A93DBDF9883E4E307F3E9746EE3EE8358D3EE1DB8ABD4C104B3D98482F3EE4E5C43DE463D8BD64EE6FBDF8D762BDA68FA23DBA05A03D2A68FD3D7FCCEF3C76780B3E2E3B2D3F81DF95BEF6CEFE3DAEEC0BBECEF494BE1CD882BEB65239BE151F31BD5057773EC285EBBDD4E395BD659FF8BD8A045D3EADE913BE4AA9533ED07736BE000C513EFD2FBCBE770D2A3EDC4A79BDBA90B0BE067200BEC604A63DBC57BC3E522F533EAE550C3D08C869BB04EC2E3E17A34E3EBA4AE4BED76C103EEA6AB2BB0DD1593CFCE3C2BCB5A548BEA58660BED1F0333E60681F3E6AAA62BE50635F3E5162ECBDF0E49CBDECF27ABE40C27CBEBE0A213D2CE6823B409EB6BDB05377BE674030BFD4F8923D694914BE219C113E73211CBE97B436BE8BABB7BE783C23BB18BE933D35C138BE0BF6FF3C7F99C23EC1C1A3BE6E7D523D4F1908BD7FC9A7BDE5ED3BBE6E2E7FBE4394413E695DA33EBF9F703E11338EBEF8B7383ED58E1C3E54F519BEEC29DE3D7D68CD3E8F29C2BEFC2982BE7A53ECBDC137113E817D54BDF30C5CBD6DCDF53CCD1B12BE415D223E6E38B73D82B7903D0B05C0BD2CBC553E568947BEE3CA33BD27CA84BD475F2DBE648115BDCFE516BE423BAD3EB15C103E9C9850BE6A7E68BE702FD2BEA60F093E35FA7C3D14D5C03DCC3C353E4424373E580FB9BBCD9C49BE8C65EDBDF50559BE55318CBD5BCCAA3E718F03BEE233FFBD353F853DEA1F0E3C5A7AB4BDDE62EF3DC704113D2F44B53D40E3CE3EC787B3BE2D12B0BE1E0ECDBC95C704BE9661D5BDF42011BEEFCD34BD86F41DBEE7D0F03CFE5D583D4C9F2ABDF085C5BCDFFC823D2DC821BE32131CBE96542D3E3A5DDABD704CEEBCD950193E4E985ABCEAFEB1BE2A2D59BEA03B4BBD36CB04BF4A0900BF8CDE683D8419633E7B5C6ABC0BEA613E2A067ABD6F8A5BBE4BD76B3E0C6E9EBD337B2E3E1F0B7B3CD7982ABE8AFC88BCA6B28F3D98E2533ED086F83D2FE4C33D184F8F3E9714A83E7AED883C22BA54BED4846FBD24BC65BC0C4300BE88AEE83D7A051CBD201EC4BDC1AC1B3ED8DFCF3B7EA39CBD9BF2703DB8DDB53C9E55813E473514BD46C957BE2B777FBD662E163E8A8590BE93BA86BE0C0D0BBE794AA43EF53C50BEA593F53DC032F6BD236C173E820E2F3D5E3CEEBEEEE4A3BE0522C03EF06F8ABD4146E9BDC670B2BB2645493CB5D7AE3EB9C77ABE562601BE416175BBE633FF3DD4CD593E965C69BDC05DECBD8C5B933EA2E7EFBDDA6A77BDAD69CBBD0BF78CBD2CF9473E7FA1743E34BD1ABE22D7A43C770FB03EE2147B3DA2EDCE3DA94F033E083F50BDB88996BED3C801BEF21D1D3C0044183E270BE83DA710EEBD187F4C3DCEEC01BE991BD6BD9389CDBEBCE07FBEE0199ABE629F493D399C733D7095EABC05890FBDA7D7473C52F6A03DBAF4553EB068BC3DAA906F3ED49D77BE071A1D3F7ABA713DF18999BE3C17703E44867D3D682904BCF2759BBD6C469FBE2A212CBD8A237DBDE0F538BD7961AD3E44423F3EBE26D23EF887E33DC4C4573EC65A213EE237A3BE82D3E13D71334BBEEDA37A3E0E8EF2BD4A74D03DA41DCC3E5F57BE3EF83EF8BCCC8A81BEE7B53E3D8806433E746C32BDA6D0CCBEE40286BEEE80B03D7FBDC1BEF03741BDDF328ABE402060BE9B926B3E00CE8F3E5AA5513C44C3ABBD805F9B3E203D453CB744D9BD92CDEA3CD04184BE9B5A2BBEE6A6E3BD3BECD43D02AA08BEE18ECABE7473BA3D63D2CF3D334F4C3E7429FFBBE6588D3ED6201FBE2EA48ABE517D0A3DB6BE15BE0C18AFBEB0288ABBC44B83BD502610BED2331BBEF82C65BE56C1523E9DBAF63E07F4083E0E908A3DC432843DCE8DB53E61A996BED472D8BE7E2DB7BEBC5C83BC7F38083D4806C5BE4A7F25BD822215BE4D5CAE3C96F266BE2A04A3BC9068EA3DEE4D8B3D1834ACBD5FED943D",
      torch_tensor_24_torch.float32_10: "0x040000009255713EBAFBC9BDF3E1D0BEDDD97CBC9E5E3D3E46BE2B3DBA409F3E60C50E3EFCBA313D181764BE6F24A73E9FBC82BDFC33BEBDE5805CBD5288713D4B4B87BDEF093BBEBD3C563DA653233D2A5AF0BDF346AB3DE0A0173CC6BB18BF3DE3993D",
      torch_tensor_24_torch.float32_9: "0x04000000779D883F00B2823F1A368B3FF40A973F02BD8C3F9AEFA73F7C417B3F8AF94F3F35B45A3FDF4E823F87D4883F484F443F35709D3F49F89A3F061EA23F7B28993F1CBE7B3FDAAB7B3F9FB2433F318D763FA4D6493FD4E4863F265E4A3FCD698F3F",
      torch_tensor_24_torch.float32_8: "0x04000000C2B7493EFBA00C3ECAB5D2BDE9054A3DA3172F3E9FDFA13DFC1236BEC3ECAABDFCD6BA3D235818BD56021F3EFBD20CBF65EF5FBD5005E53C9D748BBEC36E0CBE653676BD3D76DF3D3E5EA03D8FC9243ECB9064BE77CCAE3DFE478F3D0303923E",
      torch_tensor_24_40_torch.float32: "0x04000000833C163E5C1C803D665134BE2676C13D23DF133E7383A1BE49D4E4BE417D51BE1E500DBEC5BB0D3E773808BEBF4DF13C637F03BE90CF73BE9C350B3EE2D8523ED14622BE05059EBD46F3CC3D2606F93D5EABBC3D7E6F1C3DA534103E3EBD77BD157103BDFEE3F7BD7982C23D4E43E23DE03CBEBDC270143D70D0A1BD45565B3EE8C082BE7487573E9BD4AF3D5680B83CE830A5BE7392AABD2AF4263E28CC3BBEF27B053E94B547BEC7A2C13DE259F9BD5207BD3DBFE1143E17D7503C163DC73D9C3601BE13F634BD4E5C0E3EE6B4AE3D168156BEBE96123D30AB073F66D89F3D083E8EBE5FE1BABE7DFD2CBE4A2C7ABEAC65BD3ED75CBD3E8154303E321C91BD6CD4873EBF857DBEB7CB18BDA991813ED4675F3ED65C38BD0A4CD0BED62E0D3E8CEE533EEA0F3E3E636BB93D9A1D113C0EDAAE3E90040B3CACA8EEBD2C8905BE3387A83DFD2FB4BDA6D3BB3D943B073F8866443B83C24B3E6A1582BE317048BE9F5E19BE7F060EBDE7AB6ABD78D8C8BE1CC27A3D124ECF3E7F7F5BBD2BBFFFBD619520BE44D934BE124B473D61A4C6BE350CFE3DDBDCB93EDC360B3EF9F7603E3851993E7FA848BEFF27993E441BD1BD3C74A5BDDD52F83E932E95BC5E1294BEBF704CBE269A023EA27FC83D7C18A9BC5337D0BD48B4F03DA54B013E3710E7BE4AE78CBB9AC899BE50DC553EA20995BE3E59DCBED8DD133D2AB088BED32E153EBED0A23E8CD0663D93244FBD3398453ED030F1BD83DB53BE09DF49BE40F115BA8D2732BDE528CFBDE28733BD631306BF0CD1093E308156BE0C8F8CBD0E16033EB70B023EB984293ECE3F9B3E5D690ABED53902BE96FF9D3EAD71F2BC11AE19BE744483BD8C3D143CB9ADB53D88EB423E5FA9193E4E0BF43DCE3A163EA94CF0BEF5C4C8BD56E5E03E436990BEEF68A63C120AAE3EEDF8E0BD54B970BC87A501BE03A5D03EA429B2BBF2FF65BD0F3B1EBD3B4943BE7227A93D88A8EB3D7AE8A33E545D3ABB8D82FABC6B47A33D86ED69BEA0D2003A8FDB2FBEB4762BBEF7D284BE3206E13DD620893EA73CD0BD04C8583EF00C2A3D4224013F316D7BBE5695FA3D716533BD530D62BD19A482BD0F184C3E4A909DBDD296EB3B3C25483D493784BD6212943DBD9682BD42B410BD97F685BD90814F3EEE9A293DD8701F3E43ED49BD4EA650BE72B09A3DCA0536BEB6FC5E3D3EA6573E873C83BE3800D4BDB49E96BD4924833DE75DDC3CBC20373C9CEFBFBDA5B4A8BD197680BCC0E57C3D94D2C63C4A30D8BD8D11F43D0801FF3D140917BEE4760F3ED00AB43E0C64803DE51DCB3D98F4E0BE0D5A34BDE4DA423E5C0D99BB2018163D38A5953C6246B23BE171333E879B973EFA25763ED5AD893D63CABF3D92B972BEB4B34C3EF4A914BC49D38DBCA4136BBD1DBB343D642EFFBD065D9DBEA27B963DF9EFDFBD4419AABD15D0A43DA22B5D3C1229413E2DEF22BE084F05BEF8530B3E309573BED8324B3DF736FFBD66CC933E22629E3D2F74933D1903C7BEE3F389BC3DE88DBDCFA0F53E4C0E603E6786493CAF1AA53E6E97793E1A7D893E5660A2BD6CC30E3DC100B7BDB9A2813C339B4C3EE6F8323D3EB5723EED4F31BED209AFBE10A5703ECE171B3D7DE209BE5BADF8BD50CBF93D3E05CE3DBAE8FCBEDFECBF3D50E6013ECAE4B73EC3EA39BE4B2A9D3E81650CBDE3F5A33DB2270E3F504FB23BF2292F3E01E4E2BE5C798D3D8680243E58D4133D8F502BBDC2BB24BD5EFEFABDFEC008BEFDA81EBE5D34143EB1250A3E1753E03DDE17BABD728DE3BD258493BD50E3883E442E03BEBB06CBBDEEA12E3E86F0203D7FA668BEF94FF3BDC936893EAF4BDC3EBEA5B53E0B90663EFF81FABCEA8DB13D956B18BE10F5AABB64C2BC3D7DA0BABEB4B5CEBD8DA1EA3DA9B9D53ED860973DF303293E03155F3EBF2E9B3E472D723E23F4D3BD6AC5F63D0CB39D3EA7111A3D0E0071BEB489FEBB3155B63D2F3599BE3650643D74A64EBE79C58C3E00E5A8BEF07905BE9227633EBC32D1BE019CB4BE52CD91BD19ED2EBEF616833DD2971FBDEB4F673E9CE6253E764D533EA26CC3BDF00A793D498E17BE197B9ABE94C3A5BE60FD0D3E69E30F3E76191FBD564F703E3E01AA3C6F13ABBDA0BD06BE84200D3FC57F68BE9472F03D61F6003EDC48F2BDE936EA3D7C57DEBBD61784BEA31B0B3E8F0CA5BE5917883EAF04FBBD82330BBDF60ACCBD81EF8DBE7D938DBD776E1CBE6143233C39440DBEEBF9FA3CB7A3C83EB203F93EB917B23DA81B84BC4E15E83D3149FF3DE144C93DC44F74BE7532AABEA8E05D3D14B498BD14DD82BEB252643D446BB33C45335BBD50B897BEB684B13E23876F3D73BF60BE1F92A43E556DB83DC6B6B4BDBB720C3E12F180BEC44B113FF6DF2A3DE028B0BD5B265C3EB05A2CBD5AEEDF3DFEE4CF3D1362FDBD6A55CB3D84906E3D1645A7BDB126273F500C003E4BA5623E5082B63D561501BE4F94573D5D6990BEA13E8C3DB4B895BEEE38903E901D27BC803B91BDC1CD223E571AA93EB9CF99BE0A42F8BD652819BE35B2013E015227BDE97931BEE4BB12BECFD2273EB9F30D3EC2D33C3EBBD0463EA25FF9BECEB48C3EE1DBEBBDA899B63C1BEC603DE6BE62BEA69A29BBBE53C4BD523144BD2835B23DBBB77A3DF9F38E3EA08130BBF97CC73CE16D6A3E7D525ABED4A0093EDFC3DABD507C973D5AA4E43EC977303E1442033D65E346BDF943563EEF8397BD591CD3BDED36C03DEB5130BE605A3ABEF770FA3D30A2B53D5BFA893E3679803E104C883E4CB8E93D83C8C5BEDCFE84BEF6F7AA3D8DC8C03D649B39BE2BD36EBE882CD1BC2E45673E2DEF89BE1F8D89BE6B60B93E24D68E3E713A9DBEAAC8833EC76590BE65BFF43D931793BD601DC03E405B773EEFC7293E33104F3F8A36CCBD6EAF033E9269A33E1ED14EBD27CA7CBE0C8A6EBEA6655BBDEEE35BBE99DA873D676930BE460A173EA92BDC3CBD10923DF3C0EC3DE37D513D1937B6BDC1DAB53C787EBC3C1690CFBEA34294BE724395BD023E2CBE4BD7703E56860C3E9A0D7A3E43F06EBE415B5D3D62552F3D679CD03E3E7B353ED43921BE8241863E4E76813D5E364B3DAC4A723CBB9A40BD013560BD291F9E3E39D15CBD72FB9F3DB6C69BBB92CA2ABEA4BA5B3E07A12FBE92EE413DAFF4B0BE314BBB3DB1A0253D6CA4D93B595F88BE1A2A3ABDBA7BEEBB2D89223E159035BE749DCBBD82F2D03C9D9B3EBE55BA64BE280DF03D4494623E96E05D3E88CDB93C5322043E2247223EF39151BEF510D1BD99CE043E130E2C3EDBEBB9BD0BEBA5BEB9AD133EA6413A3D586B1A3E32D80B3E31847B3E981A8DBE16036EBE7AC5423D53F0183FA5F162BE5BA97BBE126C953EC3692C3EBBC3FA3DFB12213EAE6E493D2005F33C4944673D03BFAF3E22AF42BEB59C6A3E2F6DB63D4AF899BDDE504D3EE0C4E8BDCC63A0BE48DA0FBD2653EE3D981074BE78F3C63CB4DE923E77158A3E80B07EBEFABE863CDED762BE52B1C3BE96CBF83DD8F4E83D2D18213CAC0562BE24706E3E8B142E3EA29E89BEBD8C2DBE9A0685BC5430803EDA01873D888E3FBCE9A9983ED6FC2FBEBC554CBE9776273EF8AF2BBCC321923E7DFFBC3D8167C23E2FB3D3BD703510BE2EBE5E3EEF9041BEE20EE63C4DAA38BE8EC1863E73E41F3E3CC98DBDC2F945BED8160ABEBA03A13DE88426BE96EE993EAE2391BC23D0843EE5078A3D3E42853E55A0AD3E827D6CBECFE8543D5135613EE81194BDA8F46F3E6E4927BE4A2CC33E619AB4BE12DC41BE0A8F863E9B1BCE3CC0CBA33D92CA9DBB35DE97BE66C3193E495E4CBCB0E160BE606987BE3AF020BE393A8CBE291245BE22908C3DDC5D9B3D64848B3B105D033F08D22EBE2CA5373DAD1905BFAC6162BD09E531BE2E12BDBD42DB9BBE7EA03B3E61FA43BD8C8509BE1DC7D93DA4B89F3D0CD3923E84422ABE5AE4E43DF4DA10BEC82ACDBDF2316A3D435EC6BDBCAE8B3B4A95CFBD7D928DBD50B0CE3B180888BCAD8C66BE46F4A13EE624A63D8F20E23D6B61FD3E089DD1BE6ED0C53CD7DA8FBD433610BED35CD3BDC500A2BD7C8F8DBECBA233BD2288173E17378A3D19D8E33C2EA091BEB86FB13B19DDD73D5EB5223E43FE7B3E7CEE173E977C93BE3EA0E8BD1DED8CBED7F2AB3DEC8C4F3EAB73E73D8FDC263ED95D94BD00316BBE6D3642BEBC86E13E379E87BE7DF1CCBD6F741FBE2A40DB3EFE968D3D02C22F3D2C1A673ECEE6C13EC94FB23DDC4555BDA8F6883C84EE773E89C41D3D7D1A133EA88CD3BD97398BBBB15B38BE63CE753EFE5913BD78C317BD5B4DBABD62C2393EC20C47BEE875D8BD8C85E3BD18566E3DA8CCAE3E6202CD3D437A53BDBCEAC1BE5DA8863EB537EA3DB002A33ECB63543E8F7D9FBECDCD9C3EDD755E3E579389BD464B253E641C9E3EE4BBA73E3A208FBE9FCEEA3EF2B96CBDB328C3BDD4069DBD3F3F2B3E1C9AD2BEB79561BE5F26C3BDB0F4EFBC4029E7BEA764D7BDC0523A3C093107BCD5E4E33D871ABE3E0CB032BD7F3BA0BD986B843DD193813EDD228A3E27BAFF3CC332B53E622838BE1262D9BDDDDE36BE7494ED3CCEA25ABD09448B3EB586523E48C8DDBD51C3EDBC87A5F2BD547F7A3E80A6A2BED772233DC2DF67BD5698183E1A3EB13E0890EB3DAA1ACC3D5478D43E9E790B3D4A5AED3EE0C75A3C43F9C4BEC7F2DC3E5972C93D216C5EBE22B4B83DB3E204BD5882183E31084D3E3A464F3E3526233E5ABF8CBDCD62F3BD3C7B0E3E1D41CC3D491F053EBD07383E922DF53C413B6ABEF0BF323E072A573E5C3F6CBE684F81BE982222BD7EE78B3EA2CD053D648811BEC65FC9BDA94C52BE024DD83D2105563EA5E8433ED31B19BD64534F3EE2E2563E3127FF3E9C49263EE512473E6A4180BDD11803BDEEB57F3D97CBB13C29FD70BEBBFE383D28CE1B3E7C2B66BE0E22763E84D2AC3E48C272BE7810423E652462BE57C439BE138917BE3DB38B3E3D801FBFB8D4553D68C069BE7E78993D559C9CBEC004093D8D5E12BC6907723E14488E3E907BABBA82FC913DDE8005BE3D9D6BBD98532BBEC42CCF3D31922C3D8590743E561286BE4F8F853EF6D0283E06505ABC4288EF3D5EBE4A3D8D2320BE6200EFBDD1A5ADBD666CE73D108104BECBF93A3D880245BE65AFCEBED66169BE465E1CBD5FAD09BED8230FBEDE4BB3BE5A2E413C2246823D42364D3EF49A333C98682F3D12DC8D3C547DE9BC77C9C83EE5EFBE3E096133BE9CAA8BBE9499853BEB60BEBE30CDC5BE80B1FE3D66DE85BECAA006BED1E2773EBD7C8B3DC3C6253E5494ECBD9BA7813E45EC27BFEC97D1BEE93F0ABE07B0BC3E920F913E57B0D9BE49DD26BEBE07643D4E74BE3D5399AFBDBBDB0CBE68A88CBEFC5BD73DE889863DC4CF99BEF10A5D3E289383BEB2BE25BE6039FA3D4E0C2DBD530A883E9F88A13E24BB8F3E",
      torch_tensor_40_torch.float32: "0x0400000090FBD5BDD704B03C37E2BEBE87EA803E1D5FC3BEDC6218BF4D0A9A3EE5D9953D5B2DEC3DE56357BE1A15C43E3F16B0BEB59E6ABC6B00903D346695BC8E2085BE1522D33DD0E872BDF34A42BE5F6789BE67434A3E9C258A3E47AF6F3E39E38FBE7705AC3E3B476C3ED3CF02BE43611D3D6A2B203D606AE4BD1351363C8172893E8270EA3E5D4D33BDE99B2B3EC75FD83EBC51C83CAEB41E3E837FA3BCC0266A3E",
      torch_tensor_40_24_torch.float32_1: "0x04000000A616AF3D4EF8B3BC0EFD11BE416C50BE648BA0BDB515433DD07598BCD5401CBF4A858DBE236E723EC2760C3D9B7110BE819EDB3D6686A1BEE5E0573EC424303E9DEEA83E1ECC92BED14766BE59CC2BBFF7C5E0BDB844043E6795E23DD4353EBE1830D4BD040F29BE982DD5BEDDAF03BEA5EF883E9A17313ECCC8DDBD899FAE3D9459E1BD7E0E9BBDCD6CFE3DDAAC1D3E827DD93C74154EBC774C843D4E64EB3D631BE9BE9C64F83D0899913C565603BCD874353EDA240EBDD941543E789235BCFB974CBD718D1C3E784467BC60564F3E2085053DC26D83BD223236BEDC7CC33D458EBB3E5DE70CBE464857BE4F2612BED2FBC33E8FCE453E7E17433E337E3DBE5CF388BD16B8053E1B44D13D28EB0F3E26327D3E553E80BE5692B3BE24BBF63A39A082BEB0D3DBBA601213BE51CA16BE29D8213D8ECEDA3D0B3410BEE4948E3E60AAB1BEBDC7303E7E25063F50E83ABEEAC017BE7A58FA3C09959DBEDC8077BE57F683BEDDC602BE586EA63D4545383E5EA147BE3E1C193ECC6EEA3CFFC3D53D879A103EF8EC3ABD06BA9F3DC650A8BE8D038DBEC7A2083C10A6D2BDE934863ED970913E767D213EF27AFDBDB4FCB53E3DFE90BE895D30BD887E313E1E77DB3E6AE380BCAF05D1BDC9AB3F3D2D779CBD1E989BBEFC416BBE0EB5B0BDD24506BDF6457CBE714C54BCA100C4BE94C2FABDB5E8BE3CE8D9E93E8D9D8C3EE69B333ECD61273E2B6B82BE8EED2D3DE95A81BEB251663EB44A833E6F80CEBD39F7B0BEC75459BEDDC97E3D6EDEC93DFBE13C3E602576BB39D4A5BE53F3B93E18F75EBEDD4A21BED546A9BC9EB9C8BE4134FC3E44A9023DF26508BE706DE9BB0DBA093EDC817EBE3C556DBDA17DCFBD1DFCAD3D0B0FD2BDBA4FF8BD779E8ABDE8A162BE2A141ABE5AD6F03D259B9E3DE5D3803E056F14BE5A48F73C3D0A4C3E79F6CA3D2E6B81BD928E1E3D6110073EC6AA833D7F8449BC80F31EBEB71A98BDA199A23E56199CBC0EAC283D94943DBDF21D3EBE090F8D3E190916BE859BA4BD0EC0163D845E9C3D2A7CA2BEB9EF273D5168A2BE867095BE73A38A3D4D0337BEC563F63CD14BD2BDF99AA8BE9FA7A1BDD43B03BE6AF9F53D213C1DBFD2ED0B3EC0A08BBEB2675B3EE4B7363DE644F23DFA8C69BEA4C65E3BD35D9ABE87D6393EE5AB1D3E5D0F0DBDDD2F8D3D9CB8EC3DA6CF11BE54CC483E03D626BDB8C58BBD8ADE033E12C0413DE4AA1ABECD2D833D7094863E8C03203E6907683D7E265EBE5158593D0CC6523D118ADDBC8081BCBDC03D61BD69D3423E3105ADBE80C7123E28938ABE94738BBD92C2153E7740EC3DC8C81FBF88BD8B3C37E0ECBC0DF7443E91B77CBEB39DBBBDD103FD3CA3A0B7BE70E673BE7D49BB3CB4E47ABE715F2D3EC1DFAFBD710F233E88ACB0BD58B7043F9E26473EDADC1DBDAF8F07BEF28D12BDE091B53DE877B93D9C744B3BA3B7D0BE5B4742BD04C117BD0C55DF3D398170BDA06F2EBD77E4923EEB6C1B3ED7F8CABE2A89B0BE54FE713E1663CBBEC61FA6BDED1139BD6A73D53E6A202A3DF3B5EF3E273F623E87F9D73D0EDA4FBECD0E2CBE32449A3D092ADFBCC2AA58BE2972BDBD322030BD8EE688BEEB64B13E3D0E813D5E12853CADCEBE3E6D856FBEA3F3B0BEC040143CBF0704BF18D234BE4E6990BDE5D9D73EFDF959BD6741AA3EAA76A83D1DC3BB3D24D07DBE096BEC3C6AE3853E686124BE0FFE78BD720C08BEE5AAF6BD3EAFBD3CC6F2083E0713F43D4615AEBE1984DBBD0F9D0F3F5548ADBE58A705BE4E94C6BDA256EABD42B931BE1A0D31BE75BC1F3E278BA93EFE73543D25B9AFBE3204C63DFEED0FBE6185C5BCB99B073E513E893EE405D53D32BC663E88D18D3EB0F54CBDAE4B893E738E3D3D1D0BE7BD90D820BEE0FA823C4C64BCBD8B9CE0BE0758323E462CCB3DD0A1773E0A7AADBC1D3AF5BE2216AEBEA735E63DEF6412BEA276E7BD6EC069BEF3CE1CBD35D0023E834B9CBC3A70A4BE2B0DCA3E91A0E3BD59F7B6BD8AFFF63D807785BE0A98F6BB12DF2DBE8421AB3CEB62ADBE985C0BBC2CF005BEBDD4B63E5F5173BD401131BBB67C96BD62347C3EB8A0E03D3D7666BEEE8C723E859B33BEE0E3A73C3302C63E5DB093BECF95D5BE458D8B3EE32ACCBDBAB2443E781E063E90F3A73D9591DA3D58CEC5BD81B3B6BEFBFC103EB669F7BC579F2DBEA5C2A03E98A9943AC1B4FBBDD2D8893E0BF8A7BDB02A163E7B06753E084B333EC0AA4CBCF75E6CBE037ECD3E2E9DEC3C10E0843EECA1AC3D896FB5BDB0AA513E284FB4BCDB45963C0AD29ABD2C48CA3D2927883E8DD00F3EB3289B3EA37029BE3738613ED25D283EA16962BEF59C40BEC95AC7BDBA10E0BD6E5522BE6E8012BE93AC63BEB6652E3D21EA463E29B7533E1E84ABBD6904D13CF2F507BC35963DBD7D37003E122BF23D591C78BEA4048EBD144834BCEA3F743C2ACA9D3AAB0A303D1D14FCBDA15AE43E2CA4003F1E6B8DBE688C47BD1BEE5EBE92FC02BEE8DE1FBD30A5CD3C2D45B83D7DEEACBDD4EC213C967B96BB5146A0BED4D30ABEE45E4F3D19FFF6BD882C81BDB09347BE2882683EA24488BE9E828DBDDB8EB3BD3D030A3E4FCC43BDA7844F3E05D46EBEE069CEBC8C6D403D07F8033D248F90BDEA74EBBDE57541BDE64F813EB17977BC6ACC583E09B6D03DBCEC8ABC6AD29CBD8EC2E6BD96BCF5BD4E2AA9BD4D66763EE38CCCBD9BD98B3DD2C6803D14719ABDB6B2C3BDFDC7A7BEC87E133F3F77943EF317033DF682AF3E54C111BE0E456E3E0108A33C77011CBEF04D44BBFA2B043EEE964E3D3200223D6DC8BC3CE3B9DDBDD58241BEBFD4553D2808013EAE2D82BE85BA8ABE58D38ABCF32A31BE325A153EFC0C03BE8C8E083E31380A3DA3DE1F3E6C2920BEB74BB63E76EC953E803AA7BD54C97B3CC622F63DFA0713BD56B4DEBC9E1390BEDBD90A3E326A81BE7E8E64BE733CA3BC908072BE0331CEBCC8AD0DBE1698853EB4A454BE3B96CEBD88BCEB3D1D9DA0BE5A802A3DF17B123E214A5BBD811AE13CDCB5B0BEC1A4253FCA29B93C39E585BE9B3106BD0DD8993CCBCA1CBE638280BD4CB1333E0823873ED5AE08BE26BEC73BA2D618BE64503D3ED495733DB06148BEEE8F98BE5A5036BE187A303E6E4F2EBE752B1EBE0C1E073E5423C33E80A9543A4324993E0AFC58BEB16BE6BDB00983BE8961AD3E87925B3D74284CBD88D1A0BB73E66CBE24C958BE049021BEB7DBDBBD23A082BE09C937BE6E6D1EBE06254DBEB8737EBE9B65143E064E013E6CA8BC3E1C62553EBDE48A3E6A98A43E155DD93D34908FBDD9ACBB3E209A533E6BCD3C3EB862BABD8C29BA3EE0CECFB926B232BE42E7CF3D4C988B3E4B4D1F3E8CEE873D0988D13E082DC13D0CFC653DEA3998BC25251E3E8C33773E535630BDAEF481BDEF2167BE917D0EBEEC09B13DB715893E845C643D40BF163E75E82FBEF3F6973EBD2A873E23B35DBEDC9A003EDE8B903EBECFB6BC3554B0BE826254BDC08BFABCA017173E808DBE3C424B603EA445D63C56C6873E8EA57D3C6281A9BC6860753EEAE7C23CAE54EFBCB63EC83E3C4C7A3D0CB58C3DFA16193D9161613E4C83903D95387DBD20976B3EF78451BD18F0153D99AB383EB1FF293E9A54713D483F3A3EFC4E373E1AFD753ED5B796BEC17D56BD490CC13E58A9D33D0D0028BEF5DD75BD15E8C0BEA5040F3EC25B05BEB45927BE8D73AA3E8F53E6BD74BB693DA9F2203E1D03C2BE8FA5943C22845ABE45AA8BBD0293B03D1C8029BD9A18143E4C6A823E9D5B80BDFC4847BE453DBB3E7A62573D2579723D5326323DA6C13F3D788CB4BE80BF8E3E6E9C3ABE6CA993BE0BE6F9BC58FF083EBCAED63CAEA9B7BE44B78CBE9CB8D5BE27BE063E297F40BE206E443DC0FC1E3E3BD201BE7CFFA73E8962ADBED578D1BEAC54973EABA564BEB646373E4C1B6CBD25B55DBE789CBABBE77A96BD493D003EDD95B5BD328B0A3EDAA6CDBE56A78A3EFC4E38BE94FEAC3EC69E8DBDFAC2AB3E4944083EEBE2B0BE4F7741BEEFABBABEC4A981BEDF59D5BD8A9D8BBD7D93B93EFA1334BD9C9EC3BD59881CBECD60B13ED95B4F3E38E71ABEAFF0EF3D2E53853E608A013D5AB8F43B23795E3D82F1BEBEF19A0D3D743B993C37E77BBE6468023EC67DA93D1AE1783C5C7B8A3E4E5B7B3ED5BF623EF710DABE2295BDBD78016DBD70E641BE89A38ABE4EEB47BE77340E3E89511E3E8A3983BD6CAE503C835CE23D5BC2BA3D8657F83D2E29FC3D8E61B3BCFF91DE3DE820A33EE3A92A3C1D8C0EBD282D7C3E72E399BDE77D9B3E8CDF5F3D37BF0EBD7450433E4E4186BE6C93073C472BFCBDAB6290BD6CDE423E9B2343BD528AC13CAE614A3CB272B63DFA9097BD10701E3EF2C33FBEA22A8BBDCA576D3DFFD1133E3A6E47BD0E230B3E4C3551BE11906D3E52A7BC3DF1AC893E0091B23E15F93ABE58777B3E0D72223E4B75923EAFD1ACBE184EE63C6B05783EEEB4073EE6E9A6BC4C22EB3C5D2CBFBDB2ABA4BEDF2779BEADD782BD4E2FE0BE4906033F9B89F13D69D829BEE98E3C3ED23BA8BBD090D6BB653150BE2F6197BE5DC9923D59E89A3E1A41883ED5A6FB3C0FF6B7BC9E2B8EBDAD1F873D89FA81BD77DE4CBE5F7C833D6E83F7BD62193FBD3D2FC83D1AFFA93C438880BD3453A1BEB05CA43AB0031CBE9F02A7BE506525BCD03965BE90DBD1BED49B1CBE3504D13E70091DBA5106A5BEC8C36A3EA8EB06BEC5E0CDBE7A95E73DC353F43E8AE0B1BEAE9800BE5F6E2A3E66D2743C716905BE1FC03CBE32DE9EBB896AFF3D369C0CBD0E61353E39AEB7BDC1629BBEECF91ABDCE1D41BE28749EBD506C483AC609A8BE60B8803903ED133F8D70C53E9D0BF0BE2EA421BE862B923DE7BB78BE9BCA453E32CF573D498809BE4E580BBDCF94F3BDD52C52BE37DD10BE78778D3E28BD98BE6CAE77BCB6147FBD75AAAEBEB557AC3D6905FDBE232A633E854716BE408FF43DED6C12BC6EB9CF3DCE5E55BD147899BE25A0873D10B580BE00C6F7B8994859BEA93C9B3DC07408BD52FEC1BC04B19F3C06C58EBDFF679FBEB2C73F3DE4E7B73E8115C43EE1ABE13D165582BEBBA0333D0FD9DBBCC1AD54BD42AB353DBF123F3E9E20A3BE4C369EBE19E8373E562E01BF848A13BCFD750B3E6A2280BB9EC7AABE83CA193E0671723D11ECD3BE8EC510BEEF6B9C3D78AAF2BE2468A1BD4E3E36BE39C6AB3E00B0113730A404BFF4BA343EC9D46EBE2F3B163ECB1D83BEEE1F74BD80811EBE853D02BFA5EEEEBCBEEFC9BC97CB9A3E5AB4A3BC24EE63BED50B593EB605E63DBF8D6E3E944204BE3F53B93D3838213EA930263E332FC73E5BEEB1BDC0DCB13E6E1734BDEEE29A3D6071443E77F6273DE5EEF63DB23A9F3E2E45E23C9E82773CC4E89FBD818E2D3EF44F05BE37A01FBEC711DFBC54731FBE6F217ABE",
      torch_tensor_24_torch.float32_7: "0x04000000468848BE4A4DFB3D7C9925BEE8FBA73B1F3DF93D7157B5BD09D9B7BEC4AF383E1F3F4F3EC1ED0E3EEF5E0BBEAD8AC9BC7055ABBD12FC8BBC0BFA313E64B1A4BA63F4A2BEC5F9D4BD0A2383BE6B6CE53CA7880CBECB71A639D2276D3EA3E9343E",
      torch_tensor_24_torch.float32_6: "0x0400000048055C3FBCCF6B3FB9209E3FD98F733FCCDF793F7E37A53F80CC353F3DDD9E3FF3BA7B3FD130443F2A7F5E3F3AFB8E3F89C3623F779D673FF92E983F360F843F4706473F29A2713FBCB9623F9E68B73F0BED813F4D068C3FD9BA713F372D1C3F",
      torch_tensor_24_torch.float32_5: "0x040000002B4C2A3ED7D6B4BE1981AC3C82540D3C532A8F3D73C41EBD2B720E3ED3292237C0AD333E6BBD553B95402C3E9BB5463E369CC0BE3863903C2B4F753ECB48FABCEEE926BDB768BD3E2614C13E465BBE3E8BE0DDBC834224BECA62AFBEDFF3463D",
      torch_tensor_24_24_torch.float32_3: "0x04000000379C29BEFDB15BBE5E6AE3BCFDA9A33C46F00DBCD669713C1BE9873DE804993CD31E5FBDE0A97F3D3074F4BDDD37AB3E54CCBF3C58384E3E42674C3E40F2ACBD9FA5963D23608C3E07FC93BEAFB2B13D3171643E576896BC2C29B9BDA849B0BD5CA86ABE8CF944BEDBD45D3DB66E4ABEB8F4DDBDE289FEBC0800FD3D4C0345BE7137AF3DEA60163E3D20493D724D30BE8F370EBECB66723E7867E4BBD3C8093E9A15923E5A216E3E898D18BD81ADB2BDD443823EB311613E99160E3E0D0E923DA54E703D93FA933D3149993D64AAC1BD856E5CBD70F2ED3DCAE4C3BD89B3EF3DFE3C5C3E76D3ABBE8D9D95BD4296C3BDF1EB13BEEE87C33D6207993E1CA2653E031E023EA770543DBCD05C3E045EAEBD63E8FC3D781BF5BD77073DBE140D903A9E07173E345D8B3DAAF7133F44AF44BE7E54AC3C3CA5E53E25FA4F3D9217B83D73BF143FF02DD83E5DD1ACBD01EABDBD7A84353F8C37873D4C5ACE3CD6DC843C45C865BD17CFAF3E3FF5633EA72FC6BD169D9D3E10388BBB9FD630BE4C14C0BE9231883D8AE3B4BDBB44B2BE8A7B303E8003073E9D628B3E2293EC3DE3A979BE19EA363EFEF4933DD756393E5E6B0E3EA6F560BEE217DA3C9655BE3D68110EBC26E931BEA3A6C2BDD46689BDF331E43EFC78943D12394DBDE3AE783EEB91E53C7ABCDBBD7764803D15718CBC3EEDD5BDDFF079BEB78784BD68681A3EFAD5BCBD0A9434BE6342A83E896544BD263CC8BCE8859E3E3900A9BE7804CDBD5BCE603E0972C43DF442A83E375EBF3E2AC0323D11C1CA3DF696803EDD33A7BC04BB0EBD897409BE5EAC803D8F3DDDBEA43ADCBDF8A7FC3B983B953E01FBC43D9483443E494897BDF28C8DBE9AD7E83C2F793CBEDDEF5C3E4920B93EB0BAEFBD92AC603EEAF3C4BD782E3EBEB3C57FBD5C844F3D657DF93D98B08ABD3D73633DA5EC38BECA06F63D3E0A1FBD6E2C463EBF288ABE86A2C33EFBC6003E4F7BCE3D94CEBF3EECF313BE1758DD3D4A22FE3D558012BF036C333EA340F63D13CD31BE98010BBEB27B7DBE0A25B53D68E690BCA8D23FBCF20C8D3EA2C8A43DB8A23C3EC2A8983E820728BEE425B3BE70474A3C7CE1BE3D7BB4D53CF794B93DF500173ECC9182BA609199BE276844BDB10B953D0043D83973EC9A3C0EE956BD829FBBBD668827BD7B2BEDBE40938E3E933B21BE64DEA4BD9592F9BDA4D1A5BDBF24423E615DEBBD3B0CDABD83B4603D88465CBD7250853E372C623E93D4053ED5F7113E427DB73E9DBAC3BE272C91BE1DE6B1BE762E1DBDCE1B883DCAC243BEF04395BEF4950FBE7BE542BE021E55BE5CD39F3CCBEB243EF96EEB3D91A988BEE8C671BC8D81143D8A7274BEB6A0763EBC0EE8BDEDAA6E3DCBAA9F3EFAE0243D1287603E2677BA3DEB81A93D3D23543DCEE3A93DD8A5203E2E494C3EDE21B7BDF5766BBD9B432FBE460B80BE12579CBE6058003ED25DA93D53666BBD7EDFD13ECA8CB1BEADFC143E9E87543D2CDBD43D53A109BFA8FF3DBE9A7ABEBDEEC497BDA183B7BEFEB55FBECEDAB2BE83E78C3E93555EBEACEF77BE8710B6BD1482D33EBE6C2CBE0ED49B3E8C3491BD3ED1263E289ACC3CEB79373E9D56CCBD40C7333E00F998BA1C449BBDA8FD293EA59F9DBDEEAF98BDFC69813D32831DBEFECC85BEB22726BCB9696DBD6F0E00BED91072BE484CF53CC5A4803D48E39DBD1E44673C0C9DEB3C64FF8A3E3F338C3E0038FBBAF84D38BE08CC2E3EB04752BEAA8F453EEEEF0A3D7F432E3E830A993D52BBB13E8C18C6BC15527F3E150ACBBD5D67E1BDBDF05ABE19730DBE42F42F3E4503673E403F5BBDC24F053E18D7343EF82165BEF2E6EFBD494835BE85AA53BE9499393D1C62E7BD759D2CBED4B8943DCCA1BABEBDDD26BE8A6C753D348BE53EF829233E9C0D44BEDB2C533D52B447BEAC77B53B01A1B4BEDC56C33EAE405EBE28ABB13EC07FF6BB8BAA2EBE39D0F53DC8802B3EE292DCBDCCCFDD3DC1A54A3E67DCB53D9E1DB9BE4714273EFE36A23E90B1CA3C5D1EAFBDEE6EDBBD7154E33E5455BC3DD95697BE98F717BD993F6A3EC4EA78BE96BC9E3E60FAA2BEC542A33E4D4AB1BEC86861BDE7CCD93D0598723D493E64BD104055BE348C1A3D8C89B7BCE81DCE3C5F60F7BD886F7A3DA98878BD6D0E50BEA3E9B1BD144C59BE5D67CB3C083CAF3E204BBEBB24141EBE275D31BEF63353BEEF2811BF9475CABD1CA7CF3EE8E9D33DF97026BE7FFD8ABE4FB7633C5450AF3D70BE003D65FB99BE5862BE3D68D6E6BD6672FEBE73C3C4BE730514BD729EDE3C50076F3AD532293E73E247BD07168ABD25E876BE28B3EC3D23261E3EF599963EE454133E360DDA3D5C7F86BE6C87473D86BC8B3EB4A0BE3B06917ABE58D7203E142340BCED5E24BEC9FF87BCB18721BE889009BED98D8F3E0F379B3C0EAB35BD9FB08A3E890081BEF83658BC206BB13C8F64583E404152BE5684603C377F11BE20027CBCF3010DBE848E8EBE233684BEE99CBB3E99BC9A3D36C643BE9B655D3E17142EBED2253E3D20C1D03CE27FB3BCE841C6BD6D92023E47D3D7BE7B41223C545B89BB2776DDBD30529ABCCD29763ECA6DF4BD8529883EB607EB3DBEDF6E3D0C8A12BE86E606BEB1E484BE0E324D3E170E05BFA4A90DBD8B4EF6BE73786FBCB1FB103E7D2B993EBABF84BD6E951C3F621B6DBDD0CE833EBB56A83D1D438F3EFBA657BE9ED040BE328509BE0A9788BD9B93A13E1A3F32BC5FF231BE2E2F44BE1A5ADF3D4E13983EEB2A65BED753E3BD3A98543EFC01073D8CAADC3EFFC7D33D270B34BD60F54EBEC4CB17BFC284AF3DCABA01BE6D3898BEA76C933CDAA0B43D044397BE24D4003F7FC5893C36C2563E30CAD5BC9CF1773E0C53633E66BE413D4059D63D7C94A7BE5B8CA13EEA0ABBBD4ECE7C3DDF49B8BE1E55CF3D7DCA653E08EF033E3D3725BEF004743EEAAE2CBEBE307EBC0C4BAB3CE853B2BEE2BCAF3E1C23C53DF8C1D6BDFFBE79BEE29E71BD00CD883EA85BB4BD5B9872BE3C2172BD1AFFD9BDA0DFC83DE2D0203C04F5123D9F0DF8BD1DC5993EEF66EE3E424E4A3E245BC9BC2831283D4C1E12BD6C35143EFE64E7BD80BE8F3E3F7D30BE0D992ABE9AB6863C5928A0BE274EC63D07E4663E1EE1293EF1B50BBE3FCDC3BDE0ACA2BED151233E3F55063EF1C455BE8B5FB4BE30130D3C2CF30EBE4EFAE33C1DC2E5BDD955093D0865973D3284B8BD2739333EE870283D7FAF37BE6D1C81BE603B813D495299BED4F794BC",
      torch_tensor_24_torch.float32_4: "0x04000000481FC63DBDFC253EE349BABD82BF0EBDD5C62D3E1BFD39BD0FD9DFBE1A7CBABE209513BEFF817DBED8D8423D6B7297BE93B5A7BE744EA0BEAD46C03EB31C063E75B57DBD8F8DC13E72B059BE5E018E3E193708BFE72F63BEDF3D21BD4D1F50BE",
      torch_tensor_24_24_torch.float32_2: "0x04000000381D6DBCC5F315BD04F511BEAE8682BEA808973C74BE8F3E0618EBBD3208EE3CB517743E6A6D8B3ECE792CBBA284A3BE0217383E5E663E3E160779BDA4159CBE4E8BD33D301B193E8D8659BE629FF13D2A60823D04E2A5BDAEA37DBE3839A1BDC6033F3DADACD93C118940BE234AD0BECBB7A1BE98E7353DF063AABCC2315F3D1DDB843D28A89BBD4446B33D3CEB593CD0383B3E9CBD083DF3FC9BBDF8985DBB125FB9BE3EC810BEB24E17BDC325B83E4E07903C956C98BE69B7DEBE0793293D6AC5B13CBB31603DD3B5F83E8DB849BE2B2388BEF4140ABEA71AC2BEADE6B63EB5AF32BEBBE1E33DBB7B423EF721A63D314211BE1623923EF4BEAA3DC640ADBE5B26EABDADA7AE3E3ECD73BD1F4A5C3E8A3FBDBD7FB946BE977580BE55B2AE3D5607003E2AF466BE7E6BCBBC244B40BDE75E423DC7104F3E77511D3EA66CA53CDAC7B6BD2223FF3D68E316BE89115FBEDFAC8D3EF78294BE8BC39FBDBF587E3E025CC53D5E7C55BE6A7F86BDE46061BC7AF99EBD41A8E63E661ADBBDC0302ABE041B62BD687996BD3ED1CA3D02393B3EAC97A43E202C3D3EEFEC343C41AB24BE29E88F3EEC8CFBBD9369A6BE220E703D9D55A43DAB8FA43D1B15203E9926843E446A12BE100C053E08A9C5BD2265013CDC0DD13D33A804BECAC1F83D137A3D3EDEB45EBEFD03C4BD6C8A413E70C334BE5CEE97BD842C62BEA190A43E947B8C3D9122E9BD5334323D756EBBBC561D5CBE3B65913CF8ACE2BB28475D3EBB75EC3DBACB753E90A7553EA8F53BBEB836723E11A665BEAACBD5BD5528303EC52A6D3EFE7E963CD6AF03BEAA888B3EE48E0DBE7F8C6BBC6198813DC58AF6BD407F87BE5990FE3D3DD31ABE96799B3D96DAA4BD8C8D723D0E18763EB780663DAE59123E76A696BE037D40BE9324003D41C766BE8A12A1BDBC15363B3A71283EBFF12EBE1974773E67C617BE82904DBE4D0127BE66F972BEF50AE3BDB85C3F3C88A4EBBD1D2974BE1A0E0F3EB5BF913E8EEDFD3D07A2F73EEF7B0FBE0378DE3D0B2254BE9F1079BDD82044BD6E81073FB05795BDA0369C3DD10913BE6C07513CA62FE8BCFA6785BEFB649CBDF0DF68BE8E5A87BE3F45BBBCF3679BBE8EF571BDEBCF9EBD0987423E4EAEBC3D064BB0BD47D4513E29B878BE370A2E3D9A6EBC3DA14B7ABED2F7AABE181713BEBEF53E3EEE3644BEB5A26A3D10AA3F3D1E7F35BED092B63D61B18DBE6E7723BDE59E1ABC09F6803E1C8DF53D7A272ABD5273BBBEC886813AD7DF4CBEC0350BBEF0EFBB3E9321D33EFCD1F63D34731BBFD926D13D777C34BE4E983EBD91A2C8BE47EEA9BE5856863E441923BDF0AE92BE847C49BD80C39C3A74F8DB3EC2F70DBD2DC7F63D60C1713E27558ABDADE7C53E941CE23D02F8ACBD8B4D863E1A048DBDA43BBFBE126CC93D85544DBD78C7763B0F169CBEB1E72EBE8442453B9313C03DBD0D1C3EDB0F953E90C0C3BD6D1657BEAAE608BD8285903DF57200BFA72F22BE7CED693C494228BE3BD2DFBD09B47BBE65BA89BE7024D3BDEBCF493E1471A6BD9B56E03E6F511FBF2AD1F2BC4EBF8DBD1321FF3D208CEEBD9EA139BE74C0233E4663BBBDB8CCE3BC2E8347BD4020D83A4844993E166184BE7043AE3B62EACFBEF5B5CCBD714C463D75A2A8BCB0C428BED2770F3E00CA4D3B4C8D42BD13EA413D621C733DCE1A9D3E375B13BEB1E3853D848D0B3E877DAE3EE7A825BEE7334BBD19ACBFBEC829493D82DF183E611F553EFB8011BCB9D92ABE91836F3D1F7CE3BD54C96ABE672E553D935B3F3E9DBA81BDB325303D375A893E6AC29F3DA161EB3C11F4303EBB10B2BD9AF1D93D50A62F3E0D728F3DBAA28A3EF75CA03E5C95F6BE7015C4BACAB5F53B201E663EFAC4C5BEBAF067BCCC20B0BE5C5D22BCF5DCBABED244AFBDF6909B3EA6DA1CBD76B7DCBC16A5383E5CA4563CBA7B433E5BDED6BC14B82BBD9A1AF53D6EFB203E03EC33BC758B723E0A470A3E10C38E3ECC4A1D3EE6A793BC2558153C45130A3E2C6D0F3E48D6123E67F148BE5255403EFBBBFC3E28BE3DBDAAFD0EBE3EFD693E3FA08D3EC161E33D3CF28E3EED296BBE878D0D3E7901813ED194C3BEA92E28BEEA198B3DCC9839BE078DB2BE8BA107BE24FD17BDAE99033E49D7B43ED915803E0F12453DE2A858BE58A780BE8A54E4BB6CAE3C3EB7F461BEDC5B883DAA42D13E184585BABBDB1DBE483AFE3DE44915BE87B653BEA1EC663E7DE8D63DAA19BBBD704504BE7F60B83DDBE3823E54D8463CC8F91DBE0EAECABD7502803D074E6D3E91A40DBE57AEF6BE16C76E3ECBB992BE2ACBEDBDFCB77C3C08B686BE0E9FE83D2C09593EEC1A53BEBCDF7EBE234B193EC33C94BE4258003E5A6E993D0ECEAC3DD0BDD6BB19C294BEBAB2A8BD84AC3DBEF7BA33BE339A69BE85B585BEA02CD23D524E0A3E4F84B53E869D0FBDD097A33E5842AD3B285D993DBC82993DA5FB22BE3190C0BDA03079BE353BE23E186CF6BD7EB8AF3EBE3DB6BEDEA0B9BE625A913E22236DBD3403F03DA9EB563E6ECD4B3E723D393ED6C89EBD1B3409BE9D86C5BD4A0E03BEB4B90A3EA98603BDA186253EA44911BE39A884BDD2CEE23DB3CD76BD80EFFABD223604BE62949A3DFEEB4FBE181D48BE302E9DBE9ADC0FBDF3D3C2BEF30397BE373473BEC13DF0BD3AE174BD39A41BBE8C48EF3D5A1C843EAEB720BD6F2003BF3D24323E74199ABE636097BED6FA4D3DB603A9BD5619BE3DE21EED3EB09406BB2228503D3747B4BDCF4754BEEEA9223EB0642BBB8236BE3DAD191BBE968956BE641047BED5A3853EBEF63BBD860CC8BDCA321B3E4E889EBD21C088BE9A21083CAD5F8A3E14C6163E4A45C13DCCF8013E53CE943D7815B5BAA237CFBEC4BDC03E5BE3843D63C30C3D30A546BD0D930A3E4DC9F4BD16A32B3EF211A33D4AEF60BD19731E3E5DC507BE47D8ACBE8ACB733E26C7DB3CC077AEBD997887BDA0ABDFBD5669ADBD39C43B3EAE2188BD3E102ABD816A18BE8E00163E06A487BD4B16A9BDA04B5D3EECFF8C3D8F8D25BEF133EFBE4BFCFF3C94BA20BD1D730DBE137582BE7DE00DBD15BC20BEE240BABDBEA685BE5E4D903EEDDA5CBEFC399BBE48455CBEE332843ED2F7AF3D390894BC509A783DF17581BDB2249DBDA9704C3E08EFA33D9028B5BEA4AB183CE3B6F8BDEEC98CBDC62CD1BD345ECB3EAB8E8D3DC1BC323E81DD60BD7A7A043E9AA2FBBD398562BD0E0089BE99455A3E2CA583BE622DA93ED4A77E3C9799133F",
      torch_tensor_24_torch.float32_3: "0x040000001215183E9EE28A3E5B908C3EFC2E963C4765AA3D2183A03E011B31BEA07CE8BEB266E2BDA38307BEE2DA21BD29721F3D6DA6603DD50C91BE97628ABE2F4E673E1787EDBEA995A8BE1504A4BEE75EFC3DE13CAB3D661B023E4A96543D0836F93E",
      torch_tensor_24_24_torch.float32_1: "0x04000000B42B59BEDEBADEBDB2FF9C3EF7E2EF3DFF57B7BDEA44D5BE36C3813DDBDA09BE3240FBBC5573553D15C219BE08E3B5BE06AE35BE65AB933EEF067CBEF87EA0BDEC9814BEAA3C223D4713BABDE6EF32BE1C1A6D3E2875813DABBA94BD66FAE33E1E54203E7FE1A5BD780883BE8531BFBDAECEFBBCA47882BE0809A53B34F0923D3079E93C823A7E3D805DCBBC36CBE6BDCE2AC43ED79457BE8B23B0BD8E7AE33E7E3631BE0C69C43D466801BE4222923CAD4934BD8BB9D2BE2E1E913EE8D8F2BE831EE63C8F67863ED180FEBC242E3D3D83853CBE1C5197BEE31F0FBE82659EBEC20D403E55CC64BEA363AEBD047E3EBD365157BD5CCE80BD3BC67A3EF6048B3C9AB3F3BC642B50BDB3787A3E775696BEE52C24BE0D110BBFF45F883E82DD89BDA7609C3E54B0E7BEE4749CBE5ED197BD8265613EBF5E12BE5A9511BE529F783EEF34103F2976AB3EBABA3D3EBE9A50BE7C14A5BEC777DDBDCFFD8BBE0171F93C64E2923E5626E13DC67025BEF97389BE98775DBD2863A6BD2A889C3E8458413D6FEE5EBEE840383B2E9DD6BC3B7CA9BE8AEEB5BDAF646EBE403BC4BDAB888D3E5E4970BD4A9443BE57578A3C71688EBED67632BD3CF2B43E60D033BE09CACEBE1897BD3D6C25D5BC5D2392BDAA1A77BE3B75893E7CD6123FD664F83DC530F83DA1018B3E2F59583E585628BE15AE2EBEB1B53B3EFCE8DBBDE70DC1BDC99E6DBE9E337C3D5D51A6BE9718A93E9ACC5A3DF60A3D3E2E4B343C5461E23DC0B4CF3C5E1B38BDACB856BEC084973B51F335BCE9C8BF3DB7A1A93E6317863E21C76DBE66A2243E28A26B3E2B71BA3DF8B0273E249393BE60CFFCBD7088CF3EC43F0C3E1A360C3E690E38BD52BF59BEC89CF9BC2D7DDCBC9E8FDCBE50C0573E23D1E0BD70A18CBE7A6C96BE8E96AFBE15E3D8BDBC395FBE7F349B3EAC3A1C3D529A58BDC6D4E93D009D7FBD87BB98BE720CB1BC927C5DBE127A1E3E8E05B0BED8613DBB56A686BE281F94BE4795AFBED4DF483ED47291BB34BC0DBD7A4B37BC77E9F13DDF1A39BE3A0766BDDECE263D4312163E01FDB13E5A6767BE250D0A3E244F263DA2ED1F3D8E30A03CBC82D7BD1C2E00BF3FFE9F3E1504233C1AD692BE48DD0ABEF006863EF2F781BEFC2D96BD868511BE89638BBE585FC33E0455F4BDE90B06BDC7FED63CEA0D773CA5299F3E33B734BE3424C9BCCB59293E568226BE9CD5673E9172ED3DD8202E3EC375583E449AE0BC54438E3E87EBF7BDF1B0F23DACAC0A3E04A14A3CD4A01DBE7145D03E10FC433E06B9303E4FFC99BDB472C63D05EC893E429D1BBDC3452ABD906428BD059DF3BD3F326B3DDED38BBE33A4DABE63EF89BE5033183EFF4E47BE021E253EE8EB08BE087C02BE14E7BEBC2220B7BEF9A6133F8DD712BEB77CF83D1E798D3D57AFAE3E36EF0EBD136224BD7A9510BDB5F29F3E6EB2BE3D3970853E8E0D42BE3D05C4BEA5570B3FB570CE3DCEFEDEBCA477493ECEB1833EDC466ABD11F5463EA76BD6BE733021BE489E933CE8A51DBD5151523EDEFABCBCE55A8CBDFD9E293E4272363E350879BD6BA198BD3096BBBD0BF2B43E446608BCFD1A1FBED42C14BD029DDCBE087A61BE94CBF9BBE0B6DFBD2228923E7A9CC83C0774553ED4C247BC12F0A53E35097EBEBB1E1B3E62EF783E7B97C03E5FBA97BC884CD9BEB945AA3E668EE1BECE72C7BDEA870B3EF9B228BD841F95BE056712BEEEE0023DD30D3E3EE8AC8DBD7C1ABB3E488ED43C322636BEF86D563E1FAD303C5F7E433EFBEB46BDFA4D94BE2F52C1BE125DAABD97F0C83D053E48BC951A36BED4859D3E0A0D41BD9D407B3EB8DE3FBE755D133FC3D9F4BE8347CABDDD14133D278784BDDAD9333D6D34863E903BA13EF4DD6BBE5EC062BDB7C4B7BD9443A4BDD20D9EBE761B603E1CC0123D7CA0583D0CC2113DA9504B3E0BD4F33DF92D4C3ED0780A3D9C7950BE2D5F9A3CC2D4E63E65C07ABEC579553E0DDA013E98263D3EE9578E3D7C5772BC82F7703E64FA3BBE097CA33D33712A3EB4DC23BEFAA128BD1FF4173E2F34E03ED5F893BD9E5F383CD35488BEC20B5D3C6BBAB23E5FD9523E0919A2BE73D97CBD3A02533EE793223EEB9080BDEE019C3D1F088EBD3A194A3E902311BDA384093DFF2768BEBCE7E7BDC72439BEBA74E6BD293B133C4BF563BEF92D94BEB69B92BD46B85FBEAEF9503DE04538BE240A2C3EFCA1C2BD395FEABC91E7263E2CFB92BDEA48E43D1BCBA3BBA8E1C03A3CBFD9BD739F0CBE7AFB5FBE067C8F3D7C8C823D6D212B3E644125BEFE59983E2E62B83DC2B124BEBAD26ABEF09C24BE2636E23DE266143EC3030CBE55B0543DFFBA543EB2B5B6BD16BE943E0CF6FBBC7BE8BBBE359BFF3D15094A3E2D437A3E54E2633DE68348BD44250D3D3326B5BD0398F63D3051F4BAA06FC9BE6DCCB2BDE307B8BD8BCA27BE030B4DBE4FDBA5BE151891BC6B8D89BE7B33E1BDAD96823ED4D6F3BB529E8EBE68AC713ED4F5913E573B733E04DE66BE38FB7E3C761D64BE0015643E34EC9BBDA214693D7CA283BE92F2E5BD7D1CD8BDA22B633DC448F3BD146E9BBE78AAA9BDA7C1C23E7DD95B3E32A2343E75DCC33DF400AE3DDDCD0CBEB98DAD3DC7559ABEE7BDB1BE9476A83CA447BABC08674F3DF14BC13C8C8A003F795F95BD27C40CBE6A84E1BD20CADFBD4AF005BD5663333D851C8D3EDB67303E81CB5D3E5EB3873E290833BE9B89A13E1C2EF13D2A99D63D1824B7BE0202893ECE3338BE0AA9553E753F903E83557FBECF694A3E4604EE3D50A2593EF8D8F3BD4ED2AFBE17A85ABE66CED0BE6D0C42BED1B2C13D8021DF3D66DE953D5497093E50C41D3E5DB297BC1C92B33E2BCBD8BE9AC0E23D2C874E3EBB9F8EBD3850A43DCEC53DBE30ACE3BC53CBC2BD24199A3D84DF89BDEEDC80BD6E2BB3BE85992DBE38A8B83D5134B83ED58B56BEE063513CC0A18DBD62918CBD6DB5BABDE255A43E9EBE613EE61CA13E0401503E0F96A7BCF061CB3D732E273D04E1CD3D461D29BE90DD5BBECCFB8F3C605C5A3D9ADFBCBE2B0370BE7DE7AF3D375F863E7E3ABE3DC3B619BEBB77683EAA983D3D37009E3D2048313E895BD53DBC357F3E23FF9A3ECA50CBBE90C5EDBEB7AB9BBDD86B393ECD5196BE619968BC9828983EABB7513EB247C63DBC95483D4E5C63BE239A91BD04DE37BD6D08E6BDF003C33D114AAE3E7CFD953E2C843E3EC2374D3D772058BE1EBEF5BEF3E629BEB4289E3DBC8313BDAC0655BE9A067A3E",
      torch_tensor_24_torch.float32_2: "0x04000000537D293E37DB973D8443843D07536FBE07A412BE2D91FDBB0BA8F33DCA8B703E515A8DBD8D27AE3EA5FDFA3D7B459BBDD8DEEFBDBF3DCC3C7EC7BDBEBC9E15BE61B6943EBEB29BBD1E87263CE0308E3E4DAB8E3E819084BE9FDF80BDD738D0BB",
      torch_tensor_24_24_torch.float32: "0x0400000097E19E3D44BC1A3EE68D99BDCA34053EAC6BEFBDCAC19E3D7B7D003F13EA223EB87A4C3D41C30D3DB4505F3D90695FBB8267E6BD6FF7A0BE2A693A3E98DB703EFC88323E0FAD1ABE32BB113E7FB41EBE2390AD3DC624F3BCA265B93B0F24A6BEB07082BE1698363E3675733D277C683E5E294FBEA4CCFF3DBB61C33D4C0991BE3A0AF6BCE19F093EF04BFDBD776D4ABE95C193BCBAFEBB3E6446393EB1F0CABD1461233DCD7D1ABEB2F8EC3DAC99BB3E698F0CBE2D198A3E7F0A3E3E6845423E6083CFBD767149BC97FE91BD5C646DBC856D81BEC84685BE2B1D42BE51F3B73DD270A0BE6F6942BD2901AABE88FF3E3EA915633EB73E283D1ECF42BD7AB677BDD0F82A3E19888C3D7045D8BDA13A48BE9FF90D3E6D7CFD3DBF69EEBDF7FB1EBDD98789BD96206B3E8CD7F6BD0334BCBD41C416BEB58FD7BC9899273E8DEEE23D6F2E0E3ECA56093D28D6CC3DC119273E6292CDBD37AD07BEEF5E87BE9475F0BE4D03573D00B4B0BD89DC963D97C114BE702A813E9F38253D5EDB61BDD3A0703C8CD5743D5C627F3EA80EE33D2D189FBDD4D62ABE381E623EC8EC81BD44340ABDF4A27B3DF9772EBD3AF68BBDEA117FBC6F12193E4882D73D6C88503D003C4E3E6044B43A88E7C9BD20C2373D2848943DE080DA3B4F37CA3C7D02E93DD7F2333EC5EDB4BEC362C8BE1619B13D686BCDBD32E3263CE4F746BED196A33D70CFC43C2E2762BD1DDA7BBEAD7A813D549577BD3CEA9BBD8A1CB2BD503C703C1874013D858C093ECEF506BE9C581A3C4460B6BD193B52BDAE99D83CAEF731BC2F5F073E512A733E1D017B3E59FC65BE7360BB3E7D7A813DE24E9EBE72A5C33E929A00BFCF573A3D00B8D8BD0A7406BCE2D1003E9A58173E5E8D0DBE686B6BBE367CA0BE9C18A33E4474B6BC5F22BD3E8F2B6A3E3CEC27BEB77314BD4848ABBE489627BE64A8C0BEC06F9B3D90FC25BCD35A053DB77972BE7368753E7B3FA33D6CD9783D3CDCC83EC2146BBEDF0E27BE22EFC43D41D580BEC7C1D93EEE4CCBBDE0F9143E5E5D29BE28D7093E6678873E20557FBD59B5673E64ADC5BBE7B389BD45AC05BFC7400DBEFC5D103EE011353AE9FD32BE3F6C443D3E2507BE0B4287BCDCB583BEBD3C5F3D46F287BD77959A3DA4EE35BDA3EFFCBDADE53EBE0C13273E1C5896BCB84B1C3F3FC88A3C3E68643E3C0E05BD98FF003E1FEDBABEBA94593E57CAAFBEF71898BD276F0C3E0A13813E7C4BC9BE1E084ABE00A7FE3CFF17D0BEDB2ED43EDC47D1BDE063483DA13AC13E96E9BBBE3487ADBDFE8F8FBE4E00C3BEAEE0873EC632E33E07B6193E6A7BFE3EABEBD0BC5CFA1BBD39E33CBE81A612BDA0AEC03E44ADD6BD76E1DDBDBF33223D6EAF0D3EF9E6F93DA541ABBEB57A1CBEE890B6BE6425DCBCDDAC66BEC40F20BC2E7F33BD6A7A0C3DDCD782BEAEFC6BBEC4E4593C0A4ECF3C27E9F33B4752EEBDF3EDC7BD8C8163BE8482DF3DC276073DFEE3B8BD7755173DC0AAE9398DD2A4BDD861F7BD32E2D7BE46DAF23DBB9E223EEDC8C6BD567C4ABE9C3C213EDE036FBE954DC43C85C486BE5E4A473D6B7F453E38AC873C90AB7FBEA1FB08BEA0CE0EBD8F46AE3D4563D43E9B131ABED1432DBE4522C7BEDC7390BEEA0C50BE1BAD2ABEC5C4AC3EE2DF8B3E2A2EF5BB12E7B23E8464323E277415BEFF1A0C3E849CD93DADD09CBCABD068BDD142F03DB048183DBE67E13DEAC725BE177BA2BD5CF997BE5B01EE3CB77A943DCE41283E290B2ABEDE2B1D3E9233973DCC311CBE26264C3DC952DDBD033F6B3EED9EDCBC5B2E973E84B9B0BE073E283EB6FCD1BDE105EFBCDD3B413EB1A97B3E91E10F3EDF35E2BD2C1041BDD0AB123DD734D43EDCD1C13DFE3F083D7D33F03DD886A93E96DDE23E2306CEBE8CCA8EBEBEDE143E90AEDCBEF6DDF63DDB8A7B3D4D41233E3C5078BE4AF6C13EBE682F3E255BBC3D4A08A53D65991FBFB812AD3CCC2777BE4579483EB765C9BD77D9FABDD3482CBE30AE46BE054ADBBCBE4D87BD44B8A13E5FBDD5BE0E8080BDDA3580BDF665043EC963D5BDACA0773DFA93753EE840A43E540FC0BE948278BED50DF53DEB157B3E767A003E4BE96EBD499FCC3EDB0C2F3D43935B3D3E11EC3DAD4582BEA4E6E2BD2ACC113E5E26803E61F3483E2E0503BEB334913E8788153EB060073DB572293EC04D99BE816FE8BD7CB6213EADA39A3D95D14A3E252FA33DD14A813D31B63F3E9C9B953D63768C3E88AAB43D2F230CBE09E911BEDD184BBEC4E9553D2675C23D1DB98C3EE2FCAB3EA26B72BD8D144A3D354E69BEA351843E9B7AB23EEE0C043CA97320BD94A30D3F8445073D3A15C43DC7AA6CBE693A143E30B1913C92B08ABB734C6C3E33B13F3DD4480FBEC75B33BE672CC1BD1A9C273ECC7515BE4EC288BD3FEF273C28E4513C3FE3973E5E4FDCBD8604A0BD6706963EC77E143E26534FBE4100E03E0224E33DA21A853D01B751BF5433B0BDF83213BEFEBAA13EC94DFC3D5E7E58BD432E20BD4A182A3C26BE65BEE583CCBD1BADBABE209B36BD64E8B5BD1437BFBEBFB15F3E5DCE063F2FDED3BDE766473D13F403BF9A5F0BBE4975BB3D9833DA3D92BDA13EE6A8A03EFE98E53D1C55223DDB4D19BEB7D876BD17505D3EB30E6DBD4A24A93DE91719BEC52E3D3DD02803BFF828D8BA6FBF4EBE81F64CBE0DF6143DF582803E588DD1BEE16518BEEC42953DE782963DB624C93E00CC09BE6F6412BE1A2B953DC436F13B9BAFCDBDA75CCABDE09F80BEA041203E1E269F3C34810ABBE02D17BE214B04BE3F47773D621B1FBEC987993EB9D935BE0DFCEE3D8448443E02AC163E2491513E7C8DF2BEF34EB3BD31AD823CBC204B3E5CAC07BEB0CC77BE538A82BEAAA134BD202AFB3DCD44DD3EC915973EEC4129BE45308A3B2D985A3DB22001BEC0BFFF3D3A814C3EECF2CD3D9A6F1BBC90C83ABE536D6FBC4DC40B3D04E3643E8D21F5BD0370223ED7164EBEE664B13D4CBBF83D86C6753E4D1C2A3E329607BECC1392BE961F14BE974B27BE6FEF5EBE52DD753C01F949BD7B126B3EDC90083EEFC962BD34071A3DF5F4C23C92D342BD384CE53E51B5C1BBCC82EB3EC387133DB968683D92D1A83EB5D6E63DFA91E73D7257893E87CCF5BCA42202BE1F432BBEEC660ABD9EC9913E8AC8A93C601A75BCBF99923DA704893E3FFC08BE559533BE486FA6BD84283FBE591CDD3D0C3484BEB139E73D76D1BBBE10129A3DBD466ABC717CC2BD9CC6B3BE0D6D63BD583D423E",
      torch_tensor_24_torch.float32_1: "0x040000003DFA823E4F07ED3C62F64CBE3260F5BC51010CBE62CED03EFEB0873E57FBED3D8B2E4D3EDDC0C0BD20900F3E7BE077BD20B8F13C6AB224BC19DB903EAEC11DBD285A873E881669BE08779BBE9620083EFA19873E114643BEAA186DBD5BCEEC3C",
      torch_tensor_24_torch.float32: "0x040000009B2E7E3FB1E86A3FF4B2B53F8B62AB3F9912893FB93B6C3F51168D3FFE56673FCA732B3FF8277E3FD696B13F9666123FCA2CA73F9A6F593F2806383F4595533F875E8F3FEAE4993FBA4D873FF820953F76B6723FE2977F3FD4CB803F50D5AA3F",
      torch_tensor_40_24_torch.float32: "0x040000004F2E1C3E6D210A3E8232D93E7A90A5BC8C77C4BE8CB0943C1C34AC3D38ED2A3E1469853E30418ABD3DAA2A3EBE0BD93E46B35B3E7CD994BE3DB695BEB0949FBC0176BABC9AA136BE18D86D3C328A2C3EE7B531BE1D06443E45BD273E710E1E3E3D0931BED146353DF6F206BD401C4ABE7EA29D3DF171D53D1256423E1BBF8C3EBD0E773E1A5189BEA1AD3EBE0D29F93D4A8A783EB1887CBE966091BDDFDD833EBF9DBABE7D23B33DA2E5513D6867AC3C265985BE533E363E9A5F9BBDC060903C9A34ADBCAD5D003E452B6C3E8926C0BC59DD793DFBD034BD8140EE3ED751993E4872553D86084A3EF95734BE9E22033F489F30BD4E4DD3BE1515C9BE237DA4BD1D2AE83DEF41DCBD5859A7BC060FE03D42F4B53E9EC07D3D1047A3BDE7619E3D6BDDEBBD457E6D3DD90ABC3EA809583C0D6B9EBE20575EBE436343BE348E6EBE4894D4BD9D7423BDA68E973EB81D0A3F2D8E8B3EC87B4CBE877ABA3EC06887BBB888D3BD724FE23CE50AF9BC3A46CFBDDF0ED33E2AB4A2BECC0F8F3DAFCB423EDA7D07BE90DB47BE840F6FBDC2CDCA3D84AF9D3D2F040DBEDCB78F3EF71401BFBEEC323D0ACB8D3E403928BC803534392CC704BFF62488BB13BD6C3E84D3523D9DB4CA3EC6B46C3E885E113D0AC80C3E1BC9DBBD91C2A3BCFC805D3DC20ADB3DE2D4B1BD810907BEDB841A3D72AFC6BC67DC0A3E6FC6AFBB6E8C89BEE46C09BDB27ECA3DDC933D3D26AAE1BD99E11EBDF13F153E7E5CABBEBD8EB3BD8416A4BEEA6DCCBC09CB883EC27D3BBEE9FD183E214F1D3E647F823EDF608F3CCD74563D3E40BBBD00F02B3EA3DE9D3C22A00C3DF07B543DAAC911BE6198853D8E54CBBC151ED93EC17554BE313038BD52E905BC2EAE813EF4DACDBDB5052BBD8CE2173E427EACBCD4E1883E497782BE6D5722BEA0E9F83EEAD2663E38367B3DC6001A3DD7850F3E4202083DE5B1BC3DD44EA7BC22C3873D1A0D103D1604393D1BDC39BE095C843EAE7AF03D128CD73E131C313EEFF80E3E00388DB6D47218BD0DDECD3EA46B343DBEA9463C0C2C3A3E3031C9BD29BA1EBE0005173E900785BEA10C383ECDE3B6BE3E0ECF3D36419C3D5AF4C23D863B1EBE4EAB68BEBA8D903E3DEF70BD30B7ED3A4714823CA3A5C43D0D0DCB3E2858D03D8EF20D3F36BBA5BE23798FBDCB0BF13C22B6503ED8069EBD8EE6C6BECD5298BEC60CB1BD5151823EEC42263C855833BDF04182BCB82DDE3DB0C0D33D3CFBF7BDF549A53EDE54773D738E3DBD0ACB243E501D66BD7F0A583BA2256B3D6E5C76BD97D853BEA35DE23B88B9D43DAE0378BE5F92583EA039843E551A15BE74D3733E51029F3E03F0893E33E802BEA7874EBE5814743C7D65A73E7C98653C2876123EB99916BE29E1453EBC83F9BC78B593BE2B299C3E3727E7BDE3E82D3E6B73F4BD98211BBE37D7D6BE934704BEE35406BE00EEFD39FCBFC33DEA767E3D551DEEBD16E410BEC99E833E8E88073E7F2E62BEAB3FE03D9CC426BEBF2217BE1D5AC43DAC55FCBCC4C821BD426F68BE63BEC93D375E85BE62AF0ABF9672E8BC4245D33E9CD7C6BE47A4763E60B601BCE0FD0BBE44A3DA3D75F8A4BEC85D4E3EF8FFA3BEA201E03D19DA963D4011F1BBE38FDEBE102040BC701E68B8D6B2843DF6C4A83D8FBF29BE2FDA5BBDBD558E3D23B1B0BE9DC135BEF89282BAD6CD673E36A09D3EFEA3473EF7817A3DA8564C3EEF7606BE54B8573C4C68CA3D4E2349BE2C240CBC96618FBEF6AB7DBED976253ED2A1AB3EF85551BD80382A3C90D972BC78E0ADBBB99ABDBEEE7FFABE8B8CF3BD9A07AFBD8D40803EDDA6B7BD44009C3D1A27DF3DD031B13B59B70D3EBDAE27BEA9C504BEF957FC3D6A36CF3D3D0ADE3CDE20083F3E9604BEE6E1803C854D813C47FA13BE08B14D3BBCA719BE22986CBE71E79DBE20705F3DABA19CBDB10B78BDD305FCBC45B4AF3E943CC7BDC20E8F3DF5E45E3C0FEFB53C8F58A8BD7ACBA8BEEEA8563EAFD343BE4E16A3BD2D652FBE8CF264BE9A1A18BED06228BD2852763EAEBF843D73532ABE205CB23EC45C20BEFDB450BC529A373E09840F3E13A98B3E38117EBE104A7EBE0EC075BE1ACE1EBE53F208BE74EA84BDF6512CBD16C8A2BCEA6EBFBDA10792BD111B613EF1EC0EBE14C5323CAA9B89BEA2220EBE9C7D76BDB9D0A23CE464F1BDB90A38BEA0C102BE46598C3E823A5B3E9A7A28BE7D88E8BD3F93303DF6A6E63DAD778FBDB8CB7CBEF94C8EBE8654C2BDA691603DF06F3E3D3F8AF63DCF7992BD5B62CB3D76C6A33D6DBB8C3E7D8F18BE7F15BE3CDC6004BEF79F6A3E16582C3ED60771BE352E7ABE1EF7B43ED8F78A3EEF0818BFC6D5F63D1CCD9A3D469127BEA6912ABE1090B9BA2C13003D44FA96BE0B26C9BC4F1E983D0F78B13ECFF7C3BDD42C7A3EC92833BEB0156B3E8764DEBEEBEEF03EB433E33D7DD645BE3E9AB3BCDB543BBDC769AD3EF679FA3ED6F3A63EC297B6BE255C023EF5F736BEE0BD03BD16AE333E46B2B83DB6FFB3BCFCA490BE9D7529BEC219B9BC40D98C3DD6006F3D26870FBED50ACB3C30DC50BDE52E22BEB86D69BE90329EBEB2FBB53E5697A83D198581BEF2752ABE562CCBBD2677163E806A80BD9C6BD03D43DFD5BC1CF8AB3DCDC69C3DC0D087BCE037D3BD7997CD3EF5C3133D16DCF53D58650C3C4B50743E517F8B3EBE09D6BD8F5B973CAB4D10BEA76701BE592F003EBDCE9EBD8AB327BE17ECAA3E2A9A4A3DAD596D3D8C75FB3B55298FBD3E14D0BE6ECFDE3E3B3EB43D0D2B5F3E0125153E1DD492BE3240DC3EE4C4403E1AC6AD3E4E54BE3D9D2BCC3DAC7AD23E53DA8DBE8ACF9E3E88251B3EBB5F18BE4550443E2FBC8BBE3C35BDBE09C3F53BEE4C4FBE8BFFDDBE60220D3D5249BB3D03682DBE10D05ABD514D533EE0D1F43B2EE796BDBFFAC23DC2A1C13E7943EBBE5DB4CA3E8F8A32BD28C82ABE6F19D03D809A7C3D3570B83E4CF4203EE0D0873C3A724EBEB4723CBEB6FF5E3E27D7CC3DE55A3BBE76282DBE0ED1FABDBAD68D3EF5FDD33EE1E5C13C19FD57BD361C7E3E18C32B3E613D93BE63606ABE50E6D6BEE420583D842B77BD52F88BBE68AC53BE84C8A0BEE24A0ABE6778493EE8598A3E236DA3BD2221913D3A652BBE099D233EF889CEBE7EAB0E3D4FAA693D681506BDDB09C43E4AC39FBDC6A167BE8EEC6BBE7A9C233E7D84023E5049353E4416503BE7C1193E2E8E1B3D2C4820BCC22BB93E3B99BA3C6D9EDFBECD29ADBE49C22F3EDAF4023E3E770CBD513A0E3E79A4973EDC2A943E40C9F0BDF1BAB03D2252883E0090383E6F133A3E19E45B3E6093643A2769023FEEA05F3E6887A8BB86F045BE4D8345BE8CFC043EE28192BD5389B43E46E8873E164D9D3E7694973DB2C179BED27B463D04B7DDBDD285F7BD22D2B6BE2ACDEBBC9B94863E590E0DBD406B5FBB3F64ED3C4D23973D07FB993EAD27963DBA04C73CF40ECCBDE2969ABE23418C3D24DBC43EAD6B89BDBFF5743E16551F3E4ED1723E15859D3EAB2A63BE38AB7EBD25082D3D447883BD3D48063E4ECF8A3DB59E33BC00F385BEB0CF48BDA952C83D7B3234BEB5A72E3EFD5C7FBE5F37A2BC4C104F3DA6F13D3D20C72C3E471B2BBEC016853C699C22BECCFC463EFC55C63D2D97223E3229243E179E983CFFAA54BEB55A963EAA91A33E83AE03BEFC30F1BD06D02FBE5EA687BC8626E6BCED057ABEB67AFF3C3C17513EADD3133EC62AB03D2083813EFE04433E1A10993E718603BEBBE6A5BD228B8BBD8AF257BD1FBCC1BEE0B7C1BD0EE7BA3E7339B5BD16952C3EBA22193EA920B63D0A72113EC2A8C23E1654BB3E58A7D23EE510783DE6BC96BE022B623EF273013EB044F8BDEB88DC3DE2228CBE877E3D3E2600563E2C8FEFBC597F06BE5B777EBDECCD363EFD5583BEA183B6BEB80B403E74A9B83E88A61B3E20C21F3D16B17DBEBA1EA3BD85C4F2BD62930EBEA077AABDFD30CD3D440F8ABED6A12C3C76D529BD8F6F133EC4BE5EBCADC5F7BC9A754ABE54564BBDD75473BE1918173EF3A711BE813890BD53DA69BD5EF8013E675A2A3E909118BD3EBEB53CE07FAEBD9F5AD83DEBF2CF3D36E5FA3DB74A873E9DFA883D387E95BD74EEAD3D04C8793DBA5A1A3E35DB3ABE6C72513E6056DF3AF8AF29BED6F1D0BC5A44BE3E815A3DBBC329073FFAACC43DEC874FBC0121EB3DE29AA53E2E5B993E36C1CB3EBEF8F13E90E4033FF44E8DBDC8D637BE6F5B7CBE9097C83D4EFA4ABEDC4843BD6985243E48C6043D7FE647BEA93CBDBD3770603DCF3324BEE63303BEF65AB4BED579393E2DA30ABE9D9F81BE743380BC3CF4113D945363BCCA5D4EBE04F9F9BB84E81FBE81F28CBE765C9F3DC976AABD7235313EBE54313E0A82F4BBBA5FD7BE5EB496BE20F049BE6FC18ABE6C689EBEA1EAE0BE86ED47BDCD85CBBE01358BBCE609883EB1D7E33E926FCE3DDA93C2BE32D021BE71D3B53D2674E13DDAA1B3BD3CA6BCBD0A7F10BE292336BE85702C3EE518A23D04F972BC2F711DBDB255903E0496A13EA57597BE4F4DBD3D13C3563ECE6999BC4C4FEEBD7667883E2DA0B7BC6A0F5A3DE33C833EA741DBBEED138C3E74AA13BE0F10443E725F653EE6413DBE1D576ABCC8992EBE2BED423C23983B3E3F2BFFBD0CE069BD977B5ABEBFA8B13D0098E4BD80F60EBE124002BEFC20523E62B5D3BCCE1DBDBC6EC4ED3EF368813EAAE1BA3D97AF09BD085905BC4A3E39BE404FD7BDDFF1CCBE1BAC4A3ED492363E3CBC6F3ED87536BEE568073F12376E3ED3D941BB994991BC0147C23D17E6833E8B91FC3DCA98193EE7E3ACBD427F5CBE946D3A3EFCDA4C3D3503C2BEDB48DA3D32B289BD953D553C9839FFBC1F910ABD597D8ABE3CBA3FBDE97D853E3C45073E6BE3DCBE04752D3E8FE62D3DF19E54BED5135EBE4CA2733DD2FADABD60A1273DE4D3D4BEE2EC893DF65E0CBEE67D703DC24A3ABEF02BD63C46D9DB3E286FE03D0A5F16BE3BD2C7BDF7541A3E06B2A03E2DA3BCBED848BCBEC0C15FBED4E6943ECC60743EBC468DBEEB31D0BCAAEB8B3D03C7043E90B4813EA57A06BDBC083ABDFE35C93DB2DE093DBFDC123FFB657BBD329DA13E46ADB2BD50DA11BEEAE403BE419EA03DC1C1BC3E1C1F8DBDB02EA33D9210183DF74099BE95D1633EAEC84E3ECE1D8E3EC0A55C3D34F6783ED3AC86BE3E175F3EA3BEA13EE304AD3E924F34BE8E64013E35DF953EA6C8B53CB30880BEE3B1283E9772F6BE077A01BD846A29BE3F4EC0BD53F32DBEDCC707BEC3BCA13E80A316BE7883C5BA88C52CBE4AB0B2BE92BC6A3E1CFC1D3E9C26013C32E038BEFEFE2C3ED8694E3E8E5DF2BE366FE93E404E4FBCD180873EEE621CBEC2C429BFD2D7B5BE5FDDF2BD5A7B723E0A399BBE7246CFBCEA1179BCD3534F3EBA003E3D5D5E453D3C28CDBD9464933D18B39EBDFFF1B3BD",
      torch_tensor_2_24_torch.float32: "0x04000000E4AD2B3C0EEA293DE3DEDD3D174089BDF240F7BD1871F1BC262A3E3DBB7235BD4C5EE4BD8B4BF03E64ADE73CD78DBDBD4D95313E30B3D33B90E9673CD188D1BD733F3DBE6D7534BEDF8B26BE9C1F2EBECE7AFE3C26D7B7BDE835E1BD2C9BCDBC47E86B3DF1B61CBEF1D2703EEA9B36BEC5D3A9BD29E49DBE2A6802BDA84AF33DF2FAC5BC85B3BC3DC8D5203D503D0B3E7BE5913EF300C33EF0F18D3EB3894FBE3B3B923E2ED8D7BDC6C058BD460A4B3D8E23713E4F64A73E9DF2C93E803783BD",
      torch_tensor_37_24_torch.float32: "0x04000000B280D3BEB28C07BE37D4C3BE3B301CBE8602AD3E0D3489BD18A719BC69D0163DCB4BD5BE12F0783EFFA8643EBBE78A3D9AEF2F3E36DE27BA9CD98FBEF74FA9BC57BF803C37F6A8BD4B5D28BC2F2B43BEB87E643EEE8D223DA2AEC9BCB065E6BD0A9C1FBE5EA845BE9C9131BE16A7763D45E4D43DA43D6B3D812A553EB9F1053F6AD126BEECED583C354F6E3E6C86793CE07BEABAF6F69BBE786ED8BD7D2CB0BD9F0DD2BD59B8C13D2AA830BEC354B8BE90B5383E1E4AF23D9EE8223E0278253E0BB4DB3DB221943D451228BC4B84FE3DBA49B2BE749EADBEAAD5713E953F7E3E8FD35DBE9AA6F9BD731FE0BEC41E1BBE0C52343EA0703CBE141B19BE6EDC61BE2CADA8BDB8C96F3E320F613ED16D13BE5121033E24F71FBE0B32B2BE372F1BBEBE4638BBE39DC83E3E1F913C63C59B3E4A95B13DC1D7713E4A64BB3E1173BABDDCAB19BC979E883E64C3343E72EEEF3C44D811BEC3D3313CB15E723E70F793BDE6F07F3D065374BD1E76323D8B81933E1E5CC73D53622FBDD6A0853C9C7E90BE314E783D32D8683DC865603EC11D7D3E1F1199BE36EEC53E1D5EEABEEC5263BC6475BB3E2911B13E42B3293ECA4A433E8B120E3EE75685BE6C29DB3E306137BC18DD00BD1FF16DBE43F287BDFC92B93ECD0F7CBE533740BD4D4B2BBE10FCECBDA36BCF3C2F57A4BDAC97AC3B179C2E3E343C823EA9A6C3BC449A05BE05D708BE0E8BF43DECC004BEE90F41BE6D7E963E6ED4FDBD95BC9F3D5C5F94BD88180F3E7CC2D93C243A55BE92EE7A3E0B3B9B3E2F4FC93D9D956DBCD8604FBDE5B9DA3DFA3124BC421394BEF36478BEE631DEBD9A72C63DD7F29E3E99638D3D3A8BA63E3B68B53DA391E23CEC5C503C14F889BD515AB4BEC8AE7C3E1E6D0E3EF29B4ABD2623903DC0CBA0BBF07D46BA9E6544BE51653E3DEFCA86BE6F7DCE3C46DBD13D88968CBE905FC1BEFA6D2C3D209382BEB2D5233E9F92C7BD868091BE477E5E3DEDB6493E0093C03D3659ABBD3FBFA8BE07489EBE201607BD8FA038BE58F4773D8B9AB7BE42BCD23D206930BC6136973DDD8871BD278F87BDA5AE1F3E066D2C3ED83A71BD9C32D3BBC848223EAA92A23C2BE6B83DCB370F3ED5CB4C3E7E4CB4BDE0C091BA525419BEF56ACD3C0DD8733D3FCF56BD3EF5863D9269923E79762EBEB901BF3EB3A1043E7366393E548D19BE3E7BAC3E8A65943E3F4B3A3D4889E73B04A0D8BD9842193E007C053CFB59873E9909F63EEC71F53D30058EBE5063C83E495BABBE8BD9B2BE891C9F3E1496F0BE7A1E9DBE685A35BEFDD7093EA47F42BE4486A63E27567C3E6DA6733E281575BD67140CBEE681F0BDB83B78BE8CDD543E4AC6C4BC6CBCC9BD6D14CE3D9262883E596260BE7C47E13E38292A3CE4A4403E51A557BEABC8233EB61A3CBDC78000BF1005093E609325BACA9D3E3D804ABA3A1649D13DA0C1133CB6324EBDE7D76FBE580A8C3D9FBC68BCE9C4D73EC34F913D7E882A3D5C081EBE7EDED13E6CA2CB3BA48C393C14695DBD3100933E7B87613E394B81BE901F143D41035EBD3C7E8B3E2A85073DDD17D1BE0FB2103EA476CF3D4CC2853D7ACC2C3D9864033DEE6EC53E6AA0A33E3DFC883ED3E4683EA676573E78EDBE3CA7C486BE992D483E9C0480BE716FE5BD809A9CBE1D23A63E25CF46BE20C25CBE6C160EBC0267D03C2297613EC076A43E16EF75BE5445423EE47AAD3EEAC0583CB1AFF4BEFC19D8BDCE09B7BD6855873EAE7D0E3D37C5743E1DAD04BDECAC3FBCE81180BEE7E8E1BECCBAB33DA8660F3ECAC2BE3E9738293E407742BE6C1B553E60DA983D6C3DC43ED682EA3D9C2F4B3DD0FDB93EC08997BEB0098FBEF0B6A83B5464943E700211BE4ADD25BE490B30BEB54AA73E3F43F4BDC2233B3E3E00A0BD50E893BDB28B92BE5A8727BEC1788CBC57D752BD50D9CABB75F0793E705804BE78179C3E00CA77BE3D5E303D5AEE5EBE90348EBE45A8B3BCF10977BED28CEABCEC5BA03B48A074BED6A33EBE9329D3BE94C26ABE537E973EA03B4B3BABC2B73CC1FC8BBD5EE3BBBE410C503E48F5DD3D967FA9BE970071BC7FF9B63D22F18ABE6C0C61BEE8B7B2BD7C5C773DFA07D2BC6CA8F03C6FEF4F3E021BE83D2BFC37BE8440BC3BDEB02C3D8EADBB3ECEC1F33D146C3E3DDAF3B9BE28EFD5BCB2EF41BE92868D3DD73174BE34BFB03D490FE93ED20F3F3E92E5C8BE4E00333E7368E2BC89A3C73E993A8F3B81AEB13E8030F03D5D56873EB12FB2BE12DA183D02B53FBD32D648BDD641F33DD631423CA6FEB63D6F36E3BC9C177A3EF84CA13CE9C4CBBCA325EB3D56D1CF3DC19D02BEB0E19CBE73ACAF3DEAD7D43CD789E8BC3F3C2CBE0390AC3E273CCE3E1F63D8BD38AF8DBCF690553E97C1DD3D1B53E8BE850A2FBEDD06593EEE6571BE58337EBD59DD30BE13D0C1BD3CE8AC3EB74189BE8AA26C3C90D72D3E301AA8BED83ED7BD74E11FBECA6C703D841E1ABE0CC1B8BDF268B43D4EC943BE02882E3DA1EA8F3E8E2201BEEF65743EB7D2E9BE5465FDBD70BE663E5D85FE3DC861E53D9A19333C4149813C6FC6AC3E47336EBC56117A3EDFF9143F6A2AC83EEC032ABE30EB173E16651BBE61DFF2BD36C108BEF673A1BE800B1A3EAA383F3D12C85DBEA2CD083EEDEABD3E26798ABD835596BEF0DE44BE8B09ACBEAF85E03DB6A95F3E643694BE440A42BE549A04BD0E3FB0BE44582FBE54D4A53DA07F1D3EABFA823E6C5F54BCA272BE3DBC488EBE9F3D8EBC0F8285BEC288B0BECABB61BE547BF43EA2F98EBECA4EE0BDE30C243E44BA903D6729EB3DF0D401BE62460FBEB3F0A8BD6FD7FFBE8C25D0BD8403B13E14B24E3EEAD7ADBCF52E173EC0210ABE7CF9843C49349CBE68E4B6BE8D68B93D07FE313EEB66273E3EC304BEFF7CAB3D22B4E93EF2E7ED3D7AC0693EEA25293E1B7FFDBDD4050DBE52379B3C3FD16E3E54086ABE0C0E813E846ABF3DC1D3A3BD72DC133E2B8B513E4ECBD13DE6E81C3EA0F6C3BADAF3903EF9889D3ECD211C3E33606BBD722BB23EAD38DD3D758FF4BC7FDD16BDED535C3D2EDDA63DA6318B3DC6ED66BDF97B593D5FBA593EB32168BE9E0A723ED5DE0B3FFC06873D1D4A043EE95415BEE6E74B3E7164B53E6DA7E33ED652023CA1786FBEC0D700BD518EC83DAD73A9BDFA54EA3D3FC685BEE115593EDA8A483E0820C7BEB8B67FBEEA1FDA3D7E58AABDB57096BD75C5223ED5CD59BD258F043F018D9C3E02EA3A3E4CF670BD95D1023DFA98F9BD83E5923D98F2FE3C36F2003EC59E773E58052ABED34881BED4EB1B3EEA4D4D3D1FFD3DBEA1BD9BBD16A5BE3D497901BE7DBCC3BD24EDF0BCB940133EC3A19DBD69BB6A3EC899503D6A12F8BD5858C7BE5B4241BE6418213E5883A33D6321383EE3808BBECC39B43DC0ACC0BE89AD913E9C1CB53DCB436FBE1215D83D70561BBD2CBCA43E7093123E4C0F1F3E48A5283E1D01D53D385EA9BDDE75DC3C4EFFA23E4703EDBD17E12B3ED879013E66C4F23ABD28D5BE68D840BDF67DF5BE06E995BE822E94BC2F6DFEBDFAE183BE9783C8BEE1230FBE500CC7BBF04173BE12F88FBC1049A23E40568BBE2B31713D0E22A73DF660663E61C3B7BE389B5A3D47FCB8BE5A0F073E31B27D3ED70C20BDD480483BF6F5573D596CBE3E5C3A4C3DEC8CD7BC5F88973E4696563E85E930BE45BE5C3E1DCACFBDF2E2283E662F6ABC6F1270BEF26ABFBC4376273EFF4F03BE6035583E28029A3D5EAC183E29E5BE3DF92594BDFEE679BE64A4543C0938773D18797FBE66825BBED025963E5AF2F0BD425D03BE615C493EC72934BE0AD5A2BEFCBE5DBE5214BABD572A20BEDA1E103E522B6CBD3556913E9C3B4A3E4FC90B3ED4D9B23E17C798BD9E7016BE148C863D03468C3D68B3253DF56DFF3D0535DA3DB023B2BD7976FD3D1D9AE83D2685E2BD96EE83BE6CD25CBCA45948BE77E5AA3DCE35033F1F4182BD541982BE23AC2E3E1DE864BE5AC3DC3D1D524A3DA0246E3E5972BD3E7536ED3C4B1F85BD389AE8BDE4E274BD82E1AEBDB3BA6B3DE617053D04EA453EDB1D20BE5C9F99BD393EA8BDA114353EAD831C3E04CE943C9CF4B2BE6AE487BD6DFD8A3D5C8FD03D74260CBE7DFC953E25D7113E25F6CB3CE59F69BE7211AFBD923BFA3D67E0B5BE1CCDA5BD6A4D853E36BEFABD4671C8BD58A08D3D1D1746BED642D8BD43978BBED3E866BEF43A41BE82C6353ED1E2CCBE5984A63E8B13783D2D791D3ED03A623CA88CF33CA0EB373E42F48BBD82A0DD3DAD91F9BDE5597FBE860208BEF148743DE9AC63BEE4FD9BBD82828BBEC101803E5B383E3E4CD0333EE95885BE3A6CB1BE87CC7BBE0513743EB7CD853E30DE8EBD93BD8C3EF6F91A3D92D0073D03CCEF3DD91EAEBE2B060EBFBA6E8B3EB55B8E3DF39ECBBE0A69CA3DA832AA3BA6FE4BBEB84B883ED875FE3CCC164D3EC496A73D3CDD59BD11641B3E5C2513BEBA37953E8231A0BE97E296BEAD15B6BDB0D76C3D5CE210BE5E6AA9BEA197B2BD4EB5703EFB0F793E2B19D63D4C93713C95DF27BE23A89FBD10BFC9BB531ED1BEE40D22BD74DA65BD6A8132BEE33AC93D6ADB00BED1D6523DB06B0B3E9DA36CBEC6974B3E311D8BBD6AFB97BD3AA837BD4C4B09BDA468E2BE7212CEBB6336B03DE16C243E1E7ADABD8D370FBED184283EFE416ABD5672183DC4EEEB3D04E2B93ECC8F063EEA685D3E5016C83C12B9D23DED8C243D431F8CBE15BDA9BEE0FF78BC7BA044BD8DCCB1BEA9F9A13D9F1CF73D917A103E1D072A3F02D1483C14BC3B3E67D6CD3E3AE55CBE4EA726BEEAE0B1BD5AB612BE7E7D91BD3AF7503EACA9AE3BC1AC3E3EBD74C73E81D6F7BD0CD304BE2A2F51BEC7E1C2BD56BC4DBEA39C563DE8438D3C1AD1B1BEDFF6A83CDCCF85BE3BD584BD68AD53BD1921323EF42DAB3DF4113BBECE7BC13D5B2F9B3E041917BE4B66C6BDAFC8AC3EFB0228BD2811083E265BA53D939D9DBE340789BE320088BDA87DB53DA4C42F3EB116FF3C0CC6DCBDFED14CBE8CED6F3E536B083E",
      torch_tensor_1_40_torch.int64_1: "0x080000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_1_40_torch.int64: "0x0800000000000000000000000100000000000000020000000000000003000000000000000400000000000000050000000000000006000000000000000700000000000000080000000000000009000000000000000A000000000000000B000000000000000C000000000000000D000000000000000E000000000000000F0000000000000010000000000000001100000000000000120000000000000013000000000000001400000000000000150000000000000016000000000000001700000000000000180000000000000019000000000000001A000000000000001B000000000000001C000000000000001D000000000000001E000000000000001F0000000000000020000000000000002100000000000000220000000000000023000000000000002400000000000000250000000000000026000000000000002700000000000000"
    }
  }
#-}
