//===- Trial.h - Trying primitives on a copy of a function ------*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_TRIAL_H
#define SELVAGE_LIB_AUTOSCHEDULE_TRIAL_H

#include "mlir/IR/BuiltinOps.h"
#include "selvage/Dialect/Sched/IR/SchedOps.h"

namespace selvage::autoschedule {

/// What a primitive would have told the user.
struct Refusal {
  std::string message;
  /// Of the error, and then of its notes.
  llvm::SmallVector<mlir::Location> places;
};

/// A copy of a function. It is of no further use after a refusal.
class Trial {
public:
  Trial(mlir::func::FuncOp original, sched::Target target);

  mlir::func::FuncOp getFunction() const { return function; }

  /// An empty schedule, which lives as long as the copy.
  sched::ScheduleOp addSchedule();
  /// Applies `schedule`, which a later one may continue.
  std::optional<Refusal> apply(sched::ScheduleOp schedule);
  /// Applies `schedule` as `sched-apply` would, with the checks at its end.
  std::optional<Refusal> applyAndFinish(sched::ScheduleOp schedule,
                                        int64_t maxSharedBytes);

private:
  mlir::OwningOpRef<mlir::ModuleOp> module;
  mlir::func::FuncOp function;
  sched::Target target;
  bool hasBegun = false;
};

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_TRIAL_H
