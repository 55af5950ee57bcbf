//===- HostMath.h - Vectorizable math for the CPU ---------------*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_MATHTOTARGET_HOSTMATH_H
#define SELVAGE_LIB_CONVERSION_MATHTOTARGET_HOSTMATH_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace selvage {

/// Expands what would be one library call for each lane: `exp`, `erf` and
/// `tanh` of `f32`, and rounding to `bf16`. Polynomials use `math.fma` if the
/// CPU `hasFma`.
void expandHostMath(mlir::func::FuncOp function, bool hasFma);

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_MATHTOTARGET_HOSTMATH_H
