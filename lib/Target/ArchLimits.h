//===- ArchLimits.h - What one generation of GPU cannot run -----*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_ARCHLIMITS_H
#define SELVAGE_LIB_TARGET_ARCHLIMITS_H

#include "mlir/IR/BuiltinOps.h"
#include "selvage/TargetInfo/Gpu.h"

namespace selvage {

/// Reports the first launch or instruction of `module`, in the `gpu` dialect,
/// that is beyond an architecture of `list`.
mlir::LogicalResult checkArchLimits(mlir::ModuleOp module,
                                    llvm::StringRef list);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_ARCHLIMITS_H
