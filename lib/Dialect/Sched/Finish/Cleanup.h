//===- Cleanup.h - Views and dead code --------------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_FINISH_CLEANUP_H
#define SELVAGE_LIB_DIALECT_SCHED_FINISH_CLEANUP_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace selvage::sched {

/// Erases the stores that reach no result, argument or check, and then all that
/// is left without effect.
void eraseDeadCode(mlir::func::FuncOp function);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_FINISH_CLEANUP_H
