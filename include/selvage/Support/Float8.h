//===- Float8.h - The two 8-bit floats --------------------------*- C++ -*-===//

#ifndef SELVAGE_SUPPORT_FLOAT8_H
#define SELVAGE_SUPPORT_FLOAT8_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace selvage {

/// Whether the scalars of `type` are 8-bit floats that Selvage compiles. MLIR
/// has several more.
inline bool isFloat8(mlir::Type type) {
  return mlir::isa<mlir::Float8E4M3FNType, mlir::Float8E5M2Type>(
      mlir::getElementTypeOrSelf(type));
}

/// Whether the scalars of `type` are floats that overflow to NaN.
inline bool lacksInfinity(mlir::Type type) {
  return mlir::isa<mlir::Float8E4M3FNType>(mlir::getElementTypeOrSelf(type));
}

} // namespace selvage

#endif // SELVAGE_SUPPORT_FLOAT8_H
