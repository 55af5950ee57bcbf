// A computation as a front end writes it: with no names and no schedule.
func.func @main(%a: tensor<?x37xf32>) -> tensor<?x37xf32> {
  %b = linalg.abs ins(%a : tensor<?x37xf32>) outs(%a : tensor<?x37xf32>) -> tensor<?x37xf32>
  %s = linalg.softmax dimension(1) ins(%b : tensor<?x37xf32>) outs(%a : tensor<?x37xf32>) -> tensor<?x37xf32>
  %c = linalg.abs ins(%s : tensor<?x37xf32>) outs(%a : tensor<?x37xf32>) -> tensor<?x37xf32>
  return %c : tensor<?x37xf32>
}
