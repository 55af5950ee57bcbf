; Undefined bits may be loaded and carried. They may not decide anything.

; RUN: selvage-emulate %s --kernel accumulate --block 2 inout:8 --print | FileCheck %s --check-prefix=SET
; RUN: not selvage-emulate %s --kernel accumulate --block 2 out:8 | FileCheck %s --check-prefix=STORE
; SET: words: 5 6{{$}}
define ptx_kernel void @accumulate(ptr %sums) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %sum = getelementptr i32, ptr %sums, i32 %t
  %old = load i32, ptr %sum
  %new = add i32 %old, 5
  store i32 %new, ptr %sum
  ; STORE: uninitialized.ll:[[@LINE-1]]:3: error: an uninitialized value is stored at byte 0 of argument 0, in thread (0, 0, 0)
  ; STORE: uninitialized.ll:[[@LINE-4]]:3: note: thread (0, 0, 0) read it here from byte 0 of argument 0, which was never set
  ret void
}

; RUN: not selvage-emulate %s --kernel address out:4 inout:64 | FileCheck %s --check-prefix=ADDRESS
define ptx_kernel void @address(ptr %index, ptr %table) {
  %i = load i32, ptr %index
  %entry = getelementptr i32, ptr %table, i32 %i
  ; ADDRESS: uninitialized.ll:[[@LINE+1]]:3: error: an uninitialized value is used as an address
  store i32 0, ptr %entry
  ret void
}

; RUN: not selvage-emulate %s --kernel branch out:4 out:4 | FileCheck %s --check-prefix=BRANCH
define ptx_kernel void @branch(ptr %flag, ptr %to) {
  %x = load float, ptr %flag
  %positive = fcmp ogt float %x, 0.0
  ; BRANCH: uninitialized.ll:[[@LINE+1]]:3: error: an uninitialized value is used to decide a branch
  br i1 %positive, label %then, label %end
then:
  store i32 0, ptr %to
  br label %end
end:
  ret void
}

@tile = internal addrspace(3) global [2 x i32] undef

; What the first block wrote is not there for the second.
; RUN: selvage-emulate %s --kernel stale_tile out:8
; RUN: not selvage-emulate %s --kernel stale_tile --grid 2 out:8 | FileCheck %s --check-prefix=TILE
; TILE: error: an uninitialized value is stored {{.*}} of block (1, 0, 0)
; TILE: note: {{.*}} from byte 0 of shared 'tile'
define ptx_kernel void @stale_tile(ptr %to) {
  %b = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %b
  store i32 1, ptr addrspace(3) %mine
  %x = load i32, ptr addrspace(3) @tile
  %out = getelementptr i32, ptr %to, i32 %b
  store i32 %x, ptr %out
  ret void
}

; Of a word, only the low byte is set. Validity follows single bits.
; RUN: selvage-emulate %s --kernel masks out:4 out:4 0 0xff 0 --print | FileCheck %s --check-prefix=MASKED
; RUN: not selvage-emulate %s --kernel masks out:4 out:4 0 0x1ff 0 | FileCheck %s --check-prefix=BIT
; RUN: not selvage-emulate %s --kernel masks out:4 out:4 0 0xff 1 | FileCheck %s --check-prefix=SHIFTED
; MASKED: words: 42{{$}}
; BIT: error: an uninitialized value is stored at byte 1 of argument 1
; SHIFTED: error: an uninitialized value is stored at byte 0 of argument 1
define ptx_kernel void @masks(ptr %word, ptr %to, i32 %zero, i32 %mask, i32 %shift) {
  %low = getelementptr i8, ptr %word, i32 %zero
  store i8 42, ptr %low
  %x = load i32, ptr %word
  %shifted = lshr i32 %x, %shift
  %masked = and i32 %shifted, %mask
  store i32 %masked, ptr %to
  ret void
}

; Undefined bits pass through a local array, and a select may drop them.
; RUN: selvage-emulate %s --kernel discards out:4 out:4 1 1 0 --print | FileCheck %s --check-prefix=DROPPED
; RUN: not selvage-emulate %s --kernel discards out:4 out:4 1 1 1 | FileCheck %s --check-prefix=KEPT
; DROPPED: words: 9{{$}}
; KEPT: error: an uninitialized value is stored
; KEPT: note: {{.*}} from byte 4 of a local array
define ptx_kernel void @discards(ptr %from, ptr %to, i32 %i, i32 %j, i1 %keep) {
  %array = alloca [2 x i32]
  %x = load i32, ptr %from
  %in = getelementptr i32, ptr %array, i32 %i
  store i32 %x, ptr %in
  %out = getelementptr i32, ptr %array, i32 %j
  %y = load i32, ptr %out
  %z = select i1 %keep, i32 %y, i32 9
  store i32 %z, ptr %to
  ret void
}
