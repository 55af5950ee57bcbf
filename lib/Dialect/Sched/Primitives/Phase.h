//===- Phase.h - How far a loop starts from an aligned address --*- C++ -*-===//

#ifndef SELVAGE_DIALECT_SCHED_PRIMITIVES_PHASE_H
#define SELVAGE_DIALECT_SCHED_PRIMITIVES_PHASE_H

#include "Nest.h"

namespace selvage::sched {

/// An amount from 0 to `period - 1`, known when the loop starts.
struct Phase {
  Expr steps;
  int64_t period = 1;
};

/// How many steps early the loop that `op` splits must start, so that each tile
/// of its last factor begins at an aligned address of the operand it names.
/// Zero for a split that names none.
mlir::FailureOr<Phase> findPhase(SplitOp op, Handles &handles,
                                 const Refuser &refuse);

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_PRIMITIVES_PHASE_H
