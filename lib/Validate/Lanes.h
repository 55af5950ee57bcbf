//===- Lanes.h - Loops whose iterations run at once -------------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_LANES_H
#define SELVAGE_LIB_VALIDATE_LANES_H

#include "Failure.h"

namespace selvage::validation {

/// Nothing if each vectorized loop gives what it would one iteration at a time.
std::optional<Failure> checkLanes(Program &program);

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_LANES_H
