//===- Program.h - Running ptxas and the linker -----------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_PROGRAM_H
#define SELVAGE_LIB_TARGET_PROGRAM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace selvage {

struct ProgramOutput {
  /// Of the file that the program wrote.
  std::string contents;
  std::string log;
};

/// Runs `program INPUT -o OUTPUT flags...` on files in a temporary folder. No
/// shell is involved.
llvm::Expected<ProgramOutput> runProgram(llvm::StringRef program,
                                         llvm::StringRef input,
                                         llvm::ArrayRef<llvm::StringRef> flags);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_PROGRAM_H
