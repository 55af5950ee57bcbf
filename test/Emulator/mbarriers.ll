; Faults of mbarriers and tensor maps. Verify/rings.mlir has those of a whole ring.

@shared = external addrspace(3) global [0 x i8], align 1024

; Thread 0 copies a box to byte 1024, and each thread then stores one word of it.
; DEFINE: %{box} = selvage-emulate %s --kernel box --block 2 --shared 2048
; RUN: %{box} map:4:0:3x4:2x4:in:48 out:8 2 32 0 1 --print | FileCheck %s --check-prefix=EDGE
; EDGE: words: 8 0{{$}}

; RUN: not %{box} map:4:0:3x4:2x4:in:48 out:8 0 32 1 1 | FileCheck %s --check-prefix=PARITY
; PARITY: error: data race on a load at byte 1024
; PARITY: note: races with this store by the TMA unit
; RUN: not %{box} map:4:0:3x4:2x4:in:48 out:8 0 16 0 1 | FileCheck %s --check-prefix=FEW
; FEW: error: deadlock: phase 0 of the mbarrier at byte 0 still needs 0 arrivals and -16 bytes
; RUN: not %{box} map:4:0:3x4:2x4:in:48 out:8 0 32 0 2 | FileCheck %s --check-prefix=COUNT
; COUNT: error: deadlock: {{.*}} still needs 1 arrivals and 0 bytes
; RUN: not %{box} map:4:0:3x3:2x4:in:48 out:8 0 32 0 1 | FileCheck %s --check-prefix=STRIDE
; STRIDE: error: bad tensor map: a stride must be a multiple of 16
; RUN: not %{box} map:4:0:3x4:2x4:in:48+4 out:8 0 32 0 1 | FileCheck %s --check-prefix=BASE
; BASE: error: bad tensor map: the base must be a multiple of 16
define ptx_kernel void @box(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %map, ptr addrspace(1) %to,
                            i32 %row, i32 %bytes, i32 %parity, i32 %arrivals) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %t, 0
  call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], $2;", "b,r,r"(i1 %first, i32 0, i32 %arrivals)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void asm sideeffect "@$0 mbarrier.arrive.expect_tx.shared.b64 _, [$1], $2;", "b,r,r"(i1 %first, i32 0, i32 %bytes)
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %first, i32 1024, ptr %map, i32 0, i32 %row, i32 0)
  %skips = icmp ne i32 %parity, 0
  br i1 %skips, label %read, label %wait
wait:
  call void asm sideeffect "{ .reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [$0], $1; @!p bra.uni again; }", "r,r,~{memory}"(i32 0, i32 %parity)
  br label %read
read:
  %vector = add i32 %t, 64
  %at = getelementptr i128, ptr addrspace(3) @shared, i32 %vector
  %x = load i32, ptr addrspace(3) %at
  %out = getelementptr i32, ptr addrspace(1) %to, i32 %t
  store i32 %x, ptr addrspace(1) %out
  ret void
}

; RUN: not selvage-emulate %s --kernel early --block 2 --shared 8 | FileCheck %s --check-prefix=EARLY
; EARLY: error: the mbarrier at byte 0 may not be initialized, in thread (1, 0, 0)
define ptx_kernel void @early() {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %t, 0
  call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 2;", "b,r"(i1 %first, i32 0)
  call void asm sideeffect "mbarrier.arrive.shared.b64 _, [$0];", "r"(i32 0)
  ret void
}

; RUN: not selvage-emulate %s --kernel overwritten --shared 8 | FileCheck %s --check-prefix=OVER
; OVER: error: access to byte 0 of the dynamic shared memory while it holds an mbarrier
define ptx_kernel void @overwritten() {
  call void asm sideeffect "mbarrier.init.shared::cta.b64 [$0], 1;", "r,~{memory}"(i32 0)
  store i32 0, ptr addrspace(3) @shared
  ret void
}

; A named barrier orders the threads that take part, and no others.
; RUN: selvage-emulate %s --kernel named --block 96 --shared 4 out:384 64
; RUN: not selvage-emulate %s --kernel named --block 96 --shared 4 out:384 96 | FileCheck %s --check-prefix=NAMED
; NAMED: error: data race on a {{load|store}} at byte 0
define ptx_kernel void @named(ptr addrspace(1) %to, i32 %readers) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %t, 0
  br i1 %first, label %write, label %meet
write:
  store i32 7, ptr addrspace(3) @shared
  br label %meet
meet:
  %takes_part = icmp ult i32 %t, 64
  br i1 %takes_part, label %barrier, label %after
barrier:
  call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 1, i32 64)
  br label %after
after:
  %reads = icmp ult i32 %t, %readers
  br i1 %reads, label %read, label %end
read:
  %x = load i32, ptr addrspace(3) @shared
  %out = getelementptr i32, ptr addrspace(1) %to, i32 %t
  store i32 %x, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
