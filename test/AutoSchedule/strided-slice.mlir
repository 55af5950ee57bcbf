// Every size of the fused loop is a quotient, and the second input's sizes are only
// known to equal them.

// RUN: selvage run %s --target emulator --require-proof --input 9x5x16 --input 3x5x8
// RUN: selvage run %s --target emulator --skip-proof --misalign 1 --input 17x5x5 --input 7x5x3
// RUN: selvage compile %s --emit loop --skip-proof | FileCheck %s

// That input is read by the fused index itself.
// CHECK: loop.load %arg1[0, 0, %i_j_k_outer * 1024 + %i_j_k_middle * 4

func.func @f(%a: tensor<?x?x?xi32>, %b: tensor<?x?x?xi32>) -> tensor<?x?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a0 = tensor.dim %a, %c0 : tensor<?x?x?xi32>
  %a1 = tensor.dim %a, %c1 : tensor<?x?x?xi32>
  %a2 = tensor.dim %a, %c2 : tensor<?x?x?xi32>
  %planes = affine.apply affine_map<()[n] -> ((n - 3) ceildiv 2)>()[%a0]
  %columns = affine.apply affine_map<()[n] -> (n ceildiv 2)>()[%a2]
  %slice = tensor.extract_slice %a[2, 0, 0] [%planes, %a1, %columns] [2, 1, 2]
      : tensor<?x?x?xi32> to tensor<?x?x?xi32>
  %empty = tensor.empty(%planes, %a1, %columns) : tensor<?x?x?xi32>
  %sum = linalg.add ins(%slice, %b : tensor<?x?x?xi32>, tensor<?x?x?xi32>)
      outs(%empty : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return %sum : tensor<?x?x?xi32>
}
