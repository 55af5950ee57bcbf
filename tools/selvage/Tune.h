//===- Tune.h - selvage tune ------------------------------------*- C++ -*-===//

#ifndef SELVAGE_TOOLS_SELVAGE_TUNE_H
#define SELVAGE_TOOLS_SELVAGE_TUNE_H

#include "Command.h"

namespace selvage::tool {

/// Replaces this process by Python's `selvage.tune`. Returns only on a failure.
Outcome becomeTuner(llvm::ArrayRef<char *> commandLine);

} // namespace selvage::tool

#endif // SELVAGE_TOOLS_SELVAGE_TUNE_H
