// 8-bit floats as a C program passes them.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: selvage compile %s --target cpu --emit object -o narrow.o
// RUN: FileCheck %s < narrow.h
// RUN: clang -Wall -Werror -I. %S/Inputs/float8.c narrow.o -lm -lgomp -o float8
// RUN: ./float8 | FileCheck %S/Inputs/float8.c

// CHECK:      arg0 f8E4M3FN{{$}}
// CHECK:      result0 f8E4M3FN[1], type code 10, written
// CHECK-NEXT: result1 f8E5M2[1], type code 12, written
// CHECK:      int32_t narrow(float arg0, float arg1, const DLTensor *arg2,

// The launcher rounds the two scalars, and the kernel rounds the tensor.
func.func @narrow(%a: f8E4M3FN, %b: f8E5M2, %x: tensor<1xf32>)
    -> (tensor<1xf8E4M3FN>, tensor<1xf8E5M2>, tensor<1xf8E4M3FN>, tensor<1xf8E5M2>) {
  %as = tensor.splat %a : tensor<1xf8E4M3FN>
  %bs = tensor.splat %b : tensor<1xf8E5M2>
  %c = arith.truncf %x : tensor<1xf32> to tensor<1xf8E4M3FN>
  %d = arith.truncf %x : tensor<1xf32> to tensor<1xf8E5M2>
  return %as, %bs, %c, %d
      : tensor<1xf8E4M3FN>, tensor<1xf8E5M2>, tensor<1xf8E4M3FN>, tensor<1xf8E5M2>
}
