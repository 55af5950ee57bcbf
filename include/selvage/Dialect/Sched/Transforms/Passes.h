//===- Passes.h - Applying schedules ----------------------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_SCHED_TRANSFORMS_PASSES_H
#define SELVAGE_DIALECT_SCHED_TRANSFORMS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "selvage/Dialect/Sched/Finish/FinishSchedule.h"

namespace selvage::sched {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "selvage/Dialect/Sched/Transforms/Passes.h.inc"
} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_TRANSFORMS_PASSES_H
