//===- Fallback.h - Plain code where tuned code is unproved -----*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_FALLBACK_H
#define SELVAGE_LIB_TARGET_FALLBACK_H

#include "selvage/Target/Compiler.h"

namespace selvage {

/// Who schedules the stages that the user's primitives leave alone.
enum class Rules : uint8_t { None, Generic, Tuned };

/// Runs `attempt`, which consumes `module`. Where the tuned rules' code is
/// refused as unproved, it runs again on the module as it was, with the generic
/// rule. Only the last attempt's diagnostics are reported. A proof that is
/// required is required of the tuned code.
mlir::LogicalResult
withFallback(mlir::ModuleOp module, bool usesRules, ProofMode proof,
             llvm::function_ref<mlir::LogicalResult(Rules)> attempt);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_FALLBACK_H
