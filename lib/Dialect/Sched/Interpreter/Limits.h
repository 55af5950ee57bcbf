//===- Limits.h - How far a schedule may grow a function --------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_INTERPRETER_LIMITS_H
#define SELVAGE_LIB_DIALECT_SCHED_INTERPRETER_LIMITS_H

#include "../Utils/LoopNest.h"

namespace selvage::sched {

/// Refuses, at `loc`, a stage of `scope` whose nest is too deep, or whose
/// indices are too large to reason about.
mlir::LogicalResult checkLimits(mlir::Operation *scope, mlir::Location loc);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_INTERPRETER_LIMITS_H
