//===- Segment.h - The part of an axis that data chooses --------*- C++ -*-===//
//
// A reduction over a jagged loop is a stage like any other. Its axis runs over
// the whole buffer, and a mask leaves the outputs alone outside the segment:
//
//   stage (b in 301, reduce r in 997)
//     first = clamp(offsets[b]), last = clamp(offsets[b + 1])
//     sum[b] = if (first <= r < last) sum[b] + x[r] else sum[b]
//
// So primitives and the validator meet no loop whose bounds are data.
// `loop-bound-segments` drops the idle iterations afterwards.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_REDUCTION_SEGMENT_H
#define SELVAGE_ANALYSIS_REDUCTION_SEGMENT_H

#include "selvage/Analysis/Index/Clamp.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage {

struct Segment {
  loop::IfOp mask;
  /// Clamps that the stage computes.
  mlir::Value first, last;
  /// In terms of the stage's axes.
  Expr position;

  /// Nothing unless one such mask chooses all that `stage` stores.
  static std::optional<Segment> of(loop::StageOp stage);

  /// No segment ends later.
  Expr getLimit() const { return *getClampLimit(last); }
};

/// Of a jagged loop, which runs from 0 to `last - first`: those two clamps.
/// Otherwise nulls.
std::pair<mlir::Value, mlir::Value> findClamps(loop::ForOp loop);

/// Two values that decide the segment between these clamps, wherever its check
/// passes. They do not depend on the buffer that it was checked against.
std::pair<mlir::Value, mlir::Value> getUncheckedBounds(mlir::Value first,
                                                       mlir::Value last);

/// `roots`, which are ops of one block, and the ops of that block that they
/// need, in the order written. The search stops at the `given` values.
llvm::SmallVector<mlir::Operation *>
getSliceInBlock(llvm::ArrayRef<mlir::Operation *> roots,
                llvm::ArrayRef<mlir::Value> given = {});

/// Whether `op` gives no value and stores none, but may report a failure.
bool isAssertion(mlir::Operation &op);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_REDUCTION_SEGMENT_H
