//===- Rules.h - Ways to schedule a stage -----------------------*- C++ -*-===//
//
// Each rule takes a stage that stands alone in a perfect nest of serial loops.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_RULES_H
#define SELVAGE_LIB_AUTOSCHEDULE_RULES_H

#include "ScheduleWriter.h"

namespace selvage::autoschedule {

/// Spreads the steps that are independent over threads, and leaves the others
/// serial in each. It suits any stage, and keeps the order of every reduction.
void applyGenericRule(loop::StageOp stage, sched::Target target,
                      ScheduleWriter &writer);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_RULES_H
