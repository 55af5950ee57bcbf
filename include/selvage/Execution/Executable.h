//===- Executable.h - A compiled function, ready to call --------*- C++ -*-===//
//
// Compiles one function into this process, and calls it through the launcher
// that a shared library would hold, on buffers that are ringed with canaries.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_EXECUTION_EXECUTABLE_H
#define SELVAGE_EXECUTION_EXECUTABLE_H

#include "selvage/Emulator/Counters.h"
#include "selvage/Execution/Output.h"
#include "selvage/Target/Compiler.h"

namespace selvage::execution {

enum class Target : uint8_t { Cuda, Emulator, Cpu };

struct ExecutableOptions {
  /// Its `processor` field is set from `target`.
  CompileOptions compile;
  Target target = Target::Emulator;
  /// Whether the emulator counts memory traffic, which takes time.
  bool countTraffic = false;
  /// The arguments whose buffers are passed as results too, as (argument,
  /// result). With `findsInPlace`, each other result takes one that it may.
  std::vector<std::pair<int64_t, int64_t>> inPlace = {};
  bool findsInPlace = false;
};

struct RunResult {
  Outcome outcome = Outcome::Success;
  /// The results, then the arguments that are written. Empty after a failure.
  std::vector<Output> outputs = {};
  /// Of one call, where it was timed.
  double seconds = 0;
};

/// Failures are diagnostics on the module's context, which must outlive this.
class Executable {
public:
  /// Consumes the contents of `module`. Null where it is refused.
  static std::unique_ptr<Executable> compile(mlir::ModuleOp module,
                                             const ExecutableOptions &options);
  ~Executable();

  const Signature &getSignature() const;

  /// How many outputs a run gives.
  size_t getNumOutputs() const;

  /// Runs on copies of `inputs`, one for each argument. Every buffer starts
  /// `misalign` scalars past a 256-byte boundary, and a stride that a memref's
  /// type leaves open skips as many elements.
  RunResult run(llvm::ArrayRef<Array> inputs, int64_t misalign);

  /// Runs once, and then again and again on the same buffers, to time it.
  RunResult time(llvm::ArrayRef<Array> inputs, int64_t misalign);

  /// The emulator's sums over all runs. Zeros on any other target.
  emulator::Counters getCounters() const;

private:
  struct Code;
  explicit Executable(std::unique_ptr<Code> code);

  std::unique_ptr<Code> code;
};

} // namespace selvage::execution

#endif // SELVAGE_EXECUTION_EXECUTABLE_H
