//===- Float8.h - 8-bit floats become bytes ---------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_MATHTOTARGET_FLOAT8_H
#define SELVAGE_LIB_CONVERSION_MATHTOTARGET_FLOAT8_H

#include "mlir/IR/BuiltinOps.h"

namespace selvage {

/// Leaves no op on an 8-bit float but those that move or convert it.
void widenFloat8Arithmetic(mlir::ModuleOp module);

/// Expands those conversions, which must name no rounding mode, and makes each
/// 8-bit float an `i8`.
void lowerFloat8ToBytes(mlir::ModuleOp module);

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_MATHTOTARGET_FLOAT8_H
