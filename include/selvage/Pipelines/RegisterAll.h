//===- RegisterAll.h - Selvage in another program ---------------*- C++ -*-===//

#ifndef SELVAGE_PIPELINES_REGISTERALL_H
#define SELVAGE_PIPELINES_REGISTERALL_H

#include "selvage/Pipelines/Pipelines.h"

namespace selvage {

/// Adds the dialects to `registry`, and names the passes and pipelines. It may
/// be called for any number of registries.
inline void registerAll(mlir::DialectRegistry &registry) {
  [[maybe_unused]] static const bool named = (registerPasses(), true);
  registerDialects(registry);
}

} // namespace selvage

#endif // SELVAGE_PIPELINES_REGISTERALL_H
