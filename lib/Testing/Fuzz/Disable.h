//===- Disable.h - Leaving out a part of the compiler -----------*- C++ -*-===//
//
// The compiler has no switch that makes it wrong. The tester steps in from
// outside, around each pass that MLIR is about to run.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_DISABLE_H
#define SELVAGE_LIB_TESTING_FUZZ_DISABLE_H

#include "selvage/Testing/Fuzz/Fuzz.h"

#include "mlir/IR/MLIRContext.h"

namespace selvage::fuzz {

/// Takes effect in every pipeline that `context` runs from now on.
void disable(Disabled part, mlir::MLIRContext &context);

/// Skips each refusal of `primitive`, as in `FuzzOptions::unchecked`.
void skipRefusals(llvm::StringRef primitive, mlir::MLIRContext &context);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_DISABLE_H
