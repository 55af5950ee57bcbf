//===- FormKernels.h - The parts of kernel formation ------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_FORMKERNELS_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_FORMKERNELS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop {

/// Wraps `nest` in a kernel whose ids replace its bound loops. Each stage's
/// `where` gains the conditions on the ids that run it.
mlir::FailureOr<KernelOp> formKernel(mlir::Operation *nest);

/// The launcher cannot read device memory. This moves the loads that are left
/// outside kernels into the kernels that need them, with the values and
/// preconditions that depend on them.
mlir::LogicalResult sinkDeviceValues(mlir::func::FuncOp function);

bool holdsKernel(mlir::Operation *op);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_FORMKERNELS_H
