//===- State.h - Mutable globals as arguments -------------------*- C++ -*-===//

#ifndef SELVAGE_CONVERSION_LINALGTOLOOP_STATE_H
#define SELVAGE_CONVERSION_LINALGTOLOOP_STATE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace selvage::importing {

/// On an argument that stands for a global: what each element holds at first.
constexpr llvm::StringLiteral kInitialValue = "selvage.initial";

/// Gives `function` one more argument, a memref, for each mutable
/// `ml_program.global` that it reaches. The others become constants.
mlir::LogicalResult passStateAsArguments(mlir::func::FuncOp function);

/// Null unless the argument is such a one.
mlir::TypedAttr getInitialValue(mlir::func::FuncOp function, unsigned argument);

/// How many of the last arguments are.
unsigned countStateArguments(mlir::func::FuncOp function);

} // namespace selvage::importing

#endif // SELVAGE_CONVERSION_LINALGTOLOOP_STATE_H
