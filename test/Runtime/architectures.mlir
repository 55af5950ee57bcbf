// One library serves several generations of GPU, even in one process.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clang -shared -fPIC %S/Inputs/libcuda.c -Wl,-soname,libcuda.so.1 -o libcuda.so.1
// DEFINE: %{compile} = selvage compile %s --emit shared --symbol kernel -o kernel.so
// RUN: %{compile} --function square 2>&1 | count 0
// RUN: clang -I. %S/Inputs/each_device.c ./kernel.so libcuda.so.1 -Wl,-rpath,%t -o call

// With no --arch, the tiles fit the GPUs that have least shared memory, and sm_90 has
// warp groups of its own.
// RUN: env MOCK_CAPABILITY=80,86,89,90,100,120,75 ./call 2048 7 | FileCheck %s
// CHECK-COUNT-3: 0 ok
// CHECK:         from cubin 90
// CHECK-NOT:     ok
// CHECK:         map 2048x2048 of type 1, rows 4096 apart, box 128x64, swizzle 3
// CHECK-NEXT:    map 2048x2048 of type 1, rows 4096 apart, box 64x64, swizzle 3
// CHECK:         launch {{[0-9]+}}x1x1 of 128x3x1
// CHECK:         0 ok
// CHECK:         from ptx 80
// CHECK-NOT:     map
// CHECK-COUNT-2: 0 ok
// CHECK:         3 the function was compiled for sm_80, which does not run on this GPU: compile it with sm_75 in --arch

// One architecture gets all of its own.
// RUN: %{compile} --function square --arch sm_90
// RUN: env MOCK_CAPABILITY=90,120,80 ./call 2048 3 | FileCheck %s --check-prefix=ONE
// ONE: launch {{.*}} of 128x3x1
// ONE: from ptx 90
// ONE: 3 a kernel was refused {{[0-9]+}} bytes of shared memory, and this GPU has 101376: compile it with sm_120 in --arch
// ONE: 3 the function was compiled for sm_90,

// RUN: %{compile} --function reverse --schedule none --arch sm_120,sm_90a,sm_75,sm_120
// RUN: env MOCK_CAPABILITY=75,86,90,95,121 ./call 256 5 | FileCheck %s --check-prefix=LIST
// LIST: from cubin 75
// LIST: from ptx 75
// LIST: from cubin 90
// LIST: from ptx 75
// LIST: from cubin 120
// LIST: 0 ok

// A schedule that not every GPU can run is refused only for GPUs that are named.
// RUN: %{compile} --function reverse 2>&1 | FileCheck %s --check-prefix=LARGE --implicit-check-not=error
// LARGE: architectures.mlir:{{[0-9]+}}:{{[0-9]+}}: warning: this needs more than the 101376 bytes {{.*}} for sm_90 alone
// RUN: env MOCK_CAPABILITY=90 ./call 256 1 | grep '0 ok'
// RUN: %{compile} --function reverse --arch sm_80,sm_90 2>&1 | count 0
// RUN: %exits 1 %{compile} --function reverse --arch sm_80,sm_86 2>&1 | grep 'error: .* has 101376'

// RUN: %exits 1 %{compile} --function square --arch sm_80, 2>&1 | grep "unknown architecture ''"
// RUN: %exits 1 selvage compile %s --function square --arch sm_80,sm_90 --emit cubin 2>&1 \
// RUN:   | grep 'a cubin is for one architecture'
// RUN: selvage compile %s --function reverse --emit ptx | grep '.target sm_90'
// RUN: selvage compile %s --function reverse --emit ptx --arch sm_100,sm_90a | grep -x '.target sm_90'
// RUN: selvage run %s --function reverse --schedule none --arch portable --target emulator

// A GPU without memory pools still gets its temporaries.
// RUN: %{compile} --function square --schedule none
// RUN: env MOCK_NO_POOLS=1 ./call 2048 1 | FileCheck %s --check-prefix=NO-POOLS
// NO-POOLS:      keep
// NO-POOLS:      launch
// NO-POOLS:      wait for 0
// NO-POOLS-NEXT: free at once
// NO-POOLS-NEXT: 0 ok

!halves = tensor<2048x2048xf16>
!floats = tensor<2048x2048xf32>

func.func @square(%a: !halves) -> !floats {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !floats
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !floats) -> !floats
  %b = linalg.matmul ins(%a, %a : !halves, !halves) outs(%zeros : !floats) -> !floats
  %c = arith.negf %b : !floats
  return %c : !floats
}

func.func @reverse(%a: tensor<256x256xf16>) -> tensor<256x256xf32> {
  %empty = tensor.empty() : tensor<256x256xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (255 - i, j)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<256x256xf16>) outs(%empty : tensor<256x256xf32>) attrs = {sched.name = "B"} {
  ^bb0(%x: f16, %unused: f32):
    %y = arith.extf %x : f16 to f32
    linalg.yield %y : f32
  } -> tensor<256x256xf32>
  return %b : tensor<256x256xf32>
}

// It keeps all 128 KiB of the input in shared memory.
sched.schedule @staged for @reverse {
  %b = sched.stage "B"
  %i, %j = sched.loops %b
  %block, %row = sched.split %i into 1
  sched.bind %block to block_x
  sched.bind %j to thread_x
  %tile = sched.cache_read %b input 0 in shared
  sched.compute_at %tile under %block
}
