; Asynchronous copies, and the warp that a matrix instruction needs.

@tile = internal addrspace(3) global [1024 x i32] undef, align 16

; Two groups are copied, and the latest may stay in flight.
; RUN: selvage-emulate %s --kernel groups in:8 out:4 0 --print | FileCheck %s --check-prefix=FIRST
; RUN: not selvage-emulate %s --kernel groups in:8 out:4 1 | FileCheck %s --check-prefix=SECOND
; FIRST: words: 1{{$}}
define ptx_kernel void @groups(ptr addrspace(1) %from, ptr %to, i32 %i) {
  %one = getelementptr i32, ptr addrspace(1) %from, i32 1
  %next = getelementptr i32, ptr addrspace(3) @tile, i32 1
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) @tile, ptr addrspace(1) %one)
  call void @llvm.nvvm.cp.async.commit.group()
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %next, ptr addrspace(1) %from)
  call void @llvm.nvvm.cp.async.commit.group()
  call void @llvm.nvvm.cp.async.wait.group(i32 1)
  %at = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  %x = load i32, ptr addrspace(3) %at
  ; SECOND: async.ll:[[@LINE-1]]:3: error: access to byte 4 of shared 'tile' before its asynchronous copy was waited for, in thread (0, 0, 0)
  ; SECOND: async.ll:[[@LINE-6]]:3: note: the copy started here
  store i32 %x, ptr %to
  ret void
}

; A copy that is in no group is not waited for.
; RUN: not selvage-emulate %s --kernel uncommitted in:4 out:4 | FileCheck %s --check-prefix=OPEN
; OPEN: error: access to byte 0 of shared 'tile' before its asynchronous copy was waited for
define ptx_kernel void @uncommitted(ptr addrspace(1) %from, ptr %to) {
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) @tile, ptr addrspace(1) %from)
  call void @llvm.nvvm.cp.async.wait.group(i32 0)
  %x = load i32, ptr addrspace(3) @tile
  store i32 %x, ptr %to
  ret void
}

; The barrier must follow the wait, for another thread to see the copy.
; RUN: not selvage-emulate %s --kernel early_barrier --block 2 in:4 out:8 | FileCheck %s --check-prefix=EARLY
; EARLY: error: data race on a load at byte 0 of shared 'tile', in thread (1, 0, 0)
define ptx_kernel void @early_barrier(ptr addrspace(1) %from, ptr %to) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %t
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %mine, ptr addrspace(1) %from)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void @llvm.nvvm.cp.async.wait.all()
  %x = load i32, ptr addrspace(3) @tile
  %out = getelementptr i32, ptr %to, i32 %t
  store i32 %x, ptr %out
  ret void
}

; Only the wanted bytes are read, and zeros follow them.
; RUN: selvage-emulate %s --kernel zero_fill in:12 out:16 12 --print | FileCheck %s --check-prefix=FILL -DWORDS="0 1 2 0"
; RUN: selvage-emulate %s --kernel zero_fill 0 out:16 0 --print | FileCheck %s --check-prefix=FILL -DWORDS="0 0 0 0"
; RUN: not selvage-emulate %s --kernel zero_fill in:12 out:16 16 | FileCheck %s --check-prefix=PAST
; FILL: words: [[WORDS]]{{$}}
; PAST: error: out-of-bounds load of 16 bytes at byte 0 of argument 0, which has 12 bytes
define ptx_kernel void @zero_fill(ptr addrspace(1) %from, ptr %to, i32 %bytes) {
  call void @llvm.nvvm.cp.async.cg.shared.global.16.s(ptr addrspace(3) @tile, ptr addrspace(1) %from, i32 %bytes)
  call void @llvm.nvvm.cp.async.wait.all()
  %x = load <4 x i32>, ptr addrspace(3) @tile
  store <4 x i32> %x, ptr %to
  ret void
}

; The first `n` lanes read eight rows, `stride` words apart.
; RUN: selvage-emulate %s --kernel rows --block 32 32 36 0 out:128 --counters | FileCheck %s --check-prefix=BANKS -DCONFLICTS=0
; RUN: selvage-emulate %s --kernel rows --block 32 32 32 0 out:128 --counters | FileCheck %s --check-prefix=BANKS -DCONFLICTS=7
; RUN: not selvage-emulate %s --kernel rows --block 32 32 2 0 out:128 | FileCheck %s --check-prefix=SKEWED
; RUN: not selvage-emulate %s --kernel rows --block 32 32 4 1 out:128 | FileCheck %s --check-prefix=UNSET
; RUN: not selvage-emulate %s --kernel rows --block 32 16 4 0 out:128 | FileCheck %s --check-prefix=GUARDED
; RUN: not selvage-emulate %s --kernel rows --block 24 32 4 0 out:128 | FileCheck %s --check-prefix=SHORT
; BANKS: "bank_conflicts": [[CONFLICTS]]{{$}}
; SKEWED: error: misaligned load of 16 bytes at byte 8 of shared 'tile'
; UNSET: error: an uninitialized value is stored
; UNSET: note: {{.*}} of shared 'tile', which was never set
; GUARDED: error: a matrix instruction needs lane 31, which does not take part
; SHORT: error: a matrix instruction needs a whole warp, and this one has 24 lanes
define ptx_kernel void @rows(i32 %n, i32 %stride, i1 %stores, ptr %to) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %inside = icmp ult i32 %t, %n
  br i1 %inside, label %then, label %end
then:
  %i = mul i32 %t, %stride
  %row = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  %x = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16(ptr addrspace(3) %row)
  %y = select i1 %stores, i32 %x, i32 0
  %out = getelementptr i32, ptr %to, i32 %t
  store i32 %y, ptr %out
  br label %end
end:
  ret void
}

; Eight lanes copy 16 bytes each, `stride` words apart.
; RUN: selvage-emulate %s --kernel spread --block 8 in:16 4 --counters | FileCheck %s --check-prefix=BANKS -DCONFLICTS=0
; RUN: selvage-emulate %s --kernel spread --block 8 in:16 32 --counters | FileCheck %s --check-prefix=BANKS -DCONFLICTS=7
define ptx_kernel void @spread(ptr addrspace(1) %from, i32 %stride) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %i = mul i32 %t, %stride
  %row = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  call void @llvm.nvvm.cp.async.cg.shared.global.16(ptr addrspace(3) %row, ptr addrspace(1) %from)
  call void @llvm.nvvm.cp.async.wait.all()
  ret void
}
