//===- Walk.h - How a stage without reductions crosses memory ---*- C++ -*-===//
//
// The axes are put in the order of the output, and neighbours that every large
// operand crosses as one are joined. `out[n, h, w, c] = in[n, c, h, w]` is then
// a walk of three dimensions, `n`, `h w` and `c`, whatever the op's loops are.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_WALK_H
#define SELVAGE_LIB_AUTOSCHEDULE_WALK_H

#include "Rules.h"

#include "selvage/Analysis/Access.h"

namespace selvage::autoschedule {

struct Walk {
  struct Dimension {
    /// The stage's axes, outermost first.
    llvm::SmallVector<size_t> axes;
    Expr extent;
  };

  /// An access that is not a small broadcast operand.
  struct Stream {
    Access access;
    /// The bytes that it moves in a step of each dimension, where constant.
    llvm::SmallVector<std::optional<int64_t>> strides;
  };

  /// Nothing unless `stage` writes, and all its steps are independent.
  static std::optional<Walk> of(loop::StageOp stage);

  size_t getLast() const { return dimensions.size() - 1; }
  /// Whether the last dimension is a few channels, and has another around it.
  bool endsInChannels() const;
  /// The dimension that the output's vectors run along.
  size_t getRow() const { return getLast() - (endsInChannels() ? 1 : 0); }
  const Access &getStore() const { return streams.front().access; }
  /// The dimension that `index` moves with, if there is just one.
  std::optional<size_t> findDimension(const Expr &index) const;
  /// What `stream` moves in one step of `row`: an element, or a pixel.
  int64_t getElementBytes(const Stream &stream, size_t row) const;
  /// Whether a step of `dimension` takes the output on from the end of the
  /// next.
  bool isOutputDense(size_t dimension) const;
  /// The steps of `dimension` in which each stream that is dense along it moves
  /// a 16-byte word, as far as the widest leaves room in the registers.
  int64_t getLanes(size_t dimension) const;
  /// Writes the primitives that leave one loop for each dimension.
  Handles writeLoops(ScheduleWriter &writer) const;

  loop::StageOp stage;
  /// Outermost first.
  llvm::SmallVector<Dimension, 0> dimensions;
  /// The first is the store to output 0.
  llvm::SmallVector<Stream, 0> streams;
};

/// Gives each thread one vector of the fused `loops` of `walk`, or of its
/// pixels. The output is walked in order, from an aligned address.
void writeFlatWalk(const Walk &walk, llvm::ArrayRef<mlir::Value> loops,
                   ScheduleWriter &writer);

/// Gives each thread vectors of the last dimension in every step of `planes`,
/// so that an input in which those steps are neighbours is fetched once.
void writePlanarWalk(const Walk &walk, llvm::ArrayRef<mlir::Value> loops,
                     size_t planes, ScheduleWriter &writer);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_WALK_H
