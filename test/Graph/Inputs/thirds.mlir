func.func @f(%a: tensor<?xf32>) -> (tensor<f32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %m = affine.apply affine_map<()[n] -> (n floordiv 3)>()[%n]
  %k = affine.apply affine_map<()[m] -> (m floordiv 3)>()[%m]
  %third = tensor.extract_slice %a[0] [%m] [3] : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.empty(%m) : tensor<?xf32>
  %b = linalg.exp ins(%third : tensor<?xf32>) outs(%0 : tensor<?xf32>) -> tensor<?xf32>
  %zero = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%b : tensor<?xf32>) outs(%zero : tensor<f32>) dimensions = [0]
  %ninth = tensor.extract_slice %b[0] [%k] [3] : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.empty(%k) : tensor<?xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
                       iterator_types = ["parallel"]}
      ins(%ninth, %sum : tensor<?xf32>, tensor<f32>) outs(%1 : tensor<?xf32>) {
  ^bb0(%x: f32, %s: f32, %out: f32):
    %y = arith.divf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  return %sum, %c : tensor<f32>, tensor<?xf32>
}
