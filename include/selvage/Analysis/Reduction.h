//===- Reduction.h - Recognizing a reduction's combiner ---------*- C++ -*-===//
//
// A recognized reduction gives the same result, rounding aside, in any order
// and grouping: run the body from the identity over each part of the domain,
// then `merge` the parts and the init.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_REDUCTION_H
#define SELVAGE_ANALYSIS_REDUCTION_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Access.h"

namespace selvage {

/// An output that the body reads, updates and writes back at one place.
struct Accumulator {
  /// Null if the body does not read the old value.
  loop::LoadOp load;
  loop::StoreOp store;
};

/// The accumulators of `stage`, in the order of its stores. Fails unless each
/// output is stored once, at an element that the axes that do not reduce choose
/// one to one, and is read at that element alone.
mlir::FailureOr<llvm::SmallVector<Accumulator>>
findAccumulators(loop::StageOp stage);

/// Keeps the best key, and the values that came with it: argmax and its kin.
struct Selection {
  /// Which of two equal keys the serial loop keeps.
  enum class Tie { First, Last };
  /// What a NaN key does when it meets a number.
  enum class NaN { Loses, Wins };

  /// Positions among the accumulators.
  unsigned key;
  llvm::SmallVector<unsigned> payloads;
  /// The payload that the body already uses to break ties, if it does.
  std::optional<unsigned> tieBreak;

  bool keepsLargest;
  bool isUnsigned;
  Tie tie;
  NaN nan;
  /// The condition under which the body takes the new values, and those values.
  mlir::Value condition;
  llvm::SmallVector<mlir::Value> candidates;
};

class Reduction {
public:
  /// Fails for any body that is not in the table of combiners.
  static mlir::FailureOr<Reduction> recognize(loop::StageOp stage);

  llvm::ArrayRef<Accumulator> getAccumulators() const { return accumulators; }

  /// False for an argmax that leaves ties to the order of its steps. Call
  /// `breakTiesByPosition` before changing that order, or using what follows.
  bool isOrderFree() const;

  /// One value for each accumulator.
  llvm::SmallVector<mlir::Value> buildIdentity(mlir::OpBuilder &builder,
                                               mlir::Location loc) const;
  /// Combines two sets of accumulators. `earlier` is the init, where one is. A
  /// body of loads, this merge and stores is recognized in turn.
  llvm::SmallVector<mlir::Value> buildMerge(mlir::OpBuilder &builder,
                                            mlir::Location loc,
                                            mlir::ValueRange earlier,
                                            mlir::ValueRange later) const;

private:
  friend mlir::FailureOr<Reduction> breakTiesByPosition(loop::StageOp stage);

  llvm::SmallVector<Accumulator> accumulators;
  /// For each accumulator that is not part of the selection.
  llvm::SmallVector<std::optional<mlir::arith::AtomicRMWKind>> combiners;
  std::optional<Selection> selection;
};

/// Recognizes `stage` and, where it is not order-free, makes it so: the body
/// then breaks ties by position, as the serial loop did. That may give the
/// stage one more output, a new buffer for the position. On failure nothing has
/// changed.
mlir::FailureOr<Reduction> breakTiesByPosition(loop::StageOp stage);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_REDUCTION_H
