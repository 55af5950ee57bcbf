// RUN: selvage-opt %s --convert-linalg-to-loop --sched-apply="schedule=rows" | FileCheck %s
// RUN: %both %s --schedule rows --input 12x9
// RUN: %both %s --schedule rows --input 3x9
// RUN: %both %s --schedule ragged_tiles --input 13x9
// RUN: selvage run %s --target emulator --schedule rows --input 12x9 --stats - | FileCheck %s --check-prefix ONCE
// RUN: selvage run %s --target emulator --schedule threads --input 13x9

// Each of the 12 x 9 inputs is loaded once, and not three times.
// ONCE:      "global_loads": {
// ONCE-NEXT:   "4": 108

// CHECK:      %F = loop.alloc "F" local : memref<3x9xi32>
// CHECK-NEXT: loop.for %i
// CHECK:        loop.stage "F" {{.+}} where
// CHECK:          loop.store %{{.+}}, %F[%vi mod 3, %vj]
func.func @blur(%a: tensor<?x9xi32>) -> tensor<?x9xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %m = tensor.dim %a, %c0 : tensor<?x9xi32>
  %n = arith.subi %m, %c2 : index
  %three = arith.constant 3 : i32
  %f = linalg.map ins(%a : tensor<?x9xi32>) outs(%a : tensor<?x9xi32>) {sched.name = "F"} (%x: i32, %unused: i32) {
    %r = arith.muli %x, %three : i32
    linalg.yield %r : i32
  }
  %up = tensor.extract_slice %f[0, 0] [%n, 9] [1, 1] : tensor<?x9xi32> to tensor<?x9xi32>
  %down = tensor.extract_slice %f[2, 0] [%n, 9] [1, 1] : tensor<?x9xi32> to tensor<?x9xi32>
  %g = arith.subi %up, %down {sched.name = "G"} : tensor<?x9xi32>
  return %g : tensor<?x9xi32>
}

sched.schedule @rows for @blur {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  sched.compute_at %f under %i
  sched.rolling_buffer %f output 0
}

sched.schedule @ragged_tiles for @blur {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  %io, %ii = sched.split %i by 4
  %jo, %ji = sched.split %j by 5
  sched.reorder %jo, %io, %ii, %ji
  sched.compute_at %f under %io
  sched.rolling_buffer %f output 0
}

sched.schedule @threads for @blur {
  %f = sched.stage "F"
  %g = sched.stage "G"
  %i, %j = sched.loops %g
  sched.compute_at %f under %i
  sched.set_scope %f output 0 in shared
  sched.rolling_buffer %f output 0
  sched.bind %j to thread_x
  %t = sched.loops %f innermost
  sched.bind %t to thread_x
}
