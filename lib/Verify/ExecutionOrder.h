//===- ExecutionOrder.h - Which of two executions comes first ---*- C++ -*-===//

#ifndef SELVAGE_LIB_VERIFY_EXECUTIONORDER_H
#define SELVAGE_LIB_VERIFY_EXECUTIONORDER_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop::safety {

/// The cases in which an execution of `first` runs before one of `second`.
/// `getLead` gives by how many iterations of a loop it is earlier. In
/// `for i { for j { A; B } }`, A at (i, j) precedes B at (i', j') if:
///
///   i < i';   or i = i' and j < j';   or i = i' and j = j'
llvm::SmallVector<llvm::SmallVector<Condition, 0>>
getOrderingCases(mlir::Operation *first, mlir::Operation *second,
                 llvm::function_ref<Expr(ForOp)> getLead);

} // namespace selvage::loop::safety

#endif // SELVAGE_LIB_VERIFY_EXECUTIONORDER_H
