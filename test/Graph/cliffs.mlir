// A stage that no tuned rule takes is named, with the reason.
//
// RUN: selvage-opt %s --convert-linalg-to-loop --sched-auto --verify-diagnostics -o /dev/null
// RUN: selvage explain %s --function decay --format json | FileCheck %s
// CHECK: "rule": "generic"
// RUN: %both %s --function decay
// RUN: %both %s --function smooth

func.func @decay(%x: tensor<40x9xf32>, %start: tensor<40xf32>) -> tensor<40xf32> {
  // expected-warning @below {{stage 'D' gets the generic rule: its body is no known reduction}}
  %r = linalg.reduce ins(%x : tensor<40x9xf32>) outs(%start : tensor<40xf32>) dimensions = [1] {sched.name = "D"}
    (%next: f32, %sum: f32) {
      %faded = math.tanh %sum : f32
      %new = arith.addf %faded, %next : f32
      linalg.yield %new : f32
    }
  return %r : tensor<40xf32>
}

func.func @smooth(%x: memref<2001xi32>) {
  %before = memref.subview %x[0] [2000] [1] : memref<2001xi32> to memref<2000xi32, strided<[1]>>
  %after = memref.subview %x[1] [2000] [1] : memref<2001xi32> to memref<2000xi32, strided<[1], offset: 1>>
  // expected-warning @below {{stage 'S' runs in one thread: its iterations may depend on each other}}
  linalg.sub {sched.name = "S"} ins(%after, %before : memref<2000xi32, strided<[1], offset: 1>>, memref<2000xi32, strided<[1]>>)
    outs(%after : memref<2000xi32, strided<[1], offset: 1>>)
  return
}
