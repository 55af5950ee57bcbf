#map = affine_map<(d0, d1, d2) -> (d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (0, d1, d2)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map5 = affine_map<(d0, d1, d2, d3) -> (d1, d2)>
#map6 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map7 = affine_map<(d0, d1, d2) -> (d2)>
#map8 = affine_map<(d0, d1) -> (d1)>
#map9 = affine_map<(d0, d1) -> (d0, d1)>
#map10 = affine_map<(d0, d1, d2, d3) -> ()>
#map11 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map12 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map13 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
module {
  func.func @model(%arg0: tensor<2x3x20x20xf32>) -> tensor<2x26x24xf32> {
    %c0_i64 = arith.constant 0 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f64
    %cst_1 = arith.constant 0xFF800000 : f32
    %true = arith.constant true
    %cst_2 = arith.constant 1.000000e+00 : f32
    %cst_3 = arith.constant 5.000000e-01 : f32
    %cst_4 = arith.constant dense<0.000000e+00> : tensor<2x3x26x26xf32>
    %cst_5 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_6 = arith.constant dense<0xFF800000> : tensor<f32>
    %cst_7 = arith.constant dense_resource<torch_tensor_24_torch.float32_11> : tensor<24xf32>
    %cst_8 = arith.constant dense_resource<torch_tensor_24_torch.float32_10> : tensor<24xf32>
    %cst_9 = arith.constant dense_resource<torch_tensor_24_torch.float32_9> : tensor<24xf32>
    %cst_10 = arith.constant dense_resource<torch_tensor_24_40_torch.float32> : tensor<24x40xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_40_torch.float32> : tensor<40xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_40_24_torch.float32> : tensor<40x24xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_24_torch.float32_8> : tensor<24xf32>
    %cst_14 = arith.constant dense_resource<torch_tensor_24_torch.float32_7> : tensor<24xf32>
    %cst_15 = arith.constant dense_resource<torch_tensor_24_torch.float32_6> : tensor<24xf32>
    %cst_16 = arith.constant dense_resource<torch_tensor_24_24_torch.float32_3> : tensor<24x24xf32>
    %cst_17 = arith.constant 0.59460355750136051 : f64
    %cst_18 = arith.constant 0xFFF0000000000000 : f64
    %cst_19 = arith.constant dense_resource<torch_tensor_24_torch.float32_5> : tensor<24xf32>
    %cst_20 = arith.constant dense_resource<torch_tensor_24_24_torch.float32_2> : tensor<24x24xf32>
    %cst_21 = arith.constant dense_resource<torch_tensor_24_torch.float32_4> : tensor<24xf32>
    %cst_22 = arith.constant dense_resource<torch_tensor_24_24_torch.float32_1> : tensor<24x24xf32>
    %cst_23 = arith.constant dense_resource<torch_tensor_24_torch.float32_3> : tensor<24xf32>
    %cst_24 = arith.constant dense_resource<torch_tensor_24_24_torch.float32> : tensor<24x24xf32>
    %cst_25 = arith.constant dense_resource<torch_tensor_24_torch.float32_2> : tensor<24xf32>
    %cst_26 = arith.constant dense_resource<torch_tensor_24_torch.float32_1> : tensor<24xf32>
    %cst_27 = arith.constant 9.9999999999999998E-13 : f64
    %cst_28 = arith.constant dense_resource<torch_tensor_1_26_24_torch.float32> : tensor<1x26x24xf32>
    %cst_29 = arith.constant dense_resource<torch_tensor_1_1_24_torch.float32> : tensor<1x1x24xf32>
    %cst_30 = arith.constant dense_resource<torch_tensor_24_3_4_4_torch.float32> : tensor<24x3x4x4xf32>
    %cst_31 = arith.constant dense_resource<torch_tensor_24_torch.float32> : tensor<24xf32>
    %cst_32 = arith.constant 2.400000e+01 : f64
    %cst_33 = arith.constant 2.400000e+01 : f32
    %cst_34 = arith.constant 1.41421354 : f32
    %0 = tensor.empty() : tensor<2x24x5x5xf32>
    %broadcasted = linalg.broadcast ins(%cst_31 : tensor<24xf32>) outs(%0 : tensor<2x24x5x5xf32>) dimensions = [0, 2, 3] 
    %1 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<4> : vector<2xi64>} ins(%arg0, %cst_30 : tensor<2x3x20x20xf32>, tensor<24x3x4x4xf32>) outs(%broadcasted : tensor<2x24x5x5xf32>) -> tensor<2x24x5x5xf32>
    %collapsed = tensor.collapse_shape %1 [[0], [1], [2, 3]] : tensor<2x24x5x5xf32> into tensor<2x24x25xf32>
    %2 = tensor.empty() : tensor<2x25x24xf32>
    %transposed = linalg.transpose ins(%collapsed : tensor<2x24x25xf32>) outs(%2 : tensor<2x25x24xf32>) permutation = [0, 2, 1] 
    %3 = tensor.empty() : tensor<2x1x24xf32>
    %collapsed_35 = tensor.collapse_shape %cst_29 [[0, 1], [2]] : tensor<1x1x24xf32> into tensor<1x24xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%collapsed_35 : tensor<1x24xf32>) outs(%3 : tensor<2x1x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2x1x24xf32>
    %concat = tensor.concat dim(1) %4, %transposed : (tensor<2x1x24xf32>, tensor<2x25x24xf32>) -> tensor<2x26x24xf32>
    %5 = tensor.empty() : tensor<2x26x24xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%concat, %cst_28 : tensor<2x26x24xf32>, tensor<1x26x24xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %7 = tensor.empty() : tensor<26xi64>
    %8 = linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel"]} outs(%7 : tensor<26xi64>) {
    ^bb0(%out: i64):
      %129 = linalg.index 0 : index
      %130 = arith.index_cast %129 : index to i64
      linalg.yield %130 : i64
    } -> tensor<26xi64>
    %expanded = tensor.expand_shape %8 [[0, 1, 2, 3]] output_shape [1, 1, 26, 1] : tensor<26xi64> into tensor<1x1x26x1xi64>
    %9 = tensor.empty() : tensor<1x1x26x1xi1>
    %10 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x1x26x1xi64>) outs(%9 : tensor<1x1x26x1xi1>) {
    ^bb0(%in: i64, %out: i1):
      %129 = arith.cmpi sge, %in, %c0_i64 : i64
      linalg.yield %129 : i1
    } -> tensor<1x1x26x1xi1>
    %11 = tensor.empty() : tensor<2x1x26x26xi1>
    %collapsed_36 = tensor.collapse_shape %10 [[0, 1], [2, 3]] : tensor<1x1x26x1xi1> into tensor<1x26xi1>
    %12 = linalg.generic {indexing_maps = [#map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%collapsed_36 : tensor<1x26xi1>) outs(%11 : tensor<2x1x26x26xi1>) {
    ^bb0(%in: i1, %out: i1):
      linalg.yield %in : i1
    } -> tensor<2x1x26x26xi1>
    %13 = tensor.empty() : tensor<2x26x24xf64>
    %14 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6 : tensor<2x26x24xf32>) outs(%13 : tensor<2x26x24xf64>) {
    ^bb0(%in: f32, %out: f64):
      %129 = arith.extf %in : f32 to f64
      linalg.yield %129 : f64
    } -> tensor<2x26x24xf64>
    %15 = tensor.empty() : tensor<2x26x1xf64>
    %16 = linalg.fill ins(%cst_0 : f64) outs(%15 : tensor<2x26x1xf64>) -> tensor<2x26x1xf64>
    %17 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%14 : tensor<2x26x24xf64>) outs(%16 : tensor<2x26x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.addf %in, %out : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x1xf64>
    %18 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%17 : tensor<2x26x1xf64>) outs(%15 : tensor<2x26x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.divf %in, %cst_32 : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x1xf64>
    %19 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%14, %18 : tensor<2x26x24xf64>, tensor<2x26x1xf64>) outs(%13 : tensor<2x26x24xf64>) {
    ^bb0(%in: f64, %in_63: f64, %out: f64):
      %129 = arith.subf %in, %in_63 : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x24xf64>
    %20 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19, %19 : tensor<2x26x24xf64>, tensor<2x26x24xf64>) outs(%13 : tensor<2x26x24xf64>) {
    ^bb0(%in: f64, %in_63: f64, %out: f64):
      %129 = arith.mulf %in, %in_63 : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x24xf64>
    %21 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%20 : tensor<2x26x24xf64>) outs(%16 : tensor<2x26x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.addf %in, %out : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x1xf64>
    %22 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%21 : tensor<2x26x1xf64>) outs(%15 : tensor<2x26x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.divf %in, %cst_32 : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x1xf64>
    %23 = tensor.empty() : tensor<2x26x1xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%22 : tensor<2x26x1xf64>) outs(%23 : tensor<2x26x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %129 = arith.truncf %in : f64 to f32
      linalg.yield %129 : f32
    } -> tensor<2x26x1xf32>
    %25 = linalg.fill ins(%cst : f32) outs(%23 : tensor<2x26x1xf32>) -> tensor<2x26x1xf32>
    %26 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%6 : tensor<2x26x24xf32>) outs(%25 : tensor<2x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.addf %in, %out : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x1xf32>
    %27 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%26 : tensor<2x26x1xf32>) outs(%23 : tensor<2x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.divf %in, %cst_33 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x1xf32>
    %28 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%24 : tensor<2x26x1xf32>) outs(%23 : tensor<2x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_27 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<2x26x1xf32>
    %29 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%28 : tensor<2x26x1xf32>) outs(%23 : tensor<2x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x1xf32>
    %30 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6, %27 : tensor<2x26x24xf32>, tensor<2x26x1xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.subf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %31 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%30, %29 : tensor<2x26x24xf32>, tensor<2x26x1xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.mulf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %32 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%31, %cst_26 : tensor<2x26x24xf32>, tensor<24xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.mulf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %33 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%32, %cst_25 : tensor<2x26x24xf32>, tensor<24xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %collapsed_37 = tensor.collapse_shape %33 [[0, 1], [2]] : tensor<2x26x24xf32> into tensor<52x24xf32>
    %34 = tensor.empty() : tensor<24x24xf32>
    %transposed_38 = linalg.transpose ins(%cst_24 : tensor<24x24xf32>) outs(%34 : tensor<24x24xf32>) permutation = [1, 0] 
    %35 = tensor.empty() : tensor<52x24xf32>
    %36 = linalg.fill ins(%cst : f32) outs(%35 : tensor<52x24xf32>) -> tensor<52x24xf32>
    %37 = linalg.matmul ins(%collapsed_37, %transposed_38 : tensor<52x24xf32>, tensor<24x24xf32>) outs(%36 : tensor<52x24xf32>) -> tensor<52x24xf32>
    %38 = linalg.generic {indexing_maps = [#map8, #map9], iterator_types = ["parallel", "parallel"]} ins(%cst_23 : tensor<24xf32>) outs(%35 : tensor<52x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<52x24xf32>
    %39 = linalg.generic {indexing_maps = [#map9, #map9, #map9], iterator_types = ["parallel", "parallel"]} ins(%37, %38 : tensor<52x24xf32>, tensor<52x24xf32>) outs(%35 : tensor<52x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<52x24xf32>
    %expanded_39 = tensor.expand_shape %39 [[0, 1], [2, 3]] output_shape [2, 26, 3, 8] : tensor<52x24xf32> into tensor<2x26x3x8xf32>
    %40 = tensor.empty() : tensor<2x3x26x8xf32>
    %transposed_40 = linalg.transpose ins(%expanded_39 : tensor<2x26x3x8xf32>) outs(%40 : tensor<2x3x26x8xf32>) permutation = [0, 2, 1, 3] 
    %transposed_41 = linalg.transpose ins(%cst_22 : tensor<24x24xf32>) outs(%34 : tensor<24x24xf32>) permutation = [1, 0] 
    %41 = linalg.matmul ins(%collapsed_37, %transposed_41 : tensor<52x24xf32>, tensor<24x24xf32>) outs(%36 : tensor<52x24xf32>) -> tensor<52x24xf32>
    %42 = linalg.generic {indexing_maps = [#map8, #map9], iterator_types = ["parallel", "parallel"]} ins(%cst_21 : tensor<24xf32>) outs(%35 : tensor<52x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<52x24xf32>
    %43 = linalg.generic {indexing_maps = [#map9, #map9, #map9], iterator_types = ["parallel", "parallel"]} ins(%41, %42 : tensor<52x24xf32>, tensor<52x24xf32>) outs(%35 : tensor<52x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<52x24xf32>
    %expanded_42 = tensor.expand_shape %43 [[0, 1], [2, 3]] output_shape [2, 26, 3, 8] : tensor<52x24xf32> into tensor<2x26x3x8xf32>
    %transposed_43 = linalg.transpose ins(%cst_20 : tensor<24x24xf32>) outs(%34 : tensor<24x24xf32>) permutation = [1, 0] 
    %44 = linalg.matmul ins(%collapsed_37, %transposed_43 : tensor<52x24xf32>, tensor<24x24xf32>) outs(%36 : tensor<52x24xf32>) -> tensor<52x24xf32>
    %45 = linalg.generic {indexing_maps = [#map8, #map9], iterator_types = ["parallel", "parallel"]} ins(%cst_19 : tensor<24xf32>) outs(%35 : tensor<52x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<52x24xf32>
    %46 = linalg.generic {indexing_maps = [#map9, #map9, #map9], iterator_types = ["parallel", "parallel"]} ins(%44, %45 : tensor<52x24xf32>, tensor<52x24xf32>) outs(%35 : tensor<52x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<52x24xf32>
    %expanded_44 = tensor.expand_shape %46 [[0, 1], [2, 3]] output_shape [2, 26, 3, 8] : tensor<52x24xf32> into tensor<2x26x3x8xf32>
    %transposed_45 = linalg.transpose ins(%expanded_44 : tensor<2x26x3x8xf32>) outs(%40 : tensor<2x3x26x8xf32>) permutation = [0, 2, 1, 3] 
    %47 = tensor.empty() : tensor<2x1x26x26xf32>
    %48 = linalg.generic {indexing_maps = [#map4, #map10, #map10, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%12, %cst_5, %cst_6 : tensor<2x1x26x26xi1>, tensor<f32>, tensor<f32>) outs(%47 : tensor<2x1x26x26xf32>) {
    ^bb0(%in: i1, %in_63: f32, %in_64: f32, %out: f32):
      %129 = arith.select %in, %in_63, %in_64 : f32
      linalg.yield %129 : f32
    } -> tensor<2x1x26x26xf32>
    %49 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_40 : tensor<2x3x26x8xf32>) outs(%40 : tensor<2x3x26x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_17 : f64 to f32
      %130 = arith.mulf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<2x3x26x8xf32>
    %50 = tensor.empty() : tensor<2x3x8x26xf32>
    %transposed_46 = linalg.transpose ins(%expanded_42 : tensor<2x26x3x8xf32>) outs(%50 : tensor<2x3x8x26xf32>) permutation = [0, 2, 3, 1] 
    %51 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_46 : tensor<2x3x8x26xf32>) outs(%50 : tensor<2x3x8x26xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_17 : f64 to f32
      %130 = arith.mulf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<2x3x8x26xf32>
    %collapsed_47 = tensor.collapse_shape %49 [[0, 1], [2], [3]] : tensor<2x3x26x8xf32> into tensor<6x26x8xf32>
    %collapsed_48 = tensor.collapse_shape %51 [[0, 1], [2], [3]] : tensor<2x3x8x26xf32> into tensor<6x8x26xf32>
    %52 = tensor.empty() : tensor<6x26x26xf32>
    %53 = linalg.fill ins(%cst : f32) outs(%52 : tensor<6x26x26xf32>) -> tensor<6x26x26xf32>
    %54 = linalg.batch_matmul ins(%collapsed_47, %collapsed_48 : tensor<6x26x8xf32>, tensor<6x8x26xf32>) outs(%53 : tensor<6x26x26xf32>) -> tensor<6x26x26xf32>
    %expanded_49 = tensor.expand_shape %54 [[0, 1], [2], [3]] output_shape [2, 3, 26, 26] : tensor<6x26x26xf32> into tensor<2x3x26x26xf32>
    %55 = tensor.empty() : tensor<2x3x26x26xf32>
    %56 = linalg.generic {indexing_maps = [#map4, #map11, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_49, %48 : tensor<2x3x26x26xf32>, tensor<2x1x26x26xf32>) outs(%55 : tensor<2x3x26x26xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x3x26x26xf32>
    %57 = tensor.empty() : tensor<2x3x26xi64>
    %58 = linalg.fill ins(%c0_i64 : i64) outs(%57 : tensor<2x3x26xi64>) -> tensor<2x3x26xi64>
    %59 = tensor.empty() : tensor<2x3x26xf32>
    %60 = linalg.fill ins(%cst_1 : f32) outs(%59 : tensor<2x3x26xf32>) -> tensor<2x3x26xf32>
    %61:2 = linalg.generic {indexing_maps = [#map4, #map12, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%56 : tensor<2x3x26x26xf32>) outs(%60, %58 : tensor<2x3x26xf32>, tensor<2x3x26xi64>) {
    ^bb0(%in: f32, %out: f32, %out_63: i64):
      %129 = linalg.index 3 : index
      %130 = arith.index_cast %129 : index to i64
      %131 = arith.maximumf %in, %out : f32
      %132 = arith.cmpf ogt, %in, %out : f32
      %133 = arith.select %132, %130, %out_63 : i64
      linalg.yield %131, %133 : f32, i64
    } -> (tensor<2x3x26xf32>, tensor<2x3x26xi64>)
    %expanded_50 = tensor.expand_shape %61#0 [[0], [1], [2, 3]] output_shape [2, 3, 26, 1] : tensor<2x3x26xf32> into tensor<2x3x26x1xf32>
    %62 = linalg.generic {indexing_maps = [#map4, #map13, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%56, %expanded_50 : tensor<2x3x26x26xf32>, tensor<2x3x26x1xf32>) outs(%55 : tensor<2x3x26x26xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.subf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x3x26x26xf32>
    %63 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%62 : tensor<2x3x26x26xf32>) outs(%55 : tensor<2x3x26x26xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.exp %in : f32
      linalg.yield %129 : f32
    } -> tensor<2x3x26x26xf32>
    %64 = tensor.empty() : tensor<2x3x26x1xf32>
    %65 = linalg.fill ins(%cst : f32) outs(%64 : tensor<2x3x26x1xf32>) -> tensor<2x3x26x1xf32>
    %66 = linalg.generic {indexing_maps = [#map4, #map13], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%63 : tensor<2x3x26x26xf32>) outs(%65 : tensor<2x3x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.addf %in, %out : f32
      linalg.yield %129 : f32
    } -> tensor<2x3x26x1xf32>
    %67 = linalg.generic {indexing_maps = [#map4, #map13, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%63, %66 : tensor<2x3x26x26xf32>, tensor<2x3x26x1xf32>) outs(%55 : tensor<2x3x26x26xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.divf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x3x26x26xf32>
    %68 = tensor.empty() : tensor<2x3x26x26xi1>
    %69 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%56 : tensor<2x3x26x26xf32>) outs(%68 : tensor<2x3x26x26xi1>) {
    ^bb0(%in: f32, %out: i1):
      %129 = arith.extf %in : f32 to f64
      %130 = arith.cmpf oeq, %129, %cst_18 : f64
      linalg.yield %130 : i1
    } -> tensor<2x3x26x26xi1>
    %70 = tensor.empty() : tensor<2x3x26x1xi1>
    %71 = linalg.fill ins(%true : i1) outs(%70 : tensor<2x3x26x1xi1>) -> tensor<2x3x26x1xi1>
    %72 = linalg.generic {indexing_maps = [#map4, #map13], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%69 : tensor<2x3x26x26xi1>) outs(%71 : tensor<2x3x26x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %129 = arith.andi %in, %out : i1
      linalg.yield %129 : i1
    } -> tensor<2x3x26x1xi1>
    %73 = linalg.generic {indexing_maps = [#map13, #map4, #map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%72, %cst_4, %67 : tensor<2x3x26x1xi1>, tensor<2x3x26x26xf32>, tensor<2x3x26x26xf32>) outs(%55 : tensor<2x3x26x26xf32>) {
    ^bb0(%in: i1, %in_63: f32, %in_64: f32, %out: f32):
      %129 = arith.select %in, %in_63, %in_64 : f32
      linalg.yield %129 : f32
    } -> tensor<2x3x26x26xf32>
    %collapsed_51 = tensor.collapse_shape %73 [[0, 1], [2], [3]] : tensor<2x3x26x26xf32> into tensor<6x26x26xf32>
    %collapsed_52 = tensor.collapse_shape %transposed_45 [[0, 1], [2], [3]] : tensor<2x3x26x8xf32> into tensor<6x26x8xf32>
    %74 = tensor.empty() : tensor<6x26x8xf32>
    %75 = linalg.fill ins(%cst : f32) outs(%74 : tensor<6x26x8xf32>) -> tensor<6x26x8xf32>
    %76 = linalg.batch_matmul ins(%collapsed_51, %collapsed_52 : tensor<6x26x26xf32>, tensor<6x26x8xf32>) outs(%75 : tensor<6x26x8xf32>) -> tensor<6x26x8xf32>
    %expanded_53 = tensor.expand_shape %76 [[0, 1], [2], [3]] output_shape [2, 3, 26, 8] : tensor<6x26x8xf32> into tensor<2x3x26x8xf32>
    %77 = tensor.empty() : tensor<2x26x3x8xf32>
    %transposed_54 = linalg.transpose ins(%expanded_53 : tensor<2x3x26x8xf32>) outs(%77 : tensor<2x26x3x8xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_55 = tensor.collapse_shape %transposed_54 [[0], [1], [2, 3]] : tensor<2x26x3x8xf32> into tensor<2x26x24xf32>
    %transposed_56 = linalg.transpose ins(%cst_16 : tensor<24x24xf32>) outs(%34 : tensor<24x24xf32>) permutation = [1, 0] 
    %78 = tensor.empty() : tensor<2x24x24xf32>
    %79 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed_56 : tensor<24x24xf32>) outs(%78 : tensor<2x24x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2x24x24xf32>
    %80 = linalg.fill ins(%cst : f32) outs(%5 : tensor<2x26x24xf32>) -> tensor<2x26x24xf32>
    %81 = linalg.batch_matmul ins(%collapsed_55, %79 : tensor<2x26x24xf32>, tensor<2x24x24xf32>) outs(%80 : tensor<2x26x24xf32>) -> tensor<2x26x24xf32>
    %82 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%81, %cst_15 : tensor<2x26x24xf32>, tensor<24xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %83 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%82, %6 : tensor<2x26x24xf32>, tensor<2x26x24xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %84 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%83 : tensor<2x26x24xf32>) outs(%13 : tensor<2x26x24xf64>) {
    ^bb0(%in: f32, %out: f64):
      %129 = arith.extf %in : f32 to f64
      linalg.yield %129 : f64
    } -> tensor<2x26x24xf64>
    %85 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%84 : tensor<2x26x24xf64>) outs(%16 : tensor<2x26x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.addf %in, %out : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x1xf64>
    %86 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%85 : tensor<2x26x1xf64>) outs(%15 : tensor<2x26x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.divf %in, %cst_32 : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x1xf64>
    %87 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%84, %86 : tensor<2x26x24xf64>, tensor<2x26x1xf64>) outs(%13 : tensor<2x26x24xf64>) {
    ^bb0(%in: f64, %in_63: f64, %out: f64):
      %129 = arith.subf %in, %in_63 : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x24xf64>
    %88 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%87, %87 : tensor<2x26x24xf64>, tensor<2x26x24xf64>) outs(%13 : tensor<2x26x24xf64>) {
    ^bb0(%in: f64, %in_63: f64, %out: f64):
      %129 = arith.mulf %in, %in_63 : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x24xf64>
    %89 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%88 : tensor<2x26x24xf64>) outs(%16 : tensor<2x26x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.addf %in, %out : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x1xf64>
    %90 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%89 : tensor<2x26x1xf64>) outs(%15 : tensor<2x26x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.divf %in, %cst_32 : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x1xf64>
    %91 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%90 : tensor<2x26x1xf64>) outs(%23 : tensor<2x26x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %129 = arith.truncf %in : f64 to f32
      linalg.yield %129 : f32
    } -> tensor<2x26x1xf32>
    %92 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%83 : tensor<2x26x24xf32>) outs(%25 : tensor<2x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.addf %in, %out : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x1xf32>
    %93 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%92 : tensor<2x26x1xf32>) outs(%23 : tensor<2x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.divf %in, %cst_33 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x1xf32>
    %94 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%91 : tensor<2x26x1xf32>) outs(%23 : tensor<2x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_27 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<2x26x1xf32>
    %95 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%94 : tensor<2x26x1xf32>) outs(%23 : tensor<2x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x1xf32>
    %96 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%83, %93 : tensor<2x26x24xf32>, tensor<2x26x1xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.subf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %97 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%96, %95 : tensor<2x26x24xf32>, tensor<2x26x1xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.mulf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %98 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%97, %cst_14 : tensor<2x26x24xf32>, tensor<24xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.mulf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %99 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%98, %cst_13 : tensor<2x26x24xf32>, tensor<24xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %collapsed_57 = tensor.collapse_shape %99 [[0, 1], [2]] : tensor<2x26x24xf32> into tensor<52x24xf32>
    %100 = tensor.empty() : tensor<24x40xf32>
    %transposed_58 = linalg.transpose ins(%cst_12 : tensor<40x24xf32>) outs(%100 : tensor<24x40xf32>) permutation = [1, 0] 
    %101 = tensor.empty() : tensor<52x40xf32>
    %102 = linalg.fill ins(%cst : f32) outs(%101 : tensor<52x40xf32>) -> tensor<52x40xf32>
    %103 = linalg.matmul ins(%collapsed_57, %transposed_58 : tensor<52x24xf32>, tensor<24x40xf32>) outs(%102 : tensor<52x40xf32>) -> tensor<52x40xf32>
    %104 = linalg.generic {indexing_maps = [#map8, #map9], iterator_types = ["parallel", "parallel"]} ins(%cst_11 : tensor<40xf32>) outs(%101 : tensor<52x40xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<52x40xf32>
    %105 = linalg.generic {indexing_maps = [#map9, #map9, #map9], iterator_types = ["parallel", "parallel"]} ins(%103, %104 : tensor<52x40xf32>, tensor<52x40xf32>) outs(%101 : tensor<52x40xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<52x40xf32>
    %expanded_59 = tensor.expand_shape %105 [[0, 1], [2]] output_shape [2, 26, 40] : tensor<52x40xf32> into tensor<2x26x40xf32>
    %106 = tensor.empty() : tensor<2x26x40xf32>
    %107 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_59 : tensor<2x26x40xf32>) outs(%106 : tensor<2x26x40xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.divf %in, %cst_34 : f32
      %130 = math.erf %129 : f32
      %131 = arith.addf %130, %cst_2 : f32
      %132 = arith.mulf %131, %cst_3 : f32
      %133 = arith.mulf %in, %132 : f32
      linalg.yield %133 : f32
    } -> tensor<2x26x40xf32>
    %collapsed_60 = tensor.collapse_shape %107 [[0, 1], [2]] : tensor<2x26x40xf32> into tensor<52x40xf32>
    %108 = tensor.empty() : tensor<40x24xf32>
    %transposed_61 = linalg.transpose ins(%cst_10 : tensor<24x40xf32>) outs(%108 : tensor<40x24xf32>) permutation = [1, 0] 
    %109 = linalg.matmul ins(%collapsed_60, %transposed_61 : tensor<52x40xf32>, tensor<40x24xf32>) outs(%36 : tensor<52x24xf32>) -> tensor<52x24xf32>
    %110 = linalg.generic {indexing_maps = [#map8, #map9], iterator_types = ["parallel", "parallel"]} ins(%cst_9 : tensor<24xf32>) outs(%35 : tensor<52x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<52x24xf32>
    %111 = linalg.generic {indexing_maps = [#map9, #map9, #map9], iterator_types = ["parallel", "parallel"]} ins(%109, %110 : tensor<52x24xf32>, tensor<52x24xf32>) outs(%35 : tensor<52x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<52x24xf32>
    %expanded_62 = tensor.expand_shape %111 [[0, 1], [2]] output_shape [2, 26, 24] : tensor<52x24xf32> into tensor<2x26x24xf32>
    %112 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_62, %83 : tensor<2x26x24xf32>, tensor<2x26x24xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %113 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%112 : tensor<2x26x24xf32>) outs(%13 : tensor<2x26x24xf64>) {
    ^bb0(%in: f32, %out: f64):
      %129 = arith.extf %in : f32 to f64
      linalg.yield %129 : f64
    } -> tensor<2x26x24xf64>
    %114 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%113 : tensor<2x26x24xf64>) outs(%16 : tensor<2x26x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.addf %in, %out : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x1xf64>
    %115 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%114 : tensor<2x26x1xf64>) outs(%15 : tensor<2x26x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.divf %in, %cst_32 : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x1xf64>
    %116 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%113, %115 : tensor<2x26x24xf64>, tensor<2x26x1xf64>) outs(%13 : tensor<2x26x24xf64>) {
    ^bb0(%in: f64, %in_63: f64, %out: f64):
      %129 = arith.subf %in, %in_63 : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x24xf64>
    %117 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%116, %116 : tensor<2x26x24xf64>, tensor<2x26x24xf64>) outs(%13 : tensor<2x26x24xf64>) {
    ^bb0(%in: f64, %in_63: f64, %out: f64):
      %129 = arith.mulf %in, %in_63 : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x24xf64>
    %118 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%117 : tensor<2x26x24xf64>) outs(%16 : tensor<2x26x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.addf %in, %out : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x1xf64>
    %119 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%118 : tensor<2x26x1xf64>) outs(%15 : tensor<2x26x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %129 = arith.divf %in, %cst_32 : f64
      linalg.yield %129 : f64
    } -> tensor<2x26x1xf64>
    %120 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%119 : tensor<2x26x1xf64>) outs(%23 : tensor<2x26x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %129 = arith.truncf %in : f64 to f32
      linalg.yield %129 : f32
    } -> tensor<2x26x1xf32>
    %121 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%112 : tensor<2x26x24xf32>) outs(%25 : tensor<2x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.addf %in, %out : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x1xf32>
    %122 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%121 : tensor<2x26x1xf32>) outs(%23 : tensor<2x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.divf %in, %cst_33 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x1xf32>
    %123 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%120 : tensor<2x26x1xf32>) outs(%23 : tensor<2x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = arith.truncf %cst_27 : f64 to f32
      %130 = arith.addf %in, %129 : f32
      linalg.yield %130 : f32
    } -> tensor<2x26x1xf32>
    %124 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%123 : tensor<2x26x1xf32>) outs(%23 : tensor<2x26x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %129 = math.rsqrt %in : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x1xf32>
    %125 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%112, %122 : tensor<2x26x24xf32>, tensor<2x26x1xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.subf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %126 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%125, %124 : tensor<2x26x24xf32>, tensor<2x26x1xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.mulf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %127 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%126, %cst_8 : tensor<2x26x24xf32>, tensor<24xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.mulf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    %128 = linalg.generic {indexing_maps = [#map1, #map7, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%127, %cst_7 : tensor<2x26x24xf32>, tensor<24xf32>) outs(%5 : tensor<2x26x24xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %129 = arith.addf %in, %in_63 : f32
      linalg.yield %129 : f32
    } -> tensor<2x26x24xf32>
    return %128 : tensor<2x26x24xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_24_torch.float32_11: "0x04000000CAAEEFBDAEC8B53DA5A5A93E512C9A3D01028A3E495CB7BD854E683D5387683E28BC823DF29B3BBCBF664D3E9B8892BE037501BD33903F3E2FCAEB3DA19DB7BD87B492BE80E3FFBD2B74243ECCE92FBEFC4E903DBE83C2BE6DDADC3DCBA785BD",
      torch_tensor_24_torch.float32_10: "0x040000003738883F5BB2813F60D0B53FA9C44F3F9AA8573F89067E3FD1AB4C3F4DB97A3F8FF7A63FC48E5F3F21058F3FB9FD6C3F2FE48E3F7C56843F1732563F751F583F87F0A13FFF9E8E3F00FA7B3F3020773F6BD18D3F1FFD833FE200413F58168B3F",
      torch_tensor_24_torch.float32_9: "0x04000000DBFCFBBDBB90F13DC7D73ABE497EBDBE9A0928BEF7BE6F3EEABCE2BD939810BB6063E03CB01C6BBC2706AC3ED742A83C3DFE9F3E21B8983D045C1E3DC309763E9BAE1BBE45A752BED398FBBDCF2315BA40AAF43C8B7EC73E04EE953E0F43393E",
      torch_tensor_24_40_torch.float32: "0x040000009806F9BBC1F9383EE8CF50BDC4415CBE3658803E8D6B6B3E10E839BD87F712BE6DD8D53D252E843D7C304BBE81ECE3BD9664023C31A663BED0E998BA5AAE603C99E06F3E06DE5DBEB731803E46ACE33ECE75243EBCC191BDC4919E3D4EF7063E64AA9F3EC0F29DBEDCFC553E9B4B193E369971BD9225533E3A610D3EF88847BE30827D3D8A3D7CBC744A33BDF02D91BED9183D3E38FEBBBE63D3123C3DA2DFBE08A2AE3E2CF16F3CFB8538BE0AC5933DF70DB73CD1E069BE8DE704BE36DF21BE488092BEAD3227BF0C4F57BE66EF303D1F5B8A3DEC82043DDB7190BC78C1E43EC9BC7F3E889F7B3DD64A60BDDA02F73DF8DA803D127303BF69517C3E8951013EB169143EF5E0A73E43DD703E2CDBA83EFEAC43BEF0477DBE4159B9BD1A0D5B3D9812523DE050DABD28CE8E3E5CEC9E3D460303BEC0D825BEE0A015BE4F3E813DEC2003BD3044BFBD7EDC14BE2053D8BE7FE3BA3D896CBFBD02B47ABEE38298BC20667DBB448E233E7360843EFF3FE0BC4DAA763DD472D73CE8886BBE7463E1BD4F4629BECD10C23C1D30A9BDC987D1BEDE8587BDDB6529BE2D01E9BC69599CBDBCF85FBDA2200B3D2D9D133EB419C03B28C6413E4739A73ECD7F383C44B69ABCF8A8A5BE2E08113E1AE6C7BDD55415BEC61F2D3E48D946BE3E6464BDA65424BEC1548E3EEBB8F7BE49AEECBDBCA2333E4FAE34BEBB3C633EE4D8C7BDCF0D3E3D1D9129BED4C23C3E24B48A3E3888AC3DBF25A73E7391DEBD23E2BFBC32CC1B3D83B5063E181513BE5F6549BE444B8D3DB5FA75BDAD5C663D820F05BED950913DACB611BB04518F3ED0BBDCBE86A415BDDAF1FB3D6ED0363EAE37A6BD3EA4733E0B618EBE994FAE3EB845E43DB98EDBBE4580873E3C53973D5E0059BD78B847BD0EB57ABC3340723E2C8BACBED8A8033E2B35AE3EA405EE3C9106283D2DC3063EFED0903E48C405BE77F2133D3DDA34BDAF6446BEE958B53D609565BD680E10BE2AD4933C216028BE28E6213E774BD73D863512BE7EAE27BF0823853A70E5083C86AA54BDA02846BE1BE23B3E89B0E53C84FE8EBEDBB82C3D8440893E8803F33EFBA3043F75B13FBEAA4E6D3E6A8E783E0C49BDBDB2C4573D1209983EFCA95CBEB56A8ABEA5B0F33CFAF1F33CEB6127BE5CCB503EB4DEFD3E2962FDBD08C4E9BE90B9443EC4C675BE05428B3D20767D3D513FD23EDAB9D53C1BAAF13CA3FEADBD18430B3E04E4593E4DC89DBEA3B2B6BDF11B723E46D1A6BD755618BEC53B7C3EB399133F683D033CCE8CC73D010E633E463C553E3915703E5D044DBDF16C973DE34AEE3CE313413E3EA18A3ECBD7D1BD2F8A283E0A28523E38B0E3BD9D8F643E89DB05BD7F087EBD6DBAD8BE1869EB3CC8717ABD5B6739BE1F6BFD3D3D78363EDF24BB3BC3130DBE0AECBABC1E20863C4881A3BE2097AEBEF80DAFBEFB676FBEEFE7113EAA8BC7BB47602C3E4EFD1FBEE486293EFAE4933DF1CB2CBE8A89673ED15D983E887781BD7A3AA23D920FF0BDBB7626BD738E37BE473168BCCEDF4E3E8513053FDDBD33BE2EB5BCBDC3A35C3E9CDB853D0F2127BD5498BABD704932BECC8A8B3E3868BBBDF55D283EAC8D013E7C506F3E226BEDBED0F47EBC5344553E593EAA3E56E6073ED7D80DBCA584DEBD7BB907BEDA4280BC4E000ABC2298ED3DE60F8EBCD99BC23D21EDF23E1B00973E068391BE61880ABCAC7975BB9933A53D7ABB1FBE3F84FFBC6B34463EA586973DEA0A1F3E796CBB3D21070FBF966AEABD5EEA51BE93B7233D9ECEA5BDFF43ED3DE22E543EA90B873C21C3053D49204E3E7E39AB3C7AE2C33DE89B303D4118553D76657DBCF824333EC0ABD2BD4652AB3EF04714BD69F288BDB0D77F3E326D9CBECD3E513EC0D972BDE0DB4DBCE9B1B83D6A1AC5BC9652603D229089BD4329093ED71608BE088C073E311FBCBB1E95F23E0E36AABEBCE3523E6298913DFE5A723D6785203E39F442BDC8318A3D216784BEBC7D39BE73CD53BE74C180BEFB58A73EA3AE803E93DD88BE4F87803E30960CBE72AD30BDB8BCE6BD4C1A15BF36476ABEBC15793E6C97613D283CB03D53FDC1BDFDF34ABEEE6007BEC01C45BD600A783E48EF083E7470793EFFBF9BBEAAE1183EE018A6BC5E00BC3D3C07843C1A3923BE6AB21B3CB86889BC54B9263E7226143E8F5896BCA994063E51C86F3EC65B9C3E4FD3F6BDCA56D43C5B8EAA3E7B4D44BE4494903E9F3F683EEA85A2BD2612D2BCC86669BCD0C215BE94A7053E83DB573E837223BDE8FEBA3C05791DBE12DCD93D28C07FBD88AAD1BDC34EFA3D2C6498BD28B6253D06C6363DD5AA1ABE0CE5E13ED3D7543E3397C4BC31A47E3EB4D429BEFADDAB3D32FB863E2104D73C99A66A3EC53B9BBE3F56F7BDFBC52B3EE70A33BED719953D2AF57B3D3939A1BE826DBA3EE87C27BDCB5DC5BE120869BDFD0751BEF23BAFBD115CAF3DDCCD063EEA4A69BD64DB45BD6A929D3D8C1864BCBCDE9ABEECA6B4BDE6BB7A3E7C9E1F3C562F09BE401CFB3D521EA3BEE1EDB63D674CC9BEBBCFDA3DB06B1A3E3AB70ABD4CCA9A3DA77D223E56FC07BED926C23ED650603D0008DCBD3C9285BDDCE91BBEE3F9353EA9DB05BEB723273E9C4638BD3DB719BE319385BEACF72F3DC6848DBD8C976DBDFBCE1F3C1A178D3EC640DABE6A6A2B3D91DB72BE1CF03CBEB757BD3E68DA093F460887BE5833083F63699C3DACAF1C3EADE9A8BEA6EE903EEEAEC7BE3A3684BD76B94B3EC40B36BECEE43BBCE4AADB3DE308513EF53D983E8DB499BD253E2BBE3C9E79BEE01FAB3D99F9373E3C44EBBCD51C93BE835575BEDE3369BEC52BA6BD5A161A3D262D37BC609053BE98FCDCBDC3B2703E84F344BE8D8D96BE176A8DBEE4E9E9BDB67D8A3D025318BE17CCA13D9AB8C73D968F43BDC81A0F3D1878A1BBF73452BE72D9F43B1894B43D760AC2BE9C9B10BE7CBCD0BE1942C03E1C79BA3D04444A3EF4790EBE0C7CDD3E7F9EAD3E548F5EBE0B1989BE6943AFBD5F62B63DD5C205BE390637BED33AB3BDC488E3BD989049BAF6623ABEC27B34BE4CC8793C37C0C2BE63A62FBEA6CC07BD8199F73DDC7DEF3DFD5BEC3E4A0185BE195AA53E423D1F3E8172EB3D3EAB00BEBABF8EBC1C529C3C8402C63D4C5F943E1858AABEF510F93D6FC98FBE197F063E708528BE9C44193E22D983BE11F87ABE5E271BBED6416CBE2E84BDBEC13D0C3EFA68F1BDAAB9313C98CB04BE6445B73D4C4A793ECC24A73C8EB6763D8E2B273D44FC23BECBCB98BE8899A63EDC850D3E53FC9BBEACBB37BE5D5D45BDDB42263DF06824BE11D9163F2847F7BD2614853D52A004BD7216383D9F2344BED5F0963E2DEE9DBD750647BD5042363DB52C84BD9C59A7BE8937CDBDB9B00A3ECD7660BDC44AAA3D79B067BD1B72D0BD96A89C3D7B421F3E8F47C4BE418746BD3C26653D6B883E3EF079993B5C5218BED4F10ABE1B6B263E3087FA3D2C2A253EDEDFBEBDAB40C93DE486D5BEAD58383E8A9ACF3E3A92BBBED39E883E9DD8B8BCE33207BE9ACE97BD1E6FCF3D4B7B7ABE90630EBCA294F93D82C680BE69D6463D966B813D5493143C431D50BE428FA43D66554CBCF0873FBE36CFF0BDC9DE753E05DF8D3D536D743E14E3193D7BB7793DA13DAC3D822CAABE3C0D32BE5B504DBD9DB8F73E22FBCB3DE86698BEC6E724BD61A34C3E5C6EC1BD57F424BE78FD8ABE047CA13B63BA633EB531E6BDA8E40C3D598545BEE7A6E8BE735409BDCE125C3E60BA3BBE972AC43DFF8419BE1CC5C6BDF5DAC03C3249513DF765F03D43CF83BC8A45BC3EFDEB293E7C46E33CFF2F5F3D0F1280BE2DFA78BE767618BE82F3163CB297D8BD58249D3E4E91AE3E9EF5DCBD2083B23DE9D0763EC30CB93DD09B633EF267F6BE59450B3E36130E3EF6E61E3CA76849BDC803BA3C815BAFBE0A69443E01BBB13E79389DBEC204043EF32265BD6B45B9BE81803E3E6AF581BEEECCB53DDBAD7B3E50F3A63D330E843D55DA1EBE813911BF5E26223EC0F5ABBD72A9E23E328FE7BDAC2B973D0673B5BE2E5C16BD22C99C3E604028BD7B751EBE4F8F963E6FDA703E158A3D3DFC6E533D0CEC103E36B1723EF401EF3BAF507E3E681664BEB91E823EB284B33C6DAA4ABE239A85BE2C95833E64B5243ED427ACBE50F7AD3E2487343E2BA06D3E73E6CE3C2DBED6BD1FD3163EF2F15CBC3670233EEA7F723E1ABB0CBD1424F4BDB937483E6CAAEEBD7BA823BCFA9D91BD1F8B393EACADF7BD108FFFBECAA69EBD128810BEF5D7B43CD0B1EA3DEA1E2C3E1383573EA6F9633DF1BD0EBE90D67EBE5AAA6F3D6B3F36BE73CD96BD746FC2BD2B01813E7B159ABE15A912BE8457EA3D48FC81BEAEBD76BD8375BA3E517209BE861DF33D3F5E30BE0EF5283E18B3B8BD6309933E4E22933EDE60003E81DB833E872ED43E46B0B03EABEC743EAD8FE03EEC3B02BED87DE03E1DCEDBBD5D89CA3DB0530EBD504392BEBEF8C83D97312F3EF65069BDA5BF923E92729D3EC1F787BD0D3F293E01350E3E6CC9233E6D8BC73E9635C0BED8FB3F3EFE5F5A3EC0D983BB86B583BE1673C43CAAB29BBEDC130ABED90A983E30CFA4BED9DBAE3DBCAD303D700413BECE65BABD1EA2D23C70723C3DA0A6303C0FA34E3D0607D33D2B54AB3E7AB9DDBD193C883D5301DE3EE93CA8BDCEACF23DB21A99BE2E747C3DA3E7B4BEFB4BACBE60807D3DD010C8BEF676973D6D63BD3E984EEC3D77150ABE46AAEB3CFA65BFBE5235033D353209BAB14D7DBE1CBA2CBE5626D5BD8470043D00E358BC7EDAF83D5310A9BDF802F03D2485A73D6C6FC83DA88B323E628DD43EA2F1D53D925E133E0E1DEFBD02F211BEA004F03EE5F882BD2475B43CA6A708BD7C313B3DA24FE23D5AB6463E23FDF2BC4089B7BB94B7CE3E37AFB03E54AA03BE4121473EB436743C27C3AC3D8716B43CDEDEA53EC60383BEC702383EB1B8863D1E0419BD7BB9B13EA8C7E9BE57767A3D14146A3CD6B8A4BE0D286D3C2AA705BFFB435BBDC47E213EB278DF3EE60BB8BE9A1FB23E3331AABEC407FFBD58E295BEBEA036BE271509BE3ABA9FBCCD0AA1BEDEA143BE1D801CBEC33BAD3E00FFAEBDF099443BA0F1DC3AC2F3A53D005058B88F00F0BDD8BD773DC4E52D3EC0C305BA34A48DBE5D0ACBBCA328823E07C42E3ED094293E89FD30BEF10A5A3EE0BD953C35A4BABCFDEE0FBE32198CBDCD8F873E085872BEEC5B403DD876AE3D6860A63D2E2E5C3EA2AAFE3E089CAF3EF97B443ECFC083BE5ACC8A3D4822F7BA211BBBBE80DDE4BDB6B8FCBDA2AD8EBE3CE6193E9FC7A03EEF9EA9BEC79B803E5AEF263ECCD12F3EC4E53B3E25B36A3D4618E73DF3C486BEB2E2FF3D2D2FBFBE170DB8BE7CD6593E1B63883E5CEBA33E500E993EAC3B87BEC08E17BE2B043D3EAB062BBE56C5F3BDC6F040BE3336EB3D641E31BE50E308BE",
      torch_tensor_40_torch.float32: "0x0400000007D17E3E55F7AFBE62F5A8BEC785E1BD916B273EFF92EE3CBE8D143E5355033E96A53B3EA3FAA4BC1F44BDBC28EC9C3C3ED7193D43B8B8BD4E55AD3E2D52E73D2B3481BDCB6E96BE881D8ABE5FB889BD9F04D7BD71AF39BE3971293E3DD2E1BC83499FBE87462B3E200AE8BE9F8757B913E962BBBFE1843D8FBC8F3DABB6903EF73DA7BDED27283DFE58BB3E9E4103BC9323DEBD4AFD3D3E27F257BE2B73B43C",
      torch_tensor_40_24_torch.float32: "0x040000003F478EBE27E9C0BD4F9EF4BDF2B2A1BD286B903D205127BDD33FE6BE5E487E3D02F1A5BDE944DB3C7C895BBECBFCD33D36E729BE542D6CBD6849FB3DB25C9B3E3784213E9862BC3CA4597B3E58D5A33E59969EBE7E59F1BD1581793E0870DB3D50A3C8BD69B191BD921A84BCD3D11D3E9945BA3D177AC9BC347B833BDC7D6F3DDA94363C406B41BEA66DB53DDEE7D83D7442403E8A3BAB3EC3265DBEDEA7003E9C2B3E3E04A3523E1261C0BEE6773E3E032D44BEA5978B3EF3D40ABE72D9AD3D81BB42BCB01129BD78C4B93D5CE3F2BDED5791BDF30B503E3D7E57BC67CB73BECEC8893C1ED537BE80B67B3E5FECA2BEFF56F93D9D75D83DA576E1BDECCF09BE8CD9AB3DFF63043D1B354F3E26CE9A3DF2491EBE9B333CBEC112A7BD38D3A3BCF1487B3E1D07A4BD7DBA873EBCB69B3DBFE9643DB18253BE859DC83E2A4A5EBD541C97BE3D6AD2BD82EC46BE571A76BD7A019A3E6568103EBACC90BDB5D045BE58F6E43E30D61C3E6263E53D6AD77FBD40E866BEF04B5A3D793E72BEE7D8B1BE3474A73EBA9804BE335797BEAC2A863D703E233D08948B3E0EBE5C3D75498EBD840C12BDA6E5D73D14E4CC3DD7B19CBD189233BE00A801BE78B063BC1DC28D3C9E72BB3DCD632A3D7CAAAB3C5FAD17BE2A70C03ED0E00DBB0F1FDDBDC84696BE5AA9F6BD294750BEBCED503EF4816CBE0F20FCBD7DDFC93D441C3FBC82AC19BE1CCB57BE1309173E8C81283CB1268C3DF824C93B9CA5F0BE7234153CFB6AC2BEFE5BD73E502ABFBDD861393E437786BE9181283C35003F3B7FB0A43E6035F0BDF7D0E2BD5E94533DC2527EBEDEC67A3D0547BE3DF7DA533D37CC75BE82153C3C173ECBBE3C951E3DE354BFBDB6715A3E1A5D323D44706EBEF3B9573E50760F3EF607363D8F97863DB428FC3DE088923EB44DB73DAEC1353EF7A903BEED928C3E531A8C3D99FC313E14DCD3BD9A31B93D5C41F33DFFAF213E43425ABE90FF3ABE3F8341BEF0227D3E60D5BC3EE9AEDFBDFF66883EBDB0E43D1D28123D04EDD23DE877EDBEBB1706BEE1A3B2BE93FAE63D4E9A463EE60718BE42C90C3EBD9ABBBD28F4AE3DC843433EC69162BD4A66ADBDB5C9803C101E70BBDCF28F3EA24D69BE0809923D0FEC363E954EE83DFAD404BD23B8AA3EBE7E1A3DA19B37BED6E0A03E8C73E23DAC4D433EEAD85D3E731741BE8018DD3AAD86E83D43D79F3D1E1CD9BDDE4B38BEF4878E3E38E3073E3248923B20C7A0BA90B89B3EDA1FB9BB2A52FC3D357AFCBD9539433E31E2AC3E0F84D9BD90E7003C2C2683BD62B645BEBA97123DBBC77FBEB8B9D7BE4FF610BECAE5D7BD8697C1BD1E045EBDEE1576BEAC55A5BE022B55BDD204AFBDDC137B3D7B617ABE4680D1BD38BBA0BE380BE03EEFC9493E55C437BEA538443EB8728A3E3AB098BD7B49833EDACBD0BC95DD8E3DB8C2733C6F8E153E2BC10D3ECCEB76BE0B27BE3DADCF66BD6301543E0ACED23EF5757EBEC0CB1FBE815C9E3E169ED2BBE83185BD46824EBEE2DEF23CAFD130BE71D0B5BD7E1B61BC69E6B23C593908BF6EC9B5BE6E260CBE79300EBE17B2933D154541BECE3BB0BEBF1B48BEA4E4AFBD28CE403E1370FE3D5D11943EAC2551BE8310A2BE2179C43E88A0DC3DFA806F3E07959EBE8ABCD63E50D76F3EA74F26BE3EE1DFBE47AEA63EE2502EBD28F8BA3D61E507BDB3E844BECBEF47BE5401683E9889C8BD735AE83EB0F566BE2F585F3CFD69253D96EA87BEE57D783E539A543E56D139BE7AF72A3E0A83453EB8016FBB45DC183EBEBEF33C4A10173E4059CABD65227BBE8E3CEA3D734DB8BD83D7A7BE38910ABE7D3EE23D0413D33D2770C2BE41AD76BE4CE9A63C16D8E13D40FAB2BDA7BD1B3D04D569BEF969FB3D2D6460BE02B4113E24C803BFC09DE5BD594F8D3DB80E1EBD84C3163E8C232C3E3C81CCBDF45FA33DA1BF33BEFED3A2BE765481BD91EE4EBD7A4B42BD478C0D3BFCD86CBEA04F55BED881AE3DCAF3A3BE70DBA1BEF3B4183E2887DE3D48449EBD1D7812BEAAC79F3C8C4A533E51E82FBE94C241BD80BE723E6AC1933D6E6B753EBE2012BC1DEE863D4B3ECA3E3D7CA6BDEF5E093DF0DD073CBB8CA1BCBCD5973E5B93A5BC98913BBD45B482BCAC8F15BE186497BE88D41DBDE012643C08559E3B025EC23DBE1C0FBCB0FE64BEA6EC803C99C0683EEEB09E3D00AB533901A3E9BE99967CBEFB5D9DBC525C72BE471FBFBEB2F8ADBD671FACBDACAE35BCFB468ABD9CE30B3ED7340DBD78BB20BEAAC448BDCC01F53CC0DE2B3D511E89BE302F53BECFF8D73D426C9E3E5E6E53BDEBE5CA3EF862D23D27D6A73EA641173EF39F0E3EE202613EC11C903D76FFDDBD62AD87BDE4A8163EE4F0583D4C8E463EE45C0A3EB0CA9D3E2D043FBE64E3853E657590BD6F4500BD5027413E3F269F3E0A1D523E0D524C3ECBFBBFBA4FC0143EE64C7D3E84D0223EAA0445BC7BDE153ECBB8743D0C61653EF79B94BDDB6BAFBD2FA0223E5176B83E8C65BCBE1B88293D0C3CB43D5CD474BE33E81FBED43FE93EA6C436BE822004BDADDF893EE36B27BEC6B2633EB4EB0DBEE5ADF6BDD027E8BDB09C14BF2882B5BEBF45A7BE37EC953DEFEAABBD049676BE098755BEFE064C3D97DA23BB63BB1BBEDBD77B3EF93AAB3CAE9587BEB648BC3D185F943D63056F3E618135BC98A3773CE6F9483E1FE947BE80D59D3D50E45FBE306750BD5D25803DD980A5BE53C5EDBD2DEB7B3EF0C9923DCC218FBEA71F863E70D69E3E06BDEFBB6493073F1D233ABEB48E22BDB7FC693E4065423ED41C33BE0AB40EBFBC26463E4397383E450BC73E7793723D5E0A5CBEF8DA913D60D7913C28A4B0BC71F74CBDD0DF4A3D6CC897BD119301BE349E9BBD4B9DE93D47E5923CB98A11BEAE9CC53E672407BE15E1E1BEEE2995BD4836A0BE489AA1BB58E1443C8DD7FEBDB97283BD7F037A3DD36FEDBD2498F63C134C84BD741D103E3E7AC73E4D1CE8BD0A27A8BE551DB0BC48D891BD6A5ED03C43D2953E3608A73DDA8BAEBDC33482BE6A82C53DDC98DFBD4E901CBFF6A76FBE9BB2C73E09761BBF95AFB7BD30AF7EBDDF0995BED43FDBBD50C8773D20491CBD1FDDB0BEA1F9E33D227E833DE090763DC53F033E1EAE493EF1CA293E45217D3E23DF29BC7FEAC1BE5E1D3D3CC209C4BE1AAC333EBA95EEBD4DFFEFBDA6CD8C3EA2AB223D50BBCEBDC7BE5ABDC53F80BE94CB043EC689F93E682C0DBE48CDAABD15A153BF8536593ED6EEB93ED8EA883D0C70E83B68930D3E0C89F33DB2AF81BD90ECC23D689355BB4B9A283D8BF745BE6C2D803E1E14AF3D38AFCF3DAA687D3D555C0D3D494F9D3D19BFF0BDAAE686BC58C3783D422D80BD5E6E51BC232A773E323591BD4B0DBA3DC90DA93E94C50EBE846CEE3CAB0D90BE9D81D83DD4A5FFBD4EBC9DBC95CC733E38C0B23CD17F073CFA87713D004552B90F21DB3DCB40B13EEF86E9BD6F544E3E51364B3DC6462ABECF751EBD22A281BDECC0283D1352B2BC871A91BE8394A33EAF10C53DF78237BE6684B23D303354BEAA9C8DBD0232303C66A5173E65811BBED76D49BEDC5CDBBD85C38CBEC574A9BCBFB9A23E78F69ABD224C9EBE4D93413E141A0B3E485707BD39253C3E93AF873CB358AD3E4A441BBEB4F96D3D77A9B0BDBF6AB9BDAEBEE13DA79D063E70B143BECF6FDCBD60FF2DBCAE8A0E3D4050E839EB488FBE5D65BDBDB832F4BE6FA8003E8539AFBE732E153EBF9AEC3DA4FD703C54D826BE5EA825BD2A597DBD35B5423EFA8AF7BEE5A9F8BD053085BD8251D2BDC8DC3DBE8D0E8DBE872499BE14463E3D44FFC23DB067963E499155BC25E2823ECF94873EBD034EBE3ED98CBEE051A0BDC8E3463E3D1EA1BE676507BDD81BCB3AD4B891BC3E11B93D0E740D3ED313D8BD7A7544BE649B6A3DD0889B3D5F26ABBE950A343EEDA87F3D444A1E3D8482BDBCB064533BFB8EC13C5A28973EFBC2AABECE0F16BEE505003E818A94BD546736BE581A8EBE5C2E80BC5ECA343DACC9F43B349F1EBED3521EBDDA1AB5BC9C3DFEBD48F92C3DB54BFBBE603B1BBEA2DD39BCE8879BBEBD6CA43CF86A82BD49974D3E05D12E3E561178BDA46D4B3DAA8E9F3D3A89C13DC1B32F3E1B1D67BE37BEDA3DDEA7EF3D5A73213D73875FBE98A35F3E9A930B3E17DC8FBE0A6F273D9426B83E3E6E973E86BA21BC2DCE523C328035BE5C77B0BD23B50FBEC083383E5B4F463EDC78C23E526017BE1466A1BE1BD288BD0ADA113E3C568CBEF30E91BE04B00ABDD26F123E4B42BBBD073ED2BDBE4EB0BDCE7EF6BDCD02D2BCFD63E9BE8DE1973BEA64833E003DC1B9A826F23D82B2A5BD73D9C73E6FBB8CBE294CD03DC122AB3DFDC0603E74AA843C42368A3CD6E8633E51F443BEB4C6CC3D8ED99F3D84B60EBD7575903DE00FB7B9885623BE11596F3E6D12B63DAF6CCF3D1C78DC3BA85D0C3D358AF1BE380FB33D5CE15BBE4019C1BAB1D709BD5317943E709E71BC106410BEF892783D3DAB253EE3F695BE5C5FE13D51F63B3E7CFF3C3EDD26903EC0EB963EBE8B493EC65CC6BECA9BBCBDD0B0E83D1EE0543E69A074BE03111E3E4FC699BDC9B161BEBF39EABE0725933E41468BBD940F2D3D5894BA3C5F1A0CBEDAE71DBE0DFB323EEFBF433D598B443EF3F369BE6A613B3D20C1433EA6E52BBE9D81E03D8059EDB918DF863E88AAD4BE1CCF59BE09FF993D6317513E0308C83D68093C3DC228A9BEE90CEABE860F983DF034FA3DAE051A3E47555A3E576ABE3D89AF8A3D72F18A3D21CD13BEB22CB3BDD45A1F3DA84467BED3674D3E6258D83E568B743D1D61F33D342F123C605AB83C4E5E563ECC3F163E339634BE9773A9BD3EECBA3EB77CACBDDAAABC3CE361983EAE8102BD77AEA8BDA1A3533EF8D2953E5E1903BE0B04F93DEAF5873EA991243EEA6276BE6EC9353EFE46B0BE39A93C3C2A9C7CBD59A7003D5EF6613EE085A9BB4453013EA3346D3E60FA783C8785623CF0F2083D2DA8F3BD75D9F83D3EF91B3D775BAC3D15690D3DEDE1163DDEB61C3D295E57BD35AF4EBEF949693EC473463DCB0E7B3E2A82873E6893173D379C693E85BDD83EF9EEE8BE624C8FBED2C7B83D5FA4CE3C4A185E3E4F28A9BD0403B0BEC426EF3D4D1A4B3ECDFD073E3B7074BE4863F53DFBA2F23DC874743D78E8003E1E4CE0BD02ADEFBD097D4E3E726FDD3DD17B87BEBC40093ED139073F5E0E473E2A8F9DBE639566BE46E9EEBDEACC7D3E58DE1D3EB7982C3E66D56E3E4C90E13DE8CC923EEE0486BEA93B263E18762DBCC95766BDCE83423E1CAB42BE1E4335BEBCAF25BED14208BE066996BD9F7620BE27EA563E280ADD3D9D1C8A3D2C97F1BB7EA514BEDD458FBE6E90F0BD32DA1C3ECDD5B93EFE374F3E8E8AD5BBC711EFBD31C30CBE504AB6BDA4E445BEB46E26BEA2587FBC84C368BDAAC473BC",
      torch_tensor_24_torch.float32_8: "0x04000000B35FD0BE7837F1BCD56917BEC3B0D83DE84BD73C1F45313E4799C53D2F340C3D32A58FBCC7EB363CD3F34ABD132AE5BD7F0C55BE88BD9BBE50D2EEBD9207A3BC52600CBEE5F1DA3E56C790BA5AFB51BCAB48293E3AADE13D22B3BBBB790AA536",
      torch_tensor_24_torch.float32_7: "0x040000007C1C5A3F7F16903FE063463F52566C3FD823973FC666B53F5F96963F3A176F3F244A8A3F88508E3F094C8F3FD7134C3F6889A53FD8D3523F57F88C3FA382AF3F2BEA8D3F06C7383FF051093F863B843FF8E1833FEFCA8F3FFB3BA03FD7E9823F",
      torch_tensor_24_torch.float32_6: "0x0400000015BFBD3D6B8C0FBD4B2E96BE9B7146BE77DD23BEBB5D91BD9BBC923E1BAEFD3C1FC4D0BD2D39833E827D6DBE87B009BE4CBB49BE07167EBE2DDA5D3E985607BE38559BBE05D8ADBB5DFD203E5BCF87BE97ECA0BDE292143E504A28BBFCDC073E",
      torch_tensor_24_24_torch.float32_3: "0x040000007731B73DBD885C3C6E639CBD75B0723E3AE93CBDA427853E91E882BD678A66BE16D721BEAB730D3E800C8A3834C4BFBE7335953D747B6B3EAC83A93EA76903BEE77F473D75E7A23DBAF3A53C9C0080BEA7ED3F3DB5A98BBE1EEF9BBD06697DBCFC6BDABD179F0CBE0080C4B9B38CA13D07A82ABE42B4FDBD0839063E16D58B3D599C353FFACC4E3EB6592C3EE4D3F1BDCD60E3BDBA6D79BEB7C899BE894E8A3E113D20BE1BCAC53D22BC41BD4682793E63EFD3BE87B6143FC67CB53D1CC4663D283EE3BD317E283E4688C4BC109846BD2F332BBD34B7D23E246A873DF3EB34BE124213BE38B35FBD2BEC323E2523013ECD9E9FBEB07FC13E2ABFCE3D6A2EA7BEAB4629BC0FCB8B3EADAE43BDA0AC41BDE2BAE6BD1F8576BEC40DDF3DDB46023D3D632C3E067EB03B8E4E8C3ECCDA60BC4054BB3D40BAF83AD33F08BE3069213BC74B20BEA6E7BBBD1A930A3E30509E3E068185BDAD5B783E3E510C3C45FF5B3E5046EBBD1C48AABCD0B7C6BC7424B93D921C8B3C12247FBE6C8781BECD63EEBD0E3BDEBCD8A3283E5FAF13BE37459CBEFE29C3BCD31532BEB0DC7EBEF01822BE834CC13D731D5DBCACE1C43D06F8E43EE941B0BD12A9523D11B997BD1688083E4A430ABDCE462FBE0DEE03BD7DE4303D3AA9743E55C909BF388C9ABDBB9BE43C26668BBE15FF7DBDD04785BC66611ABF22EF99BE0202AABD994291BC0854163E523EB9BDF8465A3EA36AF0BD7A7E89BDD76508BE2C06923E4AC116BED1AB1C3D02E005BD4B75583E699989BED01C90BEFCBB97BDE9E8063EC8998ABEA982DEBC6CD4263DFA4D68BE3147753DF513363DAE9C06BD4154133E96A6ED3BAD20A83EE2446C3E06D143BBE2B3AA3B43BD3A3D7B09343B343DA8BE5A6689BE269A30BE218846BE749380BE98C212BE7E6F57BE8E0CD33DFAB3763E1219E93D84E6A83AF43F1A3E555650BC3A0C97BD2C5FBC3DF8CA4ABDC4EADB3DBB6B633E3687453E23E0A8BDF231DA3DFA9EBA3D3293D93E4D7B443EBADD53BE17075B3E4EC527BEDC43833E2F395EBD5A9212BE9C69813C5D3A6BBE65EB053E9BA361BEF965923DA843873EC102A1BE3D2DE63EDC0842BEFEC2DABEDE138B3C87429ABC8526753D4C72C7BCAA141D3D447B053C98FC88BA2F45BD3CA01F48BC0BB11CBD9636903E4CEF133E3687923C43E12B3E4CABA43DF450AC3E661222BE6F7C9E3DD35ED1BD1AA4DC3ED6C5063E3E991E3E7ADB493DFDCAA3BC16E2ED3DAC25BDBD003566B77030BB3E13673FBEA6AA743DDF3A693E61F056BE0D893CBEB4A7243D366CBB3E710D9F3EDCF8003DABF5C3BC8FA0CBBD05B05D3EA23A6DBE13FC4DBE928B33BC853F35BD72BF96BE424AD33D3074133E35BB1D3DFC002A3ECF199EBE68B19DBDD24D7FBE2852253E247F63BDFD01DBBDDD71683E6922C9BD374352BDE3D93FBE9E51803DF0259F3D5C2B0C3E05AF86BD592F65BE204F68BE31C6953D30B65F3ED12D9BBE44AD173DC3889BBE305293BDF607013EDC8C153E5736643EDF99AD3E28D6833E3AD13C3E4EC1873E3430233E745251BEDB9C593E791BB83EE3E46F3DE1A4E63D9BFA41BE96E9853DA0F9C93D9E49B03D819482BED09336BD496A3A3E80DB693EEE9540BD438354BDBE625FBEF45724BE6316C63EFC6A1F3DC0A1C2BB8AF4433E42370ABD83D6B7BE195C7B3E125358BDF83B3C3E646BB3BE97BD3DBE6E26773DB290223E4D8188BEC4F4843D95BB213EAF7C9FBE246292BDF0B6383DDF1E763EAD0E4E3E6416163E322CEDBDF442643DB4877E3E342D0ABEEADAF53D75FCD1BE383CECBC2184A1BE61C4163E680716BE19329ABC6AF89C3C237033BD390B043F0C92E43E9DCFEF3D5244AEBEF3FE99BE80F28C3D58350A3F1C8AEA3D1F6DE4BED614C8BC2092D43A9054A33DE30E2EBEDA83463C6ED2DD3E74DF2BBE464BC43DC1BBDEBE94609CBE3DA2683EE44804BE62CBA43E9602D0BD13E6603E4A82F6BC4EFCCBBDCE109A3DB2432E3E08EA5F3E42E2C9BDBC1091BE74F1E0BC8FF35BBE9F8384BD1619A73DC84B95BD5333DCBE44A6D3BE830A093E0CD2353C20E33B3E313BFCBDB8E3373EF16A083E08116F3E4F54DDBD586A9D3C8200ECBECF2B3ABE2F4A5A3E6E0153BEE7CC1DBE186B17BD89E8AE3D387AD23D7371B4BD23D00E3EEE32643D5D8110BED689C33D2A3D4D3C309F7B3D8AE4C23E0634603D88A86EBD297A7B3EACBC563D3641A4BDC4A293BEED04DC3DF45B86BE4030F23B16CD0F3EA4ED12BE49E096BDD2F12BBE8E12003E32A87D3EC1E4983DCE4D803D574FB9BE23DF39BE43D180BDA3C6443E8A85CA3D094E1F3E3BAE37BE91AD903E88EFEA3E70D7F03EA90E01BECC086EBE50486EBDA87F01BE2D1F41BD8E0EC2BD647BDABD887CA13E91138B3EB0B210BE8EC195BD28E68B3DB453863E71E43E3E3B53913D0078123DA100B03E094F93BE196002BD7E9B16BEC470BDBD18FCC83B280B54BEEFCDDBBD8AE2A3BEC84CBA3E12326BBE6FE167BE208B5A3E07811F3E1849063E42D1FDBD1371BA3DBE0EF83D1A07CB3E5E5E6F3BD59AB4BEB9DF74BE9630A0BEDB4E4E3E075EAD3C5C2C9F3C08B1B63DA4B93ABE94FBC1BE4BE5063ED1FE863EC0D750BDD630463DC062F63CCE37FA3DF17439BEE716873EDDA1283E9543B73E022D4C3D61D99D3DE2258A3CC64009BE76D2583D69AD023EE25FCFBD6FD1C8BE63C342BD82ED4E3ECA5F4D3E60E4DBBE0EB9DABC71619DBE4498F5BDEF3C363D9701C7BEF7B606BE5A4B933EC0BF33BA85E6CC3D92FEA03DBC0FB23CDC8FFD3C4D9501BEE4D477BC3E68A7BE670A31BD951CB7BDF33FA93D7A7A47BC04BBFD3D2E7FBABC583C82BED02A0E3F3F6EFF3C71D5A03D81CDCD3E587FAABDA91641BE58A6153F6AC2903C403D96BC71D15D3EAB7C4EBDFF63D33DDD72993C3C6A06BE5064EDBD157E1DBDA47C033E512C823E84B4133DDE87D73EEF884ABE4E1761BEC1FA513EC469BA3DBD235EBDE3B7553DE8B67ABD99DDBBBD12C0283CFB50103DE842CEBD38E3F83C29EA67BEAF516DBD5AC7E13D053882BE0014693EE5664A3E3D36D0BD61B7DA3CF2A863BE683DB33C3DF22D3DEDD93DBE1A57BABD16FD693E5E10803D90F52F3D89E5523EB3BB35BEFDBF683E8422003EFC70A7BE884BBC3DD0E7E0BD4E834F3DE7448BBE2631D23C1CD6523E2477883E380A2B3D5B9C233E00EA11BE7D5F783E4B591D3ECE70873EBDA9A93E724E433ECC54843D",
      torch_tensor_24_torch.float32_5: "0x04000000E3A03DBDC0A920BFF39406BDBF76B4BE359D1B3E479252BEE5A18ABEBF956CBEAE84A4BCE648BE3C68495D3E415E0B3DC3E9113E7A459BBEC7F3913E0D38DFBEAB4B943DA59C62BDFA86873EBB5B1C3EBAFADFBD2C98273E41D115BE1F3F86BC",
      torch_tensor_24_24_torch.float32_2: "0x04000000C9735F3EF31F3DBEEF04793DBBB68ABE16F0AEBDCA12EEBCAD63B8BE1D0129BE4614C1BCDF1D26BE3845953ECE6C3F3E177EA4BEB0231EBEC566013EF60574BEB41CBCBDE352183E220E993EA26FFCBDB3C86F3E0FCCBFBE1CB4B53D986742BEB46732BE4A6DBEBEAFC00EBE8CC2FFBD5EF561BECF87403EBEEA35BD6496743A502CFE3DEE69AA3C1A48D2BC70E1C73DF450D1BD12CD2EBE14BC8D3E7CC6A1BCC48D9CBE523B93BE81FD033D9E952EBE0F6B443E2CC5583E74D64DBBDBEF85BEF302063EBCE5523EA0C0DD3CB0CED6BA027506BDC4CDDDBDBAF738BE2FFC9FBEC668BBBE7B96A63DC3C5CB3CDDC35D3E2E191EBE9B60053DC91D7F3D2AD209BED20D8D3EE0C7853B620C8F3E72D08FBE62AA603D8C8185BED69B9CBE6428EB3B2C0F98BB35DBBEBD671EFBBDEC5CBABD9C5D5CBE176C563ECEBEB5BD677DCFBD5F4ED63DBCE799BD1DF368BD15B71D3EA25F88BE28EE133E5C1F4A3DC4F2D13D4D57F0BCFFF0543DBBE6903E4408953EA54ACF3EBA3B20BED6E867BE5C6E1A3D03F7B6BEE0FE493EEC1BFB3E53D56A3DB8160D3EE265883E50B72DBED2A4D3BD17BF643DCA7CE4BBA01A033D13A730BE5E2114BE03CE15BE89C8A3BD2ED8A33DB2D4133D8CF3933D8368753E9771F9BDD7C083BE3DE6DABD97D11A3E6FEC90BE062187BDA21018BFC953A13CF220333E3233F93DBEDD37BEA1B30B3ED8431B3E2C9F0F3EEDD001BD444B003EA1B1C43E08FBC03DF88F733D144D30BEEB38863CE2497BBD8C08DDBDEB9F253E14962B3A0E2D6A3E18401D3E164711BE68300F3E527DA23DEA8944BE165A2E3D27542DBE76428EBED1BBE43D8E7792BDB1A0BDBD886A1A3BD6D90B3DC51A033E4F7D383DE52691BEECE24EBE850F7D3DB9718A3DF37FDBBD4C0CF9BAE4B1ADBED624F8BD8C5287BD9D7A0F3EF06A76BD3A49DDBE2BA1D7BD8A18BDBDB81A94BC9C3C41BE2D7A593EAB7944BE31AD893EE26E86BE47A0D33D36468DBD1F5F1EBE9F91AE3E84FC463EDB520CBD4559123E257386BE3FE0ACBE5AA5363EA446223DAC5494BD82C3EEBDE8815A3ED14B373EECE356BD1EC33C3E132E123E8C3D97BD818E7BBD2172A8BD23182E3ED60190BD1CBB053D5CDE5DBD45D631BD457264BE163C123ECE86DABD4AC2943D1A9E8DBE9B16E4BD6CB4CB3E797AA63D70CD4ABE091F1DBD6DB6F8BD7431623D118D8A3E2A1CCA3EEFB0B43C5AA2D33ED83F97BE06A451BDE29A9ABDA4FD65BE9A4C94BD143BBABD9572DB3D03995EBD82EA9A3B0C8826BE15852F3DCAD2BDBCB8F622BDA122AE3C37E489BE84E1873D19D8163E506F14BC32B7F43D367DDB3EE610833E0C8E063EFB45B5BDF8ADAD3E0BBD3BBE2D480C3F6CE765BEB5F30BBEA9381A3E6CC3E03DBDB61ABE8E1219BEE6FB01BE471BDD3D6FE544BE12F616BE0B2A283E9ECF0D3E939D6FBE273C19BDBFD8AD3DD2C1DB3ED13B7CBDB4052CBEF273653ED673633EDC4F0F3E3C2D963D3C5086BD0ACFC5BD6978593E9FC72A3E7A6181BE1D5B8CBECD2784BEADCB7C3EB02C9A3E5CD3B23C51BF28BEF7B8A03D7686D3BD5436153EE48023BC321C143E050F9B3E41C7D93DB4F4513E01BD863E29843ABE27B2403D3B76DB3D093B57BDB19D813E1D93173EFF27773E6C87E53D41CC653D990192BE38C2693EC3E5C9BD721F96BC663BFEBDA6BFF5BB7B893D3E53ADABBD3C69913EA222ACBD88842D3B478AC1BE37F35ABE409E8BBEC2144ABEA2612C3EB1D9A93CA99B1E3EE2D1EF3DF18BF7BE135668BEEDDFD5BCB63925BF94DB703D210842BE813C153EF6848BBD2D89E9BD3A80BABE8E14513D425255BE532300BEE482063C2F11BFBDF8CBDABE02BF33BDAE985CBEAA91283E49F582BE9FCF393ED04475BE30DF413C8F15A6BE9DC9AC3D4CB981BC6183653EB08783BE8DEF43BEF6CE9EBE45430CBD2D4B823E3439E73DCBF6B33CE5FE31BED4FB05BFC40440BDF66D093F5985603E2FF6853E88F99DBDB6E1073EBEF91EBD52D58EBE35A167BD76D5023E65E5113FC37C973E24F009BDE9FF853D6B7BBA3D8E3127BEF9DA0EBE5A61A23D04C7693E73ECBF3ECFC634BC02D8BA3CE0C55BBEB341353E12A8363E8CD65F3E7F9CA73D8C72A93E04B93CBED67B24BE1B4576BEBBC081BDF339B93D203755BE26B2593EA25DC6BE3C8F0CBE7B1738BE37B988BDF7EF6DBD0328F3BDA86B25BEFBD1A8BD1D8297BD1F7EB13EFF77893E504DCE3BCCA47ABE8804BCBD744B1DBEE969FB3CCB0C063F52BF13BE2E9D40BD611F31BDC6A49BBE2266DD3DFD9ACC3EB51FA7BD10FB253D2E80233EC36F93BE5DADB0BDD05F3B3EE13C97BEB1CE32BEA61E933E48F993BEB362F5BE58F1E7BE671E39BE50EE5BBD7EBA02BE13CFBB3C05C40ABD060A40BD8CD080BE6F3C0D3E0B6F013D2A128D3E0FE61B3E0440B13E17C846BDFBBEF1BDDEA5B5BE1433A73D1876D8BCFD3D52BC58B3D3BC60927D3DCD5B4DBE28AC303C16F0613DE90933BED82C4FBE04C343BDF4D27ABD64AC1ABE141E73BB5E8B84BEF88CD93D8DC20BBEA97589BD200305BD5AB489BC8E7F75BE987C3F3E44CCC43D3CFB74BD82569ABDE4569D3DA3CA013E1B50803D339E0A3E882B03BD50C591BD987505BFF58B6DBEFA913CBE531C65BD98C4333ED5D1363E2C89EEBB6F071E3D84FACC3B40BEF63C7711263E66D01F3D07D2C4BE1A1A4B3DF284F9BC6F7594BC9F3A003DBE203B3D3DF4083E3D83AEBD64B8003DB8A393BC60F9F4399C3B9DBEA634863E49605C3E8AE61EBEF66D54BE50B40D3E90B5EEBCC4B08E3DC2F300BE045D1D3E54288FBE110D9BBEEFDCEE3EA3D293BD4395AEBDFE3A63BD1971903E2CE641BE8045433BAB4CFA3D2C548FBAD5CBE0BE7CE700BEA2B207BEBC7601BEEEF14D3E7D740E3DAB8B8E3EA716783ED9938BBEE0190FBE7DC8703E4C78013DBB6F8A3E6FB6D23D80469B3EF00C0E3AA70F4FBE9C31FA3D166381BD8623A03DCB242CBE3E3BA43D810B57BD3977C3BD74FD873E0065E0BC7D5895BDADB505BEC0E78EBED8AA153D5452FB3D6C9351BD2E0C2D3E2A0F393E38E1AC3E2879B3BE32EF143D1CC68DBEA09CB93E3AC048BEFDF836BE7283A63EC817F3BD8C06633E5DC62A3C20ED9DBC6FC191BD4239073E8B36CA3E0785873D5E1A5E3E23CCC3BEF384783D9EE5F53D00EF913E3A26063D8C2B6ABE795C623ED047AABD29E46EBEEE85733CA806093F0348AB3D86A29C3C978EB6BE347457BD",
      torch_tensor_24_torch.float32_4: "0x04000000B374A3BDA9981EBEF53998BEDB12123EF8BB6EBD0591E43D91A80A3E0771523EB41C9F3EF303FDBD47664B3E7BA8703D6C683A3E52642B3EFA5C86BD3C24073E9EF1A83E3D1C8A3E681A67BE6B134E3E07ADA1BEB60C8F3E4DF079BD0CD79DBD",
      torch_tensor_24_24_torch.float32_1: "0x04000000CBDBBF3E4E6C893E4A0B42BE22FE183EA37C3C3D470BA3BC727A92BD9DFE973C575147BB5089BD3DD3EA5D3DEE17E2BD82A943BEEACC643E0D3791BE22D0D8BE1B3BC63D36E6B3BE061B12BFC16785BDC124123E9DEF863D849B51BEE91DCE3D1EF67ABEE2A3353D5EC656BE93DBAABEC56F543C52BD90BE513B05BE2642F6BE0F8B89BD38B6B6BE3E67C6BDE39198BEA450553E33FFCBBE60250FBDC89B59BEC477BB3E3A9EF63D917450BEB079CABDD8D4213D440538BE7A7C253EB18732BDFC5BFDBDC44ECBBD8DC3903E510D9DBD7F8CBC3D4A5B8FBD441CA0BC5AB8C5BEF51B8F3E84CC25BEECA43E3EB80BF83B9BC86F3E26B7E0BE8E4170BE9266893EBCF458BDDFDB35BE7CD2923E01E74ABE5548AEBC845184BE2057733EAF12C4BEE37923BE7C8C843D16F3103E4D921C3DF99C88BC177292BE7A97DD3CCD2CCA3D3B00CEBDF62CF4BD579188BC30ECC53E57238B3E847DBA3D0BE1A13D0B20CD3DCBB18B3BE907EC3DB688B23C65C65E3D3789C23E75AF02BEA046093E6998A9BEACE4103E00C1603D6AAC05BE114A0ABE2E262E3C5B9B1FBE18EE44BB29BD813E35D27B3DE4E1943DE747F23D2D719D3EE924333DF68090BE1B7090BE1AEB3CBEA2685BBDF8AB29BE477901BE52B6383E42EC45BE12EA82BED99F1B3CD9169EBE9F102A3E78C409BD1E63033FEAD10A3E4443DF3D9DF068BEA1F9163E93D126BE6661ADBC36D60FBE588445BE29BAC13E2215A33EAFAAF13D9AB6A7BE8000003EFEB061BD16C3B5BDF66B443EF11F4A3E274C173EBC1CDFBB95923A3E030E86BD8162823E8B8F4F3EDD4E0A3DA84A8D3E216C8BBDE4E5B33E87B2EC3D300FF13A09772EBEE0E7D1BE3C48803DE6AB633E6821323ED006FABCE0DEDCBC33E9AA3D92F244BD5CE0A43E82DD6B3DD0CDB5BDB0E7BC3E441FFA3D025A98BEB5FCD13EEF6B85BECE91BCBBC8E67E3D2EAA4F3EFBE0423E504D93BE9E5397BDD20D4BBE5295D3BC625DAE3E46C09D3B1B70563E33CF793E6597053EF56A413EB83E0D3E3ED5843E6780813CA11E4DBE888EF4BE6843AB3E37082ABE94CB113E48F0C93D3A4850BE6C98863E06C1A6BDA70156BE61B9F8BDAD82003EAF077CBEDCC47A3D275D2E3ED868133D29A2343E37A9A1BDDCEB813EF50DAC3D8B72BE3E9F480C3E8BE7CC3E2920223F2E3234BE59283E3E0CA48ABE3DF8443E5B0BCD3CA18884BED89DD7BECD2CECBD53991F3E1935683D1293883E88518D3C72E5C8BE67CC7F3E67FF8EBE6EE99D3D42C20FBEE0C2063BDE84AEBE3428E9BDF2FF753EF8B3FBBDBA1D823E6B5E57BD72C1893EEDD59ABEF0B59CBE902FA63CE2DB01BE95FA65BD3C3CB03DE1A5033FE27B813E682A253E5213E63E0C4B5A3EC875A8BDF18D64BE9D89F83CE7A52EBDE73A91BE96339A3D8907813D10B29CBC0B9587BEAD7FE13DD76EA0BD127F9EBEAD34693EC429CCBCF0830DBEB68E3A3D1DDB8DBCDB78233E2DA428BEDB8B893E3AB5913E8FDF73BCB80ACC3D954B203EE4097ABDAD14F63DAE8B80BE0F0347BE734E243E814D023ED70193BEB245823E305857BDE6E83D3E8C876E3D8B24EFBD07C0BDBD37C0923E717B543E35878E3D37C9D3BEEE55BEBEF37CD4BE7B9957BEAA860E3DF82DD6BD50A5783B2C485B3EFA426C3E5045EFBD2E6602BE341052BEDAC69A3D4C9530BDDEC4B93D48ED5BBD7D40043E44CC403DED5C8A3EA459C23DFE50B73EEF3A223ED730DE3DD255613E665CBBBD86131E3CDF53DB3DDC1ABF3D9448D5BD6D602DBEF5AC163EF36FE8BD47DBDF3EB0CC633EA8A8FEBD2E6009BE5AD16DBEE66F0FBCDC45913D362682BD94241F3D1AE7F23D54CF723E821FD43EA0B27EBE3CFA463CC884FCBDB29DA0BEAC91BCBED11E8BBE68DE76BC394C58BE0C3C51BEEE9AD3BD312DDFBD3CA638BE4B4512BEB29030BE708963BE75F4D2BEBAFDF63E7AC120BE25FB9FBD999019BE8A9C4F3E364B06BE7F0B063EDE1DDD3D67888ABCD87A58BC36D4AF3D078229BE70AB47BDC56A90BDF5DE193EAC219F3D38C9CF3DB23CC2BDC3BCBD3DDD70203E95DC91BE3AFD11BEF9C3553E29693FBE926A9D3D9F84183DE80DD2BD55BC833E4DA38F3E52A6843D4C3D433E19D5743E20F6353EDF786BBECA6F9E3E2CD182BEEA6D903DE59E2BBE85F51EBFEBD528BE570F64BD72FEA03D4427B63E6174C93D128D803EBFA36ABD6356BABEFA142FBE83F5A9BE565306BE03D97FBC32C6E43E99C267BC229A753E2BCB003DD1C3B03CDE44DDBC5221DA3CE399DBBDF22BB33E89D391BDF0ADACBE792BD63D5B87E2BCEB36C1BEB79463BE1E0F34BD65DE993ED38DC23D952A51BE3348253EF7DE303EB0AA503DF65647BDABED97BE014E823EDEC60D3D15BF283E7CD60FBD62F26B3E979C3FBE4D6FF3BEA499903E13F074BDB2825ABEEC5DE03B089FF93DCB76B8BDB933E93D628243BE66E4B13D918CB63AD56FFD3D18B9D63D423E6B3DB4FCB9BE13CC663E2ED8FC3D9CAB19BFB8CC7DBE0135C7BD42A2913DE1C09C3EB5A58C3E198FA6BE68078DBE3BAF10BFDE95CDBE1A6D833EBA490ABD2D4AE1BE3459023E02B6993BE9089FBDB89CCFBC505E3D3E176FD13C130FB3BD047C763EE8A4F2BCD7E086BEDE27A83D92C8A4BC151F3EBE6A8454BE87383D3E3E1E7CBCEF6E16BED8418B3C2AE10C3E5CBC8E3E2F30D33E40639F3D0870B73DBB008ABEC294643E54B6883EEAF1903D998028BDB3A4873DDBA7E03D3AB37F3CA0DABCB91E5D213E984629BE0050B6BD6B059B3D848214BC2E39D8BDF4AC80BDB1956A3D5903613E22B384BE23C355BE5BBE483E1ADC5F3EDC9970BE5CA6953D9CA76FBD0BA48ABE14F45DBDBC6427BD67AF3FBE82AD213E1AAFE5BD8200D73EE71DEBBE742617BE6B4F31BD4E5048BEE1D8F03E2909213DB25B07BEBD1A123EEE4E28BD0A937A3E726D4D3E29D1AD3E9A9B483EE42D163E98AD0C3A4A60883E9E92D93D2DFD263E81CA60BC6053A33D6D20C63D151E3A3D8D8F6D3D07EDDE3EF7690ABEDDF3BFBE670522BE3B564ABE2ABF053E99A3C33D656B1BBDF41C82BDFFF13BBDB2EFBCBC5DF435BE319F89BE6EB40CBC606F4DBEE6E7BDBCB6158ABC852BE13E89266E3E6D96A9BE82EF963DEF043A3EBA5B84BE323801BE1C4EBD3B2F6B183DD08B20BE54117BBE373CE63D3412373E106B6F3C3075A0BE65E4FABDA709B73E6E52A0BC3BD7CEBD5ADA0A3D6A2B9B3DFF77FF3E75820ABEB68189BE",
      torch_tensor_24_torch.float32_3: "0x04000000C9DBBE3D578A78BE141C993C5BE7DDBE75C6F73D8F0F6C3E4507743DA365523E0FE4503E1FBF823E9D3CFCBDDF4F73BDBFA5C2BCAFBFEDBEFF7E6CBE7050CB3D159763BEF5EA293E7ABD9FBD5F87273E492E173C0027B9BD4439A23D4258E8BD",
      torch_tensor_24_24_torch.float32: "0x040000008C7BEDBCDDC186BE72210ABE117047BE37BC97BEA00360BE35C59E3E84D877BE65F331BE691DA83B9172C7BED8724FBDC69B473EDA9822BED8EC883D0ACAAF3E64E617BE47F43B3DE9BD09BD6EE23F3E3F0A2EBECD03A53C279694BBD5D62CBE398F07BF90E73A3EE6F60BBE4C339CBC9A9EBE3C7E3EAEBD5856C7BCC87EEE3C102C903C92B88B3ED69762BDCF7DD13EDE18913ECB7028BE5DFF26BED17CB8BD7F9AC4BE8AA8C1BC9C2A59BD7CBC3E3EC336DCBC83C0D73E012A8DBD90F7B0BD0BA68DBEBCFB333E0DAC7DBEE5802DBE8F6E0C3D70AD1A3E0643D63D9675F73C50CF80BDF89F613EA703DE3CE20C38BEA65378BE0AA0BEBDA03A4CBD611BC8BE800BD43DCB4A643E21B262BEC115EC3D2CA72DBEF0E722BE239E1F3DC97E083E5C49593E7AB353BD8DCD86BE1AE806BE39A7363DEA71963CC72171BEFD8B96BD97ADA63EBF07D83D91CAC9BD7FA41F3EBD48213E7CA01D3E231788BEB34885BE161C053CC31D1D3E39E53E3EC370DC3D0789C13EA5318F3E496E8FBD0DEE85BD9AE3743D85E8BABD940411BD7CD1923E5F3E6A3EBD7C11BEDB6BFFBEA41043BE529A493DFF7CD13D4BFC973E96D08DBE4A5FA2BE7C7BE93D8921FDBE401CFDBD4942513EB7A66A3EAE4E90BE12B90D3EC9D13F3D6878B53BD1B4693E68267FBC972A95BEF5FB2C3E8453133E841B6ABDEDC4193E43B3243E9640B83EDB9A27BE4237B2BB6D320B3ECF527DBE5813023FE24A923B72EEB8BC6D38073E6A22DEBD3CBECE3DF03D1DBDC6F7683E097845BEBFBA89BD9821A03E5536403E9A9920BE331D733DE641143EC0E532BE580F0A3EBEEC5F3E4DBBB8BE293638BDD288E3BCD39D443E1DD1C3BE2C6175BD78AE04BDC938243E91BE223E6846213DDB57A0BD85550E3D6CE7BF3EF00AA03DB9B2F6BC1DBA953E142C403E5DED933E75A0B8BEE79C14BEDBC4B03D8EA5673DE027EA3AB78E72BEB993A0BDB3B2D8BDF34F4ABDCE46A03D28ADE8BB2A1AA5BEF830323EE5A8253E1EF984BD0C7E283EF8D1FDBBE8663EBCFCC69ABE739929BECC5E06BE4C1BF23C9A38ABBDF48EE33E26B32B3E3C5A5D3EA4A3BD3C94EE13BE0E74BF3C4DD6743EEA7B1CBCBC3E853EA75F5A3E014195BE24512F3D26EFEE3DEF04E8BD3A5E03BE14A5463E0F6C82BE3FAEB7BC027615BFCBBD433ED6ABA43EF9C7BE3DFD0F02BD70BBF7BEAC886EBDB225EBBE43718DBD6EF1A53EB489253E09786EBEBA55B7BE6B2192BE046E91BD20FC0E3EDFEDAABE2A391BBE9D59AA3D99DAB8BD86C9D6BE619D7D3EDAD97DBD0EBED33CE266ED3C779311BEB51E50BD6CBCCF3D85F8043E0AEDCEBCEC7E3E3E32877A3DB9D1723D32A8063F629AA33C4CCF003EF89862BBDC43453C163D0B3EA211563D50CB7C3D6CB28D3E5A17BFBE0E60053E12CBCF3EA0CB183A32924DBDEB770DBE8227E6BD1FB148BD691F513D6A25AABE2D8D583EAFB90EBD5E673D3EB781C03DB8A3443D83D5293E97B762BE75105EBD1D54E13D4E37D6BD76A62C3D43AC91BE08D8B8BD35C1E63C15F5323ED6376B3E237B293EFDE85E3EFF59DDBD118BC2BCC758FCBC5C4C8DBE77F3403E89CEB7BD9737D7BEA7ED593C98E93C3E9FAD763E1790B3BE5F1884BE3608A43EA2DB84BE9510993E66D160BEB77700BCA395513E29F9933EF3BCF9BD0B87173E5B3A5ABE3266973E22CC223E79BEFF3D4A1603BE8102B73DB02D993D6ABE19BD507C45BE2F26DD3B0FFF083EA54B783EE7F08FBC370EE93D415B9EBD6271EF3D2CC80C3E5CE9233E08CF54BD76B6D23EB3D109BD60CB5BBEE3CA3F3E4A75303EFA23293E3C9B75BEBA96C7BC1C543F3E3A5B51BDA05F393EFD170BBEBD61C5BC4EF29F3EA12BAE3EC6798E3DED5A17BDAC0BE43DA8DB0BBE98F8A0BE3B1C51BE335963BDB48BB43D996A3B3E6CCED1BDF8CD4CBD1400623DE4535E3EE36CE4BE69974C3D92F372BEC3B74BBD353DA83D2074D4BD268F5B3EF0EC113E46FF0F3E3318413E32C280BEC22B3ABDBDF884BE87FB153EF071A93E7472E5BC5A295BBE8404523CC66293BDFD8DE83E8AD500BECD70A1BD58D79E3E78D50BBE5D3366BB8519B53EB6E1AEBC02C08BBDE1E8A2BECC15FC3D04F56EBB2D6DFDBCAA2D833DA8F5B73CF5D9DB3B996C83BE06FE0C3EABFCFC3E789DAEBD1152F0BEA0EBB4BD59F86FBDA7208ABE19FA9CBD09D21EBE5E706B3E8AB6C03DC67E5FBE48389A3E963098BD67EB26BD4A72C6BEDCBD353EEB7241BD755704BFBDD17CBDCD69013E60EACD39498802BE75ADD1BDA4DD7ABD707C6ABEAA375E3E7D5F00BE42C791BDA9F1AFBEF78C773EF5704C3E8493DA3D385EF93D380593BEA82F97BD1DBB173E586F46BE92DC633CDFD1243E46710FBEB07F0CBDA6E70DBE24FF2DBDE22696BD34D133BEA6BC173E259843BD23CE0A3E28D447BE2121293DAEC93DBE3DCE8ABD2FCBFF3EA9D07BBC03CB4ABC7A53EABD4CB3A5BE79C13BBE64FD86BCF8926F3C6B69BBBD88B1633D056E8B3E3EA2343D07F10FBCA219223D3930F9BD4E06513E031AB33E77B266BE0812613E5CD4A3BE7757183FA8654D3D7A143DBE5E86783D10DA2B3E80A2C6BA3949B43E9F4A3E3D9361333ED28D033E4EB0833DF20D313D0DBCB7BCB5FC943D3BC5363C51BB36BEEDDBA3BEC2F11ABE9C1F88BB7621FEBC9AABC5BD52318E3E48AE813D33A7EA3D6D4E6C3DEFDC88BE24E7BBBE98BB003D3F1E21BEFCE241BD774DDD3D80C95FB9A921BEBD55BBC73EF7FF5EBE3C003FBD6F1C9B3D0856993DA07C05BEA55EA1BD0A9A42BEDEDA183C0921BE3D8109B5BE4948493EE9219F3DC0919D3D9CC34BBE782BD5BDEEE091BE57A04E3E5915563EDFF2C83D82E90D3FC6BB84BE5B9EA1BCD8A1ECBD4A83CA3DE56B4C3E40CEAA3D5B81A1BC0C1D823E0E3A00BF3017233E216D7A3D97D1A7BEC096603E64BB413EB1C9423E96C067BD004CFCBAD6D95D3E052B51BEB50F01BF1E87193D798F0CBE0DC81FBEBA21453EBAD48BBE6527EBBCB08C183E602441BE4A48A6BEF45B683E1E0D0D3C8220343E75D80ABE72A32F3E6F2699BD8732DE3D726A08BD10F50B3DFD25E3BD534EAF3DD050A4BE37D4ACBD7007B43ED857A4BE143E943DC260B6BD3480ABBD0017493CC8BA6FBEDE2964BE3C5029BE44D83EBE6584B43E770B3C3E4A5014BDAAF4A13E2119D63CD66F673EDF5243BCA8CA293EDC12E73D10DC0EBE44C11ABDFA7542BE57EAD6BD35B58A3D3730E1BE",
      torch_tensor_24_torch.float32_2: "0x04000000DFF3E43DA3AF9A3D1D320EBE55621D3E1517D73C9711953E73E603BEC323413E7A61313DD439A63EE2CEBBBE733552BEDFB5853E2BF426BE298F14BF2C0F39BECC11B73E04359DBD7FD4043E19A50DBEC460353E9A3315BE6DD94FBE87A41A3E",
      torch_tensor_24_torch.float32_1: "0x04000000A59AA23F4089983F65FE9D3FC6CE743F0F21753F4263A33FEE2A9A3FD607933FA29B733FB373813FBEA76D3F801D6A3F156F7B3F3711913FFC05953F7E93813F2E3D683FCAF2B63FB20CA13F333E873FC4966C3FF8768D3FDF81783FE847AE3F",
      torch_tensor_1_26_24_torch.float32: "0x04000000C3B9843C8808393D279F02BED709D5BDC1479FBEE1C1BF3DE65837BE7C128FBE3EC5463C780EAFBE7CC926BECE340C3EF7530C3E68BA393EA144BB3E4D55FB3D903F91BD097B063EBB00283E70FF883E9E66CABE70A52C3EA819E33D828C9EBEC4A7E43D5D0F253E4FDF9FBE3A03FF3C54239DBB8050213E3A3A123E3DAD80BDF832603D9C8B8B3E16FD9D3E96C6343E2023583E7B6CC43DFF71AA3ECFB0873E6319C4BD6EC4DA3DA110153E967CB8BDE92E653EB5932A3D68D0843EB8CD3BBD89D6913E295A783C3BB6883D6615B83E985016BE34DD9CBEA322423EDC431E3E0E089C3E8CE43D3EFC22F0BD352395BD4AB2FA3C889DA8BD97B8DD3DB498C53DBED8703ED4482D3EB1D041BE5574533EEB23DBBD9B65BD3DE693663ECD40D6BD55420EBE7F77113F078D9F3D8FF5A7BEC1DB103D9EA0883EB5C6B9BECF4AFB3C40C4523ECF5D8B3DA31B85BE5F91213EFE94B03E60070E3E47B99BBD8279C13C04967ABCEB1E1EBED0BE513EB6D7C6BDD4DA083D14A9783D0ADF65BD3B1EDABE0971EC3DB53B2FBED08E55BD0D319E3E96AC0F3E7C19DC3D426A37BE48E198BDDD95163EF5C203BE423E903E7556803EC8C40CBD93D64FBEA1C0493EA0D5AC3BE3A2503D0491E5BDA746FABCF99E753DF01CBA3EFA21C2BEA0460DBB0054E23DF3F16ABBCC96513DAC8D2FBEE284C8BDB3CC0E3CDF912DBEC9D7C83E42CC863E02528F3E92CCB9BEE9295FBE2D3BAD3EDC02CF3CAD7435BE567D543EC735D53D3686873DFC2814BD302D88BD04B335BE32A4AE3E87C05EBEE0ADB8BA9D167E3EDB5D233E66373FBD2B44143E579908BDEC266A3E2F6110BECC0C9E3CEBCC03BE50F7223E8B41DE3E7A1D963DD964F63D2B3CB2BE4565AF3EA181C03D69BBE63D2A7380BD55F7E83D02F86A3E3F96E9BDBDA3713ED30F3D3EE62AA73E3C71DABB6890203C81550DBE5086E03D7938E1BD8D3957BD1B1B183EAC532F3D085A07BE5201BDBE6E8E3F3DFE9272BEC28CC93EB9DD18BE9403FCBC21382A3E69614CBE9D040DBEF6F6043EE138053E64FDCEBD4646383D956E87BE787812BEBC66573C3C34753D98F6F9BCCE553FBDBC2E0FBE72CB95BE9F973C3EE43DD8BDD0E0E4BD11B08FBB0401B2BC718984BE2A7B853E9CBAFDBD95FE5ABECC8CA5BDB5D6203C441895BD28C99ABEF10056BE999096BE105ABCBDDD8D82BD2802383EEEBEA7BE816780BE06DB9EBE217EF93A273B39BE0858983E84BAC5BDF4BDB2BE8C84A0BD95A29E3DF5DDBD3D5976023E006F08BE5EECB23C0C5D9DBD16636C3ECA95553D7D98B4BC197EC93D98E0ECBE60BBC8BDD2C408BD4014EABEEC4A5B3DC0FC2E3EC6E602BF5C23653D8BBE103DE0B442BCD35B083D453C2B3DEE839D3D69CA47BE30FFEFBD765EA3BE6F44A43D07D03CBE9F0BCFBD329902BF4B6E393E66064FBE6D7476BD620BDA3E999D1E3E9D0A45BC5DCF4ABE14030EBFD3B817BE4202683D6EC915BEA191823E6E1C9D3D186493BDB4A412BDB49C3ABD8FEB9B3E749D00BF06997DBD9F3B963E3DF69F3E9EB06A3E7B3969BDDC42ED3EA37B993EAE887A3E3E206ABE4FB314BD4C3F58BE22B6283E0A57CABDB092D9BE0B3400BF41E5173D0CC267BD32C20DBD64C7453ED58B613E8DCA9FBDDD9D733CE17A8E3EDC2B1C3D33DC893E6B806A3E0ECF813E828781BE70752E3D83E267BEB15935BE3D73B6BD2879343CFC0C2E3EEAEB26BE2D82A6BD800B45BECDD8CD3DA5B4663E478EFCBDC428D9BD1B6C983C0247D63DF45D24BE008C86BC77A4BEBE282986BD0CB07EBD6CF5593E068C73BCA1B2EABD6CDD70BE812F1CBE24EFA93DA16D0A3E7AD4B6BD6B3C043D70E2B7BEA61D10BEC422943E835999BEABA1E63BFF6ACF3DBA93D5BE4DC32CBEE4A6693C452BD43DB20581BE006C2D3A505FC83E7F33AD3E675188BE99C9593E579D2F3EC92F0EBD2B69333C7F5A49BEA29297BD6479CE3DF04D923E9AD23DBEB2AB723ED3481BBEF8BDAF3D4DBCA33D39B1CD3E806E703A76161F3D122830BE4040E13B56F6F33CE597563E73190DBEE182A3BD901065BEF9A7373E1D1F213D275CA53E6A1B563E33477EBED81909BEB81E113EE39E6D3E8796153E5DC8F53CB13E3F3E3F38663E750222BEA307913DBC5F2E3EB09472BEA12C9B3E95873D3EB67221BEDD282B3D9737D6BD6CCA54BDC216E83C74755C3C653C953ECC96413E070EDB3D30229E3DCEAA4D3EF94D26BD01BB8A3EECC0CA3D1BA3DDBDCA5F593E78CB9DBD593FA4BE2C9180BDB2C0633EDD3599BD22D4683E5EBBEFBD5A2FDCBE92005CBD8CD53E3D639AE43C544F2E3D0DF66E3DC04C2BBE9CA26A3D35504B3EB402763E1C095DBE722F21BEF06084BD9B8634BE1ADE473E3FCA583E2E5A44BE36C483BD24538FBE586C4CBEC38609BE43B96F3E5D40663E4B638DBE583E10BE1C77D6BC2881A03EED4986BE6D737D3D1FB189BEDC6E8FBE641C28BD501A3F3E7684F4BC0AAD87BBD1B38DBEDA47FF3CCE479BBDFA3A893E7E18D03E1B179B3E48F38E3D8A96EF3DD2BFAABE1F2D863EFEDBA03DB913AA3DD0B3D13C2C04723D5344EF3CD40323BEA793A2BD3F7460BE20FF2BBE6FA940BE51CD08BE1D13893E0C529B3D8C8B903D2EA40ABFC3D0013EEB34143F9F4396BCB869513DE858AB3EFCB7F23E7A863FBE2D6AEE3D31AFB1BB99E986BD2838F7BD1F6582BDD0DB59BDF7D8063E99C49E3E352699BE483B353EB3CD5C3E061DA13EA8C64CBD0890D6BD30D1BBBEFFFDC53DDC0E1ABCB9B7FB3E743C79BD24A65ABEE02795BE46CD93BEAC7B24BE5D4326BE5691EB3C68B3223EE5A2503D44A2453D2C12C93BD7C0A33E99DA4ABE74290DBE90173EBE165FDF3E8CEE3C3EB0EC9DBD44EB99BD71AA9F3E02529ABC99ABBF3D18CF59BE898B9D3EC0A424397A70933E2432803E85E236BEAD859B3D69B13A3E47E453BDB8865C3E821ED53E7F56983E703226BE8287FCBD13FC83BDC9895F3E4EE7943E68F4A0BEB5ED26BEC035BD39DA386D3E16EA0A3E2882243EB8122BBECE35E53EE7147DBE217ADC3C54AF01BE3216C83C87CABD3D59659B3D79A656BE1829513D32423CBDF27DC8BCFD2EE6BDD37177BED0117BBD90CE9B3EAB91533DA0614ABE3634E8BC13D62F3D114547BE76ECA13DEF9191BCA535AABE85448CBD93C97B3E3ED20F3E5BA1C5BD5B35023E45AF1ABFB808DDBCD5346F3CE1AECDBDBB4BE13E76F8D73E3FF080BE3EDBC93E63E2F7BE6C79F5BEAD8617BD54A7B93DE0487FBED23151BD410F303E91B83FBEBEF984BC8ECFC1BB20777E3E35E928BED860C6BEE2B8ABBE47AA00BE4C40E73E60F52FBE8AB5B13D9322803D8A033C3D56E200BF628B3F3CFED03C3D5F5F7A3EECD029BED4EB1A3D32A988BEC2C8963D51006E3E30F44FBCA4FE033E579EE43CC2C7963D197981BED45148BE3CB8263E08EB6ABE8C75C4BE7FAD25BE0E433B3D6FE698BD65EBCDBE2D796FBE649B86BC6FB2813EFEA402BD4FCA893D0A560B3ED19D8CBE",
      torch_tensor_1_1_24_torch.float32: "0x0400000078B089BD8AB43E3E970E99BD589442BE8F4DD73E5F82FE3D3C222DBD6211A8BE35B80DBECBF41FBE57892FBE69DBA1BD35D91EBE8D8DB8BDE72C0FBEEA24E2BD4C6DA53E5D4155BE01C1FABE9DCCB8BD163BE2BE250970BD05A7D13D3441033D",
      torch_tensor_24_3_4_4_torch.float32: "0x04000000002CCA3C1AD6AB3E8C7D87BBB67D75BB80BA5E3A8AB9F53E4E9539BE9E1BA1BE3D59303D7E6F81BE1362043E7445673C8856BD3EC7C603BE3EC59A3E113C9E3D5CAF10BDBCB4313EF5321D3EF456B0BD1AC281BD84C83D3D8025CCBE6E2A843D5C48FDBCB0951A3EB55A8C3CD1335A3DEC894ABEF491A73DFF93D23EF27FE0BDDB79083F996EA5BDE0F87F3A1CDA133E0899B1BEB8C0363DCACE143E0E5DDF3DE239173DD8969EBCE694BDBDF913073E8A8102BCE0231DBE3E9564BD4A783BBE3C2E15BEF7A8CCBEA4ED8ABE9CFD6A3DDCE512BE336A8CBE9CCBB03CF34C463E8AFB36BE9D30843EF6E45CBC638A3CBEE7FDDC3D2686523E1E87063F0DB80E3E70E205BFDFF5213E5D3C653EB66C05BEC625CDBD607215BD643D353E4AEA29BDA390E63D74A5C5BD0A22723EE2572FBEE0204A3D847A7DBD76F0F0BDC443783E11AA933E4CE403BE93992FBD8265493E538DD93D77B0B3BCC819213E6B81F7BDC405B5BD72AC293E3BD6A6BE7DA730BE47BC36BEC32584BDC01771BE1E33DD3D0144BF3E8E4D8DBE1FBB503EF6705BBDC075B9BDF09DB6BD001E2F3AC679B2BC7AD858BD5720223E18A41BBE0C7958BE9751A9BE38D1593E98F05CBDDBDEB13D2A62C63EF0933BBEF2D105BE38043E3D8664493DE994893ECB1DFF3DA0CD87BCCACFACBDFE638B3D957403BFD60D90BD36CEFB3D46BC113F482291BD16EE58BEB2C14D3E16182E3DB6CC97BE75EC85BE840057BD99E6B6BDDF35353E9AD0893ECC2F823EB7BE8DBD180151BD0168CFBDC76A9DBE208AD2BD3CA2EBBE89223FBE325652BEC98EFEBD9B16153E5A4815BE4A9BCABE8102AF3E51479A3E702D183ECBC124BD6C0E8F3D13F3403E0F3626BE42C64B3D9EC1883E96ABEABDC060B93DAA9A9EBD41DE4B3E8981533E00A5823DDE308B3E722B993D7D1A78BE4B91353EDBA649BD2B1129BE247E4E3C4726B53ECDE0E9BCDA4205BEDC03D6BD5BE99B3E0E0B38BDA869993E9059663DC88D82BEC01964BB1592BFBE9DEF8CBE0F1ECABE9D9CC1BD6FB4473E4E6DD63DEEFE343EA5AFB53D32A6D93DA1857DBD3E783DBDA3448B3ED940A43E42DA19BE5AB3C13C2866CCBEECE1A23DE73DD7BDA0C38F3D5A6E52BDB410B03DF268803E988316BED1A078BDD6D1073D248A663E8F4E11BE2BDAB23D329D523E83F23FBEAED457BE520542BCAC71E8BDC7E587BD97AE903DBA49BB3E8EFD14BEC1EC1A3DC888233D3AE52C3D54E6C63DFA8735BE744D9B3EFFACAA3CD9F39DBDCA0BD5BEF6C8B1BED27F4BBD71D2133E11140FBE88D7163BB3EBCABE266BDA3CB819B0BC5AE936BEC6A7643D408FDCBE5C0C8F3EFB6579BE1FEEC53DF886EABCEDDEC93D8E5AD63DCC47EF3D2E177ABD0C1F49BDC07B0BBE367B9CBE47FE1F3EB517833E69901B3EAD12E23DFBE910BEACAA60BCDA582DBE74146BBD7002783C9D6F01BEAB4BC13D15181ABE3C8AFEBDF0B03CBED8B5A0BD0F75E4BD0C0704BE1B96903E20EC71BEF1F8D4BED9B203BEA0D115BE01EB733D0E4DE53D441B04BE905E1B3C7051EA3DCA5C79BBC21C0C3E384C653EF4142F3E09CAE73DC595223D11EDEEBD7AD5353B7796523E791799BC6A42A0BEE7E688BE45107FBD37F5F5BCC944B6BED97E543DB2C5713E460845BCC6C1143E871BE13EBA97A8BDB236E83D11641DBDCB3316BE7C47B3BE52A44B3DBFCBD63C872C6DBD3927863E5E585DBE3C4AC9BC7AF7BC3D9C8AA63D6F466DBE8A07BD3E06EC2DBE33118F3DE514AEBD8E03D7BE70DD5EBEB69B52BEE08423BEBF5893BD0244FB3C8A5BEB3E111B9B3D9FA2213E35C80BBE241F8FBE51CC6F3E3411E0BC2A8F693E3744A2BEC6B7A2BE691D3FBE70C136BE433F293DC3AEC33DA11BE03D13BAC23E9501373E1BBF553E4EDEA1BDFB4BE93D099D88BE67EB233E97602B3DF420AC3D17DB4E3E0B4749BE8AAE29BE20CD90BE7064543ED74F0CBEDE18C8BD30BDC83C6360CB3DF2DA253E3FB0C83EEAFA933DD772AFBD4B1E01BEA611F6BE296AB03E023C343E6ECA243D63EFCABE21108DBD1D8408BE801108BE14109C3E83EC8CBE4C639BBD26D5093EA1E1EE3CB45D9EBEF08E06BE3A59283E72F8EA3D8ABFB5BE21644BBEF9F0D7BDF8825EBE3680133DB4CD33BE058E0D3C487B973CB13C6FBE5EBE843D2939513E3ECE9C3EE0DE8ABEBE13AEBE93CDAF3E54CB3EBED23D423D78BC8FBE6401023E07A2A1BDCC0FF13E5498ECBDA623E8BCBB6B263E474AEA3D349C033E5FB41CBDCDA4413E0F54BD3E086DB63D250592BEA6BE183C3F726EBD53F708BD92412F3E595A82BE9131BCBC2A003A3DC4323ABD2893C3BD8A88CDBD6D6F563ECE2F24BD7DDBAC3D34022ABCD07E9D3ED78B8ABC97EB07BEA14428BEE0C3043BDC178B3E3C665D3E62895EBE782A36BD0A9B05BF3168AD3D6EA4C43EB108373E0F62D03CB3CE48BE37CA19BDF26A163D3F83A3BEC9829EBE96D5ACBE5E3287BD46A3DD3DED5F043D595C173E2C83F33E580B923CC11F043EF661583ECA295DBC1296113ED3FD963E73F0DA3CFE2C883C726B113DBC3F0EBD8CE6C73D2ED528BECCF0FC3D540D88BED6DE33BE2CD91EBD2C3E3A3E1C5560BE9600953DC37BF43E8F2148BD14A8DD3BB4FB4DBEBC1EB5BC1D6E0ABE3F124C3E23A03CBD70061ABD5A7056BEAADB443EA01EE9BDCB76A6BDC19BE23EC134F83DC69EA33E5BD8623E5785563D41B568BCEE71C23E50F8183E188EC0BEB0A9C3BEEBFB893E8CC2F2BDA1637F3E80C2653A468BACBD69A302BE668EA8BEE2BF063C4AFA85BE90AC40BDF31C83BE3B507FBDB269543B20F3D3BDD2498DBD2B1052BE82832DBE1FF6353D869A4BBEAC87103CD5FBACBEF4594FBBEBABC4BE28D7B2BDA60CB4BEF25B60BEC65140BE6424A8BED846B9BE7161AF3E8E836F3C34B155BEB7A999BE385ED4BCF5B8B23EB2B3B8BD201544BEC4A81ABE24F185BE4096ABBE47AF133D44971EBEC099B33EC881BC3DD8684C3E70E42DBE31DDFFBDC6A9863E60BE2ABE175684BE9493823C91EF7ABDD38D143DE0BAFBBD8660B73CE8EB123B760E803EB1BA8EBDFE4D9B3C43B740BE831F02BE97D25FBE0619413D8263943E4CB791BD04B1C33CFDE34DBED50A203EFD573ABDC0A3383EBC87853EE175F13CEABE1EBDF735B7BD3648B43D1ACC973DBA6B4FBEF5E095BE2E525F3CD46ADFBDE8AC5FBE68D875BEA59CC23E325C58BE484DB4BE9A60153D3F58BC3DF40D113D3F2D123EB75A833E61720CBE93A2D1BE52C187BE373572BDDAE5E3BD3E26EA3E680CBABDDC12F4BDE455933CDBA8133C66EA88BD3B96993E23C0F23DD16FB73EE88E443E40D3BF3E739B113DD191A83EF75789BE0D704A3E6E13BE3DDC1C0ABE4AF0953DC275C23AE0E4FABAC6686D3D39E208BEA0AF6BBD46F724BE47B0F03DD7AA3C3ECD3A46BED417163E7AFDE6BE025FB43CDC7285BD40C1E13C629B3F3ECF19E9BD2DC709BE3860733D7FC6E23C5F56883D78C1203C4B7E0D3F3702F63D4234CC3CE25362BDF183AB3D2E12373E2D54AABEC0BDA1BD097628BDCCD89E3D9C3A063DAB5CF7BD1E531C3E40F3593E6A8831BE5094BA3EEF6F183C892435BEC056CABDADA3B4BC0849DE3DE359ABBD0C282D3E9AD8FA3D541126BE306507BCF57F80BEC184F23DDE43CEBD95133FBE1E4A863E0AB30E3DBE7199BD14D76EBEC178233EA77CFFBC1439FDBDA52C49BC46694B3ED6A3323EADACFCBDEC2A82BD69B7413E89F52DBE3419A63D62ACC5BDAB9FD8BC148E943ED501DA3DB5D4C13E943C13BE590E303E0A90C43D5A63C33DD1CC8F3D8A229CBD90E998BD94A5DDBCC28608BED7CFD6BD27E2263E0443C4BDACDC523DB0537EBEDC0A8B3DF4C839BD18FE3EBE88306ABDF5DCDABEA82B1ABEDE8787BD1452DBBD2007CE3E824939BE54E002BEEE39C43E523986BEA0B3183EB0FCA3BD1632323E905F88BE1087CEBE191E8EBE0AAADB3D701407BDA43024BEB40FC0BB055F293E6FBCEEBDC78C703E5B4E493EC0F79D3EECDCC0BED6EAB6BD5B3B89BE5E2F2CBEE0993CBEA0C7003D5EDB5F3E97B2403ECFD250BE528DDABDFB037B3D7B8D85BDBEE3FA3D58C0DF3DAD2D4A3E6AB1C23E03F4333D0A5F76BEA3030CBE6ABBB9BD73524EBD8FD14A3EA28628BC730A8F3EB1000C3E8EC7473D08613F3D5D8F803E9FDD5A3ED5CFC8BC26DF89BECDEAA13DDD114DBDE0BD92BE026309BEA4E21FBE2DD02CBED74969BE54AA18BE008707BE88D6413DCF61C73E2385373E8A351E3C78D22D3FF3E55A3E227F013E5093613CCB2AB73EF1A4ED3ECFE203BED4330CBE3D805F3E110406BEB979273E2AAEA0BD9291BBBE94FB493D86398FBC3295B2BED2AA0CBDC3A9283E7E0F7ABE84E24B3E8EAB743D47140EBEE4FAF2BB7993F0BD21D0ACBDC7484EBE56DCA83EF0390EBE53DD603DED41F0BD9E57A6BCE4B7E93DB5EAC1BC94E02ABD07288FBE0079AABEDBBC1ABEFEEE35BE8131BEBD8E9B4BBDF44CFBBC98ABA0BBBE5CE5BD57490E3E9608E6BDE5A0BE3D54942FBEBC341ABEC25158BD037D9A3D2F47BC3EED105E3D1A5381BCFB128D3E1F94E23E334080BE105CECBDA933CEBD8BEFA5BD5FBD11BE12EF94BEA2F5A43EE7D814BE8C8E293EFC17953EAD67233DDCE2C3BCC492333E0B0639BE59A2893ED73259BC91DFBC3E60005ABE378F82BD89B81EBE870B803E58BD22BD1EEDCE3E37E126BEB082273E9FB1D23EF62BFE3D288BA73E2CB700BCA4566CBDE66AA43E4C0A19BE48FEA8BD9219853CF06909BA0737073EDA097C3E0EF79F3C6031D2BD794EAABD026370BC732AA23E34A377BEBAA2093E4F2DAF3C3997363E15BB33BE5A82D33D6E4CDE3D6A7C8E3D9BCA57BE1CF14D3D40551D3E7E042C3E55BF5EBE8DDAD2BD9CF09BBD6E33C73D276F9EBE5C92F2BBC2B0FCBD3576CE3E5884FBBDAB744FBEE92A0ABE2C2F78BD93663BBE29BCB23E7B77B63D18EF87BEE417D2BD7E1CB0BEAB142ABEB047DC3DD28117BDDFCA983D8F15B43E03514BBDE642B9BD2E4FF83D7D6CA13E061109BEB1170ABEB7DF2C3E387206BF2E5276BE9E9704BEC9D425BD6C23BC3E38B776BE15628A3ECB1D8A3EEE90FF3EA8A4BABEE3047B3E010C373EB29C193CF43A87BEFC6C903DC35F8FBE10BC413EEE962FBEAF98033D1A029ABE4ABB9BBED446463E82BCD6BD3CED0C3E19CF5CBEB2900F3E7C8F0ABE1EF5A9BDE89DD33D83E72D3E4F96B63D4BB52B3D912E9D3D8962B23D2DD47CBD3F19413CAC145F3E63F3A93C8E01BABEF0B3003B6008CEBA6AE0103E3B6A873E4426B3BC05128E3D3457AD3D4805E93DA30193BE746CD53C8F656FBE32D8023EAF0E4A3EF19D7EBECD0131BE060624BE2734ABBEC4E870BD38CB89BD40B8B9BA740ACC3CD5E3143D5C7D253E0EB51DBEE1444CBE58CD3F3B1BB7603EE6F268BE15F1233E466C51BEA01694BD70E0343EBC4146BEE02542BD1662D43EE769403EEA6249BE0DE49DBE9C3324BEBECC733E7B908D3E95F4D2BD7D3523BE4634153EBEE2283E0A1E9BBDD6C1F33D965F95BD5A539EBEC333C9BDD627103ED3D076BE9C1AB7BEEEE7D8BE0D293ABCA62F47BD1C71EB3B0D339FBE007FEABD839C943C9CC7DD3B3265803D5EC9983DECC986BE19E5733EC4456A3D4FDA883E1100143E3CDE5C3EA28C34BEEED78E3E5EA9DD3DE50FFA3DE69CC23C4077303B1A78503E913722BD8CB40DBE4434A63C2168C13E2C34CE3D1E752CBE8131363E026F4BBDE071E13D00CAEDBD57299BBD484909BF032FB9BE6AD3BFBD081B14BED76C81BC2FAC54BE7E9980BE96BA303E5E153A3E96DD8D3E6C694FBE20332F3D5CD60D3D2DCF073E28452A3E9DD54E3D60E58FBCB4C0DF3B18ABAF3EEBDB05BE04A12FBEF7C6F73CC612CEBEB6279E3EA91029BEF92B933EB08B773D6F170D3D1148313EE0C468BE8C4EA9BC9559AC3DA487A63DC9F8BB3E1D70F7BDCABA133D00F529BA240B91BE845D0ABE8DD6FBBB256185BDFF9B99BD44EFF9BDA8CE513EFDA26C3D3102223C047542BEA1CFEABD3F4E993E5C0953BE94D5A4BC4EBAD9BDE8D8DFBBC6306DBE8F81843DB6A9AB3DD0B4443E0BF746BD930F3FBEDEF8D43D6D2BFFBE5B88A0BE5025D0BE828151BEB6FC1D3C77EC733EE36E833C1CC8893E60EE553E1058983E035D9B3D68E4B9BD4ECDAE3EE50E003E5DFF1E3E69282B3E7D302E3D4FFAABBDB11F00BE8BDD8E3C3975D7BDBE78503D4DBC5CBCCDE459BEDE5038BDA98024BE496E193EE64BFB3B9F76D0BCDD14BFBD46B8D3BD3407413DC3540A3EBA59F93DF4677EBDA43C1FBEA2DDDFBC94978B3D98F8CF3E7AD417BF549D0CBEDD867BBE045DCEBE5F80E2BD5502823E9FC888BD5F11A33D8ED1F2BD7E7B2C3DCAFD903B0DCAE4BDE43412BEDA47FE3EAE39D83C6D7199BD96D957BD588175BD09F655BEC7EC813EC720703EDE5BFF3E4B8AAE3DC29A0CBE94703ABD70BC5C3E0EEF593ED446DFBE0EEC2D3D4F89043E59A447BE",
      torch_tensor_24_torch.float32: "0x0400000026774BBD4737B5BE6B42853E4A3D56BD26F5843EBBF3AB3CE23901BE07E6483D8B91A1BE4FDC643EA4B38FBEAD0F55BED0456FBE2B27263E64BF9ABE457A323EB75D1DBE19F12BBDBA6D2B3E5D62A2BE9C7C9B3E3AC0B23EB267533E21784ABE"
    }
  }
#-}
