// The functions that the C programs call.

#line = affine_map<(i) -> (i)>
!matrix = tensor<?x?xf32>
!strided = memref<?x?xf32, strided<[?, ?], offset: ?>>
!pixels = tensor<?xvector<3xi8>>

func.func @add(%a: !matrix, %b: !matrix) -> !matrix {
  %c = linalg.add {sched.name = "C"} ins(%a, %b : !matrix, !matrix)
      outs(%a : !matrix) -> !matrix
  return %c : !matrix
}

sched.schedule @rows for @add {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.parallel %i
}

sched.schedule @grid for @add {
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  %jo, %ji = sched.split %j by 64
  sched.bind %i to block_y
  sched.bind %jo to block_x
  sched.bind %ji to thread_x
}

// Without a schedule, the exponentials are a temporary.
func.func @sum_exp(%a: !matrix) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %a, %c0 : !matrix
  %e = linalg.exp ins(%a : !matrix) outs(%a : !matrix) -> !matrix
  %empty = tensor.empty(%m) : tensor<?xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %sum = linalg.reduce { arith.addf } ins(%e : !matrix) outs(%init : tensor<?xf32>)
      dimensions = [1]
  return %sum : tensor<?xf32>
}

func.func @copy(%from: !strided, %to: !strided) {
  linalg.copy ins(%from : !strided) outs(%to : !strided)
  return
}

func.func @brighten(%a: !pixels, %by: i8) -> !pixels {
  %lanes = vector.broadcast %by : i8 to vector<3xi8>
  %b = linalg.generic {indexing_maps = [#line, #line], iterator_types = ["parallel"]}
      ins(%a : !pixels) outs(%a : !pixels) {
  ^bb0(%x: vector<3xi8>, %unused: vector<3xi8>):
    %y = arith.addi %x, %lanes : vector<3xi8>
    linalg.yield %y : vector<3xi8>
  } -> !pixels
  return %b : !pixels
}

// Takes a scalar of each kind: mask ? (flip ? h * b : d) : count.
func.func @choose(%mask: tensor<4xi1>, %flip: i1, %h: f16, %b: bf16, %d: f64,
                  %count: index) -> tensor<4xf64> {
  %wide_h = arith.extf %h : f16 to f64
  %wide_b = arith.extf %b : bf16 to f64
  %product = arith.mulf %wide_h, %wide_b : f64
  %set = arith.select %flip, %product, %d : f64
  %integer = arith.index_cast %count : index to i64
  %clear = arith.sitofp %integer : i64 to f64
  %empty = tensor.empty() : tensor<4xf64>
  %r = linalg.generic {indexing_maps = [#line, #line], iterator_types = ["parallel"]}
      ins(%mask : tensor<4xi1>) outs(%empty : tensor<4xf64>) {
  ^bb0(%m: i1, %unused: f64):
    %y = arith.select %m, %set, %clear : f64
    linalg.yield %y : f64
  } -> tensor<4xf64>
  return %r : tensor<4xf64>
}

// The last element of each row.
func.func @last(%a: tensor<?x?xi8>) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xi8>
  %n = tensor.dim %a, %c1 : tensor<?x?xi8>
  %j = arith.subi %n, %c1 : index
  %column = tensor.extract_slice %a[0, %j] [%m, 1] [1, 1] : tensor<?x?xi8> to tensor<?xi8>
  %empty = tensor.empty(%m) : tensor<?xi8>
  %r = linalg.copy ins(%column : tensor<?xi8>) outs(%empty : tensor<?xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}
