//===- Parts.h - Divides a group's kernels into parts -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_PARTS_H
#define SELVAGE_LIB_TARGET_PARTS_H

#include "mlir/IR/BuiltinOps.h"

namespace selvage {

/// Copies of a group whose kernels have their versions. Each keeps some of the
/// branches that the launcher chooses among, so at most one does anything in a
/// call, and all can be compiled at once. None where there is little to share.
std::vector<mlir::OwningOpRef<mlir::ModuleOp>>
divideIntoParts(mlir::ModuleOp group);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_PARTS_H
