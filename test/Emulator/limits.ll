; Launches that a device refuses, and kernels that the emulator does.

; RUN: selvage-emulate %s --kernel empty --block 16,1,64 --shared 232448
; RUN: not selvage-emulate %s --kernel empty --block 33,32 | FileCheck %s --check-prefix=THREADS
; RUN: not selvage-emulate %s --kernel empty --block 1,1,65 | FileCheck %s --check-prefix=DEPTH
; RUN: not selvage-emulate %s --kernel empty --grid 1,65536 | FileCheck %s --check-prefix=GRID
; RUN: not selvage-emulate %s --kernel empty --grid 0 | FileCheck %s --check-prefix=GRID
; RUN: not selvage-emulate %s --kernel empty --arch sm_80 --shared 232448 | FileCheck %s --check-prefix=SHARED
; DEPTH: the block (1, 1, 65) must be from (1, 1, 1) to (1024, 1024, 64)
; GRID: the grid ({{.*}}) must be from (1, 1, 1) to (2147483647, 65535, 65535)
; SHARED: 232448 bytes of shared memory exceed the limit of 166912
; THREADS: limits.ll:[[@LINE+1]]:1: error: launch beyond the device's limits: 1056 threads in a block exceed the limit of 1024, in kernel 'empty'
define ptx_kernel void @empty() {
  ret void
}

; RUN: not selvage-emulate %s --kernel bounded --block 65 | FileCheck %s --check-prefix=BOUND
; BOUND: 65 threads in a block exceed the limit of 64
define ptx_kernel void @bounded() "nvvm.maxntid"="32,2" {
  ret void
}

@tile = internal addrspace(3) global [49153 x i8] undef

; RUN: not selvage-emulate %s --kernel big_tile 0 | FileCheck %s --check-prefix=STATIC
; STATIC: 49153 bytes of static shared memory exceed the limit of 49152
define ptx_kernel void @big_tile(i32 %i) {
  %byte = getelementptr i8, ptr addrspace(3) @tile, i32 %i
  store volatile i8 0, ptr addrspace(3) %byte
  ret void
}

; RUN: not selvage-emulate %s --kernel traps | FileCheck %s --check-prefix=TRAP
define ptx_kernel void @traps() {
  ; TRAP: limits.ll:[[@LINE+1]]:3: error: trap, which would end the CUDA context, in thread (0, 0, 0)
  call void @llvm.trap()
  unreachable
}

; RUN: not selvage-emulate %s --kernel clock out:4 | FileCheck %s --check-prefix=INTRINSIC
define ptx_kernel void @clock(ptr %to) {
  ; INTRINSIC: limits.ll:[[@LINE+1]]:3: error: 'llvm.nvvm.read.ptx.sreg.clock' is not emulated, in kernel 'clock'
  %now = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  store i32 %now, ptr %to
  ret void
}

; RUN: not selvage-emulate %s --kernel inline_ptx out:4 1 | FileCheck %s --check-prefix=PTX
; PTX: error: 'add.s32' is not emulated
define ptx_kernel void @inline_ptx(ptr %to, i32 %x) {
  %y = call i32 asm "add.s32 $0, $1, $1;", "=r,r"(i32 %x)
  store i32 %y, ptr %to
  ret void
}
