// The row of a transposed tile gives its peel offset.

// RUN: selvage run %s --target emulator --values -4..4 --input '7x7' --require-proof | FileCheck %s
// CHECK: matches the reference

func.func @f(%arg0: tensor<?x7xvector<8xi8>>) -> tensor<7x?xvector<8xi8>> {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?x7xvector<8xi8>>
  %0 = tensor.empty(%dim) : tensor<7x?xvector<8xi8>>
  %transposed = linalg.transpose ins(%arg0 : tensor<?x7xvector<8xi8>>) outs(%0 : tensor<7x?xvector<8xi8>>) permutation = [1, 0]  {sched.name = "B"}
  %c1 = arith.constant 1 : index
  %dim_0 = tensor.dim %transposed, %c1 : tensor<7x?xvector<8xi8>>
  %1 = tensor.empty(%dim_0) : tensor<7x?xvector<8xi8>>
  %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%transposed : tensor<7x?xvector<8xi8>>) outs(%1 : tensor<7x?xvector<8xi8>>) attrs =  {sched.name = "C"} {
  ^bb0(%in: vector<8xi8>, %out: vector<8xi8>):
    %cst = arith.constant dense<0> : vector<8xi8>
    %3 = arith.addi %in, %cst : vector<8xi8>
    linalg.yield %3 : vector<8xi8>
  } -> tensor<7x?xvector<8xi8>>
  return %2 : tensor<7x?xvector<8xi8>>
}
sched.schedule @drawn for @f {
  %C_0 = sched.stage "C"
  %l0_25_0 = sched.loops %C_0 innermost
  sched.split %l0_25_0 by 8
}
