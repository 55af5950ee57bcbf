//===- Reduction.h - Recognizing a reduction's combiner ---------*- C++ -*-===//
//
// A recognized reduction gives the same result, rounding aside, in any order
// and grouping: run the body from the identity over each part of the domain,
// then `merge` the parts and the init.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_REDUCTION_REDUCTION_H
#define SELVAGE_ANALYSIS_REDUCTION_REDUCTION_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Reduction/Accumulator.h"
#include "selvage/Analysis/Reduction/Combiner.h"
#include "selvage/Analysis/Reduction/Selection.h"

namespace selvage {

class Reduction {
public:
  /// Fails unless `findAccumulators` succeeds, and each accumulator has a
  /// combiner from the table or is part of a selection.
  static mlir::FailureOr<Reduction> recognize(loop::StageOp stage);
  /// The same from `findUpdates`, for buffers that were already shrunk.
  static mlir::FailureOr<Reduction> recognizeUpdates(loop::StageOp stage);

  llvm::ArrayRef<Accumulator> getAccumulators() const { return accumulators; }

  /// Null for an accumulator that is part of a selection.
  const Combiner *getCombiner(unsigned position) const {
    return combiners[position];
  }
  llvm::ArrayRef<Selection> getSelections() const { return selections; }

  /// False for an argmax that leaves ties to the order of its iterations, and
  /// for a body whose flags, such as `nsw`, hold only in that order. Call
  /// `breakTiesByPosition` before changing that order, or using what follows.
  bool isOrderFree() const { return orderFree; }

  /// One value for each accumulator.
  llvm::SmallVector<mlir::Value> buildIdentity(mlir::OpBuilder &builder,
                                               mlir::Location loc) const;
  /// Combines two sets of accumulators. `earlier` is the init, where one is. A
  /// body of loads, this merge and stores is recognized in turn.
  llvm::SmallVector<mlir::Value> buildMerge(mlir::OpBuilder &builder,
                                            mlir::Location loc,
                                            mlir::ValueRange earlier,
                                            mlir::ValueRange later) const;

  /// For messages: `sum`, or `argmax, min`.
  std::string str() const;

  /// As `breakTiesByPosition`, for the stage that this was recognized in.
  mlir::FailureOr<Reduction> makeOrderFree() const;

private:
  loop::StageOp stage;
  llvm::SmallVector<Accumulator> accumulators;
  llvm::SmallVector<mlir::Type> types;
  llvm::SmallVector<const Combiner *> combiners;
  llvm::SmallVector<Selection, 1> selections;
  bool orderFree = true;
};

/// Recognizes `stage` and, where it is not order-free, makes it so: the body
/// then breaks ties by position, as the serial loop did. That may give the
/// stage one more output, a new buffer for the position. On failure nothing has
/// changed.
mlir::FailureOr<Reduction> breakTiesByPosition(loop::StageOp stage);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_REDUCTION_REDUCTION_H
