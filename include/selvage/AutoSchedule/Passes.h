//===- Passes.h - Schedules that the compiler writes ------------*- C++ -*-===//

#ifndef SELVAGE_AUTOSCHEDULE_PASSES_H
#define SELVAGE_AUTOSCHEDULE_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "selvage/Dialect/Sched/Finish/FinishSchedule.h"

namespace selvage {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "selvage/AutoSchedule/Passes.h.inc"
} // namespace selvage

#endif // SELVAGE_AUTOSCHEDULE_PASSES_H
