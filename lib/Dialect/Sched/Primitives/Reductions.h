//===- Reductions.h - Where a reduction's init runs -------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_SCHED_PRIMITIVES_REDUCTIONS_H
#define SELVAGE_DIALECT_SCHED_PRIMITIVES_REDUCTIONS_H

#include "Nest.h"

namespace selvage::sched {

/// If `stage` has an init, makes that a stage of its own, outside `loop` and
/// all that it reduces over.
mlir::LogicalResult hoistInit(loop::StageOp stage, loop::ForOp loop,
                              const Refuser &refuse);

/// Refuses if one run of `loop`, which follows one init, may count a step of
/// the reduction `stage` twice.
mlir::LogicalResult checkCountsOnce(loop::StageOp stage, loop::ForOp loop,
                                    const Refuser &refuse);

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_PRIMITIVES_REDUCTIONS_H
