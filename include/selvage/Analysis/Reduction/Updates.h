//===- Updates.h - What a body does to its accumulators ---------*- C++ -*-===//
//
// The algebra that reductions and scans share, wherever each keeps its values.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_REDUCTION_UPDATES_H
#define SELVAGE_ANALYSIS_REDUCTION_UPDATES_H

#include "selvage/Analysis/Reduction/Combiner.h"
#include "selvage/Analysis/Reduction/Selection.h"

namespace selvage {

struct Updates {
  /// For each accumulator. Null for one that is part of a selection.
  llvm::SmallVector<const Combiner *> combiners;
  llvm::SmallVector<Selection, 1> selections;

  /// Nothing unless each accumulator has a combiner from the table, or is part
  /// of a selection. `olds` and `news` are its values before and after, and
  /// `derived` all that are computed from `olds`.
  static std::optional<Updates>
  match(loop::StageOp stage, llvm::ArrayRef<Accumulator> accumulators,
        mlir::ValueRange olds, mlir::ValueRange news,
        const llvm::DenseSet<mlir::Value> &derived);

  /// These two need selections that are order-free.
  llvm::SmallVector<mlir::Value> buildIdentity(mlir::OpBuilder &builder,
                                               mlir::Location loc,
                                               mlir::TypeRange types) const;
  llvm::SmallVector<mlir::Value> buildMerge(mlir::OpBuilder &builder,
                                            mlir::Location loc,
                                            mlir::ValueRange earlier,
                                            mlir::ValueRange later) const;
  /// For messages: `sum`, or `argmax, min`.
  std::string str() const;
};

/// Drops the flags, such as `nsw`, that a partial result or an identity could
/// break.
void dropOrderedFlags(mlir::Operation *op);

/// Makes `payload`, which holds each iteration's position, break the ties that
/// the order of iteration decided.
void breakTiesBy(Selection &selection, unsigned payload);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_REDUCTION_UPDATES_H
