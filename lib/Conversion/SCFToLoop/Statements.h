//===- Statements.h - The parts of a nest that become stages ----*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_SCFTOLOOP_STATEMENTS_H
#define SELVAGE_LIB_CONVERSION_SCFTOLOOP_STATEMENTS_H

#include "NestImporter.h"

namespace selvage::importing {

/// A run of effects in one block, with the loops and conditions around it.
struct Statement {
  llvm::SmallVector<loop::ForOp> loops;
  Conditions where;
  llvm::SmallVector<mlir::Operation *> effects;
};

/// Cuts the plain nest in `root` into statements, in the order written. A cell
/// that several of them use becomes a buffer, which `builder` allocates.
llvm::SmallVector<Statement, 0>
findStatements(loop::IfOp root, FunctionBuilder &builder, StageNames &names);

/// `ops`, and all that they need from inside `root`, in the order written.
llvm::SmallVector<mlir::Operation *>
getSlice(llvm::ArrayRef<mlir::Operation *> ops, mlir::Operation *root);

llvm::SmallVector<Access, 0>
collectAccesses(llvm::ArrayRef<mlir::Operation *> ops);

/// The ops of `block` that are run for more than their values.
llvm::SmallVector<mlir::Operation *> getEffects(mlir::Block &block);

/// Whether it uses only loop indices, and values from before `root`.
bool isStatedByLoops(const Expr &expr, mlir::Operation *root);

} // namespace selvage::importing

#endif // SELVAGE_LIB_CONVERSION_SCFTOLOOP_STATEMENTS_H
