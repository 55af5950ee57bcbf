// A function may bear a name of C's own, unless its code calls the real one.

// DEFINE: %{compile} = selvage compile %s --target cpu --schedule none --emit shared -o %t.so
// RUN: %{compile} --function main 2>&1 | FileCheck %s --check-prefix=MAIN
// MAIN: warning: C programs already have a function 'main'
// RUN: llvm-nm -Dj %t.so | grep -x __tvm_ffi_main

// RUN: %exits 1 %{compile} --function fmod 2>&1 | FileCheck %s --check-prefix=CALLED
// RUN: %exits 1 %{compile} --function main --symbol aligned_alloc 2>&1 | FileCheck %s --check-prefix=HAVE
// RUN: %exits 1 %{compile} --function main --symbol GOMP_parallel 2>&1 | FileCheck %s --check-prefix=CALLED
// CALLED: error: cannot export '{{.+}}', which the code itself calls
// HAVE: error: cannot export 'aligned_alloc', which C programs already have

func.func @main(%a: tensor<4xf64>) -> tensor<4xf64> {
  %b = arith.negf %a : tensor<4xf64>
  return %b : tensor<4xf64>
}

func.func @fmod(%a: tensor<4xf64>, %b: tensor<4xf64>) -> tensor<4xf64> {
  %c = arith.remf %a, %b : tensor<4xf64>
  return %c : tensor<4xf64>
}
