//===- Thorough.h - A second try, before a proof gives up -------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_INDEX_THOROUGH_H
#define SELVAGE_ANALYSIS_INDEX_THOROUGH_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace selvage {

/// Runs `attempt`, whose `Facts::proves` and `excludes` then restate each
/// question that they cannot settle. Most such questions have the answer "no",
/// so this is for an attempt that has failed once, and must not.
bool thoroughly(llvm::function_ref<bool()> attempt);
/// Whether such an attempt is running, and has budget left.
bool isThorough();

} // namespace selvage

#endif // SELVAGE_ANALYSIS_INDEX_THOROUGH_H
