//===- Subprocess.h - Other programs, on temporary files --------*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_SUBPROCESS_H
#define SELVAGE_LIB_TARGET_SUBPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <functional>
#include <string>

namespace selvage {

struct ProgramOutput {
  /// Of the file that the program wrote.
  /// Mapped, since a library may hold a model's weights.
  std::unique_ptr<llvm::MemoryBuffer> contents;
  std::string log;
};

/// Writes one input file.
using ProgramInput = std::function<void(llvm::raw_ostream &)>;

inline ProgramInput asInput(llvm::StringRef contents) {
  return [contents](llvm::raw_ostream &os) { os << contents; };
}

/// Runs `program INPUT... -o OUTPUT flags...` on files in a temporary folder.
/// No shell is involved.
llvm::Expected<ProgramOutput> runProgram(llvm::StringRef program,
                                         llvm::ArrayRef<ProgramInput> inputs,
                                         llvm::ArrayRef<llvm::StringRef> flags);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_SUBPROCESS_H
