//===- SampleWarp.h - One warp's addresses at an access ---------*- C++ -*-===//

#ifndef SELVAGE_LIB_EXPLAIN_SAMPLEWARP_H
#define SELVAGE_LIB_EXPLAIN_SAMPLEWARP_H

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Explain/Report.h"

namespace selvage::explain {

/// Picks sizes, a block, a warp and loop indices with which some lane reaches
/// `access`, which is in a kernel. Nothing if a short search finds none.
std::optional<Sample> sampleWarp(const Access &access);

} // namespace selvage::explain

#endif // SELVAGE_LIB_EXPLAIN_SAMPLEWARP_H
