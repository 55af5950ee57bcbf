//===- Widen.h - All iterations of a loop at once ---------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_WIDEN_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_WIDEN_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop {

/// Replaces `loop`, which runs from 0 to `iterations`, by vector code of the
/// same meaning. It holds no stage, no collective, and no op that reaches a
/// buffer but through a load or a store.
void widenLoop(ForOp loop, int64_t iterations);

/// The kind for a loop that runs `op` lane by lane in place of a vector. It is
/// unrolled if it indexes a `local` buffer, which could not stay in registers.
LoopKind getScalarKind(mlir::Operation *op);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_WIDEN_H
