// RUN: %each_schedule %s | FileCheck %s

func.func @stencil(%a: tensor<22xf32>) -> tensor<20xf32> {
  %b = arith.negf %a {sched.name = "B"} : tensor<22xf32>
  %left = tensor.extract_slice %b[0] [20] [1] : tensor<22xf32> to tensor<20xf32>
  %right = tensor.extract_slice %b[2] [20] [1] : tensor<22xf32> to tensor<20xf32>
  %c = arith.addf %left, %right {sched.name = "C"} : tensor<20xf32>
  return %c : tensor<20xf32>
}

// CHECK-LABEL: @halo:
// CHECK:       loop.for %i_outer in 3
// CHECK-NEXT:  loop.alloc "B" local : memref<10xf32>
// CHECK-NEXT:  loop.for %i in 10
// CHECK-NEXT:  loop.stage "B" (%vi = %i_outer * 8 + %i in 22)
sched.schedule @halo for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 8
  sched.compute_at %b under %io
}

// CHECK-LABEL: @moved_again:
// CHECK:       loop.for %i_inner in 8
// CHECK-NEXT:  loop.alloc "B" local : memref<3xf32>
sched.schedule @moved_again for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 8
  sched.compute_at %b under %io
  sched.compute_at %b under %ii
}

// CHECK-LABEL: @strided_tiles:
// CHECK:       loop.stage "B" (%vi = %i_inner + %i in 22)
sched.schedule @strided_tiles for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %io, %ii = sched.split %i by 3
  sched.reorder %ii, %io
  sched.compute_at %b under %ii
}

// CHECK-LABEL: @refused_scheduled:
sched.schedule @refused_scheduled for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %t = sched.loops %b
  %to, %ti = sched.split %t by 2
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot compute stage 'B' under loop 'i': its loops were already scheduled
  // CHECK: note: scheduled here
  sched.compute_at %b under %i
}

// CHECK-LABEL: @refused_consumer:
sched.schedule @refused_consumer for @stencil {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  %t = sched.loops %b
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot compute stage 'C' under loop 'i': no stage in that loop reads it
  // CHECK: note: the stage is here
  sched.compute_at %c under %t
}

func.func @fan(%a: tensor<12xf32>) -> (tensor<12xf32>, tensor<12xf32>) {
  %b = arith.negf %a {sched.name = "B"} : tensor<12xf32>
  %c = arith.mulf %b, %a {sched.name = "C"} : tensor<12xf32>
  %d = arith.addf %b, %a {sched.name = "D"} : tensor<12xf32>
  return %c, %d : tensor<12xf32>, tensor<12xf32>
}

// CHECK-LABEL: @later_consumer:
// CHECK:       loop.alloc "B" global : memref<12xf32>
sched.schedule @later_consumer for @fan {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  sched.compute_at %b under %i
}

// CHECK-LABEL: @refused_starved:
sched.schedule @refused_starved for @fan {
  %b = sched.stage "B"
  %d = sched.stage "D"
  %i = sched.loops %d
  // CHECK: :[[@LINE+2]]:{{.*}} error: cannot compute stage 'B' under loop 'i': stage 'C' reads it outside that loop
  // CHECK: note: stage 'C' reads 'B' here
  sched.compute_at %b under %i
}

func.func @evens(%a: tensor<12xf32>) -> (tensor<12xf32>, tensor<6xf32>) {
  %b = arith.negf %a {sched.name = "B"} : tensor<12xf32>
  %even = tensor.extract_slice %b[0] [6] [2] : tensor<12xf32> to tensor<6xf32>
  %c = math.absf %even {sched.name = "C"} : tensor<6xf32>
  return %b, %c : tensor<12xf32>, tensor<6xf32>
}

// CHECK-LABEL: @refused_partly_computed:
sched.schedule @refused_partly_computed for @evens {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: 'B' is a result, and the stages in that loop may not need all of it
  // CHECK: note: stage 'C' reads 'B' here
  sched.compute_at %b under %i
}

// Run with: --values 0..8
func.func @lookup(%a: tensor<9xi32>, %rows: tensor<5xi32>) -> tensor<5xi32> {
  %b = arith.muli %a, %a {sched.name = "B"} : tensor<9xi32>
  %c = linalg.map ins(%rows : tensor<5xi32>) outs(%rows : tensor<5xi32>) {sched.name = "C"}
    (%row: i32, %unused: i32) {
      %at = arith.index_cast %row : i32 to index
      %x = tensor.extract %b[%at] : tensor<9xi32>
      linalg.yield %x : i32
    }
  return %c : tensor<5xi32>
}

// CHECK-LABEL: @gathered:
// CHECK:       loop.for %i in 5
// CHECK-NEXT:  loop.alloc "B" local : memref<9xi32>
sched.schedule @gathered for @lookup {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  sched.compute_at %b under %i
}

// CHECK-LABEL: @gathered_inline:
// CHECK-NOT:   loop.stage "B"
// CHECK:       loop.if
// CHECK-NEXT:  loop.load %arg0
sched.schedule @gathered_inline for @lookup {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  sched.compute_inline %b
}

// C overwrites the input of B before D reads B.
func.func @overwrite(%a: memref<8xf32>, %d: memref<8xf32>) {
  %b = memref.alloc() : memref<8xf32>
  %one = arith.constant 1.0 : f32
  linalg.abs {sched.name = "B"} ins(%a : memref<8xf32>) outs(%b : memref<8xf32>)
  linalg.fill {sched.name = "C"} ins(%one : f32) outs(%a : memref<8xf32>)
  linalg.add {sched.name = "D"} ins(%a, %b : memref<8xf32>, memref<8xf32>) outs(%d : memref<8xf32>)
  return
}

// CHECK-LABEL: @refused_input_overwritten:
sched.schedule @refused_input_overwritten for @overwrite {
  %b = sched.stage "B"
  %d = sched.stage "D"
  %i = sched.loops %d
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}: stage 'C' would write an element of 'arg0' before stage 'B' has read it
  // CHECK: note: stage 'C' writes 'arg0' here
  sched.compute_at %b under %i
}

func.func @scan(%a: memref<12xi32>, %out: memref<1xi32>) {
  %t = memref.alloc() : memref<13xi32>
  %one = arith.constant 1 : i32
  linalg.fill {sched.name = "D"} ins(%one : i32) outs(%t : memref<13xi32>)
  %from = memref.subview %t[0] [12] [1] : memref<13xi32> to memref<12xi32, strided<[1]>>
  %to = memref.subview %t[1] [12] [1] : memref<13xi32> to memref<12xi32, strided<[1], offset: 1>>
  linalg.add {sched.name = "B"} ins(%from, %a : memref<12xi32, strided<[1]>>, memref<12xi32>) outs(%to : memref<12xi32, strided<[1], offset: 1>>)
  %last = memref.subview %t[12] [1] [1] : memref<13xi32> to memref<1xi32, strided<[1], offset: 12>>
  linalg.copy {sched.name = "C"} ins(%last : memref<1xi32, strided<[1], offset: 12>>) outs(%out : memref<1xi32>)
  return
}

// CHECK-LABEL: @recurrence_stays_whole:
// CHECK:       loop.stage "D"
// CHECK:       in 12 {
// CHECK:       loop.stage "B"
sched.schedule @recurrence_stays_whole for @scan {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i = sched.loops %c
  sched.compute_at %b under %i
}
