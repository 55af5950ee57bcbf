// What Selvage does not know stays as it is, where it is.

// DEFINE: %{passes} = --convert-scf-to-loop --convert-linalg-to-loop --sched-auto --sched-apply --selvage-loop-passes
// DEFINE: %{opt} = selvage-opt --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope
// RUN: split-file %s %t
// RUN: %{opt} %t/functions.mlir -o %t/before.mlir
// RUN: %{opt} %t/functions.mlir %{passes} --convert-loop-to-gpu | diff - %t/before.mlir
// RUN: %{opt} %t/functions.mlir --selvage-loop-passes=gpu=false --convert-loop-to-scf | diff - %t/before.mlir
// RUN: %{opt} %t/ops.mlir %{passes} 2>%t/warnings | FileCheck %t/ops.mlir
// RUN: FileCheck %t/ops.mlir --check-prefix=OPEN --input-file %t/warnings

//--- functions.mlir
func.func private @declared(memref<?xvector<3xi8>>)

"other.function"() ({
  "other.return"() : () -> ()
}) {sym_name = "unknown"} : () -> ()

func.func @narrow_vectors(%a: memref<4xvector<3xi8>>, %i: index) -> vector<3xi8> {
  %unused = arith.addi %i, %i : index
  %v = memref.load %a[%i] : memref<4xvector<3xi8>>
  %w = arith.addi %v, %v : vector<3xi8>
  "other.use"(%w) : (vector<3xi8>) -> ()
  return %w : vector<3xi8>
}

func.func @other_types(%p: !llvm.ptr, %n: index) {
  scf.forall (%i) in (%n) {
    "other.touch"(%p, %i) : (!llvm.ptr, index) -> ()
  }
  return
}

func.func @several_blocks(%c: i1) {
  cf.cond_br %c, ^loop, ^end
^loop:
  affine.for %i = 0 to 4 {
    "other.step"(%i) : (index) -> ()
  }
  cf.br ^end
^end:
  return
}

//--- ops.mlir
func.func private @log(memref<8xf32>)

// CHECK-LABEL: func @among_ours
// CHECK-SAME:    (%[[A:.+]]: memref<8xf32> loc
// CHECK:         "other.before"() {key = 1 : i64} : () -> () loc("before")
// CHECK:         loop.kernel
// CHECK:           loop.store {{.*}} loc("store")
// CHECK:         call @log(%[[A]]) : (memref<8xf32>) -> () loc("call")
// CHECK:         loop.kernel
// CHECK:           %[[X:.+]] = loop.load %[[A]]
// CHECK-NEXT:      "other.inside"(%[[X]]) : (f32) -> () loc("inside")
// OPEN: warning: {{.*}}cannot prove that 'func.call' is safe
func.func @among_ours(%a: memref<8xf32>) {
  %zero = arith.constant 0.0 : f32
  "other.before"() {key = 1} : () -> () loc("before")
  affine.for %i = 0 to 8 {
    affine.store %zero, %a[%i] : memref<8xf32> loc("store")
  }
  call @log(%a) : (memref<8xf32>) -> () loc("call")
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xf32>
    "other.inside"(%x) : (f32) -> () loc("inside")
  }
  return
}

// CHECK-LABEL: func @caller
// CHECK-NEXT:    call @among_ours
func.func @caller(%a: memref<8xf32>) {
  call @among_ours(%a) : (memref<8xf32>) -> ()
  return
}
