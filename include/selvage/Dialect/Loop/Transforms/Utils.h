//===- Utils.h - What several passes share ----------------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_LOOP_TRANSFORMS_UTILS_H
#define SELVAGE_DIALECT_LOOP_TRANSFORMS_UTILS_H

#include "selvage/Analysis/Index/Facts.h"

namespace selvage::loop {

/// Whether `op` may be speculated: run on the dummy values of an inactive lane
/// or thread.
bool isSafeOnAnyValues(mlir::Operation *op);

/// Whether the launcher knows `expr` when it starts `nest`.
bool isKnownAtLaunch(const Expr &expr, mlir::Operation *nest);

/// Whether the launcher can evaluate `branch`, which is outside all nests.
bool isDecidedAtLaunch(IfOp branch);

/// Wraps `stage`, init included, in a `loop.if` on the conditions of its domain
/// that are not proved where it stands. Gives null if none is needed.
IfOp guardStage(StageOp stage);

/// Replaces each stage in `scope` by its body and a `loop.step`. Reports one
/// that still has an init.
mlir::LogicalResult inlineStages(mlir::Operation *scope);

/// `conditions`, without those that follow from `facts` and from the others.
llvm::SmallVector<Condition> dropImplied(llvm::ArrayRef<Condition> conditions,
                                         const Facts &facts);

/// Whether `op` holds a stage whose init is not lowered yet. Such an init runs
/// even where the loops and the guard around it do not.
bool holdsInit(mlir::Operation *op);

/// Simplifies the expressions in `region` under `facts`, which hold at its op.
/// Resolves the conditions that are decided, and erases the loops that never
/// run and the ops that have become dead.
void simplifyRegion(mlir::Region &region, const Facts &facts);

/// Makes the stores to each `loop.ring` asynchronous where they can be, and
/// erases the rings. It upgrades version 1's forms of those ops on the way, so
/// each pass that takes final loop IR begins with it.
void formAsyncCopies(mlir::Operation *function);

/// Replaces `loop`, whose extent must be a constant, by copies of its body.
void unrollLoop(ForOp loop);

} // namespace selvage::loop

#endif // SELVAGE_DIALECT_LOOP_TRANSFORMS_UTILS_H
