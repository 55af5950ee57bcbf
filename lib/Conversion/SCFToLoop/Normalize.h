//===- Normalize.h - Nests of scalar accesses to memrefs --------*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_SCFTOLOOP_NORMALIZE_H
#define SELVAGE_LIB_CONVERSION_SCFTOLOOP_NORMALIZE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace selvage::importing {

/// Whether `op` is, or holds, a counted loop or a `gpu.launch`.
bool holdsNest(mlir::Operation *op);

/// Whether `op` is converted as a nest: it holds one, or only a nest may hold
/// it.
bool isReadAsNest(mlir::Operation *op);

/// `type` without its address space, if that is one of the GPU's.
mlir::Type dropMemorySpace(mlir::Type type);

/// Leaves no tensor, linalg op, copy or view inside a nest, and no address
/// space. The function need not verify afterwards.
mlir::LogicalResult normalizeNests(mlir::func::FuncOp function);

void registerNormalizeDependencies(mlir::DialectRegistry &registry);

} // namespace selvage::importing

#endif // SELVAGE_LIB_CONVERSION_SCFTOLOOP_NORMALIZE_H
