//===- Cleanup.h - Views and dead code --------------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_FINISH_CLEANUP_H
#define SELVAGE_LIB_DIALECT_SCHED_FINISH_CLEANUP_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace selvage::sched {

/// Makes each access name its buffer directly, and each size of a view or a
/// temporary an expression, so that neither keeps a view or a buffer in use.
void foldViews(mlir::func::FuncOp function);

/// Erases the stores that reach no result, argument or check, and then all that
/// is left without effect.
void eraseDeadCode(mlir::func::FuncOp function);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_FINISH_CLEANUP_H
