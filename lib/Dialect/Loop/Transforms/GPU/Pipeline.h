//===- Pipeline.h - The fetches that may run ahead of a loop ----*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_PIPELINE_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_PIPELINE_H

#include "selvage/Dialect/Loop/IR/Utils.h"

namespace selvage::loop {

struct PipelinePlan {
  mlir::InFlightDiagnostic refuse() const;

  ForOp loop;
  PipelineRequest request;
  /// The nests that run ahead, in order.
  llvm::SmallVector<mlir::Operation *> fetches;
  llvm::SetVector<mlir::Value> buffers;
};

/// Reports a loop that has none, or that the threads do not run together.
mlir::FailureOr<PipelinePlan> planPipeline(ForOp loop, PipelineRequest request);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_PIPELINE_H
