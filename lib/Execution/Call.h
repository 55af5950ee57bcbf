//===- Call.h - One call of the launcher ------------------------*- C++ -*-===//
//
// Places the buffers where the target can reach them, calls the launcher, and
// then looks at what it left in them and around them.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EXECUTION_CALL_H
#define SELVAGE_LIB_EXECUTION_CALL_H

#include "selvage/Emulator/Emulator.h"
#include "selvage/Execution/Executable.h"
#include "selvage/Runtime/Launcher.h"

namespace selvage::execution {

/// A function that is loaded on its target.
struct Callee {
  Target target;
  /// Where a failure is reported that has no place of its own.
  mlir::Location loc;
  Signature signature = {};
  runtime::Function table = {};
  /// Null on any other target.
  std::unique_ptr<emulator::Emulator> emulator = nullptr;
  /// By result, the argument whose buffer is passed for it.
  llvm::SmallDenseMap<int64_t, int64_t> replaced =
      llvm::SmallDenseMap<int64_t, int64_t>();
};

enum class Repeats : uint8_t { None, Timed };

/// See `Executable::run`.
RunResult call(const Callee &callee, llvm::ArrayRef<Array> inputs,
               int64_t misalign, Repeats repeats);

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_CALL_H
