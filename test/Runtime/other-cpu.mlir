// A function for a CPU with more features fails with an error, not a signal.
// No processor has both FMA4 and AVX-512, so one of these two must fail.

// REQUIRES: x86_64
// RUN: selvage run %s --target cpu --cpu bdver2 2> %t.log || true
// RUN: selvage run %s --target cpu --cpu x86-64-v4 2>> %t.log || true
// RUN: FileCheck %s < %t.log
// CHECK: error: the function was compiled for a processor with {{.+}}, which this one lacks

// A library says the same.
// RUN: selvage compile %s --target cpu --cpu bdver2 --emit shared -o %t.1.so
// RUN: selvage compile %s --target cpu --cpu x86-64-v4 --emit shared -o %t.2.so
// RUN: %python %S/Inputs/last_error.py square %t.1.so %t.2.so | FileCheck %s

// DEFINE: %{assembly} = selvage compile %s --target cpu --emit object -o %t.o
// RUN: %{assembly} && llvm-objdump -d %t.o | FileCheck %s --check-prefix=ANY --implicit-check-not=ymm
// ANY: mulps
// RUN: %{assembly} --cpu x86-64-v3 && llvm-objdump -d %t.o | FileCheck %s --check-prefix=V3 --implicit-check-not=zmm
// V3: vmulps {{.+}}ymm
// RUN: %{assembly} --cpu x86-64-v4 && llvm-objdump -d %t.o | FileCheck %s --check-prefix=V4
// V4: vmulps {{.+}}zmm

func.func @square(%a: tensor<?xf32>) -> tensor<?xf32> {
  %b = linalg.square ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  return %b : tensor<?xf32>
}
