//===- MaskedLoop.h - A short loop as one masked vector ---------*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_LOOPTOSCF_MASKEDLOOP_H
#define SELVAGE_LIB_CONVERSION_LOOPTOSCF_MASKEDLOOP_H

#include "selvage/Conversion/LoopCommon/BodyLowering.h"

namespace selvage {

/// A loop with a small trip count that is known only at run time: the remainder
/// loop that `loop-vectorize` leaves.
class MaskedLoop {
public:
  /// Nothing unless the iterations are independent, touch adjacent elements of
  /// at least `narrowestBytes`, and compute nothing that can trap.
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
