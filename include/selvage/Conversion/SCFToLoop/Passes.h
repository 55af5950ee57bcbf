//===- Passes.h - From loop nests to loop IR --------------------*- C++ -*-===//

#ifndef SELVAGE_CONVERSION_SCFTOLOOP_PASSES_H
#define SELVAGE_CONVERSION_SCFTOLOOP_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace selvage {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "selvage/Conversion/SCFToLoop/Passes.h.inc"
} // namespace selvage

#endif // SELVAGE_CONVERSION_SCFTOLOOP_PASSES_H
