//===- ReferenceConversions.h - Conversions by APFloat ----------*- C++ -*-===//
//
// Upstream's lowering ignores the rounding mode of `arith.truncf`, rounds an
// integer twice on its way to bf16, and leaves to the CPU what becomes of a
// float that no integer holds. It has no conversion of an 8-bit float at all.
// The reference calls the host for these.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EXECUTION_REFERENCECONVERSIONS_H
#define SELVAGE_LIB_EXECUTION_REFERENCECONVERSIONS_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

namespace selvage::execution {

/// Rewrites a module of loops on memrefs.
mlir::LogicalResult callExactConversions(mlir::ModuleOp module);

/// Adds the functions that the rewritten module calls.
void addConversionSymbols(llvm::StringMap<void *> &symbols);

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_REFERENCECONVERSIONS_H
