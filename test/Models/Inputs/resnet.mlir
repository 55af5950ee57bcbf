#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
#map4 = affine_map<(d0, d1) -> (d1)>
#map5 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @model(%arg0: tensor<2x3x37x37xf32>) -> tensor<2x7xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0xFF800000 : f32
    %cst_1 = arith.constant dense_resource<torch_tensor_7_torch.float32> : tensor<7xf32>
    %cst_2 = arith.constant dense_resource<torch_tensor_7_12_torch.float32> : tensor<7x12xf32>
    %cst_3 = arith.constant dense_resource<torch_tensor_12_torch.float32_11> : tensor<12xf32>
    %cst_4 = arith.constant dense_resource<torch_tensor_12_torch.float32_10> : tensor<12xf32>
    %cst_5 = arith.constant dense_resource<torch_tensor_12_torch.float32_9> : tensor<12xf32>
    %cst_6 = arith.constant dense_resource<torch_tensor_12_torch.float32_8> : tensor<12xf32>
    %cst_7 = arith.constant dense_resource<torch_tensor_12_6_1_1_torch.float32> : tensor<12x6x1x1xf32>
    %cst_8 = arith.constant dense_resource<torch_tensor_12_torch.float32_7> : tensor<12xf32>
    %cst_9 = arith.constant dense_resource<torch_tensor_12_torch.float32_6> : tensor<12xf32>
    %cst_10 = arith.constant dense_resource<torch_tensor_12_torch.float32_5> : tensor<12xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_12_torch.float32_4> : tensor<12xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_12_12_3_3_torch.float32> : tensor<12x12x3x3xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_12_torch.float32_3> : tensor<12xf32>
    %cst_14 = arith.constant dense_resource<torch_tensor_12_torch.float32_2> : tensor<12xf32>
    %cst_15 = arith.constant dense_resource<torch_tensor_12_torch.float32_1> : tensor<12xf32>
    %cst_16 = arith.constant dense_resource<torch_tensor_12_torch.float32> : tensor<12xf32>
    %cst_17 = arith.constant dense_resource<torch_tensor_12_6_3_3_torch.float32> : tensor<12x6x3x3xf32>
    %cst_18 = arith.constant dense_resource<torch_tensor_6_torch.float32_11> : tensor<6xf32>
    %cst_19 = arith.constant dense_resource<torch_tensor_6_torch.float32_10> : tensor<6xf32>
    %cst_20 = arith.constant dense_resource<torch_tensor_6_torch.float32_9> : tensor<6xf32>
    %cst_21 = arith.constant dense_resource<torch_tensor_6_torch.float32_8> : tensor<6xf32>
    %cst_22 = arith.constant dense_resource<torch_tensor_6_6_3_3_torch.float32_1> : tensor<6x6x3x3xf32>
    %cst_23 = arith.constant dense_resource<torch_tensor_6_torch.float32_7> : tensor<6xf32>
    %cst_24 = arith.constant dense_resource<torch_tensor_6_torch.float32_6> : tensor<6xf32>
    %cst_25 = arith.constant dense_resource<torch_tensor_6_torch.float32_5> : tensor<6xf32>
    %cst_26 = arith.constant dense_resource<torch_tensor_6_torch.float32_4> : tensor<6xf32>
    %cst_27 = arith.constant dense_resource<torch_tensor_6_6_3_3_torch.float32> : tensor<6x6x3x3xf32>
    %cst_28 = arith.constant dense_resource<torch_tensor_6_torch.float32_3> : tensor<6xf32>
    %cst_29 = arith.constant dense_resource<torch_tensor_6_torch.float32_2> : tensor<6xf32>
    %cst_30 = arith.constant 1.000000e-05 : f64
    %cst_31 = arith.constant dense_resource<torch_tensor_6_torch.float32_1> : tensor<6xf32>
    %cst_32 = arith.constant dense_resource<torch_tensor_6_torch.float32> : tensor<6xf32>
    %cst_33 = arith.constant dense_resource<torch_tensor_6_3_7_7_torch.float32> : tensor<6x3x7x7xf32>
    %cst_34 = arith.constant 2.500000e+01 : f32
    %padded = tensor.pad %arg0 low[0, 0, 3, 3] high[0, 0, 3, 3] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<2x3x37x37xf32> to tensor<2x3x43x43xf32>
    %0 = tensor.empty() : tensor<2x6x19x19xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<2x6x19x19xf32>) -> tensor<2x6x19x19xf32>
    %2 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded, %cst_33 : tensor<2x3x43x43xf32>, tensor<6x3x7x7xf32>) outs(%1 : tensor<2x6x19x19xf32>) -> tensor<2x6x19x19xf32>
    %3 = tensor.empty() : tensor<6xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_31 : tensor<6xf32>) outs(%3 : tensor<6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.truncf %cst_30 : f64 to f32
      %71 = arith.addf %in, %70 : f32
      linalg.yield %71 : f32
    } -> tensor<6xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%4 : tensor<6xf32>) outs(%3 : tensor<6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = math.rsqrt %in : f32
      linalg.yield %70 : f32
    } -> tensor<6xf32>
    %expanded = tensor.expand_shape %cst_32 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %expanded_35 = tensor.expand_shape %5 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%2, %expanded : tensor<2x6x19x19xf32>, tensor<6x1x1xf32>) outs(%0 : tensor<2x6x19x19xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.subf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x19x19xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6, %expanded_35 : tensor<2x6x19x19xf32>, tensor<6x1x1xf32>) outs(%0 : tensor<2x6x19x19xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.mulf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x19x19xf32>
    %expanded_36 = tensor.expand_shape %cst_29 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7, %expanded_36 : tensor<2x6x19x19xf32>, tensor<6x1x1xf32>) outs(%0 : tensor<2x6x19x19xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.mulf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x19x19xf32>
    %expanded_37 = tensor.expand_shape %cst_28 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %9 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8, %expanded_37 : tensor<2x6x19x19xf32>, tensor<6x1x1xf32>) outs(%0 : tensor<2x6x19x19xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.addf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x19x19xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9 : tensor<2x6x19x19xf32>) outs(%0 : tensor<2x6x19x19xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.cmpf ugt, %in, %cst : f32
      %71 = arith.select %70, %in, %cst : f32
      linalg.yield %71 : f32
    } -> tensor<2x6x19x19xf32>
    %padded_38 = tensor.pad %10 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst_0 : f32
    } : tensor<2x6x19x19xf32> to tensor<2x6x21x21xf32>
    %11 = tensor.empty() : tensor<2x6x10x10xf32>
    %12 = linalg.fill ins(%cst_0 : f32) outs(%11 : tensor<2x6x10x10xf32>) -> tensor<2x6x10x10xf32>
    %13 = tensor.empty() : tensor<3x3xf32>
    %14 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_38, %13 : tensor<2x6x21x21xf32>, tensor<3x3xf32>) outs(%12 : tensor<2x6x10x10xf32>) -> tensor<2x6x10x10xf32>
    %padded_39 = tensor.pad %14 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<2x6x10x10xf32> to tensor<2x6x12x12xf32>
    %15 = linalg.fill ins(%cst : f32) outs(%11 : tensor<2x6x10x10xf32>) -> tensor<2x6x10x10xf32>
    %16 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_39, %cst_27 : tensor<2x6x12x12xf32>, tensor<6x6x3x3xf32>) outs(%15 : tensor<2x6x10x10xf32>) -> tensor<2x6x10x10xf32>
    %17 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_25 : tensor<6xf32>) outs(%3 : tensor<6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.truncf %cst_30 : f64 to f32
      %71 = arith.addf %in, %70 : f32
      linalg.yield %71 : f32
    } -> tensor<6xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%17 : tensor<6xf32>) outs(%3 : tensor<6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = math.rsqrt %in : f32
      linalg.yield %70 : f32
    } -> tensor<6xf32>
    %expanded_40 = tensor.expand_shape %cst_26 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %expanded_41 = tensor.expand_shape %18 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %19 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%16, %expanded_40 : tensor<2x6x10x10xf32>, tensor<6x1x1xf32>) outs(%11 : tensor<2x6x10x10xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.subf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x10x10xf32>
    %20 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%19, %expanded_41 : tensor<2x6x10x10xf32>, tensor<6x1x1xf32>) outs(%11 : tensor<2x6x10x10xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.mulf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x10x10xf32>
    %expanded_42 = tensor.expand_shape %cst_24 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %21 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%20, %expanded_42 : tensor<2x6x10x10xf32>, tensor<6x1x1xf32>) outs(%11 : tensor<2x6x10x10xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.mulf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x10x10xf32>
    %expanded_43 = tensor.expand_shape %cst_23 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%21, %expanded_43 : tensor<2x6x10x10xf32>, tensor<6x1x1xf32>) outs(%11 : tensor<2x6x10x10xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.addf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x10x10xf32>
    %23 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%22 : tensor<2x6x10x10xf32>) outs(%11 : tensor<2x6x10x10xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.cmpf ugt, %in, %cst : f32
      %71 = arith.select %70, %in, %cst : f32
      linalg.yield %71 : f32
    } -> tensor<2x6x10x10xf32>
    %padded_44 = tensor.pad %23 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<2x6x10x10xf32> to tensor<2x6x12x12xf32>
    %24 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_44, %cst_22 : tensor<2x6x12x12xf32>, tensor<6x6x3x3xf32>) outs(%15 : tensor<2x6x10x10xf32>) -> tensor<2x6x10x10xf32>
    %25 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_20 : tensor<6xf32>) outs(%3 : tensor<6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.truncf %cst_30 : f64 to f32
      %71 = arith.addf %in, %70 : f32
      linalg.yield %71 : f32
    } -> tensor<6xf32>
    %26 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%25 : tensor<6xf32>) outs(%3 : tensor<6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = math.rsqrt %in : f32
      linalg.yield %70 : f32
    } -> tensor<6xf32>
    %expanded_45 = tensor.expand_shape %cst_21 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %expanded_46 = tensor.expand_shape %26 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %27 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%24, %expanded_45 : tensor<2x6x10x10xf32>, tensor<6x1x1xf32>) outs(%11 : tensor<2x6x10x10xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.subf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x10x10xf32>
    %28 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%27, %expanded_46 : tensor<2x6x10x10xf32>, tensor<6x1x1xf32>) outs(%11 : tensor<2x6x10x10xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.mulf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x10x10xf32>
    %expanded_47 = tensor.expand_shape %cst_19 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %29 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%28, %expanded_47 : tensor<2x6x10x10xf32>, tensor<6x1x1xf32>) outs(%11 : tensor<2x6x10x10xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.mulf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x10x10xf32>
    %expanded_48 = tensor.expand_shape %cst_18 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %30 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%29, %expanded_48 : tensor<2x6x10x10xf32>, tensor<6x1x1xf32>) outs(%11 : tensor<2x6x10x10xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.addf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x10x10xf32>
    %31 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%30, %14 : tensor<2x6x10x10xf32>, tensor<2x6x10x10xf32>) outs(%11 : tensor<2x6x10x10xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.addf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x6x10x10xf32>
    %32 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%31 : tensor<2x6x10x10xf32>) outs(%11 : tensor<2x6x10x10xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.cmpf ugt, %in, %cst : f32
      %71 = arith.select %70, %in, %cst : f32
      linalg.yield %71 : f32
    } -> tensor<2x6x10x10xf32>
    %padded_49 = tensor.pad %32 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<2x6x10x10xf32> to tensor<2x6x12x12xf32>
    %33 = tensor.empty() : tensor<2x12x5x5xf32>
    %34 = linalg.fill ins(%cst : f32) outs(%33 : tensor<2x12x5x5xf32>) -> tensor<2x12x5x5xf32>
    %35 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_49, %cst_17 : tensor<2x6x12x12xf32>, tensor<12x6x3x3xf32>) outs(%34 : tensor<2x12x5x5xf32>) -> tensor<2x12x5x5xf32>
    %36 = tensor.empty() : tensor<12xf32>
    %37 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_15 : tensor<12xf32>) outs(%36 : tensor<12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.truncf %cst_30 : f64 to f32
      %71 = arith.addf %in, %70 : f32
      linalg.yield %71 : f32
    } -> tensor<12xf32>
    %38 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%37 : tensor<12xf32>) outs(%36 : tensor<12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = math.rsqrt %in : f32
      linalg.yield %70 : f32
    } -> tensor<12xf32>
    %expanded_50 = tensor.expand_shape %cst_16 [[0, 1, 2]] output_shape [12, 1, 1] : tensor<12xf32> into tensor<12x1x1xf32>
    %expanded_51 = tensor.expand_shape %38 [[0, 1, 2]] output_shape [12, 1, 1] : tensor<12xf32> into tensor<12x1x1xf32>
    %39 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%35, %expanded_50 : tensor<2x12x5x5xf32>, tensor<12x1x1xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.subf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %40 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%39, %expanded_51 : tensor<2x12x5x5xf32>, tensor<12x1x1xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.mulf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %expanded_52 = tensor.expand_shape %cst_14 [[0, 1, 2]] output_shape [12, 1, 1] : tensor<12xf32> into tensor<12x1x1xf32>
    %41 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%40, %expanded_52 : tensor<2x12x5x5xf32>, tensor<12x1x1xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.mulf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %expanded_53 = tensor.expand_shape %cst_13 [[0, 1, 2]] output_shape [12, 1, 1] : tensor<12xf32> into tensor<12x1x1xf32>
    %42 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%41, %expanded_53 : tensor<2x12x5x5xf32>, tensor<12x1x1xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.addf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %43 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%42 : tensor<2x12x5x5xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.cmpf ugt, %in, %cst : f32
      %71 = arith.select %70, %in, %cst : f32
      linalg.yield %71 : f32
    } -> tensor<2x12x5x5xf32>
    %padded_54 = tensor.pad %43 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<2x12x5x5xf32> to tensor<2x12x7x7xf32>
    %44 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_54, %cst_12 : tensor<2x12x7x7xf32>, tensor<12x12x3x3xf32>) outs(%34 : tensor<2x12x5x5xf32>) -> tensor<2x12x5x5xf32>
    %45 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_10 : tensor<12xf32>) outs(%36 : tensor<12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.truncf %cst_30 : f64 to f32
      %71 = arith.addf %in, %70 : f32
      linalg.yield %71 : f32
    } -> tensor<12xf32>
    %46 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%45 : tensor<12xf32>) outs(%36 : tensor<12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = math.rsqrt %in : f32
      linalg.yield %70 : f32
    } -> tensor<12xf32>
    %expanded_55 = tensor.expand_shape %cst_11 [[0, 1, 2]] output_shape [12, 1, 1] : tensor<12xf32> into tensor<12x1x1xf32>
    %expanded_56 = tensor.expand_shape %46 [[0, 1, 2]] output_shape [12, 1, 1] : tensor<12xf32> into tensor<12x1x1xf32>
    %47 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%44, %expanded_55 : tensor<2x12x5x5xf32>, tensor<12x1x1xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.subf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %48 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%47, %expanded_56 : tensor<2x12x5x5xf32>, tensor<12x1x1xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.mulf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %expanded_57 = tensor.expand_shape %cst_9 [[0, 1, 2]] output_shape [12, 1, 1] : tensor<12xf32> into tensor<12x1x1xf32>
    %49 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%48, %expanded_57 : tensor<2x12x5x5xf32>, tensor<12x1x1xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.mulf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %expanded_58 = tensor.expand_shape %cst_8 [[0, 1, 2]] output_shape [12, 1, 1] : tensor<12xf32> into tensor<12x1x1xf32>
    %50 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%49, %expanded_58 : tensor<2x12x5x5xf32>, tensor<12x1x1xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.addf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %51 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%32, %cst_7 : tensor<2x6x10x10xf32>, tensor<12x6x1x1xf32>) outs(%34 : tensor<2x12x5x5xf32>) -> tensor<2x12x5x5xf32>
    %52 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_5 : tensor<12xf32>) outs(%36 : tensor<12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.truncf %cst_30 : f64 to f32
      %71 = arith.addf %in, %70 : f32
      linalg.yield %71 : f32
    } -> tensor<12xf32>
    %53 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%52 : tensor<12xf32>) outs(%36 : tensor<12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = math.rsqrt %in : f32
      linalg.yield %70 : f32
    } -> tensor<12xf32>
    %expanded_59 = tensor.expand_shape %cst_6 [[0, 1, 2]] output_shape [12, 1, 1] : tensor<12xf32> into tensor<12x1x1xf32>
    %expanded_60 = tensor.expand_shape %53 [[0, 1, 2]] output_shape [12, 1, 1] : tensor<12xf32> into tensor<12x1x1xf32>
    %54 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%51, %expanded_59 : tensor<2x12x5x5xf32>, tensor<12x1x1xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.subf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %55 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%54, %expanded_60 : tensor<2x12x5x5xf32>, tensor<12x1x1xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.mulf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %expanded_61 = tensor.expand_shape %cst_4 [[0, 1, 2]] output_shape [12, 1, 1] : tensor<12xf32> into tensor<12x1x1xf32>
    %56 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%55, %expanded_61 : tensor<2x12x5x5xf32>, tensor<12x1x1xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.mulf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %expanded_62 = tensor.expand_shape %cst_3 [[0, 1, 2]] output_shape [12, 1, 1] : tensor<12xf32> into tensor<12x1x1xf32>
    %57 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%56, %expanded_62 : tensor<2x12x5x5xf32>, tensor<12x1x1xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.addf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %58 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%50, %57 : tensor<2x12x5x5xf32>, tensor<2x12x5x5xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.addf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x5x5xf32>
    %59 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%58 : tensor<2x12x5x5xf32>) outs(%33 : tensor<2x12x5x5xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.cmpf ugt, %in, %cst : f32
      %71 = arith.select %70, %in, %cst : f32
      linalg.yield %71 : f32
    } -> tensor<2x12x5x5xf32>
    %60 = tensor.empty() : tensor<2x12x1x1xf32>
    %61 = linalg.fill ins(%cst : f32) outs(%60 : tensor<2x12x1x1xf32>) -> tensor<2x12x1x1xf32>
    %62 = linalg.generic {indexing_maps = [#map1, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%59 : tensor<2x12x5x5xf32>) outs(%61 : tensor<2x12x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.addf %in, %out : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x1x1xf32>
    %63 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%62 : tensor<2x12x1x1xf32>) outs(%60 : tensor<2x12x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %70 = arith.divf %in, %cst_34 : f32
      linalg.yield %70 : f32
    } -> tensor<2x12x1x1xf32>
    %collapsed = tensor.collapse_shape %63 [[0], [1, 2, 3]] : tensor<2x12x1x1xf32> into tensor<2x12xf32>
    %64 = tensor.empty() : tensor<12x7xf32>
    %transposed = linalg.transpose ins(%cst_2 : tensor<7x12xf32>) outs(%64 : tensor<12x7xf32>) permutation = [1, 0] 
    %65 = tensor.empty() : tensor<2x7xf32>
    %66 = linalg.fill ins(%cst : f32) outs(%65 : tensor<2x7xf32>) -> tensor<2x7xf32>
    %67 = linalg.matmul ins(%collapsed, %transposed : tensor<2x12xf32>, tensor<12x7xf32>) outs(%66 : tensor<2x7xf32>) -> tensor<2x7xf32>
    %68 = linalg.generic {indexing_maps = [#map4, #map5], iterator_types = ["parallel", "parallel"]} ins(%cst_1 : tensor<7xf32>) outs(%65 : tensor<2x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2x7xf32>
    %69 = linalg.generic {indexing_maps = [#map5, #map5, #map5], iterator_types = ["parallel", "parallel"]} ins(%67, %68 : tensor<2x7xf32>, tensor<2x7xf32>) outs(%65 : tensor<2x7xf32>) {
    ^bb0(%in: f32, %in_63: f32, %out: f32):
      %70 = arith.addf %in, %in_63 : f32
      linalg.yield %70 : f32
    } -> tensor<2x7xf32>
    return %69 : tensor<2x7xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_7_torch.float32: "0x04000000563AE23D59E483BEE3F7DFBEFE69C43E821EE1BC924FD13EEE564B3E",
      torch_tensor_7_12_torch.float32: "0x04000000E85954BE64EC323E6A5B023FCCD694BECCE9DBBEA13F3EBEC8E8B83E953FCA3E0D07983E38C5CDBC48814E3E4BF22CBED9BCDABD4FA880BE331FBABC2F3C12BD2A4C24BED8BA0E3D179AC23E943A0C3FCAFCAA3E87E19EBE968EDB3D04079A3D6290673E5ADDF8BE50176BBEF65B923EBA16BBBE78388DBE7AE2C73DB76313BF48108A3E5C2F2F3D661F60BEF8A2E6BC4B039F3E59DA0D3E5436C13D8C0349BE0A4B0ABD1C1CC8BE84471DBE715CB1BE3DCF5D3E8A3F8D3EE21DD53D740E54BE4486E73D05DA383E48AC7A3BB590AABE702EB6BEE2E1A03D14FBFA3E0F4D05BEB73C9CBE0AEFD3BD88F71D3EF2E2FC3DE022F6BBD4856DBD7ACD29BEC8D6A53D10BFDE3D6214093F19C7693E703DA3BE6374713EBEE7CD3E00499FB9778F8D3E5AFBB03C35E322BE50182FBEBDB771BE125F37BE9852E03DCC85DABED8CC323FC04BCB3DBB9356BEC08C6EBDA848333C",
      torch_tensor_12_torch.float32_11: "0x0400000065CDE93D9AAA1F3EBA8E0FBE6B2339BE6212EBBD6BE6153E03945E3DE10C233E09538F3E8753E5BE9EA6C0BDB0E90C3D",
      torch_tensor_12_torch.float32_10: "0x040000000084393F078E843F8D6A783FDAB2523F428E863FA04B7F3F5608503F37AC8A3F9CD4373FE085573FF10F893F3AE05F3F",
      torch_tensor_12_torch.float32_9: "0x04000000799E7C3FB092653F8166963FC9E0743F6E20593F577B943F1826573F2DB6853FDC49933F6FD14F3F5703603F772C673F",
      torch_tensor_12_torch.float32_8: "0x04000000A3C1A4BECCF0A0BE02486BBE8EF53BBEE506B93E5BDD4B3EF82B73BDAF8857BD6F3533BC033A04BF3B73803E37348C3D",
      torch_tensor_12_6_1_1_torch.float32: "0x04000000A2A5DABE692311BEF5E7FCBE7248A43E53E2B0BE326398BC72BEE13D65FAF13E6371B4BE12EF9ABD7C56823E1456483D5E52123FDCBB963E97FA323E0C02543E2A63A63EF96C62BE401D763C712D973E33C575BEDAF439BE000116BFADD07EBDC6F0A73E308F293E321E37BEA22A09BE665BB0BE54D2A13C5404EDBED076013DD8E776BD20275DBB1CCC503EADAED03E7DAEB63E6CC24A3E280887BD82EA053D8E2D56BE40D78C3CFCDB0C3E1AA4DA3D8776893E601CD2BE6369AA3EE50B56BE2EC6623E983964BE6E07F93CFE580ABD00741DBFE626DB3E0694163E6E199CBD368AC8BE721756BE764DFFBD1916DC3D7B9497BDA604B93E6890FDBDC594F2BD815F9D3E60650FBE5B2B92BC20E4A8BC408A82BEEAB5233DD96FB13EEAEAE53D",
      torch_tensor_12_torch.float32_7: "0x040000008D9985BE75097A3E3B9E0A3EDA0CE23D4BCA0D3EEBF74D3E1BDD22BDA222C7BE50BB703EB26D8A3B7533203E286C503D",
      torch_tensor_12_torch.float32_6: "0x0400000082F8583F7F40643F8A87263F5069843F829E2F3FF6AD813F013D943F68A24D3F074C6D3F49CD883F8FB2843FD09D6B3F",
      torch_tensor_12_torch.float32_5: "0x0400000034EC5E3F4CCE8C3FAD73843FE71C8F3F8528413F8E198F3F572CA13F2823483FCAB94F3F7A68873F27E0443F9E3FA43F",
      torch_tensor_12_torch.float32_4: "0x04000000B2027BBE05C599BE4A7426BD95B8D6BE2068ABBEE23D7A3D176425BE1BB048BE9303853CD8CF12BE7B3C6D3EA1BF843D",
      torch_tensor_12_12_3_3_torch.float32: "0x04000000CC6E1BBE7047033E7A85EFBE40609D3EEC9487BD8E7FD43D773E8BBE4D61863E94BD4A3D34C2773D2700513E53920EBDBEDF213EBEDE31BE9D6713BEC42417BD8647003EC4D7C0BC31B500BE30FC573E021E1D3E8A2D2E3ED02C8FBE9CEBB4BE7339813ED2BFB8BD23FA0DBE6AA717BE90CD35BEAEF327BD0A72563D068573BED28ADDBCFEA1823E2E945EBDD0C50EBC47B3103EFDDB6DBE9D6F3ABE16A3193DB1126E3D7552D6BD16B8F43E5C852BBD217265BE8BD9A1BE4249153E2C67AB3D1CA2A6BCD0CCA2BD0DBE693DCA646B3EE57AB43DBA2E64BDEA51A4BC5138CC3DB71B873D28FD923C6ABD453E3013003E1425CFBD72A09A3E1E6C053E3210D93C07A1993DEC4C083EEEBC1F3EA0841C3C23D3553E5F7246BE3DA9B1BD6243033EA5BC8DBEE44A3A3E2FFEEFBE8C63C03C0CB0EEBC53A4B93E142B0A3E806C033AC537853E7F4D9FBE39CF4C3E005454BE32EA01BE6899AA3E8D21033F64C8853E607F5D3E16F881BCC0A8803B4AF9CC3C062E4A3E72F3CDBEDCAC14BE876DBDBD6D0F163E7616BE3DA40A833C2DA2843D77CD64BE6D0D8A3E6E9DEFBD17ACCE3DFEFFDE3CC77301BD57620A3F2893E2BD09F028BD6E4E28BECA1EDD3C25CE7DBE3C7B983D3CD55F3CC0B5BD3C92799D3DE5537ABE35E8CA3DC0DC92BE8F1DAABD00C4F83879C83D3E6CBBF13DBCDC1F3EA41168BE28528FBE302DF43D3BA9B93EAEDAFE3EC0D8103CBE12E53E48DBBD3BABBCE5BECA76F83C026562BEB42643BEC04955BE4DD56E3E41C6AD3DF853D03DC5542BBE1F57173E849C94BD8C10CC3E72C9DCBDA5FCA0BE857929BEB56F0C3EBA1895BE003899BE234BB3BEA82D7A3E2825143E8E2514BEC9BE6F3D00E033BE91EC7C3D767B42BE46244DBE6B7C93BE927972BD808D7D3D9A22CEBD1A9F433E04B6B33E68D582BEB46D69BED3F9133EE23CE4BDFF7B723EF57C1BBEECBC2E3D0AB3D7BD1C76E9BE9C6EE13D2177E5BC8EC4A5BDEBD8BDBED0EF42BEAC029F3E636FF83DA78B463EAB768BBD6430133E1BF0FDBC3DE99F3E048FE33BA1549C3E2B2089BCDC60283DB6CA623D7F5553BCF90B2CBDAC3DBBBE8A1DC1BEF0076CBEAB82CE3EA2158BBE2210DEBC2A5AC03E40ED4E3E56BC193E60B26C3E6E29B13DA635563EFB95E13D7E819DBE0E7F80BDE4BB103ED1D0073D28E7BC3E747208BD0C18F43C3033943DD28A9C3E38C0983E82D6D9BC487FBC3ED428B9BE53FE033F6F7C91BDD1ABC6BD769E4B3E1C153E3C54E0CA3E7E74AD3E182A0FBEE92F77BD962090BE5C2107BD9BFB85BE419C7F3D0C769BBE00F4283E4FA3BABE2B359E3DE01D93BEDE753A3E905FC2BDF7159BBDAC1029BE70485EBE05A8323E467F063E6EF39C3EE797BD3D0CE56A3E4ACC7D3E451E5F3EF888C53DF33A13BEC04B19BBB3B1FC3DB4F03EBDE6AA8DBE0C79E73E9820B4BE6A5580BE144260BD82603D3EF72421BD42E5C23DABFA1ABD18C149BED6DE17BD833B08BEC0FF0D3E986127BEA5AF203EFE4322BE94FB0C3DE7D4F5BEF2948B3D790DF0BDEA6A43BD0FCBB0BD3C818BBC589FF8BDE2353A3E0C116F3D9CC61ABEE0298BBE14F9343EA8961CBCE81FCF3D655533BEE7C21CBE30DEB9BC128D30BC9E81ADBD33A08EBE7685C63DADD713BD0D0AC03EBBF5EDBE62F8423EF7AB4FBED985233E568868BE60B577BDE0AEB4BEA7B04D3E2675D3BE7A7BEBBDA377E9BD40C979BC3740AC3D6E18B03E893E653DF9EF803D48F6C23DBA64AD3E8C081BBC8D0715BDD3CE063EC73093BE3B086A3EBF92B03E382B02BFC6F441BEDC5B033E219C14BEF3CC6A3E5568C3BE2D8B883E9141723DE943A6BD9D5C9CBE58E098BE6317F1BD9A1918BE3005CA3BE1CF883E5ACAAE3E2026B1BC77243EBE42B96ABE4F0980BE5B30C5BDA4C48C3D1F7A8F3DACCB133EB56C87BE56A956BE0FA22ABDEE3A503D7C45FB3C1ABEFFBC1880B33E0AA0DA3C6F46563D56DE8FBE46AB903EC7C5E4BDE08385BD34EF87BEB07BBCBDFCC02B3E40D1583D9FC686BEB501D7BE463192BDF8F1A7BE4DA255BDDEEF77BD523C38BE535867BE41A274BE924A563E34E88E3ED0DB27BD42A178BDB381893E60575C3E4FA3DCBD5C5733BE7C0B083EEF675A3D426091BE21C194BE67A503BD7EC33BBE8F98393E12EA513E1F0BA7BEA1A4973E14AF463E38AC24BE70B128BEA313C33D884A02BF40FF59BE5C9516BE9C65E1BEE211B6BE5F1F393ECC87863C749F2BBD66793BBEA715A13D7E62AD3EFE3D73BEB0F40FBF16EA91BE422C00BD59A84E3E3BC57ABEE1BD0FBE29982BBD14FF9B3C6CF152BDF2E8483E6D66DA3E1CBE103EDC2F643DC8AF823D2245DA3E5442553EE8DB703CE65D3E3E1A550DBE2634AC3D02A1C13D5A6FA0BDE856C73D872B86BEF4732B3D6E880BBEEA1A76BE0E3BF8BD12524BBD1065983E726BE5BE572829BE62D882BE08810FBEEE7BB0BE747DA03DEC3B6A3E18F27B3E480C163EB3C4BCBD976067BE4A74AFBD56F82C3E8EEE223F0EA620BEC0BF74BE93920C3EC6BBBA3EFE595B3E4645403EEA4C973E9C2C94BC9CFB2BBED543A73D824A18BE02EDED3E7B6B98BECFD798BE531D223FF170373EFB1E78BE42BEDC3D04CA96BDCEBEE5BDA46F1C3E7811DFBDDC28863D4A3E3A3EFD2FA03D8E94CB3E007498B8E8D67BBED69B0FBE541B953C2321C1BCE6368B3E899C3ABEEB3ABB3DB372E03D0432C9BD528CC5BD42ED373D890C89BECB4B693D8BF788BE6A4F293EB419ECBE8495A43D751A11BE50C5E63D5A73B9BD15A6CBBC3D6C4F3EFA62873E48D6E7BD9D718D3E56A9E0BE8644313D25DF5CBDAC12F33C809C623B700BC43D4DFAB63EFFDE093E1AFBFC3C1DDD063E99D346BDAC1C433EE8E14B3D538B4C3E12F7BABE4398883EEE4041BE847718BE658AB73D354E9EBD0033883DF03DFBBD405CC43D4C69E83EBE0FF63EF7610BBFDC87F1BD97EE063EFC3F6BBD72FB75BEB079AF3E822BD7BEB85BDCBEBCB674BECBCFEC3CD9C056BE7B6FC5BE239D53BE2164A1BC6F50673E5C50F1BD62B912BEEE1B5B3E1409A63EC4C5B4BD3991E4BC4FC20EBEDBFC2B3E5A8B913DA15B16BED04B293E4ACF4CBE7A9C5C3EDA2E2D3D27C72F3D0F6D953E874D81BED54379BE5925183D5CFBB8BE94B3FA3DD69CDFBED4FF25BE774205BEFEE833BD36EC5ABEA7F683BECCCB853EF489CDBDD469B73E80442CBE7F81D8BE52C2FEBD20D2D33ADEFF783EB3B115BEDF5A243E60C94E3DDA04003EE7E0E63EA39E85BE0D887A3D30B75BBE81F0BABD97C00BBE6027723EE72EBCBEB44C023EB012533C8508EE3D40E5023EC0EC2E3E69D30D3E7A3BF73DAAC34ABE282F353E44D295BE38E1A73E588D92BE68D050BF3855013C91747BBEC094E9BC019BAF3EB41718BEDE51EF3C15B70CBF44A98EBEF0D19B3E40F63CBB25B2BB3E7FFDAB3E45765E3E651D773E9005FCBB4EA878BDDC120F3E7EFB1CBE4A1B143DA17373BD46F5433EAB9BBB3EB9919D3D6A3F8C3E6B0341BE8C72873E5EA52B3D28F6D83D9C3D1DBE7AD0B0BED65A5E3D9344A4BDDF43E2BD3C698BBD24AB89BE02A00C3DAD3F74BEDF9AA03EB827FD3D44CC4BBD038C5B3EFB3C703E3AC5483EB18839BEAF9B86BE48771FBEAD120D3E4064373BEC4A923CD8229C3B7891E33E360EBC3CC5A28ABE2815333E7810ABBE963A60BED05B53BD626A8ABEE330403EFF8853BD56D854BE149718BEDCE1A3BCFE5BC9BE399B093EA24DD0BD1E14A4BDF02EF8BDB3CB13BD7B2B153E7B867A3EA697103C944665BDA1C903BD2C05523C30CF80BDD11D8A3D165604BE0B0B223EFC2AAD3C100891BE0E543A3ECEDE8A3DFB888F3E0DF80E3EF1EBE2BEE37F213E3D2F5ABE3E127D3D59AEB73D405C7DBC987881BB5866773EA4D7E4BDF1F457BE7D18253D28DB8C3E989C303EBE1EA0BEE16CCA3D30A997BEF00DB53EDE6B363DA090843EC6984A3E36CC42BE99EE8CBDEE8648BE1478673DA3420B3E31E1E83D2C3800BED067563BA04D4E3EEC7225BEB3D6B93E4D7615BD3DE183BEAD9E98BE7F71663D779515BD355789BDD8B91C3E08C7623ED1BB12BEC6853FBE08A72CBD2D66153D7630C9BD781ED7BE587E923E845D3E3E598B073ED4FD0ABDF1F8733EFC7684BEFAD33C3CE8E7B1BEC73C80BE6E599CBDC69EA13DF1A0B83D746F18BD00D03D39964C113E9E94023E7DF5FCBD9C28A3BE692D233EE731123E26F908BEE41955BE64D28FBDB06A163DD2F147BE1A69483EDA01183E3D2B3BBE4FA577BD7A5597BE4DB91F3ECB666EBE694845BE317329BE683078BDA41002BD55A6583E408EB23C8F70E5BD6A4E59BDFE7E8ABE8CB10CBDCDB6213EB65E833CEEAD21BD8DEF01BE683092BE93B2C1BD82DD2E3DF1EEB73ED41802BE08573FBE721BC6BDA41A2BBC9389C3BE8A9817BEA1F85B3EC077A93DE3DDA5BD704CF33B2FF1063E35FA0BBED58EACBC5E590BBC20193E3C04D0A6BD7E84853EB65D11BD2082983EE99449BE4A9D80BC07ACA23EE73D883DA8D988BB479B903DD6DE64BEDCCCBF3DFE173F3E282E35BE8E66323EA0D8E33D5E6C10BE2EDB87BC84266F3E16FC553DD611453DCD89653E0499053EE7E0F43DFF8205BE797C8B3E8C2D00BE368F9C3E54B8983E24F57ABEF362A0BECCA2253D5CAAF5BDC0795DBB077201BDFE0B92BD6015A43DBA27C7BD200AA1BD782C3D3E5F268D3E8EF9733E7B26CE3D36C4C93D834CEABCF338A23E7E79CC3D423AC13E3C1F423D5296A63E8605E0BE1ECCFBBC948F84BEDA15DDBCA461B0BD60DE863D9C8E8CBEE5EA9C3E0F92BCBECA70613DCF099C3E36D400BD4E302CBDF679593E386884BD041EEFBDC5FCEF3DF51A53BD00BCB23DDE3BE0BE450A8C3EBEC623BE7DAEB83DEFE21D3E80A50FBA68DE82BEE276503E08ED08BE9F3199BE5035783ED11A133E04A6853D448E9F3C2301CBBE6F1E9BBD8C3DFC3DE50FCDBD1D22AF3E4E9CBDBD24A9D63CEA87FDBED63A56BD4288753E049F0ABEB27FADBD61C89F3DDD60FDBE6CC6A03E59610DBCF8BB083EB83354BE9A24E83D828CCABDBC06583E9686F33DB7DD48BDB433963D8184E0BD2E0E8DBEEAEE72BDE52DB6BDF8F8773B2C3D213E6678853D89170A3E2A07D9BDD848D53C0A1F8F3E07BF673E36FF33BE01ACA73DE780243EB811933CBC1197BCDCB449BEE7C6E03CE690F03E92D9DFBDE0AC8C3B721A813E32774DBEEFD649BE93E1583E802A7CBE47B0A2BD966A3D3DFA0A5ABE2200B9BE80559FBDE2ADD3BDAAC9F2BD70203D3BA057713E527CBF3C1A19F0BD78ADC1BE5CFFFBBEB6C42BBED01C2B3B5ABECCBBD06B963E1EFC483EDC88283EE0F62C3C76B21B3E2D5F563E49AFEEBE21FB9DBE6C85EB3DFE91753EEF420C3E188E2BBD98687ABE93F609BEBC7E89BC718F873D4B6681BD1BE505BD462D29BEF38EB23D24DC063E3BF78FBE10EF86BDC648B83CB8C666BDC299EDBC4D0CDFBDECBE8D3C0FA7E3BEA0B70C3B03AC603E32CACA3D0249A83DC65723BE12AC34BE86EB9ABD74AB96BEE48A5C3E416EE9BEC160A2BE8300903E1ABD03BE71CF81BE0546A3BD17D6B3BE4C23FCBD925D2DBEFCC2483E9026943C9C63303D62892ABE5D78AABDAE1BA4BE4F34A3BE5D7064BEE85A2CBCA4A9FFBE36587CBE67801A3E6232333E86B55E3C6CF937BD379571BEA350393D3326423E1237993D14C2A7BDB36C4E3DC1D5F8BDBEA9E7BDF053D33C22933ABD54DA05BE5BD549BE0E40B7BD531833BE99883CBE74760ABEADD89ABEAE6DF8BC37B04B3E2C3605BE38A1013ECA20F4BDB39600BD00E506BE0F4990BE3839B63D0E93F83DA46339BE211F39BEF0B9D73C00E3CA3DFB90C83D1ECEDFBD80AA853EFDE2593D76AB2CBE6740FC3E7A8AD2BE8BD13D3E484CACBD34D2083C4E8B0C3ED7A026BEAB02563E57941F3EB0C4223E70C71EBE60DCD2BDD09130BEDD92DCBD602D26BB64C0A73E3FA159BE9E76FBBED0272F3C501A413E12282EBE2EFA903E4052E7BCEB95843E40BDDB3BA359423E73DC0D3E3ED47D3E74AE473E7E32D53D22ADAA3EFFC50BBFEA2173BE8CCA0CBDD258013E201E03BB98CA9EBDCC286F3E8139673D444BB33D216CB0BE14FE8DBD8A1BEDBCCEAFA5BE5AB4BCBE542DAEBD278AFCBD9A0E03BDF684523D58A935BE1437D53EF4CDA4BDA7C486BDB3A8C33E48D9DCBC7E948BBE6CF12B3E999D2CBEF22F163E2526C4BD5A2C093F913874BE1162703D1C0D14BE60562ABBB6F911BEAB878D3ED9E22EBD22D811BE8EE7C2BE101A14BEA057EEBBB060663E07A6CEBD8636D4BDCDDE6DBD48E8EA3DB8EAF93D112C3EBD95E625BE5AEDFEBD29C9EFBDB6D945BDB03B433E349DF3BE0983653E5E51FC3E7A6E4B3E0FD90CBE09F4CA3EB1ACB9BDE64F7EBDC32BFB3DB9DF7B3EACAEDE3C0AEA813DE0A2933E7EF4BFBC4078993B1E80633E08C82E3DB7E888BEF2F40DBE891255BD4C68F2BD8BC9D63DE1A03EBE7A5610BE6E9C2EBDA8DD2ABE6AEB263DC09F903AB05E203DECA9A33ECC0AE1BE64AEBD3D2B2539BE747B8FBDD0F0C3BE8FE3933C64DC453EB07712BEB01EFFBCC576BFBDC2F931BDEC241F3DED11E73DE09C2DBDAC312DBDD87D753E9CE92B3C0675463C4FB1D43DDAA292BD8A7357BD3BF28D3EE66137BD3E1C83BD666E2DBD2D1ED23EFA5C04BE4300303D5C5C3F3E02E574BE863BB83E8A841ABD2880A0BE862CF6BDF4D3473EF57BBFBDEF2C1CBD3156843EDFB30D3E261CE83DF2110BBE2146B9BDB330FEBD44CDCA3E8824403C36B45CBE2121D93C7E038CBE982DB33D543666BE803ADFBA98D15FBEC85B1B3E7C50023DDE66613E007E87BD0224AF3E0ED579BE7EAAAD3EFBD6DB3E162DDE3E0D60203DA8EA0A3E6DB93CBE48FF813ED1E0733E1251243EA270A6BDAB61953EA37A983EBC781ABF70F5853EEF97B5BDD8DD953DDB28CE3EE102D63DD78D7BBD5F3A9A3D0D584D3E4BEE593E0CEB4E3C0A85603E1455893DFCDF4BBEE0C00C3CFCC984BE2005F73DC6C2E9BEAAD6833E643EFFBEB076B5BE82B0BDBE7CD0D0BD8E3464BEF473763DFA9561BE819C24BE7F848E3ED81717BDB040EB3CE230443DA72F603D12C8F2BCB136403E757BA4BE66CC3EBE74E889BD1E29F83E43E9A33D90E4883EB49F00BEFB8B6FBD1B53683EAAE29E3EFAB116BDBA42063E03DC6D3D28E9E1BD223F4FBE0828B83E0940183D6CC1D4BEC43F5E3DCB947A3D1968AE3E3B045FBED3BF7F3EF99602BE307F91BEC29809BD2664C13ED7E41ABEF74A5FBE4C2EBABEBE8F7A3E792D133F385BB5BD3CFF9DBE90753E3CC4626E3E04A6B4B9",
      torch_tensor_12_torch.float32_3: "0x0400000061638F3C84E222BEB610143D50BD40BDE935833D327379BE9D14113C19C7293EE5B68BBE56758F3E6F43F2BEDB797DBE",
      torch_tensor_12_torch.float32_2: "0x04000000FCC3893FF57E5E3F75DA793FCA7D073F9D37533FFEF9723FC5D77E3F5D9AAC3FE6D86A3F598B9D3F38065F3F496B573F",
      torch_tensor_12_torch.float32_1: "0x04000000127F7B3F6C356F3FF4428D3F20A41D3FA7348A3F45B44F3FD461843F66B7223FDBD38E3F673D843FD088853FCFE99D3F",
      torch_tensor_12_torch.float32: "0x04000000D3F7633EA5F8B7BE9563903EBFF3A73D978CAEBEE18A893E46D3C83EFEFC283EC36F6F3D491A0C3DDC071EBEA58DEABE",
      torch_tensor_12_6_3_3_torch.float32: "0x04000000C4851DBEB62142BFF29DC43DF290353EFACBEEBD7A38503DBA6A483D1A2787BE888810BE985F9C3E98121DBE8A4C4F3E24C313BEB96A32BD6D6923BC6EEE9F3E43CBB5BEEDA9DA3DD38F153DD476023C6F330F3E5FF1E7BDC83374BC34BA703E30C68BBB64FB9C3C8ED4B8BDBEAC583E3FE3213E3B96F83DC6395DBE48EF573EFCB7D3BECFA4A73DEEBAE93ED671A8BD492E123E8E67C43CB574813EEFBF1EBDB95A06BEFA58273EADC6D13DF8AF433D2A8BD0BC96FD3FBCCE539BBD4456E93DBC94213E04A9633D5A79213E3BD32A3EC6FE8B3D6C22BF3EED1715BE9CB30C3D381F783CC968AC3D74783ABD69E492BEAB7F9E3D3779883E01306D3E44EE22BE8BA2D43DD0F474BD6E3456BDDEFA343D15F38ABE681C973D625A003E3E290C3EA309E2BDBC18B13E8461963EA8CC133DF62CE2BDE96ABB3D507796BCAADC45BEEE8BB0BEB804C03E75D18CBEA7EEA7BE6EFC143DB80500BEF47DEABDBB2285BE421CD93CE55B42BE448C1A3DC4CFAEBD8255B2BCD1BAD5BC181F10BC38C599BDD439F23C09345B3EBD3E88BE5019B6BD88A9883E29F028BE5E3360BDAF64BABD6A6CA2BE489897BD1253933D0A802D3E38E15CBEACEAC33C329E2E3EDE70C33DCC62583D129A8F3E18CBF7BB5CD3DA3DF008363E6CC73ABEF68315BE2B1D88BE85515FBE567558BEA6DFCABE7517843D60B9D43A7213A33D5F8FF33E2699CB3CD0A2E33C28AA08BE4242F83D36F5033ED81F6DBC6A6F60BE2234283ED505C1BD5E6C89BE84EFBB3D379219BE3C893B3E5ED1F1BD4A5D48BE5CB978BE1245BB3EEAE54DBEB5F6203EA4F6043E76E8033EF42D943C9C4AF53CF3E4143E8B18433E96E5213E672B653EEFDCC73E066D18BE62BC9BBE8E68BCBDFBDB88BEF6D9A1BE9F7189BECDD4CABE43CE81BE3663DFBED4B8DEBDF07F1DBBF2EBE13E3E3F39BEB8AFBCBEC216623E7EAA53BD44FC903DB96EFD3D09C886BE50205BBC4E5753BE28AB13BE00D491BE20F59D3D12B0A13D0F9BB1BEDF56E0BEEF8E96BE7C9266BE0ECB32BE905060BEF8F5613E70DA483CC2B1A83E28EEDA3C8709FD3DB5DA063E00C50BBEB2F7833DAF9DF83D1CF0A63EFE92D3BE6CA6F4BD8274ECBD6DA8FC3D3041D3BD139392BDF54DBABD0AA253BE289C16BE820A0F3EF26739BE06FDFE3E466D86BDAEEFF63DA9B5C13DE83C9ABCBF48E3BDD891FBBBE1581F3E5956503D02314E3EA59DC3BD87888FBE8C2CFDBDC0272E3BF11B7D3DC5DEBC3D18DA9BBE094F083F682DCBBD738533BE38F5013EC05AC93AE6C8AEBE241539BEDAE226BEF1065F3DD86CD23AC244923EF1CBBA3E57FD573E932435BE401AADBBF07A7DBEAC7996BE5C4F2E3EC8B701BE42A6FF3EF22C813DA24E55BE2AD7073E6E06A23E8854943E13F9993D3A9C57BCEC57C9BE009D26BCB3F588BED899CBBD19BCBA3E40511ABC27FEA3BEC7C2E2BE909BA13EDAE1DF3EB0FB293E14FA06BE51FDBE3C6C19E0BE7EF2373E36A5DB3D4CA987BEB184B4BEFC38CEBC27D4923E6EDE9D3E90585A3EEF11E93E92E58E3E109DDEBDE8A564BD4D7A76BD2818BBBDE3E5993EBC32383E902F123E06F8623E609598BE38F4DA3D6B2103BE138AF6BD3193CE3D038478BD347D04BF7B3AAEBD163283BE65EE953D010BCCBDC9FFE93E75B002BE028C4DBE9D06F43D698C95BEBA5C113E91E0BDBD5769223D08AB453ED84612BC75211FBE7ED5B93D00CF69BCC7978DBDD09271BE5C2E50BE6ADD5FBE3C5383BB66799EBEBB7A93BE2C58C13C37CDC53DA0E0313DDABFC2BDEE7616BEBE03883EA437953DB25E58BEE8E201BEE2BED7BDD595A43C0AC530BE446FC33C041B0DBD114282BE093023BD2AB2A0BEB4EA6F3D6C8B7EBEE7418A3EEA0CA8BEF80CE2BD24143ABE358FE7BD62821FBD1E427A3D68074CBDCADEC53DBF2B383E5CA1B1BC208C8D3E0C05F33CE84790BE00208AB866123E3EEA64DB3D66F72DBDEFFD743E944EDABC187B3FBE88A792BD85B9323CFC8AB33E2AF9B4BE9564C4BED8586EBDB60BE23D275DD8BDC243E83ED8DD57BC031D9BBD7FB7443E8E57903EE95BD9BD9FEE2E3EAE937ABE7C54563E90FFA7BDFD37073E9843F2BC7C23713CEBD4153DC92582BD42241C3FB88E9FBE83EC823ED4CDBE3D5497D03E794E06BCD665773E4F99983EBB7ADDBD789375BEE45D46BECB375CBEBDDA113EACAE65BC63223F3E166B12BE05A5043F1C541C3E7254E63D7E9205BCA3D686BE1B6B7ABD09D2CBBDE8D48ABE13ADA5BDAC34A2BD52C63FBE1085243E3BCBD1BD36A5273EE5FA1EBEF087F9BC98A7013D8833B23D7B7DAC3EF2F0943E4C2C1D3E0E2B853D10CFBA3CAB3F513E1EB4633EB70FADBD649D343E6E838EBE126CA43DD051BABDF2087B3C6A6325BEB4655DBE6C87AFBDF88A1FBE50498A3D3407253E56131D3DC8AED2BDB4D173BE507C8DBE02B5E3BD53E3143E1456FA3C4895C73C7B5674BED03C6D3E78273E3E5157B83E0E90013E2CED0FBE42B2BA3D722042BC2DDBE7BD6A700D3E3AD6CCBDE01A93BC380D76BD14B1343D9E1B3C3E2E407E3EFE3B983EF646DBBE8096B4BA72CC77BE858BC7BD78557DBB36CEA63EFB8D80BEEE24173D545282BCB480A03E761099BDF67B223E413F5E3EE26C45BE94DE2A3D255E2CBE716CFC3E38809FBDDC61CABE304326BE8BBAA03E9F529EBE5ED6C63E7096E53DA7C1AFBEB7D098BEEBD4B43EFE7F3A3E230E8DBE00C7873BC0E7C6BA82572BBE44DFEFBB70CD6FBE58AE7CBD2A69A63E30B7EA3EB4FD2A3EA836893C70BC6F3E8E461A3E5F3082BEF431CCBE21C7F6BD031B0F3E3D14F9BEAFB4003E72D98CBEE6EE9D3DC05A813E35DD96BEA68370BD1E40993E76B7513D40B16FBE160100BEEAF4B5BED87262BC38FC18BD35D2D23DF9F299BE4F6CD2BC53A520BE9B46D2BD347FCBBD971C833E690ABBBEC2F08ABD601E913EEEC161BEC6BF033E1072F43B54622F3E1768F63DF424ED3CF03E29BE97B9B13E4A4E35BEA649353E70223F3E8EA98ABCBED72A3E952DBBBD5746A7BDC789963E22B1793EAAB00CBD9BA1A43D65D9993E2553B93DB721F7BCBE9B6ABD3C419F3E986500BC783CD7BC4FF0403EB969DF3E82B823BD714756BED57EC2BD49DEF9BD2C76DBBEBC84EDBDC4F4AE3DD5C192BE26A6AFBDAC57133D73638E3E9AA329BE80D8173C94083D3DDCE4C6BE0094E33A9EB684BD5E8B5D3D2410B63E3705AFBE29940CBEF533663EC2BBA4BE46FA2B3DBFC4FFBD96CBFB3ED27131BE58AC493E6F2985BD238BF1BD59ABE43D2EF492BD8866F73DD58C1DBEFE550C3D46B97B3ECD9CC33E074BBB3CAA3E733ED8F630BEBDD7B2BE8CB1773EAD77C9BE218C5BBECEB395BE08FC1CBE6E7F0BBE955F94BE164B0D3ED9E7C63EA844643EAEE070BDB014283E86201E3F8075B0BBE9B0983DF37E8DBEE5813DBE2CDA5D3EA8381EBC78F2B1BE82F72FBE5BD4243E0366F2BD6F72693E3137D7BD6FD45D3E7EF75CBDCCC7163EEBCE26BE0E1284BDA822153DDE1E78BE1AEC90BEFAFF5B3E1E8841BDADE20B3ECE2E533E58F1043CD3D70ABE1809373EF3A1B53D4C075F3D0FBD8ABD28F5B83EC265063E738A0ABE65E29A3E4C244EBCAE12D13E03D5033ECF08F43D5CE9403E3BA4803E9A48833E4452843C",
      torch_tensor_6_torch.float32_11: "0x04000000035C8B3E61E6A3BE221B0BBEE74293BD5A0E7ABEBA1C47BF",
      torch_tensor_6_torch.float32_10: "0x0400000022FAB03FDC632F3F4EC3753F91C0973FC7A0A43F1008A53F",
      torch_tensor_6_torch.float32_9: "0x04000000F63A8D3F46129C3F29B7803F3D72473FAB5E803F7AA01D3F",
      torch_tensor_6_torch.float32_8: "0x04000000154FAABEC701183E377A0D3EFB520C3E255140BE403F63BE",
      torch_tensor_6_6_3_3_torch.float32_1: "0x04000000337E50BE40D21ABDDDCEC23D06B9C1BD064B103D7678603EC9F180BE3E6E7CBD65693ABE981E71BE007EF7BDD1EA06BEFB97D03E589ABF3D6E76BEBDF4D5A93CD5FB97BD0A4444BEF592153EBDBA193E500C13BD2B25A23D858BB13D6629A13E8CAA1C3F861C44BE687B973EAE6302BDE9213BBED239893EA7DF97BD9407123E7E88993D7C9C2B3E3ED097BDF8E45E3C31E7ABBDB41DA53EC257FEBD88F1C03EED59A1BE98D04FBE901381BD565F93BEE06B663E13A48B3E5D1378BE70CEC4BBFCE95A3E4317743EA51919BE561ACD3D482285BE9B2EF6BD8053CBBD09979C3EE0F3EA3BE8C2183E44B6A6BD3B7787BE562A033DB9791EBFD44422BE95FE663EE4C1973DE8898D3D37B7853EA703443E7C5D36BE07679CBE9A31033F3C241EBEA370ED3D064D45BE32D01E3EBA6005BE06FD823C14C864BEDC991EBE21540D3EAEC38F3C9D3D10BE94EBFE3CE233D13D285EC53EB9791DBE5130E43EDE92EDBEF6AF61BEA0ABBABDBA49303E52814EBD05F65C3DF569D03D60B8013F18CBF1BDD934D03EAC140ABEA0E7A3BE8DE13BBE140EFD3ED57B45BE69738FBD6E28B1BE1A1790BE3A0D22BE47FC20BDC6D7D83DE7F65ABDEDD112BE094A4DBE6AA142BE6664823E989DC13C5AA3083FF6A25E3EC8F08CBD6185DABE7E3330BE7C54373EDE49783E242085BE02C4783E8E708BBE1C310A3C21E2D2BE789282BE66E377BE26B6CEBE04DC773D806BB63D8249A2BEC5BDDDBD9A60C7BC2228DCBC5CB8CCBD96D3B83D650D893E3A96C73DF57BC93E99E78DBDD0773FBDA3E96BBD90486BBE4898B33C846722BE48ACE33D32738B3EAD623E3E6D75433EEC49A83ECC363FBE1356963E022AB03D406D3DBEB80AC7BE004A8EBB403E3ABBC6A8AB3D64F9A6BDC472FA3EF09A16BED1FC063E12492DBD8A4A79BEDBDB18BE3C0C173D6F01FA3DECA902BF36870D3EA0055D3B10F9D33BB65646BC3EB27ABEF6869DBC785DAE3DF069563D2E28513E8A97E33C4EFD24BE9231813E90A19BBD025113BE007E243CADA5063F5C988B3E486984BC2CC1B3BCC043E8BD3B36873EBECA69BD0C18263F9BAAB3BD164196BE463C94BEEA0D053E30824FBEB6D4F3BD2E6540BED5C143BD09CE09BED8AE1B3E284ED8BE8451D63EEC5E513EA434CC3C35A291BD3CA92A3E728ECDBE3E93E63DD19DAF3EAA9D273ED2D8693E223787BD451442BE053649BD75B6B3BE987F933C682E0E3EF2E4B2BE2DD8CD3E015065BED49B113E6C7995BC287F353E22C519BD3B1A953DF8AA9F3DDEFD053DFDDDE7BE40B270BE1EF564BD2CE12B3DE75E573E2B5F4C3D1F118E3EA85A0A3EA6C597BE18566B3E0A05963E00C3F63EB456883D3C8C783D737A823DE22EAE3E18121FBEFB77E7BDF01B05BC4AEF56BE9A480A3ED4957E3D7055C5BD162996BD50BCC2BE8338C23ECEC239BE1620373E7A11D13DF60A84BE93ED213F625BAB3D5E4E153EA8B2B53DB3652A3D86E100BEBD9C863EBA385FBD773B0C3FD057303EF72E903E5B4BF03E9D53AE3E54C3D73DB9CFC5BDA17F82BE140EDF3DAF8BFA3DF811613E85818E3E1E3B343D9102633E2488DA3E72F32ABE588CF83DF73632BEA6C1E03C3F219A3E8130A4BE9F1A98BD4D41583D14554BBE8E2448BE2D50C4BEC998993E210022BE08C5B4BD80435C3B32BF083E0A05EC3D0ED51DBE4B0DBE3E381C5DBE0112A03DD73F44BE10372ABC1D94BE3EADD0E9BD35D0E13E61B4AE3E934600BE3BCB7BBE09898FBE0551093EBF2C6CBE9B749DBEC37B363E736E573E1A0463BBF9B9F13D1EC0A33E6AA6A93DB827303EBF46DA3D2824AEBE",
      torch_tensor_6_torch.float32_7: "0x04000000F5626F3DCAAD41BE0B8F91BE1213ACBD7692053ED418473D",
      torch_tensor_6_torch.float32_6: "0x04000000123A8C3FC8A5863FE4F3893F3A287D3FD2C6803FC76E973F",
      torch_tensor_6_torch.float32_5: "0x0400000091455A3F0F2E383F13ED8A3F23AA843FC4D2B13F7FDE8A3F",
      torch_tensor_6_torch.float32_4: "0x04000000217A973E2303D33DD3321B3ED806693EBCD14A3CF78E263E",
      torch_tensor_6_6_3_3_torch.float32: "0x040000003794993E34B5223C855592BD257445BD16010A3D9A7D49BD3AD3E23EA7C0603D330318BED0CCD83EBF43B13E593BCE3DBA4158BE10748DBDE4620EBDB1FC15BF2A287BBE3F12C23D57BE473EEC1C70BE22B8CCBE8A6274BE5D31AEBE0008863EF426C23E16168D3E074755BC1B0A0CBE682BA1BEDA69A3BD824753BDF482BBBC5206983D6314183E344A18BE41576D3ECDB4BA3CB856FC3BD0EF0D3E22031FBE4F1CAD3E7F541C3FE83BC03C20CDC93B8A1F8CBD1D9DBBBD689598BCAFDD2D3DAFD978BE0B2BE93E19D3CABE3B8ECABEB0C2E63B0F3EE73DC4F69A3C5E6EF13E260292BEB2ED423E71784E3E73DAB13D467B62BEAF88743E17E7893EBADD55BE67E2883C8C9F59BE1E6B59BEE6CFAF3E1FF9503E3265893D3004083EF0A001BE7522C63DC6300F3E91FD8F3DEC219A3CADFF33BD341A18BEF548A6BE2109B4BD4B787FBE08C376BE6C7641BDAABC08BEBC22533E9430843D9061AE3D759B46BECE9CED3DC51839BEB0AC363C1086863CA693243EE0732BBE72D46ABEEF7E983ED5C375BECBBF7BBE73FF003F18099C3EF13DE8BD84E8C2BE990DCBBDD7D3FFBDE5FE023E444DBEBCD0A7A3BBBC80823D081FE13C32DFAABEA04055BDC2E6C8BECE320EBE67EA943D3B78BC3DD3B9A9BD9A42E1BD260009BEA446E5BE89D04C3DB7B0B9BEE301333E323F563EA6D891BE89B226BDCEB160BD55E080BD43AEA5BE2AC5343E1604693E123E44BED40B713D582DB8BDD47FB1BD560F603EC8BFE03DC7540A3D68EC313E732D9DBD79B91B3E0D599FBD6C3AC6BC60BDE0BDA1B13B3EB8C618BE5BDEEABDEB92163EA012133BAB05323E5B42ACBE76A4313EB0E4E6BB7AC7333E50A300BEF6ACB7BD6A5992BE173228BEDC05ADBC00E6CF3A44F3EBBC56068ABE529FF83D8ED522BE7A71E4BD7CB5F1BC6B27073EFCE5093F5ED9053E23A211BE250CAFBD0EB687BEA96FB5BE88C46B3E338F4BBEE655AABDCE1578BDE283223E90C09E3E752C00BF61BFF3BE43DC93BEC0167C3D1149603E0446CC3C0227B33D224B17BEE11FA0BED9DB943EE0B33A3E4221D23E7A6AE9BEF4AA543D42093B3E7286E8BC07587DBE4EAF263DBC6A1F3E6DE29BBD67AE09BE30C4BB3E7191C33E9AA809BE00D5F93E28469ABC8403C13E1242013F40E0CD3CC2AC08BE7EBE54BE4E80BC3E9AE7763E67EDBCBE0AA6EC3D879782BE96657FBE707A593E8C49213E845358BEF02040BB6ADD963E54457BBEAC8D3E3ECC9EAFBE414527BE1D98C9BE901EBDBCEEF7BB3E97DBC1BE568D70BEFE487E3EC839573D5C0B113EC8C6B0BCC790FD3DE6D507BE349ABF3D598158BE936FE43D83CDC6BEA4D6C63D801D42BC2F9365BD0471DD3E8FAE683D03B3423E5016B93EB4AEEDBCD53CC13E029F673D0394D3BD5F9A7D3DB03715BBC2CD3ABE031788BE755808BE3A1F2EBFDED925BE2B52813E405072BED04E43BEA9B00DBE17CC17BF7444C8BC35FEC63EC1131EBE33C155BD18EF713E0CA620BDAE97EF3DDADE43BE6F3BA93E2AB7B63C04A3BCBE16386DBE258925BEB0D990BEEA83183E283D253D3D7EFD3E42FDD1BE276E5B3E28E5453BD4FEB33C8AF3B7BDFC99E03CF5A1F9BE5505583E18F6CB3C0D76363EF866393EE854D53D94584EBEF48EF63C3156A93CC0E561BB2E32D23CC656403D690AA8BE37EED7BE0AA8BA3EEED34ABD6280D63D2FBC87BEA641A53E26214EBD6E77A1BDA8E0AE3E5F75F0BD9093263CFF48FFBD335715BFF8048C3D724E83BDAA83A03E776418BE243E27BE9AB4033E948197BD0C19CABD081B9FBC4564EBBD16F641BE923667BDD7F80CBE",
      torch_tensor_6_torch.float32_3: "0x040000005F144ABDBC748A3D70ED2DBD625D88BE313D8C3E77D9E2BD",
      torch_tensor_6_torch.float32_2: "0x04000000E8EA113F7365BB3F8399923F2CCE3A3F8F1E853F1A5A843F",
      torch_tensor_6_torch.float32_1: "0x040000009DF5903F14093C3FB6ED923FE6AB1D3FF680883FB7C7673F",
      torch_tensor_6_torch.float32: "0x040000002FF7E93DBB6D863E1FA0803E7A5AEE3D67A6C6BD49D5823E",
      torch_tensor_6_3_7_7_torch.float32: "0x04000000FE0D833D0A5A97BE5BF8A4BE09BFCFBEE9E4623E62AD863E2D3180BEDC4BB9BE0D5750BE720C5F3EF6D9143EB0B41FBE416E333D9CD75A3D3C8F19BDC22A0B3E26EBA1BDBC90C33C00C9433B8965B0BDAA8E4B3EE9C2FEBD2993C13DC4C6E93C564DF3BDD66D693E8CA3E1BE10A3D73DCFD9163E6DBC16BEF42715BEAEB6E63C377A5EBE6E32553E8F049D3D52B24EBC97C5A73E5EBAAEBDB58E5ABE32F58DBE083C0B3E1B1B3F3DA82C203E4B75C0BDAE828ABE74762FBE7B7E99BE7EE9EEBD6F4B92BE0E0AE3BD49489E3E80275E3C4DD87FBE557239BE9F72063DAD6F843EF2C751BEDCF6463DBED3813EC1533B3D7C80493ED0031BBE94A7433E4C8A2ABEDEF8F33C759A95BDB39E06BE56A4553EC5193B3E38938C3D19BB993D0FE15ABEA63BA43DF32EB13E1EBEAFBCC63D0C3E824FADBDCEBE3F3C9EA40FBE6E82AFBE9C7057BE4D9CE63D97BC19BE9A8DA4BE57580A3E248823BE4C6B8BBC60623EBEEE7693BEA5D3CABDE6E0D63DFDAE363E8B5884BD116F1E3EA33A97BE46E09B3DB496D7BCCC99863C42D4D3BE345235BDE0821EBB93081A3E352B23BEB3BB4ABE7C5703BEDAB6B6BE2729983DBDC84FBE3C2F00BC0DD6D93DED4309BFEE1836BEBA6A9E3E4B58BD3EB86A4CBE553619BEFB0E95BE6B18C53D1132453D54E3B1BE7500853ECE070BBE4EC1AF3D70706C3B90EF91BD681EA3BE7EF183BE337051BE635D043EF6F2313E7D068B3DF7367E3E98318D3E98F6B1BBA541573E557C123E146B38BD4EDEA93DAE1E4FBEF832A5BBB4627A3DBFCA29BDB2073F3EDF5704BD63F257BD62973BBD3B476DBD351864BD79EF19BE3EF7CA3E587D37BEF895923E88F0113EC53C34BE17B3943EBB8C0ABE61207D3DD8262ABDDAF5443DB083BE3C0CC988BE7B555D3D0CD218BD90C4BB3EC9527F3EF1C3743D8E28D43C94C05BBD731C4ABD77D4EC3DE6C045BDB3D8283E104DD1BE95FB3F3EB1F704BE21F919BEBCCD013E71CBE2BDDD9DCBBC78CD65BD8FC5EE3D2C70B53E1414393E95E1203EF22182BC3A40203DDCFFACBED1C146BD6C5D61BE362DAF3EDF891EBEEED169BE2B512E3FCEA04B3E0209243ED65B873E4BD9AA3DA79324BE0174FDBCC60A103D90B3A9BDC314BF3D589DB8BEA36BC6BD1621A3BC3405853E63C6863EA902003D72F982BE5CA25C3E90FEDD3D169D013EC049ED3CC8D5F5BD6412893DE3551CBD40E7F53AA1004CBE8227A53E1006ABBEA0B651BD1B6F2D3E02A3A9BED9215A3E9001AABEA8D0E23C36789E3D8BC2A03EBCD927BC3A4FC83C1A3C11BE349CE83DF41F513C7EA2093F6EB81D3DD43F5B3EDAFCA0BDCCC0D33D4AABD03D859D213E4D72913EF0C1333DE22F4B3CED56083E04B8663D8680F6BD141F823E90D8333EA6F7033DFE9D07BE43FD283E0186363E519F1CBF2E8B7C3E20491E3C3D0293BD68BD86BDACB8C1BC6790B83C4519F4BE96E3913EC0D3853D3FFE113E4A3BB2BDF80D8D3EB6189CBD7016783E760DA53D3985D03C755F493E510E99BE077E1B3E636B1F3EC074C3BC49AF13BEF61917BFE45A743E3803A53DE3CE203EA77778BDA2CDF23E70B4D1BDABD32E3E2A88CABDC8A17F3DBD45553E0D5CD2BCA424883E42ACA4BD8CD6423E2A8CC13D8AEE033E35D691BD9E09443D344B9A3ED7517D3EA49BAB3CD0E3283DF2CC923D81A13E3E9DBE813EFA291D3E82501D3E7850803BCB09843E30D4E53BBDDBF0BD4A3FE3BD65F8163E3E9C86BEB023C63BBDBC8DBE76E4713ED74079BDF64A4A3D1C57E73D03B8143EB6D87CBEB130173D476322BEF09DAE3C051B9FBDB2ED31BE1F53513E156EE1BD646C0BBE47ABD0BD036E0FBE00A3413B4664093E46926ABE5EDD3F3EA910413E56B56ABE00A31FBE504C463ED41C543D06239E3C071D9ABE60EC40BDF0940A3D8D347EBE0CD8C2BBBC372B3E42A388BDBAB3963D5CEB4F3E646136BD7EE0E93D60C33CBD251489BEB34F173E77D9C1BC16621ABE1767883E027C463E07B9EF3E240D2C3E20E0283F86DA493E532B9BBEA0DC383EF752B33DAEA19CBED9EEA3BE4ED691BD240FA53EF1465B3E9C4C523E64B0413E0FE0A03D8E7B213EB071FCBBB9C2D5BE0E921CBFEE98B4BEF421B13DAE93BCBD6879913EEE7371BE3E69A9BE955A83BEEF1C113E733B403DC167A63E88F1FE3D7F67DF3EBCB00C3E2115D6BD0290353E9388B4BD743555BEB6AAC5BE4B7877BE669A0C3E5B20E6BEE55348BEA91BF73DC5864D3E68CE033FA529ABBEFD3A9E3D79883EBEF6CA3CBE20333B3E89C3303E5FFE89BE9A603F3DD926CBBD4CBDEA3D1C19E4BD113FA03E02E44FBE2CF48DBEE29C24BE32ED07BD3CAEC2BDB0909E3D2245A93E6767623D286996BEB54B56BE5A24D1BD3AD504BED6EFA13EC6B4A73EDE15523E9788143E4A28A53E858AA0BE20C25EBDB428143E4F2DAB3E51BAB03E01B9B63C3020BA3B538B693E4F9D7BBD28140FBE4682073E6116ED3C188ECD3ED4D2023ED998A1BD6F382DBEB993533DA8DF48BE6AAA823DC601703DC8299EBDC3F7443EB2FF10BE5E5EB3BDD96686BDCC203C3EAA8FCBBEE8D766BC55B21DBEE486303ED002E53BAEA8D3BDDC0C253CEC78F9BB3A8D7A3EA111CD3E14553BBD8B098DBE9476843D00A6FC3EECB01F3EB8633E3EB049D9BB9810BD3E6259303E639D90BD41E9AD3E5275273D66461CBEDAA2323E0C318E3D28278C3B144E4CBE63B99E3D1EA1C93EE68581BEC0FFBBBE519EBBBDFC7AD1BCAD21593EBE6583BDBEE0B13EFAD922BE1755A63ED4C2BEBD8E46CE3EC001D6BCD058223EECF5E3BD376D8ABDBC74723E78F5A4BE011F073D8B238ABD547EAEBCDECA0EBE3362BB3E37F607BF98ACA6BCEB4188BE9CBDFF3DD8FB0DBD536025BE7988603ED3C5273D321AA93EDC3F583D9A242BBE5487353E15D445BE577AA43E1EA918BED7876CBEF2AB8E3D99073ABE7FC3B03DFCF39DBD490C64BE24AD70BDC8CF9A3EF42CF73CFCBA7B3E1A64823DE6C8A2BEDC5E36BEC19B9FBE2E7CA03E504EE43CC1C59F3EA73FA6BEC644F53D00093C3B47A0C1BDC0DA26BBE8904D3CEB191E3D0EE1BD3DA59EC5BD3C05B23E5446B1BDAE2C0EBE060A12BE62172FBE17D59F3E671D6A3E8C237E3EDB858E3E994E3E3EF8E6C6BC4ABB59BEA2178FBD975291BE9FB8B03EE9B6893C01C7EFBECA545D3E402A8ABEFAC79B3D9EEE2ABE1B78593E2516983ECA0DBEBE3055203EAD4A8DBD84EF1D3E7E4806BEB89816BBFC9599BCA016C4BBD2B483BD06F27ABD9EC1903DA4540A3EAD3684BD14CA0CBD52AA0EBE08605DBD928F603D679E6E3ED7BDC7BD00E495BB289BEF3E1AEA10BE584134BD3E916F3E026D40BD08610DBD300630BE893A4DBEF2FC0DBEB57BFEBD422B253E5484A3BEED129ABE6E8EDC3DE9F8923D4AE05EBE62B426BEABFA243F466BF2BEB875D13DC20730BD13E5703EC41BB0BE7C533BBE903591BB6598A53ED2A493BC5C503B3ECC08A6BDC270EABCDBCBC0BEA71F91BD0CFFBA3D115F043FD88D193E779A1DBE2459F8BD3A4AF7BEF28AA63E28BA9E3D34776FBCECFE58BD68044A3E725758BE86D43ABDBD4DAABE157CA9BE222AFA3CE92BF53E9AB98B3E48E95BBC584F693D34B5C7BBBAADE53D66A5D03E36306B3DF2B909BE08DB19BCB41DB4BD0DCE1ABE650E8A3E7E74A13BBAE7EEBD6E82F93D954C91BEA6A22D3E0C6487BECC67243D18918DBE6AF1173E891898BBF4E9B4BE08793D3E69C5853DF45BC9BEDC61223D708AB43E49FF2ABE5419A93B06FAABBE9DE74C3E51BC77BE3AF9823EB9D16ABE4ECE293EEEFE9E3C18DA08BECCB7ABBEBCF37E3D46C57FBE2C8C3BBD5C3DEC3D25C9AABE50B161BE648887BDA9E4D3BE79B2D23D001680BE267CF03D823C893EB0D751BDC068233E981F033DA4ED493E1AA6A03D945602BE5DE804BE5E8716BE5B1B96BD34F8B6BE3C698ABD692887BD40DF01BE34DA4ABE77D8133F65CE5C3E5C1ACBBC7E3E84BD5B2A3CBE3D2A74BDECEB043E0CFA963EACDC83BD9693CB3D36A6B9BE10E59EBC754D363E1042683D6EF0453D48C023BDB4E1F23C50E3C2BB34EE32BE5778C63D088D193E26A097BE73AF99BEF0D6573E2921563EC88704BEDE4D7CBDB7D6F03D68691F3EACFDE23CDCF281BD30964DBE5FB7223E61DE8A3E0051DABC425D2DBE2A3AF6BCB9AD9D3D1C9FC6BE82B2F63C5C231C3EC40BB73CFE8E98BE65BCBF3D5863963D40FB0B3E5967BABEE683403E3953B0BD48B7653DAB0A31BEC2CE793E5DA4ACBE24FA983E1E895C3E4CF37EBD0DF0CDBE0783B33D88DA9D3EDC09D8BC663044BE0EC3BDBE863ABE3D202395BD75302A3D778F27BE592FEABCA511133E9B3BB13E409279BC0F12A73E670440BEEBD7203DCAE01D3DD51C9C3DF9A652BEE210E73DA234BDBE8844CDBED76C67BE802B8A3B3899AABE643490BE8558D0BE7AA3B0BEA48BCFBC3AC81A3EFFBDD73D152CB0BE6D8EF4BC586093BD747E743CF541983E4099EBBD315DA2BD02F21BBE12E788BE263A9ABBE0DF0FBBC369223EAB2493BD1C83A23DECED973E46FC33BE287C873BC6E2C53E8FF38BBD889395BC7F4DBF3D9C78363EC856F93D79865E3E7509253EBD0C473E2B4825BE1D5AB0BEFA3C4CBD4AE89DBEAA16AABDAA307C3EEEE7233D6EE0A33D14D712BE3CA4B93B9A3A57BE660F8CBE7444B33D1EB84A3CA63C85BD4AA0483E4A4D383D266613BEAB57AE3D643C8ABE48CF8F3D04ABEB3D0E4430BE80534B3A027C5E3D4702E93EEEFA863E231F8BBC5A9A973DF2F0673DEEED483EDBE3BBBDEC431F3CF6D53ABDC1EABF3DF6E5103EB276943C022C1A3DEABD4F3E2CA04DBD9FC2503E74A22BBC57BE8E3EBA6E79BDD0B3C2BE2FAF31BD3AB801BE3146493D24E4AB3CBC96E33C3A3FCA3CB11CEB3E10B8ACBD6ED5BC3C9A2A39BE927AD6BCFEE3303D19FD023EA629C9BDF1BCE43D1FEE0A3EF5FB63BE8C78743EE6617A3D"
    }
  }
#-}
