// RUN: selvage bench %s --target cpu --input 100x30 --input 30 | FileCheck %s --check-prefix=CPU
// CPU:      timed @shifted_sums on the CPU
// CPU-NEXT: time {{[0-9.]+}} us
// CPU-NEXT: bandwidth {{[0-9.]+}} GB/s, for 12520 bytes
// CPU-NEXT: arithmetic {{[0-9.]+}} GFLOP/s, for 6000 operations
// CPU-NEXT: copy {{[0-9.]+}} GB/s
// CPU-NEXT: share {{[0-9.]+}} % of the copy

// This driver charges 4 us for a launch, and the function has two.
// RUN: rm -rf %t && mkdir %t
// RUN: clang -shared -fPIC %root/test/Runtime/Inputs/libcuda.c -o %t/libcuda.so.1
// RUN: env LD_LIBRARY_PATH=%t selvage bench %s --schedule none --input 100x30 --input 30 \
// RUN:   | FileCheck %s --check-prefix=GPU
// GPU:      timed @shifted_sums on the GPU (sm_86)
// GPU-NEXT: time 8.00 us
// GPU-NEXT: bandwidth 1.5{{[67]}} GB/s
// GPU-NEXT: arithmetic 0.75 GFLOP/s
// GPU-NEXT: copy 3.13 GB/s
// GPU-NEXT: share 50.00 % of the copy

// It computes nothing, which `run` notices.
// RUN: env LD_LIBRARY_PATH=%t %exits 2 selvage run %s --schedule none | FileCheck %s --check-prefix=RAN
// RAN: ran @shifted_sums on the GPU (sm_86)

// A GPU of an unknown generation gets the newest code that it can run.
// RUN: env LD_LIBRARY_PATH=%t MOCK_CAPABILITY=95 %exits 2 selvage run %s --schedule none \
// RUN:   | FileCheck %s --check-prefix=NEWER
// NEWER: ran @shifted_sums on the GPU (sm_90)

// RUN: env LD_LIBRARY_PATH=%t MOCK_CAPABILITY=70 selvage run %s --schedule none \
// RUN:   | FileCheck %s --check-prefix=OLDER
// OLDER: ran @shifted_sums on the emulator
// RUN: env LD_LIBRARY_PATH=%t MOCK_CAPABILITY=70 %exits 1 selvage run %s --target cuda 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TOO-OLD
// TOO-OLD: error: there is no GPU to run on: this one is sm_70, which is too old

// RUN: %exits 1 selvage bench %s --target cpu --input 100x30 --input 31 2>&1 | FileCheck %s --check-prefix=SIZES
// SIZES: bench.mlir:{{[0-9]+}}:{{[0-9]+}}: error:

#all = affine_map<(i, j) -> (i, j)>

func.func @shifted_sums(%x: tensor<?x?xf32>, %shift: tensor<?xf32>) -> tensor<?xf32> {
  %shifted = linalg.generic {indexing_maps = [#all, affine_map<(i, j) -> (j)>, #all],
                             iterator_types = ["parallel", "parallel"]}
      ins(%x, %shift : tensor<?x?xf32>, tensor<?xf32>) outs(%x : tensor<?x?xf32>) {
  ^bb0(%value: f32, %by: f32, %unused: f32):
    %sum = arith.addf %value, %by : f32
    linalg.yield %sum : f32
  } -> tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %zeros = tensor.splat %zero[%m] : tensor<?xf32>
  %sums = linalg.reduce { arith.addf } ins(%shifted : tensor<?x?xf32>) outs(%zeros : tensor<?xf32>)
      dimensions = [1]
  return %sums : tensor<?xf32>
}
