// Wrong kernels in loop IR, let past the proof, are caught at their own lines.

// DEFINE: %{run} = %exits 2 selvage run %s --target emulator --skip-proof --function

// RUN: %{run} unguarded_init 2>&1 | FileCheck %s --check-prefix=INIT
func.func @unguarded_init(%sums: memref<101xf32>) {
  %zero = arith.constant 0.0 : f32
  loop.kernel (%b = block_x in 2, %t = thread_x in 100) {
    // INIT: loop-ir.mlir:[[@LINE+1]]:5: error: out-of-bounds store of 4 bytes at byte 404 {{.*}} in thread (1, 0, 0) of block (1, 0, 0)
    loop.store %zero, %sums[%b * 100 + %t] : memref<101xf32>
  }
  return
}

// RUN: %{run} misaligned_pair 2>&1 | FileCheck %s --check-prefix=PAIR
func.func @misaligned_pair(%a: memref<3xf16>, %b: memref<2xf16>) {
  loop.kernel () {
    // PAIR: loop-ir.mlir:[[@LINE+1]]:10: error: misaligned load of 4 bytes at byte 2
    %v = loop.load %a[1] align 4 : memref<3xf16>, vector<2xf16>
    loop.store %v, %b[0] align 4 : memref<2xf16>, vector<2xf16>
  }
  return
}

// RUN: %{run} four_byte_char3 2>&1 | FileCheck %s --check-prefix=CHAR3
func.func @four_byte_char3(%a: memref<15xi8>, %b: memref<4xi8>) {
  loop.kernel () {
    // CHAR3: loop-ir.mlir:[[@LINE+1]]:10: error: out-of-bounds load of 4 bytes at byte 12
    %v = loop.load %a[12] align 4 : memref<15xi8>, vector<4xi8>
    loop.store %v, %b[0] align 4 : memref<4xi8>, vector<4xi8>
  }
  return
}

// RUN: %{run} subwarp_max 2>&1 | FileCheck %s --check-prefix=MAX
func.func @subwarp_max(%a: memref<3xf32>, %b: memref<3xf32>) {
  %one = arith.constant 1 : i32
  %warp = arith.constant 32 : i32
  loop.kernel (%t = thread_x in 3) {
    %mine = loop.load %a[%t] : memref<3xf32>
    %other, %valid = gpu.shuffle down %mine, %one, %warp : f32
    %top = arith.maximumf %mine, %other : f32
    // MAX: loop-ir.mlir:[[@LINE+2]]:5: error: {{.*}}absent lane{{.*}} in thread (2, 0, 0)
    // MAX: loop-ir.mlir:[[@LINE-3]]:22: note:
    loop.store %top, %b[%t] : memref<3xf32>
  }
  return
}
