//===- ExecutionOrder.h - Which of two executions comes first ---*- C++ -*-===//

#ifndef SELVAGE_LIB_VERIFY_EXECUTIONORDER_H
#define SELVAGE_LIB_VERIFY_EXECUTIONORDER_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop::safety {

/// The ways in which an execution of `first` runs before one of `second`: in an
/// earlier step of a loop around both, or in the same step of all and earlier
/// in the text. `getLead` gives by how many steps of a loop it is earlier.
llvm::SmallVector<llvm::SmallVector<Condition, 0>>
getWaysAhead(mlir::Operation *first, mlir::Operation *second,
             llvm::function_ref<Expr(ForOp)> getLead);

} // namespace selvage::loop::safety

#endif // SELVAGE_LIB_VERIFY_EXECUTIONORDER_H
