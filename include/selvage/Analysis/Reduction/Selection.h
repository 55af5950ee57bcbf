//===- Selection.h - Argmax and its kin -------------------------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_REDUCTION_SELECTION_H
#define SELVAGE_ANALYSIS_REDUCTION_SELECTION_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Reduction/Accumulator.h"

namespace selvage {

/// Keeps the best key, and the values that came with it. Members are named by
/// their positions among the stage's accumulators.
struct Selection {
  /// Which of two keys of the same rank is kept.
  struct Tie {
    /// The payload that decides. Without one, the order of the iterations does.
    std::optional<unsigned> payload;
    /// The new values are taken if this holds of the new and the old payload,
    /// or iteration: `slt` keeps the first, and `sge` the last.
    mlir::arith::CmpIPredicate takesNew = mlir::arith::CmpIPredicate::slt;
    /// The payload was chosen to stand for the order of the iterations.
    bool standsForOrder = false;
  };

  /// What a NaN key does when it meets a number.
  enum class NaN {
    /// The old one stays, as under a plain `>`: only an init can be a NaN.
    Ignored,
    Loses,
    Wins,
  };

  unsigned key = 0;
  llvm::SmallVector<unsigned> payloads;
  /// For each of the stage's accumulators, the value that an iteration offers
  /// it. Null for those that are not members.
  llvm::SmallVector<mlir::Value> candidates;

  bool keepsLargest = true;
  bool isUnsigned = false;
  /// The key is a `maximumf` or `minimumf`, which rank the two zeros.
  bool ranksZeros = false;
  NaN nan = NaN::Ignored;
  /// Nothing where it makes no difference which is kept.
  std::optional<Tie> tie;
  std::optional<Tie> nanTie;

  /// Finds out what the body of `stage` does with the given members. `derived`
  /// holds the values that read an accumulator.
  static std::optional<Selection>
  match(loop::StageOp stage, llvm::ArrayRef<Accumulator> accumulators,
        unsigned key, llvm::ArrayRef<unsigned> payloads,
        const llvm::DenseSet<mlir::Value> &derived);

  bool isOrderFree() const {
    return (!tie || tie->payload) && (!nanTie || nanTie->payload);
  }

  /// These set the members' places in `results`, and need `isOrderFree`.
  void buildIdentity(mlir::OpBuilder &builder, mlir::Location loc,
                     mlir::TypeRange types,
                     llvm::MutableArrayRef<mlir::Value> results) const;
  void buildMerge(mlir::OpBuilder &builder, mlir::Location loc,
                  mlir::ValueRange earlier, mlir::ValueRange later,
                  llvm::MutableArrayRef<mlir::Value> results) const;
};

} // namespace selvage

#endif // SELVAGE_ANALYSIS_REDUCTION_SELECTION_H
