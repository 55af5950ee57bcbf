//===- Linker.h - One file from a program's parts ---------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_LINKER_H
#define SELVAGE_LIB_TARGET_LINKER_H

#include "selvage/Target/Program.h"

namespace selvage {

/// Runs lld, for a shared library or else an object. Only the exports that
/// start with `symbol` are visible. A library names libm and libgomp only if it
/// calls them.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
link(Program program, llvm::StringRef symbol, bool isShared);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_LINKER_H
