// DEFINE: %{run} = selvage run %s --target cpu --reference twice

func.func private @twice(%a: tensor<8xi32>) -> tensor<8xi32> {
  %b = arith.addi %a, %a : tensor<8xi32>
  return %b : tensor<8xi32>
}

// RUN: %{run} --function right | FileCheck %s --check-prefix=RIGHT
// RIGHT: matches the reference: 8 values identical
// RUN: selvage run %s --target cpu --function right | FileCheck %s --check-prefix=UNCHECKED
// UNCHECKED: not checked: loop IR needs a --reference
// RUN: %exits 1 selvage run %s --target cpu --function right --check 2>&1 | FileCheck %s --check-prefix=NO-REFERENCE
// NO-REFERENCE: error: @right is not made of upstream ops
func.func @right(%a: memref<8xi32> {loop.read_only}) -> memref<8xi32> {
  %b = loop.alloc "B" global : memref<8xi32>
  loop.for %i in 8 {
    %x = loop.load %a[%i] : memref<8xi32>
    %y = arith.addi %x, %x : i32
    loop.store %y, %b[%i] : memref<8xi32>
  }
  return %b : memref<8xi32>
}

// RUN: %exits 2 %{run} --function stops_early --values 3..3 2>&1 | FileCheck %s --check-prefix=EARLY
// EARLY: wrong-kernels.mlir:5:3: error: result 0 differs from the reference at [7]: got {{.+}}, expected 6; 1 of 8 values differ
func.func @stops_early(%a: memref<8xi32> {loop.read_only}) -> memref<8xi32> {
  %b = loop.alloc "B" global : memref<8xi32>
  loop.for %i in 7 {
    %x = loop.load %a[%i] : memref<8xi32>
    %y = arith.addi %x, %x : i32
    loop.store %y, %b[%i] : memref<8xi32>
  }
  return %b : memref<8xi32>
}

// RUN: %exits 2 selvage run %s --target cpu --skip-proof --function writes_past --input 8 --input 9 2>&1 | FileCheck %s --check-prefix=PAST
// PAST: error: out-of-bounds write at byte 32 of argument 0, which spans 32 bytes
// RUN: %exits 2 selvage run %s --target cpu --skip-proof --function writes_past --input 8 --input -1 2>&1 | FileCheck %s --check-prefix=BEFORE
// BEFORE: error: out-of-bounds write at byte -8 of argument 0
func.func @writes_past(%out: memref<8xi32>, %end: index) {
  %zero = arith.constant 0 : i32
  loop.store %zero, %out[%end - 1] : memref<8xi32>
  return
}
