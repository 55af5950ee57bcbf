//===- Rounding.h - Conversions that round as the op says -------*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_MATHTOTARGET_ROUNDING_H
#define SELVAGE_LIB_CONVERSION_MATHTOTARGET_ROUNDING_H

#include "mlir/IR/BuiltinOps.h"

namespace selvage {

/// `element`, in as many lanes as `type` has.
inline mlir::Type withElement(mlir::Type type, mlir::Type element) {
  auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  return vector ? vector.clone(element) : element;
}

/// Expands the ops that LLVM would round twice, in the wrong direction, or
/// differently on each target.
void expandRoundings(mlir::ModuleOp module);

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_MATHTOTARGET_ROUNDING_H
