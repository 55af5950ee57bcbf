func.func @copy_f32(%a: tensor<?x?xf32>) -> tensor<?x?xf32> {
  return %a : tensor<?x?xf32>
}

func.func @copy_bf16(%a: tensor<?xbf16>) -> tensor<?xbf16> {
  return %a : tensor<?xbf16>
}

func.func @copy_i1(%a: tensor<?xi1>) -> tensor<?xi1> {
  return %a : tensor<?xi1>
}

func.func @copy_pixels(%a: tensor<?xvector<3xi8>>) -> tensor<?xvector<3xi8>> {
  return %a : tensor<?xvector<3xi8>>
}

func.func @fill(%x: i8, %out: memref<2xi8>) {
  linalg.fill ins(%x : i8) outs(%out : memref<2xi8>)
  return
}

func.func @add(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %sum = linalg.add ins(%a, %b : tensor<?xf32>, tensor<?xf32>)
                    outs(%a : tensor<?xf32>) -> tensor<?xf32>
  return %sum : tensor<?xf32>
}
