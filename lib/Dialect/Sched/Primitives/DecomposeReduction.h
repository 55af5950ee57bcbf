//===- DecomposeReduction.h - Where a reduction's init runs -----*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_PRIMITIVES_DECOMPOSEREDUCTION_H
#define SELVAGE_LIB_DIALECT_SCHED_PRIMITIVES_DECOMPOSEREDUCTION_H

#include "../Utils/LoopNest.h"

namespace selvage::sched {

/// If `stage` has an init, makes that a stage of its own, outside `loop` and
/// all that it reduces over.
mlir::LogicalResult hoistInit(loop::StageOp stage, loop::ForOp loop,
                              const Refuser &refuse);

/// Refuses if `loop`, before which the init runs once, may add a term of the
/// reduction `stage` twice, as overlapping tiles would.
mlir::LogicalResult checkCountsOnce(loop::StageOp stage, loop::ForOp loop,
                                    const Refuser &refuse);

/// Of one value for each axis of `stage`, those of the axes that do not reduce.
template <typename T>
llvm::SmallVector<T> dropReduced(loop::StageOp stage,
                                 llvm::SmallVector<T> values) {
  llvm::SmallVector<T> kept;
  for (auto [value, reduces] : llvm::zip_equal(values, stage.getReduces()))
    if (!reduces)
      kept.push_back(value);
  return kept;
}

/// A point of `stage` with `outputs` for the axes that do not reduce, and
/// `reduced` of the binding for the others.
Exprs joinAxes(loop::StageOp stage, llvm::ArrayRef<Expr> outputs,
               llvm::function_ref<Expr(const Expr &)> reduced);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_PRIMITIVES_DECOMPOSEREDUCTION_H
