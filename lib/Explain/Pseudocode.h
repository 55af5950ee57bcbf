//===- Pseudocode.h - Loop IR, in short -------------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_EXPLAIN_PSEUDOCODE_H
#define SELVAGE_LIB_EXPLAIN_PSEUDOCODE_H

#include "selvage/Explain/Report.h"

namespace selvage::explain {

/// Takes scheduled loop IR at any point of the pipeline.
Pseudocode writePseudocode(mlir::func::FuncOp function);

/// `A[i, j + 1]`.
std::string writeElement(mlir::Value buffer, llvm::ArrayRef<Expr> indices);
/// `i < n and j == 0`.
std::string writeConditions(llvm::ArrayRef<Condition> conditions);

/// The line of `loc` in the file that `home` is in, or 0.
unsigned getLine(mlir::Location loc, mlir::Location home);
/// The same, for the file of the function around `op`.
unsigned getLine(mlir::Operation *op);

} // namespace selvage::explain

#endif // SELVAGE_LIB_EXPLAIN_PSEUDOCODE_H
