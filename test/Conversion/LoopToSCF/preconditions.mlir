// Four strides of 2^62 wrap to 0, which lies inside the source.

// DEFINE: %{run} = selvage run %s --schedule none --input 9 --input 5
// RUN: %{run} --target cpu --input 2
// RUN: not %{run} --target cpu --input 4611686018427387904 2>&1 | FileCheck %s
// RUN: not %{run} --target emulator --input 4611686018427387904 2>&1 | FileCheck %s
// CHECK: a slice must lie inside dimension 0 of its source

func.func @every(%a: tensor<?xf32>, %count: index, %stride: index) -> tensor<?xf32> {
  %s = tensor.extract_slice %a[0] [%count] [%stride] : tensor<?xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}
