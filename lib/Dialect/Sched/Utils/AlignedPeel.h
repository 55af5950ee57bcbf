//===- AlignedPeel.h - A loop's offset from an aligned address --*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_UTILS_ALIGNEDPEEL_H
#define SELVAGE_LIB_DIALECT_SCHED_UTILS_ALIGNEDPEEL_H

#include "LoopNest.h"

namespace selvage::sched {

/// An amount from 0 to `period - 1`, known when the loop starts.
struct PeelOffset {
  Expr iterations;
  int64_t period = 1;
};

/// How many iterations early the loop that `op` splits must start, so that each
/// tile of its last factor begins at an aligned address of the operand it
/// names. Zero for a split that names none.
mlir::FailureOr<PeelOffset> findPeelOffset(SplitOp op, Handles &handles,
                                           const Refuser &refuse);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_UTILS_ALIGNEDPEEL_H
