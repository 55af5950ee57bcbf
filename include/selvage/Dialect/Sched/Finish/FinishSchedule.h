//===- FinishSchedule.h - What ends a schedule ------------------*- C++ -*-===//
//
// While a schedule runs, every buffer keeps its full shape at the function's
// top level, and primitives move only loops and stages. What depends on the
// whole schedule is decided and checked here, once.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_DIALECT_SCHED_FINISH_FINISHSCHEDULE_H
#define SELVAGE_DIALECT_SCHED_FINISH_FINISHSCHEDULE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"

namespace selvage::sched {

/// Folds views, erases what is dead, and gives each temporary its place, scope,
/// size and layout. Then refuses races and what the target cannot launch, at
/// the primitive responsible. Removes the schedule's attributes.
mlir::LogicalResult finishSchedule(mlir::func::FuncOp function, bool forGpu,
                                   int64_t maxSharedBytes);

/// Makes each access name its buffer directly, and each size of a view or a
/// temporary an expression, so that neither keeps a view or a buffer in use.
void foldViews(mlir::func::FuncOp function);

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_FINISH_FINISHSCHEDULE_H
