// RUN: selvage-opt %s --split-input-file --convert-launch-to-runtime \
// RUN:   | FileCheck %s --implicit-check-not=gpu.launch_func --implicit-check-not=scf.parallel

// CHECK-LABEL: func @launch.packed(%{{.+}}: !llvm.ptr)
// CHECK:         call @launch(
// CHECK-LABEL: func @launch(
// CHECK-SAME:    %[[CALL:[^:]+]]: !llvm.ptr, %[[X:[^:]+]]: f32
// CHECK:         llvm.store %[[X]]
// CHECK:         call @selvageLaunch(%[[CALL]],
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @kernel(%x: f32) kernel {
      gpu.return
    }
  }
  func.func @launch(%call: !llvm.ptr, %x: f32) attributes {selvage.entry} {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@kernel blocks in (%c1, %c1, %c1)
        threads in (%c1, %c1, %c1) args(%x : f32)
    return
  }
}

// -----

// CHECK-LABEL: func @rows.parallel0(
// CHECK-SAME:    %[[BEGIN:[^:]+]]: index, %[[END:[^:]+]]: index
// CHECK:         scf.for %{{.+}} = %[[BEGIN]] to %[[END]]
// CHECK:           llvm.store
// CHECK-LABEL: func @rows(
// CHECK:         %[[BODY:.+]] = constant @rows.parallel0.packed
// CHECK:         call @selvageParallel(%[[BODY]],
func.func @rows(%call: !llvm.ptr, %out: !llvm.ptr, %n: index) attributes {selvage.entry} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %x = arith.index_cast %i : index to i64
    %at = llvm.getelementptr %out[%x] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %x, %at : i64, !llvm.ptr
  }
  return
}
