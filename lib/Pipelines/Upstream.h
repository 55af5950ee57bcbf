//===- Upstream.h - What the pipelines take from MLIR -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_PIPELINES_UPSTREAM_H
#define SELVAGE_LIB_PIPELINES_UPSTREAM_H

#include "mlir/Pass/PassManager.h"

namespace selvage {

void registerUpstreamDialects(mlir::DialectRegistry &registry);

/// Lowers each `gpu.module` to the `llvm` and `nvvm` dialects.
void addDeviceLowering(mlir::OpPassManager &pm, llvm::StringRef arch);

/// Lowers everything else to the `llvm` dialect.
void addHostLowering(mlir::OpPassManager &pm);

} // namespace selvage

#endif // SELVAGE_LIB_PIPELINES_UPSTREAM_H
