; A race is two accesses that no barrier orders, whichever ran first.

@tile = internal addrspace(3) global [64 x i32] undef

; Each round reverses a tile, and needs a second barrier before the next.
; RUN: selvage-emulate %s --kernel reverse --block 64 out:256 2 1 --print | FileCheck %s --check-prefix=RIGHT
; RUN: not selvage-emulate %s --kernel reverse --block 64 inout:256 2 0 | FileCheck %s --check-prefix=REUSE
; RIGHT: words: 64 63 62 {{.*}} 3 2 1{{$}}
define ptx_kernel void @reverse(ptr %to, i32 %rounds, i1 %waits) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %mirror = sub i32 63, %t
  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %t
  %theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %mirror
  %out = getelementptr i32, ptr %to, i32 %t
  br label %round
round:
  %i = phi i32 [0, %entry], [%next, %latch]
  %x = add i32 %t, %i
  store i32 %x, ptr addrspace(3) %mine
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %y = load i32, ptr addrspace(3) %theirs
  ; REUSE: races.ll:[[@LINE-1]]:3: error: data race on a load at byte 124 of shared 'tile', in thread (32, 0, 0)
  ; REUSE: races.ll:[[@LINE-4]]:3: note: races with this store by thread (31, 0, 0)
  store i32 %y, ptr %out
  br i1 %waits, label %wait, label %latch
wait:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %round, label %end
end:
  ret void
}

; Lane 0 runs first, so the value would be right. A warp is no barrier.
; RUN: not selvage-emulate %s --kernel lucky_order --block 2 out:8 | FileCheck %s --check-prefix=LUCKY
define ptx_kernel void @lucky_order(ptr %to) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %t
  store i32 %t, ptr addrspace(3) %mine
  %first = load i32, ptr addrspace(3) @tile
  ; LUCKY: races.ll:[[@LINE-1]]:3: error: data race on a load at byte 0 of shared 'tile', in thread (1, 0, 0)
  ; LUCKY: races.ll:[[@LINE-3]]:3: note: races with this store by thread (0, 0, 0) of the same block, with no barrier between
  %out = getelementptr i32, ptr %to, i32 %t
  store i32 %first, ptr %out
  ret void
}

; The last thread to read is the one that writes.
; RUN: not selvage-emulate %s --kernel last_writes --block 3 inout:4 out:12 2 | FileCheck %s --check-prefix=READER
; READER: error: data race on a store at byte 0 of argument 0, in thread (2, 0, 0)
; READER: note: races with this load by thread (0, 0, 0)
define ptx_kernel void @last_writes(ptr %cell, ptr %to, i32 %writer) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %x = load i32, ptr %cell
  %out = getelementptr i32, ptr %to, i32 %t
  store i32 %x, ptr %out
  %writes = icmp eq i32 %t, %writer
  br i1 %writes, label %then, label %end
then:
  store i32 1, ptr %cell
  br label %end
end:
  ret void
}

; Blocks write words, and then one byte each. No barrier orders two blocks.
; RUN: selvage-emulate %s --kernel blocks --grid 2 out:12 4
; RUN: not selvage-emulate %s --kernel blocks --grid 2 out:12 2 | FileCheck %s --check-prefix=BLOCKS
; BLOCKS: error: data race on a store at byte 3 of argument 0, in thread (0, 0, 0) of block (1, 0, 0)
; BLOCKS: note: races with this store by thread (0, 0, 0) of block (0, 0, 0)
define ptx_kernel void @blocks(ptr %to, i32 %stride) {
  %b = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %word = getelementptr i32, ptr %to, i32 %b
  store i32 0, ptr %word
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %start = mul i32 %b, %stride
  %at = add i32 %start, 1
  %byte = getelementptr i8, ptr %to, i32 %at
  store i8 1, ptr %byte
  ret void
}

; This is how a kernel sets the status word.
; RUN: selvage-emulate %s --kernel volatile --grid 2 --block 2 out:4
define ptx_kernel void @volatile(ptr %status) {
  store volatile i32 1, ptr %status
  ret void
}

@word = internal addrspace(3) global i32 undef

; The optimizer must leave this load under its guard.
; RUN: selvage-emulate %s --kernel guarded_load --block 2 out:8 0
define ptx_kernel void @guarded_load(ptr %to, i32 %reader) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %writes = icmp eq i32 %t, 0
  br i1 %writes, label %write, label %written
write:
  store i32 %reader, ptr addrspace(3) @word
  br label %written
written:
  %reads = icmp eq i32 %t, %reader
  br i1 %reads, label %read, label %end
read:
  %x = load i32, ptr addrspace(3) @word
  br label %end
end:
  %y = phi i32 [%x, %read], [%t, %written]
  %out = getelementptr i32, ptr %to, i32 %t
  store i32 %y, ptr %out
  ret void
}

; Nor may it keep the word in a register across this loop, for the threads that skip it.
; RUN: selvage-emulate %s --kernel guarded_update --block 2 out:4 5 1
define ptx_kernel void @guarded_update(ptr noalias %to, i32 %steps, i32 %mask) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %skip]
  %both = or i32 %t, %i
  %low = and i32 %both, %mask
  %mine = icmp eq i32 %low, 0
  br i1 %mine, label %update, label %skip
update:
  %old = load i32, ptr addrspace(3) @word
  %isFirst = icmp eq i32 %i, 0
  %new = select i1 %isFirst, i32 %steps, i32 %old
  store i32 %new, ptr addrspace(3) @word
  store i32 %new, ptr %to
  br label %skip
skip:
  %next = add i32 %i, 1
  %goes = icmp ult i32 %next, %steps
  br i1 %goes, label %loop, label %end
end:
  ret void
}
