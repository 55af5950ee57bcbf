// RUN: selvage-opt %s --convert-linalg-to-loop --sched-auto | FileCheck %s
// RUN: selvage-opt %s --convert-linalg-to-loop --sched-auto="gpu=false" | FileCheck %s --check-prefix CPU
// RUN: %both %s --function elementwise --input 67x71
// RUN: %both %s --function carried_by_rows

// CHECK-LABEL: sched.schedule @auto for @elementwise
// CHECK:         sched.coalesce
// CHECK:         %[[ALL:.+]] = sched.loops
// CHECK:         sched.split %[[ALL]] by 256, 8 aligned to
// CHECK-NEXT:    sched.bind %{{.+}} to block_x
// CHECK-NEXT:    sched.bind %{{.+}} to thread_x
// CHECK-NEXT:    sched.vectorize
// CPU-LABEL:   sched.schedule @auto for @elementwise
// CPU:           sched.parallel
func.func @elementwise(%a: tensor<?x?xf16>) -> tensor<?x?xf16> {
  %r = arith.negf %a : tensor<?x?xf16>
  return %r : tensor<?x?xf16>
}

// Each row subtracts the one above it, which is no scan. So the columns move outside.
// CHECK-LABEL: sched.schedule @auto for @carried_by_rows
// CHECK:         sched.reorder %[[COLUMN:.+]], %{{.+}}
// CHECK-NEXT:    sched.split %[[COLUMN]] by 256{{$}}
func.func @carried_by_rows(%a: memref<70x80xi32>) {
  %above = memref.subview %a[0, 0] [69, 80] [1, 1] : memref<70x80xi32> to memref<69x80xi32, strided<[80, 1]>>
  %below = memref.subview %a[1, 0] [69, 80] [1, 1] : memref<70x80xi32> to memref<69x80xi32, strided<[80, 1], offset: 80>>
  linalg.sub ins(%below, %above : memref<69x80xi32, strided<[80, 1], offset: 80>>, memref<69x80xi32, strided<[80, 1]>>)
      outs(%below : memref<69x80xi32, strided<[80, 1], offset: 80>>)
  return
}

// CHECK-LABEL: func @scheduled
// CHECK-NOT:   @auto
func.func @scheduled(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = arith.negf %a : tensor<4xf32>
  return %r : tensor<4xf32>
}
sched.schedule @mine for @scheduled {
}
