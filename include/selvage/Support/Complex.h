//===- Complex.h - Complex numbers as pairs of floats -----------*- C++ -*-===//

#ifndef SELVAGE_SUPPORT_COMPLEX_H
#define SELVAGE_SUPPORT_COMPLEX_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace selvage {

/// On an argument or a result of loop IR: its last dimension holds the real and
/// the imaginary part of what callers pass as a complex number.
constexpr llvm::StringLiteral kComplexMark = "selvage.complex";

/// Of a complex number, and of a tensor or memref of them.
inline bool isComplex(mlir::Type type) {
  return mlir::isa<mlir::ComplexType>(mlir::getElementTypeOrSelf(type));
}

/// `tensor<4xf32>` for `tensor<4xcomplex<f32>>`. Any other type is its own.
inline mlir::Type getPartType(mlir::Type type) {
  return type.replace(
      [](mlir::ComplexType number) { return number.getElementType(); });
}

} // namespace selvage

#endif // SELVAGE_SUPPORT_COMPLEX_H
