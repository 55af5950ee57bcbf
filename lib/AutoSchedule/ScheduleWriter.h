//===- ScheduleWriter.h - Appending primitives to a schedule ----*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_SCHEDULEWRITER_H
#define SELVAGE_LIB_AUTOSCHEDULE_SCHEDULEWRITER_H

#include "selvage/Dialect/Sched/IR/SchedOps.h"

namespace selvage::autoschedule {

using Handles = llvm::SmallVector<mlir::Value>;

/// Writes the primitives for one stage, at that stage's source location.
class ScheduleWriter {
public:
  ScheduleWriter(sched::ScheduleOp schedule, loop::StageOp stage);

  /// The stage's loops as they are before any primitive, outermost first.
  Handles getLoops();
  /// One loop more than there are factors, outermost first.
  Handles split(mlir::Value loop, llvm::ArrayRef<int64_t> factors);
  /// A single loop stays as it is.
  mlir::Value fuse(llvm::ArrayRef<mlir::Value> loops);
  void reorder(llvm::ArrayRef<mlir::Value> loops);
  void bind(mlir::Value loop, loop::LoopKind axis);
  void vectorize(mlir::Value loop);
  void parallel(mlir::Value loop);

private:
  llvm::SmallVector<mlir::Type> getLoopTypes(size_t count);

  mlir::ImplicitLocOpBuilder builder;
  loop::StageOp stage;
};

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_SCHEDULEWRITER_H
