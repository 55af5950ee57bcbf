//===- ScatterNest.h - A scatter's stage in its plainest form ---*- C++ -*-===//

#ifndef SELVAGE_DIALECT_SCHED_PRIMITIVES_SCATTERNEST_H
#define SELVAGE_DIALECT_SCHED_PRIMITIVES_SCATTERNEST_H

#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Memory/Scatter.h"

namespace selvage::sched {

/// What a GPU's block has shared memory for.
constexpr int64_t kMaxOwners = 4096, kMaxPrivateBytes = 32 << 10;

/// A copy of a stage as a nest of loops, whose indices are simplified and whose
/// flattened axes are apart again. It stands before the stage while this lives.
class ScatterNest {
public:
  explicit ScatterNest(loop::StageOp stage);
  ScatterNest(const ScatterNest &) = delete;
  ScatterNest &operator=(const ScatterNest &) = delete;
  ~ScatterNest();

  /// Copies the body at `point`, which has an index for each extent.
  mlir::IRMapping cloneAt(mlir::OpBuilder &builder,
                          llvm::ArrayRef<Expr> point) const;
  mlir::Block *getBody() const { return loop::ForOp(loops.back()).getBody(); }
  /// The product of the extents that have `role` in `scatter`.
  Expr count(const Scatter &scatter, Scatter::Role role) const;

  /// Never empty, and never negative.
  llvm::SmallVector<Expr> extents;
  /// Empty where the stage is no scatter, for the reason in `obstacle`.
  llvm::SmallVector<Scatter, 0> scatters;
  llvm::StringRef obstacle;

private:
  mlir::OpBuilder openLoops(mlir::Operation *next);
  void simplify();
  bool unflatten();

  llvm::SmallVector<loop::ForOp> loops;
};

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_PRIMITIVES_SCATTERNEST_H
