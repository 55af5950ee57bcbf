//===- Launch.h - Thread and block ids, and launch limits -------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_FINISH_LAUNCH_H
#define SELVAGE_LIB_DIALECT_SCHED_FINISH_LAUNCH_H

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Threads/Placement.h"

namespace selvage::sched {

/// The outermost loop or stage that holds `op`, or is it. Null outside nests.
mlir::Operation *getNest(mlir::Operation *op);

/// The block and thread axes on which `nest` may have more than one id.
llvm::SmallVector<loop::LoopKind> getLaunchedAxes(mlir::Operation *nest);

/// Whether each id along `axis` has its own copy of a buffer in `scope`.
bool isPrivateAlong(loop::Scope scope, loop::LoopKind axis);

/// Where `access` runs along `axis`, under the scopes that buffers have now.
Placement getPlacement(const Access &access, loop::LoopKind axis);

/// The id that runs an access, or nothing if every id does.
std::optional<Expr> getId(Placement placement);

/// Refuses loops that the target cannot run as they are marked.
mlir::LogicalResult checkMarks(mlir::Operation *nest);

/// Refuses a nest whose shared buffers take more than `maxBytes`.
mlir::LogicalResult checkSharedMemory(mlir::Operation *nest, int64_t maxBytes);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_FINISH_LAUNCH_H
