//===- Isolate.h - Work that may crash or hang ------------------*- C++ -*-===//
//
// A wrong compiler or kernel can corrupt the process that runs it. So the work
// is done in a forked child, which reports through a pipe as it goes.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_ISOLATE_H
#define SELVAGE_LIB_TESTING_FUZZ_ISOLATE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/JSON.h"

namespace selvage::fuzz {

using Channel = llvm::function_ref<void(const llvm::json::Value &)>;

/// How the end of a child that ran out of patience starts.
constexpr const char *kNoProgress = "no progress in ";

/// Runs `work` in a child, and hands what it sends to `receive` in this
/// process. Gives how the child died, or an empty string if it finished. A
/// child that computes for `patience` seconds without sending anything is
/// ended.
llvm::Expected<std::string> isolate(llvm::function_ref<void(Channel send)> work,
                                    Channel receive, unsigned patience);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_ISOLATE_H
