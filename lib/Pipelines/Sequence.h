//===- Sequence.h - A transform sequence as the schedule --------*- C++ -*-===//

#ifndef SELVAGE_LIB_PIPELINES_SEQUENCE_H
#define SELVAGE_LIB_PIPELINES_SEQUENCE_H

#include "selvage/Pipelines/Pipelines.h"

namespace selvage {

/// Moves the schedules and sequences that `from` holds to the end of `module`.
void takeSchedules(mlir::ModuleOp module, mlir::ModuleOp from);
void eraseSchedules(mlir::ModuleOp module);

/// The `transform.named_sequence` that the schedule's `name` stands for, or
/// null. With no name that is `__transform_main`, unless `function` has a
/// `sched.schedule`. It moves the sequences of nested modules into `module`,
/// and gives the selected one the default name.
mlir::Operation *selectSequence(mlir::ModuleOp module,
                                mlir::func::FuncOp function,
                                llvm::StringRef name);

/// Lets `sched.stage` import the function that it looks in.
void registerImportOnDemand(mlir::DialectRegistry &registry);

/// Applies the module's public sequence, if it has one, to the module.
std::unique_ptr<mlir::Pass> createRunSequencePass(bool recordsSource);

/// Runs `loop-choose-fmas` on the functions that no sequence has begun to
/// schedule. The others had it when the sequence imported them.
std::unique_ptr<mlir::Pass> createChooseFmasOncePass();

} // namespace selvage

#endif // SELVAGE_LIB_PIPELINES_SEQUENCE_H
