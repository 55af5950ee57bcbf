//===- Schedule.h - Random schedules ----------------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_FUZZ_SCHEDULE_H
#define SELVAGE_LIB_FUZZ_SCHEDULE_H

#include "Draft.h"

namespace selvage::fuzz {

/// Adds steps to `draft`. What depends on the whole schedule is not checked.
void drawSchedule(Draft &draft, Random &random);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_FUZZ_SCHEDULE_H
