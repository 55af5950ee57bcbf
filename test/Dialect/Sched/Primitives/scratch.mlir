// An array that a stage's body declares is none of its outputs.

// RUN: selvage-opt %s --convert-scf-to-loop --sched-apply=gpu=0 | FileCheck %s
// RUN: selvage run %s --target cpu

// CHECK: loop.stage "arg1.local.in"
func.func @scratch(%a: memref<8xf32>, %b: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %pair = memref.alloca() : memref<2xf32>
    %x = affine.load %a[%i] : memref<8xf32>
    affine.store %x, %pair[0] : memref<2xf32>
    affine.store %x, %pair[1] : memref<2xf32>
    %y = affine.load %pair[%i mod 2] : memref<2xf32>
    affine.store %y, %b[%i] : memref<8xf32>
  } {sched.name = "B"}
  return
}

sched.schedule @cached for @scratch {
  %b = sched.stage "B"
  %copy = sched.cache_write %b output 0 in local
}
