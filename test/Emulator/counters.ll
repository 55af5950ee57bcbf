; Each thread copies 16 bytes, from `stride` vectors apart.
; RUN: selvage-emulate %s --kernel copy --grid 2 --block 40 in:2560 out:1280 1 --counters | FileCheck %s --check-prefixes=COPY,DENSE
; RUN: selvage-emulate %s --kernel copy --grid 2 --block 40 in:2560 out:1280 2 --counters | FileCheck %s --check-prefixes=COPY,SPARSE
; RUN: selvage-emulate %s --kernel copy --grid 2 --block 40 in:2560 out:1280 0 --counters | FileCheck %s --check-prefixes=COPY,SAME
; COPY:        "launches": 1,
; COPY-NEXT:   "threads": 80,
; COPY-NEXT:   "global_loads": {
; COPY-NEXT:     "16": 80{{$}}
; COPY:        "global_stores": {
; COPY-NEXT:     "16": 80{{$}}
; DENSE:       "sectors_requested": 80,
; DENSE-NEXT:  "sectors_touched": 80,
; SPARSE:      "sectors_requested": 120,
; SPARSE-NEXT: "sectors_touched": 120,
; SAME:        "sectors_requested": 44,
; SAME-NEXT:   "sectors_touched": 42,

; A million threads.
; RUN: selvage-emulate %s --kernel copy --grid 4096 --block 256 in:16777216 out:16777216 1 --counters | FileCheck %s --check-prefix=MILLION
; MILLION: "threads": 1048576,
; MILLION: "sectors_touched": 1048576,
define ptx_kernel void @copy(ptr %from, ptr %to, i32 %stride) {
  %b = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %n = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %b, %n
  %i = add i32 %first, %t
  %j = mul i32 %i, %stride
  %in = getelementptr <4 x float>, ptr %from, i32 %j
  %out = getelementptr <4 x float>, ptr %to, i32 %i
  %x = load <4 x float>, ptr %in
  store <4 x float> %x, ptr %out
  ret void
}

; Lane `i` stores in iteration `i` only, so no two share a request.
; RUN: selvage-emulate %s --kernel in_turn --block 8 out:32 8 --counters | FileCheck %s --check-prefix=TURNS
; TURNS:      "sectors_requested": 8,
; TURNS-NEXT: "sectors_touched": 1,
define ptx_kernel void @in_turn(ptr %to, i32 %n) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %out = getelementptr i32, ptr %to, i32 %t
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch]
  %mine = icmp eq i32 %i, %t
  br i1 %mine, label %then, label %latch
then:
  store volatile i32 %i, ptr %out
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

@tile = internal addrspace(3) global [4096 x i32] undef, align 16

; A word, then 16 bytes, at a stride in units of each.
; RUN: selvage-emulate %s --kernel banks --block 32 1 1 --counters | FileCheck %s --check-prefix=BANKS -DCONFLICTS=0
; RUN: selvage-emulate %s --kernel banks --block 32 0 0 --counters | FileCheck %s --check-prefix=BANKS -DCONFLICTS=0
; RUN: selvage-emulate %s --kernel banks --block 32 33 9 --counters | FileCheck %s --check-prefix=BANKS -DCONFLICTS=0
; RUN: selvage-emulate %s --kernel banks --block 32 32 1 --counters | FileCheck %s --check-prefix=BANKS -DCONFLICTS=31
; RUN: selvage-emulate %s --kernel banks --block 32 1 2 --counters | FileCheck %s --check-prefix=BANKS -DCONFLICTS=4
; BANKS:      "shared_stores": {
; BANKS-NEXT:   "4": 32,
; BANKS-NEXT:   "16": 32
; BANKS:      "shuffles": 32,
; BANKS-NEXT: "barriers": 32,
; BANKS-NEXT: "bank_conflicts": [[CONFLICTS]]{{$}}
define ptx_kernel void @banks(i32 %words, i32 %vectors) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %x = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %t, i32 1, i32 31)
  %i = mul i32 %t, %words
  %word = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  store volatile i32 %x, ptr addrspace(3) %word
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %j = mul i32 %t, %vectors
  %vector = getelementptr <4 x i32>, ptr addrspace(3) @tile, i32 %j
  store volatile <4 x i32> zeroinitializer, ptr addrspace(3) %vector
  ret void
}
