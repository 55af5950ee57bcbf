//===- MemoryPlan.h - Where temporaries lie in the workspace ----*- C++ -*-===//

#ifndef SELVAGE_LIB_RUNTIME_MEMORYPLAN_H
#define SELVAGE_LIB_RUNTIME_MEMORYPLAN_H

#include "selvage/Runtime/Launcher.h"

namespace selvage::runtime {

/// Each temporary starts on such a boundary, wherever the workspace does.
constexpr uintptr_t kTemporaryAlignment = 256;

inline uintptr_t alignUp(uintptr_t bytes) {
  return (bytes + kTemporaryAlignment - 1) & ~(kTemporaryAlignment - 1);
}

/// Gives each temporary of `function` an offset, so that two overlap only if no
/// step needs both. The sum of `bytes` must fit 63 bits. `scratch` has room for
/// two numbers for each temporary.
void planMemory(const Function &function, const int64_t *bytes,
                int64_t *offsets, int64_t *scratch);

/// Whether no step overwrites a temporary that a later one is passed. It shares
/// no code with `planMemory`, and takes the same `scratch`.
bool isPlanSound(const Function &function, const int64_t *bytes,
                 const int64_t *offsets, int64_t *scratch);

} // namespace selvage::runtime

#endif // SELVAGE_LIB_RUNTIME_MEMORYPLAN_H
