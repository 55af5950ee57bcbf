//===- InputHints.h - Inputs that a function will accept --------*- C++ -*-===//
//
// With nothing given, `selvage run` must still pick sizes that agree and
// indices that are in range. These are guesses from the function's text: where
// one is wrong, the launcher refuses it as it would any other input.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EXECUTION_INPUTHINTS_H
#define SELVAGE_LIB_EXECUTION_INPUTHINTS_H

#include "selvage/Execution/Inputs.h"

namespace selvage::execution {

/// A shape for each argument. A dynamic size takes the static size that it must
/// equal, or else a default that leaves tails.
std::vector<Shape> guessShapes(mlir::func::FuncOp function);

/// Integers that stay inside whatever they index, and that the function can
/// divide and shift by.
IntegerRange guessIntegers(mlir::func::FuncOp function,
                           llvm::ArrayRef<Shape> shapes);

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_INPUTHINTS_H
