//===- ReferenceLaunch.h - A gpu.launch on the host -------------*- C++ -*-===//

#ifndef SELVAGE_LIB_EXECUTION_REFERENCELAUNCH_H
#define SELVAGE_LIB_EXECUTION_REFERENCELAUNCH_H

#include "mlir/IR/BuiltinOps.h"

namespace selvage::execution {

/// Whether `op` is a GPU op that has no meaning in a thread that runs alone.
bool needsOtherThreads(mlir::Operation *op);

/// Replaces each `gpu.launch` by loops over its ids, and drops address spaces.
void serializeLaunches(mlir::ModuleOp module);

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_REFERENCELAUNCH_H
