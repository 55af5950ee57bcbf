//===- KernelLowering.h - A loop.kernel as a gpu.func -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_LOOPTOGPU_KERNELLOWERING_H
#define SELVAGE_LIB_CONVERSION_LOOPTOGPU_KERNELLOWERING_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "selvage/Conversion/LoopCommon/BodyLowering.h"

#include <array>

namespace selvage {

constexpr unsigned kGlobalAddressSpace = 1;

struct OutlinedKernel {
  mlir::gpu::GPUFuncOp function;
  /// What the host passes after the block offsets.
  llvm::SmallVector<Leaf> captures;
  /// A capture of the kind `Variable` is the tensor map of one of these.
  llvm::SmallVector<loop::TensorCopyOp> mappedCopies;
  /// After those, it passes the `Reciprocal` of each of these.
  llvm::SmallVector<Expr> divisors;
  int64_t dynamicSharedBytes = 0;
};

/// Such a kernel first takes the status word, and the number of failures that
/// come before its own.
bool mayFail(loop::KernelOp kernel);

/// Adds `kernel` to `module`. `facts` hold at the launch. For each block axis
/// marked in `isOffset`, a further parameter gives the id of the first block.
mlir::FailureOr<OutlinedKernel> outlineKernel(loop::KernelOp kernel,
                                              mlir::gpu::GPUModuleOp module,
                                              const FunctionLayout &layout,
                                              const Facts &facts,
                                              std::array<bool, 3> isOffset);

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_LOOPTOGPU_KERNELLOWERING_H
