//===- BarrierPaths.h - Barrier-free paths between two ops ------*- C++ -*-===//

#ifndef SELVAGE_LIB_VERIFY_BARRIERPATHS_H
#define SELVAGE_LIB_VERIFY_BARRIERPATHS_H

#include "selvage/Analysis/Memory/Dependence.h"

namespace selvage::loop::safety {

/// Conditions on two executions, under which no barrier runs between them.
struct Path {
  llvm::SmallVector<Condition, 0> conditions;
  /// False if the conditions are only necessary: a barrier may still run.
  bool isExact = true;
};

using Paths = llvm::SmallVector<Path, 1>;

/// The control flow of one kernel, as far as barriers are concerned. It assumes
/// that all threads of a block reach each barrier together.
class BarrierPaths {
public:
  using Rename = llvm::function_ref<Expr(const Expr &)>;

  explicit BarrierPaths(KernelOp kernel);

  /// Every barrier-free path from an execution of `from` to one of `to`, whose
  /// values `inSecond` names. None if a barrier always runs between them.
  Paths between(mlir::Operation *from, mlir::Operation *to, Rename inSecond);

private:
  /// The ops around `op` that hold a barrier, outermost first, and then the one
  /// that holds `op` and no barrier.
  llvm::SmallVector<mlir::Operation *> getChain(mlir::Operation *op) const;

  Paths through(mlir::Operation *op);
  Paths through(mlir::Block::iterator begin, mlir::Block::iterator end);
  Paths throughIterations(ForOp loop, const Expr &first, const Expr &end);
  /// From the last op of `chain` to just after its first, and the reverse.
  Paths leave(llvm::ArrayRef<mlir::Operation *> chain);
  Paths enter(llvm::ArrayRef<mlir::Operation *> chain);

  KernelOp kernel;
  /// The barriers that are understood, and the ops around them.
  llvm::DenseSet<mlir::Operation *> holders;
  /// False if some barrier is under an op, or depends on data, that the facts
  /// do not describe.
  bool seesAllBarriers = true;
};

} // namespace selvage::loop::safety

#endif // SELVAGE_LIB_VERIFY_BARRIERPATHS_H
