// torch-mlir's export of a causal attention that splits and joins its heads, at a dynamic length.
#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1) -> ()>
#map2 = affine_map<(d0, d1) -> (d0, d1)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0, d1) -> (0, d1)>
#map5 = affine_map<(d0, d1) -> (d0, 0)>
#map6 = affine_map<(d0, d1, d2, d3) -> (d2, d3)>
#map7 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map8 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map9 = affine_map<(d0, d1, d2, d3) -> ()>
module {
  func.func @model(%arg0: tensor<2x?x192xf16>, %arg1: tensor<2x?x192xf16>, %arg2: tensor<2x?x192xf16>) -> tensor<2x?x192xf16> {
    %c0_i64 = arith.constant 0 : i64
    %c3_i64 = arith.constant 3 : i64
    %c2_i64 = arith.constant 2 : i64
    %c1_i64 = arith.constant 1 : i64
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c6_i64 = arith.constant 6 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0xFF800000 : f32
    %true = arith.constant true
    %cst_1 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_2 = arith.constant dense<0xFF800000> : tensor<f32>
    %cst_3 = arith.constant dense<true> : tensor<i1>
    %cst_4 = arith.constant 0xFFF0000000000000 : f64
    %cst_5 = arith.constant 0.35355339059327379 : f64
    %dim = tensor.dim %arg1, %c1 : tensor<2x?x192xf16>
    %0 = arith.index_cast %dim : index to i64
    %dim_6 = tensor.dim %arg0, %c1 : tensor<2x?x192xf16>
    %expanded = tensor.expand_shape %arg0 [[0], [1], [2, 3]] output_shape [2, %dim_6, 3, 64] : tensor<2x?x192xf16> into tensor<2x?x3x64xf16>
    %1 = tensor.empty(%dim_6) : tensor<2x3x?x64xf16>
    %transposed = linalg.transpose ins(%expanded : tensor<2x?x3x64xf16>) outs(%1 : tensor<2x3x?x64xf16>) permutation = [0, 2, 1, 3] 
    %expanded_7 = tensor.expand_shape %arg1 [[0], [1], [2, 3]] output_shape [2, %dim, 3, 64] : tensor<2x?x192xf16> into tensor<2x?x3x64xf16>
    %2 = tensor.empty(%dim) : tensor<2x3x?x64xf16>
    %transposed_8 = linalg.transpose ins(%expanded_7 : tensor<2x?x3x64xf16>) outs(%2 : tensor<2x3x?x64xf16>) permutation = [0, 2, 1, 3] 
    %dim_9 = tensor.dim %arg2, %c1 : tensor<2x?x192xf16>
    %expanded_10 = tensor.expand_shape %arg2 [[0], [1], [2, 3]] output_shape [2, %dim_9, 3, 64] : tensor<2x?x192xf16> into tensor<2x?x3x64xf16>
    %3 = tensor.empty(%dim_9) : tensor<2x3x?x64xf16>
    %transposed_11 = linalg.transpose ins(%expanded_10 : tensor<2x?x3x64xf16>) outs(%3 : tensor<2x3x?x64xf16>) permutation = [0, 2, 1, 3] 
    %4 = tensor.empty(%dim_6) : tensor<2x3x?x64xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed : tensor<2x3x?x64xf16>) outs(%4 : tensor<2x3x?x64xf32>) {
    ^bb0(%in: f16, %out: f32):
      %83 = arith.extf %in : f16 to f32
      linalg.yield %83 : f32
    } -> tensor<2x3x?x64xf32>
    %6 = tensor.empty(%dim) : tensor<2x3x?x64xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_8 : tensor<2x3x?x64xf16>) outs(%6 : tensor<2x3x?x64xf32>) {
    ^bb0(%in: f16, %out: f32):
      %83 = arith.extf %in : f16 to f32
      linalg.yield %83 : f32
    } -> tensor<2x3x?x64xf32>
    %8 = tensor.empty(%dim_9) : tensor<2x3x?x64xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_11 : tensor<2x3x?x64xf16>) outs(%8 : tensor<2x3x?x64xf32>) {
    ^bb0(%in: f16, %out: f32):
      %83 = arith.extf %in : f16 to f32
      linalg.yield %83 : f32
    } -> tensor<2x3x?x64xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%5 : tensor<2x3x?x64xf32>) outs(%4 : tensor<2x3x?x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %83 = arith.truncf %cst_5 : f64 to f32
      %84 = arith.mulf %in, %83 : f32
      linalg.yield %84 : f32
    } -> tensor<2x3x?x64xf32>
    %11 = arith.cmpi sge, %0, %c0_i64 : i64
    cf.assert %11, "negative values not allowed in new dimensions"
    cf.assert %11, "negative values not allowed in new dimensions"
    %12 = tensor.empty(%dim, %dim) : tensor<?x?xi1>
    %13 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel"]} ins(%cst_3 : tensor<i1>) outs(%12 : tensor<?x?xi1>) {
    ^bb0(%in: i1, %out: i1):
      linalg.yield %in : i1
    } -> tensor<?x?xi1>
    %14 = tensor.empty(%dim) : tensor<?xi64>
    %15 = linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel"]} outs(%14 : tensor<?xi64>) {
    ^bb0(%out: i64):
      %83 = linalg.index 0 : index
      %84 = arith.index_cast %83 : index to i64
      linalg.yield %84 : i64
    } -> tensor<?xi64>
    %expanded_12 = tensor.expand_shape %15 [[0, 1]] output_shape [1, %dim] : tensor<?xi64> into tensor<1x?xi64>
    %expanded_13 = tensor.expand_shape %15 [[0, 1]] output_shape [%dim, 1] : tensor<?xi64> into tensor<?x1xi64>
    %16 = tensor.empty(%dim, %dim) : tensor<?x?xi64>
    %17 = linalg.generic {indexing_maps = [#map4, #map5, #map2], iterator_types = ["parallel", "parallel"]} ins(%expanded_12, %expanded_13 : tensor<1x?xi64>, tensor<?x1xi64>) outs(%16 : tensor<?x?xi64>) {
    ^bb0(%in: i64, %in_23: i64, %out: i64):
      %83 = arith.subi %in, %in_23 : i64
      linalg.yield %83 : i64
    } -> tensor<?x?xi64>
    %18 = tensor.empty(%dim, %dim) : tensor<?x?xi1>
    %19 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%17 : tensor<?x?xi64>) outs(%18 : tensor<?x?xi1>) {
    ^bb0(%in: i64, %out: i1):
      %83 = arith.cmpi sle, %in, %c0_i64 : i64
      linalg.yield %83 : i1
    } -> tensor<?x?xi1>
    cf.assert %true, "mismatched size for broadcast"
    cf.assert %true, "mismatched size for broadcast"
    %20 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%19, %13 : tensor<?x?xi1>, tensor<?x?xi1>) outs(%18 : tensor<?x?xi1>) {
    ^bb0(%in: i1, %in_23: i1, %out: i1):
      %83 = arith.andi %in, %in_23 : i1
      linalg.yield %83 : i1
    } -> tensor<?x?xi1>
    %21 = tensor.empty(%dim, %dim) : tensor<?x?xf32>
    %22 = linalg.generic {indexing_maps = [#map2, #map1, #map1, #map2], iterator_types = ["parallel", "parallel"]} ins(%20, %cst_1, %cst_2 : tensor<?x?xi1>, tensor<f32>, tensor<f32>) outs(%21 : tensor<?x?xf32>) {
    ^bb0(%in: i1, %in_23: f32, %in_24: f32, %out: f32):
      %83 = arith.select %in, %in_23, %in_24 : f32
      linalg.yield %83 : f32
    } -> tensor<?x?xf32>
    %23 = tensor.empty(%dim) : tensor<2x3x64x?xf32>
    %transposed_14 = linalg.transpose ins(%7 : tensor<2x3x?x64xf32>) outs(%23 : tensor<2x3x64x?xf32>) permutation = [0, 1, 3, 2] 
    %24 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_14 : tensor<2x3x64x?xf32>) outs(%23 : tensor<2x3x64x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %83 = arith.truncf %cst_5 : f64 to f32
      %84 = arith.mulf %in, %83 : f32
      linalg.yield %84 : f32
    } -> tensor<2x3x64x?xf32>
    %25 = arith.cmpi sge, %0, %c0_i64 : i64
    cf.assert %25, "unimplemented: dynamic negative broadcast sizes"
    %26 = tensor.empty(%dim) : tensor<2x3x?x64xf32>
    %27 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%26 : tensor<2x3x?x64xf32>) {
    ^bb0(%out: f32):
      %83 = linalg.index 0 : index
      %84 = linalg.index 1 : index
      %85 = linalg.index 2 : index
      %86 = linalg.index 3 : index
      %87 = arith.cmpi eq, %dim_6, %c1 : index
      %88 = arith.select %87, %c0, %85 : index
      %extracted = tensor.extract %10[%83, %84, %88, %86] : tensor<2x3x?x64xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x3x?x64xf32>
    %collapsed = tensor.collapse_shape %27 [[0, 1], [2], [3]] : tensor<2x3x?x64xf32> into tensor<6x?x64xf32>
    cf.assert %25, "unimplemented: dynamic negative broadcast sizes"
    %28 = tensor.empty(%dim) : tensor<2x3x64x?xf32>
    %29 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%28 : tensor<2x3x64x?xf32>) {
    ^bb0(%out: f32):
      %83 = linalg.index 0 : index
      %84 = linalg.index 1 : index
      %85 = linalg.index 2 : index
      %86 = linalg.index 3 : index
      %87 = arith.cmpi eq, %dim, %c1 : index
      %88 = arith.select %87, %c0, %86 : index
      %extracted = tensor.extract %24[%83, %84, %85, %88] : tensor<2x3x64x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x3x64x?xf32>
    %collapsed_15 = tensor.collapse_shape %29 [[0, 1], [2], [3]] : tensor<2x3x64x?xf32> into tensor<6x64x?xf32>
    %30 = tensor.empty(%dim, %dim) : tensor<6x?x?xf32>
    %31 = linalg.fill ins(%cst : f32) outs(%30 : tensor<6x?x?xf32>) -> tensor<6x?x?xf32>
    %32 = linalg.batch_matmul ins(%collapsed, %collapsed_15 : tensor<6x?x64xf32>, tensor<6x64x?xf32>) outs(%31 : tensor<6x?x?xf32>) -> tensor<6x?x?xf32>
    %33 = arith.muli %0, %c6_i64 : i64
    %34 = arith.cmpi slt, %0, %c0_i64 : i64
    %35 = arith.select %34, %c6_i64, %33 : i64
    %36 = arith.extui %34 : i1 to i64
    %37 = arith.muli %35, %0 : i64
    %38 = arith.addi %36, %c1_i64 : i64
    %39 = arith.select %34, %c6_i64, %37 : i64
    %40 = arith.select %34, %38, %36 : i64
    %41 = arith.cmpi sle, %40, %c1_i64 : i64
    cf.assert %41, "must have at most one inferred (negative) dimension"
    %42 = arith.muli %33, %0 : i64
    %43 = arith.divsi %42, %39 : i64
    %44 = arith.select %34, %43, %0 : i64
    %from_elements = tensor.from_elements %c2_i64, %c3_i64, %44, %44 : tensor<4xi64>
    %reshape = tensor.reshape %32(%from_elements) : (tensor<6x?x?xf32>, tensor<4xi64>) -> tensor<2x3x?x?xf32>
    %45 = arith.index_cast %44 : i64 to index
    %46 = arith.cmpi eq, %45, %dim : index
    cf.assert %46, "mismatched size for broadcast"
    cf.assert %46, "mismatched size for broadcast"
    %47 = tensor.empty(%45, %45) : tensor<2x3x?x?xf32>
    %48 = linalg.generic {indexing_maps = [#map, #map6, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%reshape, %22 : tensor<2x3x?x?xf32>, tensor<?x?xf32>) outs(%47 : tensor<2x3x?x?xf32>) {
    ^bb0(%in: f32, %in_23: f32, %out: f32):
      %83 = arith.addf %in, %in_23 : f32
      linalg.yield %83 : f32
    } -> tensor<2x3x?x?xf32>
    %49 = tensor.empty(%45) : tensor<2x3x?xi64>
    %50 = linalg.fill ins(%c0_i64 : i64) outs(%49 : tensor<2x3x?xi64>) -> tensor<2x3x?xi64>
    %51 = tensor.empty(%45) : tensor<2x3x?xf32>
    %52 = linalg.fill ins(%cst_0 : f32) outs(%51 : tensor<2x3x?xf32>) -> tensor<2x3x?xf32>
    %53:2 = linalg.generic {indexing_maps = [#map, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%48 : tensor<2x3x?x?xf32>) outs(%52, %50 : tensor<2x3x?xf32>, tensor<2x3x?xi64>) {
    ^bb0(%in: f32, %out: f32, %out_23: i64):
      %83 = linalg.index 3 : index
      %84 = arith.index_cast %83 : index to i64
      %85 = arith.maximumf %in, %out : f32
      %86 = arith.cmpf ogt, %in, %out : f32
      %87 = arith.select %86, %84, %out_23 : i64
      linalg.yield %85, %87 : f32, i64
    } -> (tensor<2x3x?xf32>, tensor<2x3x?xi64>)
    %expanded_16 = tensor.expand_shape %53#0 [[0], [1], [2, 3]] output_shape [2, 3, %45, 1] : tensor<2x3x?xf32> into tensor<2x3x?x1xf32>
    %54 = linalg.generic {indexing_maps = [#map, #map8, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%48, %expanded_16 : tensor<2x3x?x?xf32>, tensor<2x3x?x1xf32>) outs(%47 : tensor<2x3x?x?xf32>) {
    ^bb0(%in: f32, %in_23: f32, %out: f32):
      %83 = arith.subf %in, %in_23 : f32
      linalg.yield %83 : f32
    } -> tensor<2x3x?x?xf32>
    %55 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%54 : tensor<2x3x?x?xf32>) outs(%47 : tensor<2x3x?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %83 = math.exp %in : f32
      linalg.yield %83 : f32
    } -> tensor<2x3x?x?xf32>
    %56 = tensor.empty(%45) : tensor<2x3x?x1xf32>
    %57 = linalg.fill ins(%cst : f32) outs(%56 : tensor<2x3x?x1xf32>) -> tensor<2x3x?x1xf32>
    %58 = linalg.generic {indexing_maps = [#map, #map8], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%55 : tensor<2x3x?x?xf32>) outs(%57 : tensor<2x3x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %83 = arith.addf %in, %out : f32
      linalg.yield %83 : f32
    } -> tensor<2x3x?x1xf32>
    %59 = linalg.generic {indexing_maps = [#map, #map8, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%55, %58 : tensor<2x3x?x?xf32>, tensor<2x3x?x1xf32>) outs(%47 : tensor<2x3x?x?xf32>) {
    ^bb0(%in: f32, %in_23: f32, %out: f32):
      %83 = arith.divf %in, %in_23 : f32
      linalg.yield %83 : f32
    } -> tensor<2x3x?x?xf32>
    %60 = tensor.empty(%45, %45) : tensor<2x3x?x?xi1>
    %61 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%48 : tensor<2x3x?x?xf32>) outs(%60 : tensor<2x3x?x?xi1>) {
    ^bb0(%in: f32, %out: i1):
      %83 = arith.extf %in : f32 to f64
      %84 = arith.cmpf oeq, %83, %cst_4 : f64
      linalg.yield %84 : i1
    } -> tensor<2x3x?x?xi1>
    %62 = tensor.empty(%45) : tensor<2x3x?x1xi1>
    %63 = linalg.fill ins(%true : i1) outs(%62 : tensor<2x3x?x1xi1>) -> tensor<2x3x?x1xi1>
    %64 = linalg.generic {indexing_maps = [#map, #map8], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%61 : tensor<2x3x?x?xi1>) outs(%63 : tensor<2x3x?x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %83 = arith.andi %in, %out : i1
      linalg.yield %83 : i1
    } -> tensor<2x3x?x1xi1>
    %65 = arith.cmpi sge, %44, %c0_i64 : i64
    cf.assert %65, "negative values not allowed in new dimensions"
    %66 = arith.index_cast %44 : i64 to index
    cf.assert %65, "negative values not allowed in new dimensions"
    %67 = tensor.empty(%66, %66) : tensor<2x3x?x?xf32>
    %68 = linalg.generic {indexing_maps = [#map9, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_1 : tensor<f32>) outs(%67 : tensor<2x3x?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2x3x?x?xf32>
    %69 = arith.cmpi eq, %45, %66 : index
    cf.assert %69, "mismatched size for broadcast"
    %70 = arith.cmpi eq, %66, %45 : index
    cf.assert %70, "mismatched size for broadcast"
    %71 = tensor.empty(%45, %66) : tensor<2x3x?x?xf32>
    %72 = linalg.generic {indexing_maps = [#map8, #map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%64, %68, %59 : tensor<2x3x?x1xi1>, tensor<2x3x?x?xf32>, tensor<2x3x?x?xf32>) outs(%71 : tensor<2x3x?x?xf32>) {
    ^bb0(%in: i1, %in_23: f32, %in_24: f32, %out: f32):
      %83 = arith.select %in, %in_23, %in_24 : f32
      linalg.yield %83 : f32
    } -> tensor<2x3x?x?xf32>
    cf.assert %25, "unimplemented: dynamic negative broadcast sizes"
    cf.assert %25, "unimplemented: dynamic negative broadcast sizes"
    %73 = tensor.empty(%dim, %dim) : tensor<2x3x?x?xf32>
    %74 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%73 : tensor<2x3x?x?xf32>) {
    ^bb0(%out: f32):
      %83 = linalg.index 0 : index
      %84 = linalg.index 1 : index
      %85 = linalg.index 2 : index
      %86 = linalg.index 3 : index
      %87 = arith.cmpi eq, %45, %c1 : index
      %88 = arith.select %87, %c0, %85 : index
      %89 = arith.cmpi eq, %66, %c1 : index
      %90 = arith.select %89, %c0, %86 : index
      %extracted = tensor.extract %72[%83, %84, %88, %90] : tensor<2x3x?x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x3x?x?xf32>
    cf.assert %41, "must have at most one inferred (negative) dimension"
    %from_elements_17 = tensor.from_elements %c6_i64, %44, %44 : tensor<3xi64>
    %reshape_18 = tensor.reshape %74(%from_elements_17) : (tensor<2x3x?x?xf32>, tensor<3xi64>) -> tensor<6x?x?xf32>
    cf.assert %25, "unimplemented: dynamic negative broadcast sizes"
    %75 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%26 : tensor<2x3x?x64xf32>) {
    ^bb0(%out: f32):
      %83 = linalg.index 0 : index
      %84 = linalg.index 1 : index
      %85 = linalg.index 2 : index
      %86 = linalg.index 3 : index
      %87 = arith.cmpi eq, %dim_9, %c1 : index
      %88 = arith.select %87, %c0, %85 : index
      %extracted = tensor.extract %9[%83, %84, %88, %86] : tensor<2x3x?x64xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x3x?x64xf32>
    %collapsed_19 = tensor.collapse_shape %75 [[0, 1], [2], [3]] : tensor<2x3x?x64xf32> into tensor<6x?x64xf32>
    %76 = arith.cmpi eq, %44, %0 : i64
    cf.assert %76, "mismatching contracting dimension"
    %77 = tensor.empty(%45) : tensor<6x?x64xf32>
    %78 = linalg.fill ins(%cst : f32) outs(%77 : tensor<6x?x64xf32>) -> tensor<6x?x64xf32>
    %79 = linalg.batch_matmul ins(%reshape_18, %collapsed_19 : tensor<6x?x?xf32>, tensor<6x?x64xf32>) outs(%78 : tensor<6x?x64xf32>) -> tensor<6x?x64xf32>
    %expanded_20 = tensor.expand_shape %79 [[0, 1], [2], [3]] output_shape [2, 3, %45, 64] : tensor<6x?x64xf32> into tensor<2x3x?x64xf32>
    %80 = tensor.empty(%45) : tensor<2x3x?x64xf16>
    %81 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_20 : tensor<2x3x?x64xf32>) outs(%80 : tensor<2x3x?x64xf16>) {
    ^bb0(%in: f32, %out: f16):
      %83 = arith.truncf %in : f32 to f16
      linalg.yield %83 : f16
    } -> tensor<2x3x?x64xf16>
    %82 = tensor.empty(%45) : tensor<2x?x3x64xf16>
    %transposed_21 = linalg.transpose ins(%81 : tensor<2x3x?x64xf16>) outs(%82 : tensor<2x?x3x64xf16>) permutation = [0, 2, 1, 3] 
    %collapsed_22 = tensor.collapse_shape %transposed_21 [[0], [1], [2, 3]] : tensor<2x?x3x64xf16> into tensor<2x?x192xf16>
    return %collapsed_22 : tensor<2x?x192xf16>
  }
}
