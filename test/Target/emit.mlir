// RUN: rm -rf %t && mkdir %t && cd %t

// RUN: selvage compile %s --emit loop | selvage-opt | FileCheck %s --check-prefix=LOOP
// LOOP: loop.kernel
// RUN: selvage compile %s --emit gpu | mlir-opt | FileCheck %s --check-prefix=GPU
// GPU: gpu.launch_func
// RUN: selvage compile %s --emit llvm | opt -S | FileCheck %s --check-prefix=DEVICE
// DEVICE: define ptx_kernel void @scale_kernel0
// RUN: selvage compile %s --emit llvm --target cpu --schedule none | opt -S | FileCheck %s --check-prefix=HOST
// HOST: fmul
// RUN: selvage compile %s --emit ptx --arch sm_80 | FileCheck %s --check-prefix=PTX
// PTX: .target sm_80
// PTX: ld.global.nc

// A file may start with a byte order mark.
// RUN: sed '1s/^/\xef\xbb\xbf/' %s | selvage compile - --emit loop | FileCheck %s --check-prefix=LOOP

// A binary is named after the source, and is the same each time.
// RUN: selvage compile %s --emit cubin && llvm-readelf -h emit.cubin | FileCheck %s --check-prefix=CUBIN
// CUBIN: NVIDIA CUDA
// RUN: selvage compile %s --emit shared && selvage compile %s --emit shared -o again.so
// RUN: cmp emit.so again.so && cmp emit.h again.h

// RUN: selvage compile %s --emit object --symbol amplify -o kernel.o
// RUN: llvm-nm -gj --defined-only kernel.o | FileCheck %s --check-prefix=OBJECT
// OBJECT: {{^}}__selvage_amplify
// OBJECT-COUNT-2: {{^}}__tvm_ffi_amplify{{.*}}
// OBJECT-COUNT-5: {{^}}amplify{{.*}}
// OBJECT-NOT: {{.}}
// RUN: FileCheck %s --check-prefix=HEADER < kernel.h
// HEADER: arg0      f32[?, 3]
// HEADER: int32_t amplify(const DLTensor *arg0, float arg1, DLTensor *result, void *workspace, void *stream);
// HEADER: size_t amplify_workspace_size(const DLTensor *arg0, float arg1);
// HEADER: int32_t amplify_result_shapes(const DLTensor *arg0, float arg1, int64_t *result_shape);
// HEADER: int32_t amplify_status(void *stream);
// HEADER: const char *amplify_last_error(void);
// RUN: clang -fsyntax-only -Wall -Werror -pedantic -std=c99 -x c kernel.h
// RUN: clang -fsyntax-only -Wall -Werror -pedantic -x c++ kernel.h
// RUN: selvage compile %s --emit object --target cpu --schedule none --cpu native -o native.o

// A refusal leaves no file.
// DEFINE: %{refuse} = not selvage compile %s -o refused.so 2>>errors
// RUN: %{refuse} --emit shared --symbol 'a; b'
// RUN: %{refuse} --emit shared --symbol while
// RUN: %{refuse} --emit shared --symbol uint8_t
// RUN: %{refuse} --emit shared --symbol expf
// RUN: %{refuse} --emit shared --arch sm_1
// RUN: %{refuse} --emit shared --target cpu --cpu abacus
// RUN: %{refuse} --emit ptx --target cpu
// RUN: not selvage compile %s --emit shared -o refused.h 2>>errors
// RUN: not selvage compile %s --emit shared -o missing/refused.so 2>>errors
// RUN: not selvage compile - --emit shared < %s 2>>errors
// RUN: not ls refused.* && FileCheck %s --check-prefix=REFUSED < errors
// REFUSED: error: cannot export 'a; b', which is not a C identifier
// REFUSED: error: cannot export 'while', which C or C++ reserves
// REFUSED: error: cannot export 'uint8_t', which C or C++ reserves
// REFUSED: error: cannot export 'expf', which C programs already have
// REFUSED: error: unknown architecture 'sm_1'
// REFUSED: error: unknown processor 'abacus'
// REFUSED: error: the CPU has no device code
// REFUSED: error: 'refused.h' is where the header goes
// REFUSED: error: cannot write 'missing/refused.so'
// REFUSED: error: the standard input gives no name

#id = affine_map<(i, j) -> (i, j)>

func.func @scale(%a: tensor<?x3xf32>, %factor: f32) -> tensor<?x3xf32> {
  %b = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x3xf32>) outs(%a : tensor<?x3xf32>) attrs = {sched.name = "B"} {
  ^bb0(%x: f32, %unused: f32):
    %y = arith.mulf %x, %factor : f32
    linalg.yield %y : f32
  } -> tensor<?x3xf32>
  return %b : tensor<?x3xf32>
}

sched.schedule @rows for @scale {
  %b = sched.stage "B"
  %i, %j = sched.loops %b
  sched.bind %i to block_x
  sched.bind %j to thread_x
}
