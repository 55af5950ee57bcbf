//===- Symbol.h - The names that a library may export -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_SYMBOL_H
#define SELVAGE_LIB_TARGET_SYMBOL_H

#include "mlir/IR/Location.h"
#include "llvm/Support/Error.h"

namespace selvage {

/// What the exports start with: `chosen`, or else the function's name. Reports
/// one that C cannot declare, or that would clash with a program's own.
mlir::FailureOr<std::string> chooseSymbol(mlir::Location loc,
                                          llvm::StringRef function,
                                          llvm::StringRef chosen);

/// For a function of the C library that the code needs, and an export would
/// take the place of.
llvm::Error refuseNeededSymbol(llvm::StringRef symbol);

/// Fails so where the code generator made a call to `symbol`.
llvm::Error checkNeverCalled(llvm::StringRef symbol, llvm::StringRef object);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_SYMBOL_H
