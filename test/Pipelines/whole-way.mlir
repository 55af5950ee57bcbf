// RUN: selvage-opt %s --selvage-to-nvvm=schedule=device | FileCheck %s --check-prefix=GPU \
// RUN:   --implicit-check-not='{{ (arith|func|loop|sched|scf|vector|builtin)\.}}'
// RUN: selvage-opt %s --selvage-to-llvm=schedule=host | FileCheck %s --check-prefix=CPU \
// RUN:   --implicit-check-not='{{ (arith|func|gpu|loop|sched|scf|vector|builtin)\.}}'

// Upstream's tools take over from there.
// RUN: selvage-opt %s --selvage-to-nvvm=schedule=device | mlir-opt --gpu-module-to-binary=format=isa \
// RUN:   | FileCheck %s --check-prefix=BINARY
// RUN: selvage-opt %s --selvage-to-llvm=schedule=host | mlir-translate --mlir-to-llvmir | llc -o /dev/null

// GPU: gpu.module @square.kernels [#nvvm.target<chip = "sm_90"
// GPU:   llvm.func @square_kernel0{{.+}} nvvm.kernel
// GPU:     nvvm.read.ptx.sreg.tid.x
// GPU:     llvm.fmul {{.+}} vector<4xf32>
// GPU: llvm.func @square.run(
// GPU:   llvm.call @selvageLaunch

// CPU: llvm.fmul {{.+}} vector<4xf32>
// CPU: llvm.func @square.run(
// CPU:   llvm.call @selvageParallel

// BINARY: gpu.binary {{.+}}.entry square_kernel0

func.func @square(%a: tensor<?xf32>) -> tensor<?xf32> {
  %b = linalg.square {sched.name = "B"} ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  return %b : tensor<?xf32>
}

sched.schedule @device for @square {
  %b = sched.stage "B"
  %i = sched.loops %b
  %block, %thread, %lane = sched.split %i by 64, 4
  sched.bind %block to block_x
  sched.bind %thread to thread_x
  sched.vectorize %lane
}

sched.schedule @host for @square {
  %b = sched.stage "B"
  %i = sched.loops %b
  %outer, %lane = sched.split %i by 4
  sched.parallel %outer
  sched.vectorize %lane
}
