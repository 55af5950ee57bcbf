// What no run-time check could make safe is proved, or is not compiled.

// The prover cannot show that the transpose rule's tiles cover this tensor.
// RUN: selvage run %s --function reversed --target emulator --input 5x3x70 --input 70x3x5 2>&1 | FileCheck %s
// RUN: selvage compile %s --function reversed --emit loop -o /dev/null 2>&1 | FileCheck %s
// CHECK-NOT: cannot prove
// CHECK:     warning: stage 'T' gets the generic rule: the tuned code of its group could not be proved safe
// CHECK-NOT: cannot prove
// RUN: selvage explain %s --function reversed --format json | FileCheck %s --check-prefix=REPORT --implicit-check-not=unknown
// REPORT: "rule": "generic"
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
