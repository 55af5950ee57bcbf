//===- Coverage.h - Whether a consumer needs all of a producer --*- C++ -*-===//

#ifndef SELVAGE_DIALECT_SCHED_PRIMITIVES_COVERAGE_H
#define SELVAGE_DIALECT_SCHED_PRIMITIVES_COVERAGE_H

#include "Points.h"

namespace selvage::sched {

/// Whether it is proved that `region`, the box of `producer` that holds what
/// `reads` need in one step of `host`, reaches every point in some step.
bool coversDomain(loop::StageOp producer, llvm::ArrayRef<Span> region,
                  llvm::ArrayRef<Access> reads, loop::ForOp host);

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_PRIMITIVES_COVERAGE_H
