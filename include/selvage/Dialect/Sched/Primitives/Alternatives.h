//===- Alternatives.h - Schedules that depend on sizes ----------*- C++ -*-===//
//
// Each path through a schedule's `sched.when` ops is applied to its own copy of
// the function, in which the tests on that path are preconditions. So every
// analysis takes them as facts, and no primitive knows of another path. The
// finished copies are then joined under branches that the launcher takes.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_DIALECT_SCHED_PRIMITIVES_ALTERNATIVES_H
#define SELVAGE_DIALECT_SCHED_PRIMITIVES_ALTERNATIVES_H

#include "selvage/Dialect/Sched/IR/SchedOps.h"

namespace selvage::sched {

/// Applies all paths of `schedule` to `function`. `finish` ends each, and sees
/// once more what they have in common.
mlir::LogicalResult applyAlternatives(
    ScheduleOp schedule, mlir::func::FuncOp function, Processor target,
    llvm::function_ref<mlir::LogicalResult(mlir::func::FuncOp)> finish);

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_PRIMITIVES_ALTERNATIVES_H
