//===- Select.h - One function and one schedule of a module -----*- C++ -*-===//

#ifndef SELVAGE_LIB_PIPELINES_SELECT_H
#define SELVAGE_LIB_PIPELINES_SELECT_H

#include "selvage/Pipelines/Pipelines.h"

namespace selvage {

/// The parser puts a module that it adds itself at line 0, which no editor has.
mlir::Location getStart(mlir::ModuleOp module);

/// Leaves the selected function, what it refers to, and its selected schedule.
std::unique_ptr<mlir::Pass> createSelectPass(const PipelineOptions &options);

} // namespace selvage

#endif // SELVAGE_LIB_PIPELINES_SELECT_H
