//===- Schedule.h - Random schedules ----------------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_SCHEDULE_H
#define SELVAGE_LIB_TESTING_FUZZ_SCHEDULE_H

#include "Draft.h"

namespace selvage::fuzz {

/// `imported` holds the program as loop IR. What depends on the whole schedule
/// is not checked.
std::vector<Step> drawSchedule(mlir::ModuleOp imported, bool onGpu,
                               Draft::Observer observer, Random &random);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_SCHEDULE_H
