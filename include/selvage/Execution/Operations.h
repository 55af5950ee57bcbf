//===- Operations.h - The arithmetic that a function asks for ---*- C++ -*-===//

#ifndef SELVAGE_EXECUTION_OPERATIONS_H
#define SELVAGE_EXECUTION_OPERATIONS_H

#include "selvage/Execution/Array.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace selvage::execution {

/// The floating-point operations of the unscheduled `function` on `inputs`: 2
/// for a multiply and an add, 1 for a math function, and 0 for a cast, a
/// comparison or a select. Nothing where the count depends on the data.
std::optional<double> countFloatOperations(mlir::func::FuncOp function,
                                           llvm::ArrayRef<Array> inputs);

} // namespace selvage::execution

#endif // SELVAGE_EXECUTION_OPERATIONS_H
