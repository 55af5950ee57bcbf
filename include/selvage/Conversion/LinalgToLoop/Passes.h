//===- Passes.h - From linalg to loop IR ------------------------*- C++ -*-===//

#ifndef SELVAGE_CONVERSION_LINALGTOLOOP_PASSES_H
#define SELVAGE_CONVERSION_LINALGTOLOOP_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace selvage {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "selvage/Conversion/LinalgToLoop/Passes.h.inc"
} // namespace selvage

#endif // SELVAGE_CONVERSION_LINALGTOLOOP_PASSES_H
