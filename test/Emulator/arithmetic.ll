; What a GPU computes where a host would trap, round twice or fuse. Operands
; are parameters, so that nothing is folded.

; Division by zero and the least integer by -1 do not trap.
; RUN: selvage-emulate %s --kernel divide out:4 7 0 --print | FileCheck %s -DWORDS=-1
; RUN: selvage-emulate %s --kernel divide out:4 0x80000000 0xffffffff --print | FileCheck %s -DWORDS=-2147483648
; RUN: selvage-emulate %s --kernel divide out:4 0xfffffff9 2 --print | FileCheck %s -DWORDS=-3
; CHECK: words: [[WORDS]]{{$}}
define ptx_kernel void @divide(ptr %to, i32 %a, i32 %b) {
  %q = sdiv i32 %a, %b
  store i32 %q, ptr %to
  ret void
}

; With x = 1 + 2^-12, x * x - (1 + 2^-11) is 2^-24 if it is fused, and else 0.
; RUN: selvage-emulate %s --kernel contract out:8 0x3f800800 0x3f800800 0x3f801000 --print | FileCheck %s -DWORDS="864026624 0"
define ptx_kernel void @contract(ptr %to, float %x, float %y, float %c) {
  %free = fmul contract float %x, %x
  %fused = fsub contract float %free, %c
  store float %fused, ptr %to
  %strict = fmul float %y, %y
  %rounded = fsub float %strict, %c
  %second = getelementptr float, ptr %to, i32 1
  store float %rounded, ptr %second
  ret void
}

; A tie goes to even in both half types, and denormals stay.
; RUN: selvage-emulate %s --kernel halves out:8 0x00013c01 0x00011000 0x00013f81 0x00013b80 --print | FileCheck %s -DWORDS="146434 147330"
define ptx_kernel void @halves(ptr %to, <2 x half> %a, <2 x half> %b, <2 x bfloat> %c, <2 x bfloat> %d) {
  %half = fadd <2 x half> %a, %b
  store <2 x half> %half, ptr %to
  %brain = fadd <2 x bfloat> %c, %d
  %second = getelementptr i32, ptr %to, i32 1
  store <2 x bfloat> %brain, ptr %second
  ret void
}

; 1 + 2^-30, rounded up; and 1e10, which clamps.
; RUN: selvage-emulate %s --kernel directed out:8 0x30800000 0x501502f9 --print | FileCheck %s -DWORDS="1065353217 2147483647"
define ptx_kernel void @directed(ptr %to, float %tiny, float %huge) {
  %up = call float @llvm.nvvm.add.rp.f(float 1.0, float %tiny)
  store float %up, ptr %to
  %clamped = fptosi float %huge to i32
  %second = getelementptr i32, ptr %to, i32 1
  store i32 %clamped, ptr %second
  ret void
}

; A NaN converts to 0, unless either side has 64 bits.
; RUN: selvage-emulate %s --kernel nan out:16 0x7fc00000 0x7ff8000000000000 --print | FileCheck %s -DWORDS="0 -2147483648 0 -2147483648"
define ptx_kernel void @nan(ptr %to, float %single, double %double) {
  %long = fptosi float %single to i64
  store i64 %long, ptr %to
  %zero = fptosi float %single to i32
  %third = getelementptr i32, ptr %to, i32 2
  store i32 %zero, ptr %third
  %sign = fptoui double %double to i32
  %fourth = getelementptr i32, ptr %to, i32 3
  store i32 %sign, ptr %fourth
  ret void
}

; A shift by the width or more moves every bit out.
; RUN: selvage-emulate %s --kernel shifts out:12 0x80000005 33 --print | FileCheck %s -DWORDS="0 0 -1"
define ptx_kernel void @shifts(ptr %to, i32 %x, i32 %amount) {
  %left = shl i32 %x, %amount
  store i32 %left, ptr %to
  %right = lshr i32 %x, %amount
  %second = getelementptr i32, ptr %to, i32 1
  store i32 %right, ptr %second
  %signed = ashr i32 %x, %amount
  %third = getelementptr i32, ptr %to, i32 2
  store i32 %signed, ptr %third
  ret void
}

; Bytes are picked by a permute, by a funnel shift and by a run-time index.
; RUN: selvage-emulate %s --kernel bytes out:12 0x03020100 0x87060504 2 --print | FileCheck %s -DWORDS="-16514813 84148994 2"
define ptx_kernel void @bytes(ptr %to, i32 %low, i32 %high, i32 %i) {
  %picked = call i32 @llvm.nvvm.prmt(i32 %low, i32 %high, i32 u0xf413)
  store i32 %picked, ptr %to
  %bits = shl i32 %i, 3
  %window = call i32 @llvm.fshr.i32(i32 %high, i32 %low, i32 %bits)
  %second = getelementptr i32, ptr %to, i32 1
  store i32 %window, ptr %second
  %lanes = bitcast i32 %low to <4 x i8>
  %lane = extractelement <4 x i8> %lanes, i32 %i
  %wide = zext i8 %lane to i32
  %third = getelementptr i32, ptr %to, i32 2
  store i32 %wide, ptr %third
  ret void
}

; A constant may be an expression that nothing has folded.
; RUN: selvage-emulate %s --kernel unfolded out:8 --print | FileCheck %s -DWORDS="65537 65537"
define ptx_kernel void @unfolded(ptr %to) {
  store volatile i64 bitcast (<4 x i16> splat (i16 1) to i64), ptr %to
  ret void
}

; RUN: selvage-emulate %s --kernel nested out:4 --print | FileCheck %s -DWORDS="1074266112"
define ptx_kernel void @nested(ptr %to) {
  store volatile i32 extractelement (
      <2 x i32> bitcast (<1 x double> splat (double 3.0) to <2 x i32>), i64 1), ptr %to
  ret void
}
