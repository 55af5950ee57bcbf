//===- JaggedLoops.h - Loops whose bounds are read from memory --*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_SCFTOLOOP_JAGGEDLOOPS_H
#define SELVAGE_LIB_CONVERSION_SCFTOLOOP_JAGGEDLOOPS_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::importing {

/// A loop from 0, and the bounds between which the source counted by 1.
struct CountedLoop {
  loop::ForOp loop;
  Expr lower, upper;
};

/// If its trip count is data, and it walks along buffers, checks before the
/// loop that it stays inside those.
void checkSegment(const CountedLoop &counted, mlir::Operation *root);

/// Whether `loop` was so checked, and does nothing but update elements that its
/// index does not choose.
bool reducesSegment(loop::ForOp loop, mlir::Operation *root);

/// Lets such a loop run over its whole buffer, under a `Segment`'s mask.
void maskSegment(loop::ForOp loop, mlir::Operation *root);

} // namespace selvage::importing

#endif // SELVAGE_LIB_CONVERSION_SCFTOLOOP_JAGGEDLOOPS_H
