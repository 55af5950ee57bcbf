// RUN: %python %S/Inputs/seed.py %s %t
// RUN: %both %s --require-proof --function dropout --misalign 1
// RUN: %both %s --require-proof --function count
//
// RUN: selvage compile %s --function dropout --target cpu --emit shared -o %t.so
// RUN: FileCheck %s < %t.h
// CHECK: arg1 i64[], state that starts as 0, written
// CHECK: int32_t dropout(const DLTensor *arg0, DLTensor *arg1, DLTensor *result,

ml_program.global private mutable @global_seed(dense<0> : tensor<i64>) : tensor<i64>

// torch-mlir's seed, with a shorter hash.
func.func private @drop(%x: tensor<?xf32>) -> tensor<?xf32> {
  %factor = arith.constant 6364136223846793005 : i64
  %step = arith.constant 1442695040888963407 : i64
  %state = ml_program.global_load @global_seed : tensor<i64>
  %old = tensor.extract %state[] : tensor<i64>
  %scaled = arith.muli %old, %factor : i64
  %seed = arith.addi %scaled, %step : i64
  %next = tensor.insert %seed into %state[] : tensor<i64>
  ml_program.global_store @global_seed = %next : tensor<i64>
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : tensor<?xf32>) {
  ^bb0(%value: f32):
    %i = linalg.index 0 : index
    %counter = arith.index_cast %i : index to i64
    %product = arith.muli %counter, %seed : i64
    %hash = arith.addi %product, %seed : i64
    %none = arith.constant 0 : i64
    %keeps = arith.cmpi sge, %hash, %none : i64
    %mask = arith.uitofp %keeps : i1 to f32
    %kept = arith.mulf %value, %mask : f32
    linalg.yield %kept : f32
  } -> tensor<?xf32>
  return %y : tensor<?xf32>
}

func.func @dropout(%x: tensor<?xf32>) -> tensor<?xf32> {
  %once = call @drop(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %twice = call @drop(%once) : (tensor<?xf32>) -> tensor<?xf32>
  return %twice : tensor<?xf32>
}

ml_program.global private mutable @total(dense<1.5> : tensor<2xf32>) : tensor<2xf32>
ml_program.global private @steps(dense<[1.0, 2.0]> : tensor<2xf32>) : tensor<2xf32>

// The result is what the global held before the store.
func.func @count() -> tensor<2xf32> {
  %old = ml_program.global_load @total : tensor<2xf32>
  %steps = ml_program.global_load_const @steps : tensor<2xf32>
  %new = arith.addf %old, %steps : tensor<2xf32>
  ml_program.global_store @total = %new : tensor<2xf32>
  return %old : tensor<2xf32>
}
