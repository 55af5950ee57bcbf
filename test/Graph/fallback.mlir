// What no run-time check could make safe is proved, or is not compiled.

// The prover cannot show that the tuned code's threads write apart.
// RUN: selvage run %s --function pairs --target cpu --input 3x5x70 --input 3x70x5 2>&1 | FileCheck %s
// RUN: selvage compile %s --function pairs --target cpu --emit loop -o /dev/null 2>&1 | FileCheck %s
// CHECK-NOT: cannot prove
// CHECK:     warning: stage 'T' gets the generic rule: the tuned code of its group could not be proved safe
// CHECK-NOT: cannot prove
// RUN: selvage explain %s --function pairs --target cpu --format json | FileCheck %s --check-prefix=REPORT --implicit-check-not=unknown
// REPORT: "rule": "generic"
!pairs = tensor<3x?x?xvector<2xf32>>
func.func @pairs(%a: !pairs, %b: !pairs) -> !pairs {
  %r = linalg.transpose ins(%a : !pairs) outs(%b : !pairs) permutation = [0, 2, 1] {sched.name = "T"}
  return %r : !pairs
}

// The prover does show that of a reversal of three dynamic axes.
// RUN: selvage run %s --function reversed --target emulator --require-proof --input 5x3x70 --input 70x3x5
func.func @reversed(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = linalg.transpose ins(%a : tensor<?x?x?xf32>) outs(%b : tensor<?x?x?xf32>) permutation = [2, 1, 0] {sched.name = "T"}
  return %r : tensor<?x?x?xf32>
}

// RUN: %exits 1 selvage compile %s --function by_hand --emit ptx 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: cannot prove that the store to 'arg1' is free of races: {{.*}} only --skip-proof compiles it
// RUN: selvage compile %s --function by_hand --emit ptx --skip-proof | grep -q st.global
func.func @by_hand(%rows: memref<8xi8>, %out: memref<256xf32>, %x: f32) {
  loop.kernel (%t = thread_x in 8) {
    %byte = loop.load %rows[%t] : memref<8xi8>
    %row = arith.index_castui %byte : i8 to index
    loop.store %x, %out[%row] : memref<256xf32>
  }
  return
}
