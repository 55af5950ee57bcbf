//===- TensorCopy.h - What TMA needs of its source --------------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_MEMORY_TENSORCOPY_H
#define SELVAGE_ANALYSIS_MEMORY_TENSORCOPY_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage {

/// The first thing that `copy` needs and that is not proved, as a clause such
/// as "its rows are aligned to 16 bytes". It must stand in a kernel.
std::optional<std::string> findUnmetNeed(loop::TensorCopyOp copy);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_MEMORY_TENSORCOPY_H
