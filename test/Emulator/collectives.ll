; RUN: selvage-emulate %s --kernel guarded_barrier --block 64 64
; RUN: not selvage-emulate %s --kernel guarded_barrier --block 64 48 | FileCheck %s --check-prefix=GUARDED
define ptx_kernel void @guarded_barrier(i32 %n) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %inside = icmp ult i32 %t, %n
  br i1 %inside, label %then, label %end
then:
  ; GUARDED: collectives.ll:[[@LINE+2]]:3: error: divergent barrier: not every thread of the block reaches it, in thread (0, 0, 0)
  ; GUARDED: note: thread (48, 0, 0) has exited
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br label %end
end:
  ret void
}

; RUN: not selvage-emulate %s --kernel two_barriers --block 64 out:8 | FileCheck %s --check-prefix=TWO
define ptx_kernel void @two_barriers(ptr %to) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %low = icmp ult i32 %t, 32
  br i1 %low, label %then, label %else
then:
  store volatile i32 0, ptr %to
  ; TWO: collectives.ll:[[@LINE+1]]:3: error: divergent barrier
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
else:
  ; TWO: collectives.ll:[[@LINE+1]]:3: note: thread (32, 0, 0) waits at this barrier
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  store volatile i16 1, ptr %to
  ret void
}

; The first `n` threads shuffle.
; RUN: selvage-emulate %s --kernel masked --block 32 out:128 4 0xf --print | FileCheck %s --check-prefix=SWAPPED
; RUN: not selvage-emulate %s --kernel masked --block 32 out:128 4 0x1f | FileCheck %s --check-prefix=WIDE
; RUN: not selvage-emulate %s --kernel masked --block 32 out:128 4 0x3 | FileCheck %s --check-prefix=NARROW
; SWAPPED: words: 1 0 3 2 and then unwritten bytes
define ptx_kernel void @masked(ptr %to, i32 %n, i32 %mask) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %inside = icmp ult i32 %t, %n
  br i1 %inside, label %then, label %end
then:
  ; WIDE: collectives.ll:[[@LINE+3]]:3: error: bad shuffle mask 0x0000001f: it names lane 4, which does not take part, in thread (0, 0, 0)
  ; WIDE: note: thread (4, 0, 0) has exited
  ; NARROW: collectives.ll:[[@LINE+1]]:3: error: bad shuffle mask 0x00000003: it leaves out lane 2, which executes it, in thread (2, 0, 0)
  %x = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 %mask, i32 %t, i32 1, i32 31)
  %out = getelementptr i32, ptr %to, i32 %t
  store i32 %x, ptr %out
  br label %end
end:
  ret void
}

; A max over three threads, in which a lane ignores partners from `limit` up.
; RUN: selvage-emulate %s --kernel subwarp_max --block 3 out:12 3 --print | FileCheck %s --check-prefix=MAX
; RUN: not selvage-emulate %s --kernel subwarp_max --block 3 out:12 32 | FileCheck %s --check-prefix=ABSENT
; MAX: words: -7 -7 -7{{$}}
define ptx_kernel void @subwarp_max(ptr %to, i32 %limit) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %x0 = sub i32 %t, 9
  %y0 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %x0, i32 2, i32 31)
  %partner0 = add i32 %t, 2
  %counts0 = icmp ult i32 %partner0, %limit
  %max0 = call i32 @llvm.smax.i32(i32 %x0, i32 %y0)
  %x1 = select i1 %counts0, i32 %max0, i32 %x0
  %y1 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %x1, i32 1, i32 31)
  %x2 = call i32 @llvm.smax.i32(i32 %x1, i32 %y1)
  %all = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %x2, i32 0, i32 31)
  %out = getelementptr i32, ptr %to, i32 %t
  store i32 %all, ptr %out
  ; ABSENT: collectives.ll:[[@LINE-1]]:3: error: a value shuffled from an absent lane is stored at byte 0 of argument 0, in thread (0, 0, 0)
  ; ABSENT: collectives.ll:[[@LINE-11]]:3: note: thread (1, 0, 0) read it here from lane 3, which did not take part
  ret void
}

; In segments of four lanes. A lane whose source is out of range keeps its value.
; RUN: selvage-emulate %s --kernel segments --block 8 out:32 out:32 out:32 out:32 --print | FileCheck %s --check-prefix=SEGMENTS
; SEGMENTS:      words: 0 0 1 2 4 4 5 6{{$}}
; SEGMENTS-NEXT: words: 2 3 2 3 6 7 6 7{{$}}
; SEGMENTS-NEXT: words: 1 1 0 0 1 1 0 0{{$}}
; SEGMENTS-NEXT: words: 1 1 1 1 5 5 5 5{{$}}
define ptx_kernel void @segments(ptr %ups, ptr %downs, ptr %flags, ptr %picks) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %up = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 255, i32 %t, i32 1, i32 u0x1c00)
  %pair = call {i32, i1} @llvm.nvvm.shfl.sync.down.i32p(i32 255, i32 %t, i32 2, i32 u0x1c1f)
  %pick = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 255, i32 %t, i32 5, i32 u0x1c1f)
  %down = extractvalue {i32, i1} %pair, 0
  %valid = extractvalue {i32, i1} %pair, 1
  %flag = zext i1 %valid to i32
  %a = getelementptr i32, ptr %ups, i32 %t
  %b = getelementptr i32, ptr %downs, i32 %t
  %c = getelementptr i32, ptr %flags, i32 %t
  %d = getelementptr i32, ptr %picks, i32 %t
  store i32 %up, ptr %a
  store i32 %down, ptr %b
  store i32 %flag, ptr %c
  store i32 %pick, ptr %d
  ret void
}
