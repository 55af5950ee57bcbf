// A row is rounded up to its bound only where that is near. This one would take 4 GiB and minutes.
// RUN: selvage compile %s --target cpu --emit loop | FileCheck %s --check-prefix=LOOP --implicit-check-not='in 1000000000'
// LOOP: loop.alloc "B" {{.*}}?xf32>
// RUN: selvage run %s --target cpu --input 3x5 | FileCheck %s
// CHECK: matches the reference

func.func @twice(%x: tensor<3x?xf32>) -> tensor<3x?xf32> {
  %c1 = arith.constant 1 : index
  %limit = arith.constant 1000000000 : index
  %n = tensor.dim %x, %c1 : tensor<3x?xf32>
  %fits = arith.cmpi sle, %n, %limit : index
  cf.assert %fits, "too long"
  %b = linalg.abs {sched.name = "B"} ins(%x : tensor<3x?xf32>) outs(%x : tensor<3x?xf32>) -> tensor<3x?xf32>
  %c = linalg.negf {sched.name = "C"} ins(%b : tensor<3x?xf32>) outs(%x : tensor<3x?xf32>) -> tensor<3x?xf32>
  return %c : tensor<3x?xf32>
}

sched.schedule @rows for @twice {
  %b = sched.stage "B"
  %c = sched.stage "C"
  %i, %j = sched.loops %c
  sched.compute_at %b under %i
}
