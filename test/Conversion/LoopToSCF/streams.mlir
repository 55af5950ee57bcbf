// RUN: selvage compile %s --function large --target cpu --cpu x86-64-v4 --emit llvm | FileCheck %s
// RUN: selvage compile %s --function small --target cpu --cpu x86-64-v4 --emit llvm \
// RUN:   | FileCheck /dev/null --allow-empty --implicit-check-not llvm.prefetch --implicit-check-not nontemporal
// RUN: selvage compile %s --function large --target cpu --cpu znver3 --emit llvm \
// RUN:   | FileCheck /dev/null --allow-empty --implicit-check-not "llvm.prefetch{{.+}}i32 3, i32 1)"
// RUN: selvage run %s --function large --target cpu --misalign 3

// CHECK-DAG: call void @llvm.prefetch{{.+}}i32 3, i32 1)
// CHECK-DAG: store {{.+}} !nontemporal
// CHECK-DAG: fence seq_cst
func.func @large(%a: tensor<4200001xi64>) -> tensor<4200001xi64> {
  %r = arith.addi %a, %a : tensor<4200001xi64>
  return %r : tensor<4200001xi64>
}

func.func @small(%a: tensor<100001xi64>) -> tensor<100001xi64> {
  %r = arith.addi %a, %a : tensor<100001xi64>
  return %r : tensor<100001xi64>
}
