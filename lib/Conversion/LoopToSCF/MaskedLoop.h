//===- MaskedLoop.h - A short loop as one step under a mask -----*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_LOOPTOSCF_MASKEDLOOP_H
#define SELVAGE_LIB_CONVERSION_LOOPTOSCF_MASKEDLOOP_H

#include "selvage/Conversion/LoopCommon/BodyLowering.h"

namespace selvage {

/// A loop of few steps, but of how many is known only at run time: what
/// `loop-vectorize` leaves of a ragged end.
class MaskedLoop {
public:
  /// Nothing unless the steps are independent, touch adjacent elements of at
  /// least `narrowestBytes`, and compute nothing that can trap.
  static std::optional<MaskedLoop> match(loop::ForOp loop, const Facts &facts,
                                         int64_t narrowestBytes);

  /// `outside` has the values and the buffers' pointers.
  void emit(mlir::OpBuilder &builder, ExprEmitter exprs,
            BodyLowering &outside) const;

private:
  class Emitter;

  /// `first + slope * lane`, for an expression of the loop's index.
  struct Line {
    Expr first;
    int64_t slope;
  };

  MaskedLoop(loop::ForOp loop, const Facts &facts, int64_t lanes);
  std::optional<Line> findLine(const Expr &expr) const;
  bool canMask(mlir::Operation *op, int64_t narrowestBytes) const;

  mutable loop::ForOp loop;
  Facts before;
  Facts inside;
  int64_t lanes;
};

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_LOOPTOSCF_MASKEDLOOP_H
