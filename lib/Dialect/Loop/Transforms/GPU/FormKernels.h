//===- FormKernels.h - The steps of forming kernels -------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_FORMKERNELS_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_FORMKERNELS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop {

/// Wraps `nest` in a kernel whose ids replace its bound loops. Each stage is
/// told, through `where`, at which ids it runs.
mlir::FailureOr<KernelOp> formKernel(mlir::Operation *nest);

/// The launcher cannot read device memory. This moves the loads that are left
/// outside kernels into those that need them, with all that follows from them:
/// values and preconditions.
mlir::LogicalResult sinkDeviceValues(mlir::func::FuncOp function);

bool holdsKernel(mlir::Operation *op);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_FORMKERNELS_H
