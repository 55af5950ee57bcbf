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

/// Makes `op` compute in `wide`: extends each operand that `isNarrow`, and
/// rounds each such result. Upstream's passes for this mark their casts
/// `contract`, which lets a fold drop the rounding between two ops.
void computeIn(mlir::Operation *op, bool (*isNarrow)(mlir::Type),
               mlir::Type wide);

/// Expands the ops that LLVM would round twice, in the wrong direction, or
/// differently on each target.
void expandRoundings(mlir::ModuleOp module);

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_MATHTOTARGET_ROUNDING_H
