//===- AsyncCopy.h - The stores that become cp.async ------------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_ASYNCCOPY_H
#define SELVAGE_ANALYSIS_ASYNCCOPY_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage {

/// Whether a `cp.async` can do the work of `load` and `store`.
bool isAsyncCopy(loop::LoadOp load, loop::StoreOp store);
/// The load that `store` forms one asynchronous copy with, or null.
loop::LoadOp getAsyncSource(loop::StoreOp store);

/// The store of the copy, if `branch` only makes one or else stores zeros in
/// its place. One `cp.async` does both, with no branch.
loop::StoreOp getPaddedCopy(loop::IfOp branch);

/// Whether `store` may complete as late as the wait for its group.
bool isAsynchronous(loop::StoreOp store);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_ASYNCCOPY_H
