//===- SegmentReduction.h - Segment sums, bags and sparse rows --*- C++ -*-===//
//
// Names the part that each axis plays in a stage that reduces a `Segment`:
//
//   y[h, b, d] += value[h, r] * x[h, column[r], d]    for r in segment b
//
// b chooses the segment, and r walks it. Memory runs along d, the column. The
// batch h is an outer axis.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_REDUCTION_SEGMENTREDUCTION_H
#define SELVAGE_ANALYSIS_REDUCTION_SEGMENTREDUCTION_H

#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Reduction/Reduction.h"
#include "selvage/Analysis/Reduction/Segment.h"
#include "llvm/Support/Error.h"

namespace selvage {

struct SegmentReduction {
  using Axes = llvm::SmallVector<unsigned>;
  /// For each axis of some stage, the one of the reduction that it goes with.
  /// An axis of extent 1 may have none.
  using AxisMap = llvm::SmallVector<std::optional<unsigned>>;

  /// A stage with one point for each output of the reduction.
  struct Neighbour {
    loop::StageOp stage;
    AxisMap axes;
  };

  /// `stages` are the reduction, with perhaps a stage that sets its outputs
  /// first, and one that reads them. They are in program order.
  static llvm::Expected<SegmentReduction>
  recognize(llvm::ArrayRef<loop::StageOp> stages);

  /// Adds a copy of the stage after it, whose updates have no mask.
  loop::StageOp cloneUnmasked(mlir::IRMapping &copies) const;

  /// The product of the extents of `axes`.
  Expr count(llvm::ArrayRef<unsigned> axes) const;
  /// The column, or where there is none the jagged axis.
  unsigned getVectorAxis() const { return column.value_or(jagged); }

  loop::StageOp stage;
  Segment segment;
  std::optional<Neighbour> prologue, epilogue;

  llvm::SmallVector<Expr> extents;
  unsigned jagged = 0;
  std::optional<unsigned> column;
  /// Those that choose the segment, the other spatial ones, and the other ones
  /// that reduce.
  Axes segmentAxes, outerAxes, innerAxes;

  /// The elements along the vector axis that make each wide load a whole number
  /// of 16-byte vectors.
  int64_t runLength = 1;
  /// Whether the start of a segment is data, so that segments can lie end to
  /// end.
  bool isPacked = false;
  /// Whether a load moves along the vector axis by something other than 1.
  bool gathersLanes = false;
};

/// Whether `access` moves by one element with each step of its stage's `axis`.
/// `varying` holds the values that are computed from that axis.
bool runsAlong(const Access &access, unsigned axis,
               const llvm::DenseSet<mlir::Value> &varying);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_REDUCTION_SEGMENTREDUCTION_H
