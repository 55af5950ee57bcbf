; Accesses outside a buffer, off their alignment, or to read-only memory.

; RUN: selvage-emulate %s --kernel unguarded_init --grid 2 --block 100 out:800
; RUN: not selvage-emulate %s --kernel unguarded_init --grid 2 --block 100 out:404 | FileCheck %s --check-prefix=INIT
define ptx_kernel void @unguarded_init(ptr %sums) {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, 100
  %row = add i32 %first, %thread
  %sum = getelementptr float, ptr %sums, i32 %row
  ; INIT: bounds.ll:[[@LINE+1]]:3: error: out-of-bounds store of 4 bytes at byte 404 of argument 0, which has 404 bytes, in thread (1, 0, 0) of block (1, 0, 0) of kernel 'unguarded_init'
  store float 0.0, ptr %sum
  ret void
}

; RUN: selvage-emulate %s --kernel half_pair in:16+2 out:4
; RUN: not selvage-emulate %s --kernel half_pair in:16 out:4 | FileCheck %s --check-prefix=PAIR
define ptx_kernel void @half_pair(ptr %from, ptr %to) {
  %odd = getelementptr half, ptr %from, i32 1
  ; PAIR: bounds.ll:[[@LINE+1]]:3: error: misaligned load of 4 bytes at byte 2 of argument 0: the address is 2 past a multiple of 4, in thread (0, 0, 0)
  %pair = load <2 x half>, ptr %odd, align 4
  store <2 x half> %pair, ptr %to, align 4
  ret void
}

; Instruction selection reads a whole word for this vector.
; RUN: selvage-emulate %s --kernel char3 in:4 out:3
; RUN: not selvage-emulate %s --kernel char3 in:3 out:3 | FileCheck %s --check-prefix=CHAR3
define ptx_kernel void @char3(ptr %from, ptr %to) {
  ; CHAR3: bounds.ll:[[@LINE+1]]:3: error: out-of-bounds load of 4 bytes at byte 0 of argument 0, which has 3 bytes
  %pixel = load <3 x i8>, ptr %from, align 4
  store <3 x i8> %pixel, ptr %to, align 1
  ret void
}

; The code generator's vectorizer would make one word of these three loads.
; RUN: selvage-emulate %s --kernel three_bytes in:3 out:1
define ptx_kernel void @three_bytes(ptr %from, ptr %to) {
  %at1 = getelementptr inbounds i8, ptr %from, i32 1
  %at2 = getelementptr inbounds i8, ptr %from, i32 2
  %r = load i8, ptr %from, align 4
  %g = load i8, ptr %at1, align 1
  %b = load i8, ptr %at2, align 2
  %rg = add i8 %r, %g
  %rgb = add i8 %rg, %b
  store i8 %rgb, ptr %to
  ret void
}

; An address is held to the buffer that it came from, whatever else lies there.
; RUN: not selvage-emulate %s --kernel into_neighbour inout:8 inout:1024 512 | FileCheck %s --check-prefix=NEIGHBOUR
; NEIGHBOUR: error: out-of-bounds store of 1 bytes at byte 512 of argument 0, which has 8 bytes
; RUN: not selvage-emulate %s --kernel into_neighbour 0 inout:8 4 | FileCheck %s --check-prefix=NULL
; NULL: error: out-of-bounds store of 1 bytes through a pointer to no buffer
; RUN: not selvage-emulate %s --kernel into_neighbour in:8 inout:8 4 | FileCheck %s --check-prefix=CONST
; CONST: error: store of 1 bytes at byte 4 of argument 0, which is read-only
define ptx_kernel void @into_neighbour(ptr %first, ptr %second, i32 %offset) {
  %far = getelementptr i8, ptr %first, i32 %offset
  store i8 1, ptr %far
  ret void
}

@tile = internal addrspace(3) global [8 x i32] undef
@extra = external addrspace(3) global [0 x i32]

; RUN: selvage-emulate %s --kernel shared --shared 16 7 3
; RUN: not selvage-emulate %s --kernel shared --shared 16 0xffffffff 3 | FileCheck %s --check-prefix=BELOW
; RUN: not selvage-emulate %s --kernel shared --shared 16 7 4 | FileCheck %s --check-prefix=DYNAMIC
define ptx_kernel void @shared(i32 %i, i32 %j) {
  %fixed = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  ; BELOW: bounds.ll:[[@LINE+1]]:3: error: out-of-bounds store of 4 bytes at byte -4 of shared 'tile', which has 32 bytes
  store volatile i32 1, ptr addrspace(3) %fixed
  %dynamic = getelementptr i32, ptr addrspace(3) @extra, i32 %j
  ; DYNAMIC: bounds.ll:[[@LINE+1]]:3: error: out-of-bounds store of 4 bytes at byte 16 of the dynamic shared memory, which has 16 bytes
  store i32 1, ptr addrspace(3) %dynamic
  ret void
}

; RUN: not selvage-emulate %s --kernel local --block 2 4 | FileCheck %s --check-prefix=LOCAL
define ptx_kernel void @local(i32 %i) {
  %array = alloca [4 x i32]
  %element = getelementptr i32, ptr %array, i32 %i
  ; LOCAL: bounds.ll:[[@LINE+1]]:3: error: out-of-bounds store of 4 bytes at byte 16 of a local array, which has 16 bytes
  store volatile i32 1, ptr %element
  ret void
}
