//===- ScheduleFile.h - Schedules apart from a computation ------*- C++ -*-===//

#ifndef SELVAGE_PIPELINES_SCHEDULEFILE_H
#define SELVAGE_PIPELINES_SCHEDULEFILE_H

#include "selvage/Pipelines/Pipelines.h"

namespace selvage {
namespace autoschedule {
class Knobs;
} // namespace autoschedule

/// Replaces the schedules and transform sequences of `module` by those of
/// `file`, which need not be verified. Its other ops are ignored.
mlir::LogicalResult useScheduleFile(mlir::ModuleOp module, mlir::ModuleOp file);

/// Erases the functions and the schedules that `options` does not select.
mlir::LogicalResult keepSelected(mlir::ModuleOp module,
                                 const PipelineOptions &options);

/// Leaves in `module` the selected computation as it was written, and the one
/// schedule that `options` would give it. Fails if that is refused. With
/// `knobs`, the rules offer theirs, and take the settings.
mlir::LogicalResult writeOutSchedule(mlir::ModuleOp module,
                                     const PipelineOptions &options,
                                     autoschedule::Knobs *knobs = nullptr);

} // namespace selvage

#endif // SELVAGE_PIPELINES_SCHEDULEFILE_H
