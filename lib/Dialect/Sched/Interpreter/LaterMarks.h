//===- LaterMarks.h - Marks that a schedule gives later ---------*- C++ -*-===//
//
// A `bind` or a `set_scope` may stand before or after the primitives that
// depend on it, and the schedule means the same:
//
//   compute_at %tile under %thread        bind %thread to thread_x
//   bind %thread to thread_x              compute_at %tile under %thread
//
// Either way the threads fill one tile together. These are the only questions
// that a primitive asks about the rest of its schedule.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_INTERPRETER_LATERMARKS_H
#define SELVAGE_LIB_DIALECT_SCHED_INTERPRETER_LATERMARKS_H

#include "selvage/Dialect/Sched/Primitives/Primitives.h"

namespace selvage::sched {

/// Whether the iterations of the loop behind the handle `loop` will be spread
/// over threads or blocks, or with `orLanes` over lanes.
bool willRunConcurrently(mlir::Value loop, bool orLanes);
/// Whether `loop` is, or will be, bound to threads of one block.
bool willRunOnThreads(loop::ForOp loop, const Handles &handles);
/// Whether a later `set_scope` puts an output of `stage` in shared memory.
bool willBeShared(loop::StageOp stage, const Handles &handles);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_INTERPRETER_LATERMARKS_H
