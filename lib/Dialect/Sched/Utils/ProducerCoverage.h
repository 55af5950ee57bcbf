//===- ProducerCoverage.h - Whether all of a producer is read ---*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_UTILS_PRODUCERCOVERAGE_H
#define SELVAGE_LIB_DIALECT_SCHED_UTILS_PRODUCERCOVERAGE_H

#include "AccessPatterns.h"

namespace selvage::sched {

/// Whether it is proved that `region`, the box of `producer` that holds what
/// `reads` need in one iteration of `host`, reaches every point in some
/// iteration.
bool coversDomain(loop::StageOp producer, llvm::ArrayRef<Span> region,
                  llvm::ArrayRef<Access> reads, loop::ForOp host);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_UTILS_PRODUCERCOVERAGE_H
