//===- Temporary.h - A buffer, and the loop it is private to ----*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_FINISH_TEMPORARY_H
#define SELVAGE_LIB_DIALECT_SCHED_FINISH_TEMPORARY_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "selvage/Analysis/Memory/Access.h"

namespace selvage::sched {

/// Whether `buffer` is the schedule's own, and only its elements are accessed.
bool isTemporary(mlir::Value buffer);

struct Temporary {
  loop::AllocOp alloc;
  /// In program order.
  llvm::SmallVector<Access, 0> accesses;
  /// The one nest that holds them all, or null.
  mlir::Operation *nest = nullptr;
  /// The innermost loop that holds them all, and whose iterations pass no value
  /// to each other through the buffer. Null if there is none.
  loop::ForOp home;
  /// Whether every element that is read is proved to be written.
  bool isCovered = false;

  loop::Scope getScope() const;
  /// Whether a primitive chose the scope.
  bool isScoped() const;
  llvm::SmallVector<Access, 0> getWrites() const;
  /// `home` and the loops around it, outermost first.
  llvm::SmallVector<loop::ForOp> getHomeLoops() const;
};

/// In the order of their definitions. A buffer that several loops each use by
/// themselves, as the pieces of a partition do, becomes one for each.
llvm::SmallVector<Temporary, 0> findTemporaries(mlir::func::FuncOp function);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_FINISH_TEMPORARY_H
