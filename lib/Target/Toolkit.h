//===- Toolkit.h - Files of the CUDA toolkit --------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_TOOLKIT_H
#define SELVAGE_LIB_TARGET_TOOLKIT_H

#include "llvm/Support/Error.h"

#include <string>

namespace selvage {

constexpr llvm::StringLiteral kPtxas = "bin/ptxas";
constexpr llvm::StringLiteral kLibdevice = "nvvm/libdevice/libdevice.10.bc";

/// The path of `file` in the toolkit. The error says how to get one.
llvm::Expected<std::string> findInToolkit(llvm::StringRef file);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_TOOLKIT_H
