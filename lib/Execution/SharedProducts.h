//===- SharedProducts.h - Products that must be rounded ---------*- C++ -*-===//

#ifndef SELVAGE_LIB_EXECUTION_SHAREDPRODUCTS_H
#define SELVAGE_LIB_EXECUTION_SHAREDPRODUCTS_H

#include "mlir/IR/BuiltinOps.h"

namespace selvage::execution {

/// On a product that several ops read, so that no sum may take it unrounded.
constexpr llvm::StringLiteral kShared = "reference.shared";

/// Marks them before bufferization, whose copies would hide their readers.
void markSharedProducts(mlir::ModuleOp module);

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_SHAREDPRODUCTS_H
