// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{compile} = selvage compile --emit shared
// RUN: %{compile} %S/Inputs/kernels.mlir --function add --schedule grid -o add.so
// RUN: %{compile} %S/Inputs/kernels.mlir --function sum_exp --schedule none -o sum_exp.so
// RUN: %{compile} %s --schedule none -o staged.so
// RUN: clang -shared -fPIC %S/Inputs/libcuda.c -Wl,-soname,libcuda.so.1 -o libcuda.so.1
// RUN: clang -Wall -Werror -I. %S/Inputs/cuda.c %t/add.so %t/sum_exp.so %t/staged.so \
// RUN:   libcuda.so.1 -Wl,-rpath,%t -o cuda
// RUN: ./cuda | FileCheck %S/Inputs/cuda.c
// RUN: clang -Wall -Werror -I. %S/Inputs/streams.c %t/staged.so libcuda.so.1 -Wl,-rpath,%t -o streams
// RUN: env MOCK_CAPABILITY=80,90 ./streams | FileCheck %S/Inputs/streams.c

// A library needs only the C library, and shows only its own functions.
// RUN: llvm-readelf --needed-libs add.so | FileCheck %s --check-prefix=NEEDS
// NEEDS:      NeededLibraries [
// NEEDS-NOT:  {{LLVM|MLIR|cuda|stdc|gomp}}
// NEEDS:      ]
// RUN: llvm-nm -Dj --defined-only add.so | FileCheck %s --match-full-lines \
// RUN:   --check-prefix=EXPORTS --implicit-check-not={{.}}
// EXPORTS: __selvage_add
// EXPORTS: __tvm_ffi_add
// EXPORTS: __tvm_ffi_add_status
// EXPORTS: add
// EXPORTS: add_last_error
// EXPORTS: add_result_shapes
// EXPORTS: add_status
// EXPORTS: add_workspace_size

func.func @staged(%a: memref<1xi32>) {
  loop.kernel (%t = thread_x in 1) {
    %tile = loop.alloc "tile" shared : memref<16384xi32>
    %x = loop.load %a[0] : memref<1xi32>
    %i = arith.index_cast %x : i32 to index
    loop.require (%i >= 0, %i < 16384) "no such position"
    loop.store %x, %tile[%i] : memref<16384xi32>
    %y = loop.load %tile[%i] : memref<16384xi32>
    loop.store %y, %a[0] : memref<1xi32>
  }
  return
}
