//===- Upstream.h - What the pipelines take from MLIR -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_PIPELINES_UPSTREAM_H
#define SELVAGE_LIB_PIPELINES_UPSTREAM_H

#include "mlir/Pass/PassManager.h"

namespace selvage {

void registerUpstreamDialects(mlir::DialectRegistry &registry);

/// Lowers what is particular to the GPU, in each `gpu.module`, to `nvvm`.
void addDeviceLowering(mlir::OpPassManager &pm, llvm::StringRef arch);

/// Lowers everything else, there and on the host, to the `llvm` dialect.
void addCommonLowering(mlir::OpPassManager &pm);

} // namespace selvage

#endif // SELVAGE_LIB_PIPELINES_UPSTREAM_H
