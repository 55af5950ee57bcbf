// An object brings its own conversions of f16, which libgcc has only from GCC 12.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: selvage compile %s --target cpu --schedule none --emit object -o convert.o
// RUN: selvage compile %s --schedule none --emit object -o gpu.o
// RUN: llvm-nm -u convert.o gpu.o | not grep -E '__.*[hb]f'
// RUN: clang -Wall -Werror -I. %S/Inputs/halves.c convert.o -lm -o halves && ./halves

func.func @convert(%half: tensor<1xf16>, %single: tensor<1xf32>, %double: tensor<1xf64>)
    -> (tensor<1xf32>, tensor<1xf16>, tensor<1xf16>) {
  %a = arith.extf %half : tensor<1xf16> to tensor<1xf32>
  %b = arith.truncf %single : tensor<1xf32> to tensor<1xf16>
  %c = arith.truncf %double : tensor<1xf64> to tensor<1xf16>
  return %a, %b, %c : tensor<1xf32>, tensor<1xf16>, tensor<1xf16>
}
