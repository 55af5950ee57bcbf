//===- Symbols.h - The sizes and scalars of two functions -------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_SYMBOLS_H
#define SELVAGE_LIB_VALIDATE_SYMBOLS_H

#include "Guard.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace selvage::validation {

/// Whether two ops compute the same from the same operands. Flags such as `nsw`
/// do not count: they change no value that the source defines.
bool isSameOperation(mlir::Operation *lhs, mlir::Operation *rhs);

/// Gives one name to each value that is fixed for a whole call, in whichever
/// of the functions it is computed.
class Symbols {
public:
  /// Arguments at the same position are the same.
  explicit Symbols(llvm::ArrayRef<mlir::func::FuncOp> functions);

  /// Whether `value` is computed from the arguments, and from memory that
  /// nothing writes.
  bool isFixed(mlir::Value value);
  /// The first value that was seen to equal a fixed one, and else `value`.
  mlir::Value get(mlir::Value value);
  Expr read(const Expr &expr);
  Expr makeVariable() { return Expr::variable(variables++); }

private:
  bool areEqual(mlir::Operation *lhs, mlir::Operation *rhs);

  llvm::DenseMap<mlir::Value, mlir::Value> names;
  llvm::DenseMap<mlir::Value, bool> fixed;
  llvm::DenseSet<mlir::Value> written;
  llvm::DenseMap<size_t, llvm::SmallVector<mlir::Operation *, 1>> seen;
  int64_t variables = 0;
};

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_SYMBOLS_H
