//===- Memory.h - What the launcher keeps from call to call -----*- C++ -*-===//
//
// All of it is made on first use, and any thread may ask.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_RUNTIME_MEMORY_H
#define SELVAGE_LIB_RUNTIME_MEMORY_H

#include "selvage/Runtime/Launcher.h"

namespace selvage::runtime {

/// As `planMemory`, and checked. The last plan is kept, so equal sizes cost no
/// new one.
Status findOffsets(const Function &function, const int64_t *bytes,
                   int64_t *offsets, int64_t *scratch);

/// Loads the kernels and the constants into the current context, and gives the
/// constants' addresses. Loading may wait for the device, so all is done at
/// once, and no later call meets a version that is still to load.
Status prepareContext(const Function &function, void *const *&addresses);

/// What is kept for one stream of one context.
struct StreamState {
  /// Kernels report a failed check here.
  int32_t *word;
  /// For `Driver::setMark`.
  void *mark;
};

Status findStreamState(const Function &function, void *stream,
                       StreamState *&state);

} // namespace selvage::runtime

#endif // SELVAGE_LIB_RUNTIME_MEMORY_H
