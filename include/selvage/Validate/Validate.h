//===- Validate.h - Proving a function against its source -------*- C++ -*-===//
//
// Translation validation. It reads two functions of loop IR, and shares no
// code with the primitives and passes that made one from the other.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_VALIDATE_VALIDATE_H
#define SELVAGE_VALIDATE_VALIDATE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace selvage::validation {

/// What lies between a source and a function, apart from their own ops.
struct Steps {
  /// The order in which the function's nests will run, if not as they stand.
  llvm::SmallVector<mlir::Operation *> nests;
  /// Runs first, on the same arguments.
  mlir::func::FuncOp preparation;
};

/// Proves that `function` leaves its caller what `source` does, for all sizes.
/// Otherwise it emits a counterexample, or an error that is marked unproved.
mlir::LogicalResult validate(mlir::func::FuncOp source,
                             mlir::func::FuncOp function,
                             const Steps &steps = {});

/// Keeps a copy of `source` beside `function`, for `loop-validate`.
void recordSource(mlir::func::FuncOp function, mlir::func::FuncOp source);
/// Null if there is none.
mlir::func::FuncOp getSource(mlir::func::FuncOp function);
void eraseSources(mlir::ModuleOp module);
/// Adds to that record a function that fills some arguments of `function`, by
/// running on those at `positions`.
void recordPreparation(mlir::func::FuncOp function,
                       mlir::func::FuncOp preparation,
                       llvm::ArrayRef<unsigned> positions);

} // namespace selvage::validation

#endif // SELVAGE_VALIDATE_VALIDATE_H
