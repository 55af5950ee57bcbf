//===- DeviceMath.h - Arithmetic in the GPU's own instructions --*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_MATHTOTARGET_DEVICEMATH_H
#define SELVAGE_LIB_CONVERSION_MATHTOTARGET_DEVICEMATH_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace selvage {

/// Whether `op` is a math function that `approximateMath` can replace.
bool hasApproximation(mlir::Operation *op);

/// Replaces those `f32` functions that are flagged `afn`. Every other math
/// function loses the flag.
void approximateMath(mlir::gpu::GPUModuleOp kernels);

/// Adds and subtracts vectors of bytes four lanes to a 32-bit word.
void packByteArithmetic(mlir::gpu::GPUModuleOp kernels);

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_MATHTOTARGET_DEVICEMATH_H
