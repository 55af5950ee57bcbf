// An atomic races with a plain access, whichever ran first, and with no other atomic.

// DEFINE: %{races} = %exits 2 selvage run %s --target emulator --skip-proof --function

// RUN: selvage run %s --target emulator --function combine --values 5..5 --print | FileCheck %s
// CHECK: 101 -31 37 5 5
func.func @combine(%a: memref<5xi64>) {
  loop.kernel (%b = block_x in 3, %t = thread_x in 32) {
    %one = arith.constant 1 : i64
    %bit = arith.constant 32 : i64
    %negated = loop.index -%t
    %x = arith.index_cast %negated : index to i64
    loop.atomic addi %one, %a[0] : memref<5xi64>
    loop.atomic minsi %x, %a[1] : memref<5xi64>
    loop.atomic ori %bit, %a[2] : memref<5xi64>
    loop.atomic xori %bit, %a[3] : memref<5xi64>
    loop.atomic minui %bit, %a[4] : memref<5xi64>
  }
  return
}

// The atomic of the block that loads does not hide the other's.
// RUN: %{races} load_after 2>&1 | FileCheck %s --check-prefix=AFTER
// AFTER: error: data race on a load at byte 0 {{.*}} of block (1, 0, 0)
func.func @load_after(%a: memref<i32>, %to: memref<i32>, %x: i32) {
  loop.kernel (%t = block_x in 2) {
    loop.atomic addi %x, %a[] : memref<i32>
    loop.if (%t == 1) {
      %sum = loop.load %a[] : memref<i32>
      loop.store %sum, %to[] : memref<i32>
    }
  }
  return
}

// RUN: %{races} store_before 2>&1 | FileCheck %s --check-prefix=BEFORE
// BEFORE: error: data race on a store at byte 0 {{.*}} of block (1, 0, 0)
func.func @store_before(%a: memref<f32>, %x: f32) {
  loop.kernel (%t = block_x in 2) {
    loop.if (%t == 0) {
      loop.store %x, %a[] : memref<f32>
    }
    loop.atomic addf %x, %a[] : memref<f32>
  }
  return
}
