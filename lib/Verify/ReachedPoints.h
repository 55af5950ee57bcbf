//===- ReachedPoints.h - The points that one loop.step reaches --*- C++ -*-===//

#ifndef SELVAGE_LIB_VERIFY_REACHEDPOINTS_H
#define SELVAGE_LIB_VERIFY_REACHEDPOINTS_H

#include "selvage/Analysis/Index/Facts.h"

namespace selvage::loop::safety {

/// The op in each execution of which `domain` must be covered: its kernel, if
/// it spans all threads, and otherwise the domain itself.
mlir::Operation *getCoveredScope(DomainOp domain);

/// The ids and loop indices that tell the executions of `step` apart.
llvm::SmallVector<mlir::Value> getStepIndices(StepOp step);

/// The point whose coordinate k is `Expr::variable(k)`.
llvm::SmallVector<Expr> getAnyPoint(DomainOp domain);

/// The inverse of a `loop.step`: given a point, whether it is reached, and at
/// which loop indices. All of it is in terms of `getAnyPoint`.
struct Reach {
  /// Nothing unless it is proved that no two executions share a point. `facts`
  /// hold at `step`.
  static std::optional<Reach> of(StepOp step, const Facts &facts);

  /// The value of `expr` in the execution that reaches the point.
  Expr atPoint(const Expr &expr) const;

  StepOp step;
  llvm::SmallVector<std::pair<mlir::Value, Expr>, 0> indices;
  /// The point is reached exactly if all of these hold,
  llvm::SmallVector<Condition, 0> conditions;
  /// and in each of these at least one fails.
  llvm::SmallVector<llvm::SmallVector<Condition, 0>, 0> elseGuards;
};

} // namespace selvage::loop::safety

#endif // SELVAGE_LIB_VERIFY_REACHEDPOINTS_H
