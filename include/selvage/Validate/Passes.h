//===- Passes.h - Proving a function against its source ---------*- C++ -*-===//

#ifndef SELVAGE_VALIDATE_PASSES_H
#define SELVAGE_VALIDATE_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

namespace selvage::validation {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "selvage/Validate/Passes.h.inc"
} // namespace selvage::validation

#endif // SELVAGE_VALIDATE_PASSES_H
