//===- TryOut.h - Primitives tried out on a copy ----------------*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_TRYOUT_H
#define SELVAGE_LIB_AUTOSCHEDULE_TRYOUT_H

#include "mlir/IR/BuiltinOps.h"
#include "selvage/Dialect/Sched/IR/SchedOps.h"

namespace selvage::autoschedule {

/// What a primitive would have told the user.
struct Refusal {
  std::string message;
  /// Of the error, and then of its notes.
  llvm::SmallVector<mlir::Location> places;
};

/// Keeps the diagnostics of `run` from the user.
std::optional<Refusal>
runQuietly(mlir::MLIRContext *context,
           llvm::function_ref<mlir::LogicalResult()> run);

/// Applies `schedule` to a copy of `function`, as `sched-apply` would. `finish`
/// sees each alternative.
std::optional<Refusal>
tryOut(mlir::func::FuncOp function, sched::ScheduleOp schedule,
       Processor target,
       llvm::function_ref<mlir::LogicalResult(mlir::func::FuncOp)> finish);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_TRYOUT_H
