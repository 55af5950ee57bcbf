//===- Traversal.h - The memory order of an elementwise stage ---*- C++ -*-===//
//
// The axes are put in the order of the output, and neighbours that are
// contiguous in every large operand are fused.
// `out[n, h, w, c] = in[n, c, h, w]` is then a traversal of three dimensions,
// `n`, `h w` and `c`, whatever the op's loops are.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_GPU_TRAVERSAL_H
#define SELVAGE_LIB_AUTOSCHEDULE_GPU_TRAVERSAL_H

#include "../Rules.h"

#include "selvage/Analysis/Memory/Access.h"

namespace selvage::autoschedule {

struct Traversal {
  struct Dimension {
    /// The stage's axes, outermost first.
    llvm::SmallVector<size_t> axes;
    Expr extent;
  };

  /// An access that is not a small broadcast operand.
  struct Stream {
    Access access;
    /// Its stride in bytes along each dimension, where constant.
    llvm::SmallVector<std::optional<int64_t>> strides;
  };

  /// Nothing unless `stage` writes, and all its iterations are independent.
  static std::optional<Traversal> of(loop::StageOp stage);

  size_t getLast() const { return dimensions.size() - 1; }
  /// Whether the last dimension is a few channels, and has another around it.
  bool endsInChannels() const;
  /// The dimension that the output's vectors run along.
  size_t getRow() const { return getLast() - (endsInChannels() ? 1 : 0); }
  const Access &getStore() const { return streams.front().access; }
  /// The dimension that `index` moves with, if there is just one.
  std::optional<size_t> findDimension(const Expr &index) const;
  /// The bytes that `stream` accesses in one iteration of `row`: an element, or
  /// a pixel.
  int64_t getElementBytes(const Stream &stream, size_t row) const;
  /// Whether the output is contiguous across `dimension` and the next one.
  bool isOutputDense(size_t dimension) const;
  /// The iterations of `dimension` that give each stream that is dense along it
  /// a whole 16-byte vector, but at most 64 bytes of the widest. A cast from i8
  /// to f32 has 16 lanes, and one to f64 has 8.
  int64_t getLanes(size_t dimension) const;
  llvm::SmallVector<Expr> getExtents() const;

  /// Writes the primitives that leave one loop for each dimension.
  Handles writeLoops(ScheduleWriter &writer) const;

  loop::StageOp stage;
  /// Outermost first.
  llvm::SmallVector<Dimension, 0> dimensions;
  /// The first is the store to output 0.
  llvm::SmallVector<Stream, 0> streams;
};

/// How the threads of a kernel with no tile share a traversal.
struct StreamConfig {
  enum class Order : uint8_t {
    /// One vector of the fused loops each, from an aligned address.
    Flat,
    /// Vectors of the last dimension in each iteration of `planes`, so that an
    /// input in which those are neighbours is fetched once.
    Planar,
    /// A warp for each row, peeled to that row's own alignment.
    RowByRow,
    /// One element each.
    Scalar,
  };
  Order order;
  int64_t threads;
  int64_t lanes = 1;
  /// The vectors that a thread writes in each plane.
  int64_t vectors = 1;
  size_t planes = 0;

  static StreamConfig flat(const Traversal &traversal);
  static StreamConfig planar(const Traversal &traversal, size_t planes);
  std::string str() const;
};

/// `loops` are those that `Traversal::writeLoops` gave.
void emitStream(const Traversal &traversal, const StreamConfig &config,
                llvm::ArrayRef<mlir::Value> loops, ScheduleWriter &writer);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_GPU_TRAVERSAL_H
