//===- Memory.h - What the launcher keeps from call to call -----*- C++ -*-===//
//
// All of it is made on first use, and any thread may ask.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_RUNTIME_MEMORY_H
#define SELVAGE_LIB_RUNTIME_MEMORY_H

#include "selvage/Runtime/Launcher.h"

namespace selvage::runtime {

/// As `planMemory`. The last plan is kept, so equal sizes cost no new one.
void findOffsets(const Function &function, const int64_t *bytes,
                 int64_t *offsets, int64_t *scratch);

/// The addresses of the constants in the current context.
Status findDeviceConstants(const Function &function, void *const *&addresses);

/// The word in which kernels on `stream`, of the current context, report a
/// failed check.
Status findStatusWord(const Function &function, void *stream, int32_t *&word);

} // namespace selvage::runtime

#endif // SELVAGE_LIB_RUNTIME_MEMORY_H
