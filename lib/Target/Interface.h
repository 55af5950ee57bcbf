//===- Interface.h - What a caller sees of a program ------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_INTERFACE_H
#define SELVAGE_LIB_TARGET_INTERFACE_H

#include "selvage/Target/Program.h"
#include "llvm/ADT/StringSet.h"

namespace selvage {

/// Of each constant in a library: a cache line.
constexpr uint64_t kConstantAlignment = 64;

/// Links the runtime into `table`, and exports only the functions of the
/// header. Those of `needed` that the runtime has stay, hidden, for the groups'
/// objects.
llvm::Error addExports(llvm::Module &table, const Program &program,
                       llvm::StringRef symbol, const llvm::StringSet<> &needed);

/// `function` is the imported one, which tells what arguments are state.
std::string writeHeader(const Program &program, mlir::func::FuncOp function,
                        llvm::StringRef symbol);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_INTERFACE_H
