// RUN: %both %s --function pad --input 5x3 --input 2
// RUN: %both %s --function pad --input 0x3 --input 1
// RUN: %both %s --function concat --input 2x3 --input 2x0 --input 2x5
// RUN: %both %s --function insert
// RUN: %both %s --function elements
// RUN: %both %s --function pack

// The padding depends on its place.
func.func @pad(%a: tensor<?x3xi32>, %low: index) -> tensor<?x6xi32> {
  %p = tensor.pad %a low[%low, 1] high[1, 2] {
  ^bb0(%i: index, %j: index):
    %sum = arith.addi %i, %j : index
    %v = arith.index_cast %sum : index to i32
    tensor.yield %v : i32
  } : tensor<?x3xi32> to tensor<?x6xi32>
  return %p : tensor<?x6xi32>
}

func.func @concat(%a: tensor<2x?xf16>, %b: tensor<2x?xf16>, %c: tensor<2x?xf16>) -> tensor<2x?xf16> {
  %r = tensor.concat dim(1) %a, %b, %c : (tensor<2x?xf16>, tensor<2x?xf16>, tensor<2x?xf16>) -> tensor<2x?xf16>
  return %r : tensor<2x?xf16>
}

// The later insertion wins where the two overlap.
func.func @insert(%base: tensor<7x9xi8>, %a: tensor<3x4xi8>, %row: tensor<9xi8>) -> tensor<7x9xi8> {
  %0 = tensor.insert_slice %a into %base[1, 2] [3, 4] [2, 2] : tensor<3x4xi8> into tensor<7x9xi8>
  %1 = tensor.insert_slice %row into %0[3, 0] [1, 9] [1, 1] : tensor<9xi8> into tensor<7x9xi8>
  return %1 : tensor<7x9xi8>
}

func.func @elements(%a: tensor<4xi64>) -> (tensor<3xi64>, tensor<4xi64>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %nine = arith.constant 9 : i64
  %x = tensor.extract %a[%c1] : tensor<4xi64>
  %list = tensor.from_elements %nine, %x, %nine : tensor<3xi64>
  %squares = tensor.generate {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    %v = arith.index_cast %square : index to i64
    tensor.yield %v : i64
  } : tensor<4xi64>
  %changed = tensor.insert %x into %squares[%c3] : tensor<4xi64>
  return %list, %changed : tensor<3xi64>, tensor<4xi64>
}

func.func @pack(%a: tensor<5x7xf32>) -> (tensor<2x2x3x4xf32>, tensor<5x7xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2x3x4xf32>
  %tiles = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [3, 4] into %e : tensor<5x7xf32> -> tensor<2x2x3x4xf32>
  %f = tensor.empty() : tensor<5x7xf32>
  %back = linalg.unpack %tiles inner_dims_pos = [0, 1] inner_tiles = [3, 4] into %f : tensor<2x2x3x4xf32> -> tensor<5x7xf32>
  return %tiles, %back : tensor<2x2x3x4xf32>, tensor<5x7xf32>
}
