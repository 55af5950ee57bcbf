//===- Timing.h - How long a call takes -------------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_EXECUTION_TIMING_H
#define SELVAGE_LIB_EXECUTION_TIMING_H

#include "selvage/Execution/Executable.h"
#include "selvage/Runtime/Launcher.h"

namespace selvage::execution {

/// The seconds of one call, from the median of several batches. `call` takes
/// the stream. On the GPU a batch is a graph, so the launcher does not count.
llvm::Expected<double>
timeCall(Target target, llvm::function_ref<runtime::Status(void *)> call);

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_TIMING_H
