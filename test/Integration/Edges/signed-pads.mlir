// Amounts of either sign make extents whose terms have no sign, and which are still proved.
// RUN: selvage run %s --target cpu --input 3x4x5 --input=-1 --input=2 --require-proof | FileCheck %s
// RUN: selvage compile %s --emit loop -o /dev/null
// CHECK: matches the reference

func.func @pad(%x: tensor<?x?x?xf32>, %up: index, %left: index) -> tensor<?x?x?xf32> {
  %zero = arith.constant 0.0 : f32
  %least = arith.constant -1000 : index
  %most = arith.constant 1000 : index
  %up_above = arith.cmpi sge, %up, %least : index
  cf.assert %up_above, "out of range"
  %up_below = arith.cmpi sle, %up, %most : index
  cf.assert %up_below, "out of range"
  %left_above = arith.cmpi sge, %left, %least : index
  cf.assert %left_above, "out of range"
  %left_below = arith.cmpi sle, %left, %most : index
  cf.assert %left_below, "out of range"
  %padded = tensor.pad %x low[0, %up, %left] high[0, %left, %up] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %zero : f32
  } : tensor<?x?x?xf32> to tensor<?x?x?xf32>
  return %padded : tensor<?x?x?xf32>
}
