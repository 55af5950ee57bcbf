//===- AutoSchedule.h - Schedules for the stages that have none -*- C++ -*-===//

#ifndef SELVAGE_AUTOSCHEDULE_AUTOSCHEDULE_H
#define SELVAGE_AUTOSCHEDULE_AUTOSCHEDULE_H

#include "selvage/AutoSchedule/Passes.h"
#include "selvage/Graph/Grouping.h"

namespace selvage::autoschedule {

class Knobs;

/// Whether `schedule`, which may be null, leaves stages to the rules. An empty
/// one does not: it asks for the loops as they are.
bool leavesStagesToRules(mlir::func::FuncOp function,
                         sched::ScheduleOp schedule);

/// Reads `schedule`, and forms the groups of `function`. With `usesRules` it
/// first inlines, lays out and fuses the stages that the schedule leaves alone,
/// and adds those primitives at the start of the schedule. All of these leading
/// primitives are then applied to `function`.
mlir::FailureOr<graph::Grouping> planGroups(mlir::func::FuncOp function,
                                            sched::ScheduleOp schedule,
                                            bool usesRules);

/// Appends to `schedule` the primitives for the stages of one group that it
/// does not name. It warns of each that gets no tuned rule. `isFallback`
/// says that the tuned rules' code was unproved, and leaves only the generic
/// rule.
void applyRules(mlir::func::FuncOp group, sched::ScheduleOp schedule,
                const AutoSchedulePassOptions &options, bool isFallback = false,
                Knobs *knobs = nullptr);

/// Runs `planGroups` and `applyRules` for all of `function`, which stays as it
/// is. With `skipsConstants`, groups that are evaluated at compile time get no
/// rules. With `knobs`, the rules offer theirs, and take the settings.
mlir::LogicalResult completeSchedule(mlir::func::FuncOp function,
                                     sched::ScheduleOp schedule,
                                     const AutoSchedulePassOptions &options,
                                     bool skipsConstants,
                                     Knobs *knobs = nullptr);

} // namespace selvage::autoschedule

#endif // SELVAGE_AUTOSCHEDULE_AUTOSCHEDULE_H
