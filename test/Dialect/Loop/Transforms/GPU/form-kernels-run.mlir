// DEFINE: %{run} = selvage run %s --target emulator --require-proof

// Two stages share an axis with different extents, and a third omits it.
// RUN: %{run} --function axes --values 1..1 --print | FileCheck %s --check-prefix AXES
// AXES:      argument 0
// AXES-NEXT: 2 2 2 1 1{{$}}
// AXES:      argument 1
// AXES-NEXT: 2 2 2 2 2{{$}}
// AXES:      argument 2
// AXES-NEXT: {{^2$}}
func.func @axes(%a: memref<5xi32>, %b: memref<5xi32>, %c: memref<1xi32>) {
  %one = arith.constant 1 : i32
  loop.for %block in 1 block_x {
    loop.for %t in 3 thread_x {
      loop.stage "A" (%i = %t in 3) {
        %x = loop.load %a[%i] : memref<5xi32>
        %y = arith.addi %x, %one : i32
        loop.store %y, %a[%i] : memref<5xi32>
      }
    }
    loop.for %t in 8 thread_x {
      loop.stage "B" (%i = %t in 5) {
        %x = loop.load %b[%i] : memref<5xi32>
        %y = arith.addi %x, %one : i32
        loop.store %y, %b[%i] : memref<5xi32>
      }
    }
    loop.stage "C" (%i = %block in 1) {
      %x = loop.load %c[%i] : memref<1xi32>
      %y = arith.addi %x, %one : i32
      loop.store %y, %c[%i] : memref<1xi32>
    }
  }
  return
}

// The launcher cannot read the length, so a fixed number of blocks share it.
// RUN: printf "%%s\n" 0 1 1024 1500 | xargs -I N %{run} --function prefix \
// RUN:   --input N --input 1500 --input 1500
// RUN: %exits 1 %{run} --function prefix --input 1501 --input 1500 --input 1500 2>&1 \
// RUN:   | FileCheck %s --check-prefix PAST
// PAST: form-kernels-run.mlir:{{.*}} error:
func.func @prefix(%length: memref<i32>, %a: memref<1500xf32>, %b: memref<1500xf32>) {
  %loaded = memref.load %length[] : memref<i32>
  %n = arith.index_cast %loaded : i32 to index
  %from = memref.subview %a[0] [%n] [1] : memref<1500xf32> to memref<?xf32, strided<[1]>>
  %to = memref.subview %b[0] [%n] [1] : memref<1500xf32> to memref<?xf32, strided<[1]>>
  linalg.copy {sched.name = "C"} ins(%from : memref<?xf32, strided<[1]>>)
      outs(%to : memref<?xf32, strided<[1]>>)
  return
}

sched.schedule @blocks for @prefix {
  %c = sched.stage "C"
  %i = sched.loops %c
  sched.bind %i to block_x
}

// RUN: %{run} --function idle_threads_do_not_divide --values 3..3 --print \
// RUN:   | FileCheck %s --check-prefix IDLE
// IDLE: 4 4 4 4{{$}}
func.func @idle_threads_do_not_divide(%a: memref<4xi32>, %b: memref<8xi32>) {
  %twelve = arith.constant 12 : i32
  loop.for %block in 1 block_x {
    loop.for %t in 4 thread_x {
      %x = loop.load %a[%t] : memref<4xi32>
      %y = arith.divsi %twelve, %x : i32
      loop.stage "A" (%i = %t in 4) {
        loop.store %y, %a[%i] : memref<4xi32>
      }
    }
    loop.for %t in 8 thread_x {
      loop.store %twelve, %b[%t] : memref<8xi32>
    }
  }
  return
}
