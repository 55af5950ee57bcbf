//===- Jit.h - Running LLVM IR in this process ------------------*- C++ -*-===//
//
// The launcher and the reference are both compiled by ORC, and both have
// signatures that are known only at run time.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_TARGET_JIT_H
#define SELVAGE_TARGET_JIT_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"

namespace selvage {

/// Calls a function on the values that `arguments` point to, and stores what it
/// returns at `result`.
using PackedFunction = void (*)(void *const *arguments, void *result);

enum class Effort : uint8_t { Quick, Optimized };

class Jit {
public:
  /// Compiles `module`, if any, for this machine. A symbol that it lacks comes
  /// from `symbols`, or else from this process. Each of `entries` gets a packed
  /// form.
  static llvm::Expected<Jit> create(llvm::orc::ThreadSafeModule module,
                                    llvm::ArrayRef<std::string> entries,
                                    Effort effort,
                                    const llvm::StringMap<void *> &symbols);

  /// Adds code that is compiled already. `object` must outlive this.
  llvm::Error addObject(llvm::StringRef object);

  /// The packed form of one of the `entries`.
  PackedFunction get(llvm::StringRef entry) const { return packed.at(entry); }

  /// The address of any other export.
  llvm::Expected<void *> lookup(llvm::StringRef name);

private:
  std::unique_ptr<llvm::orc::LLJIT> jit;
  llvm::StringMap<PackedFunction> packed;
};

/// What compiled fusion groups call in the runtime.
llvm::StringMap<void *> getRuntimeSymbols();

/// Runs generated code, and turns a signal that it raises into an error.
/// An abort ends the process, unless `mayAbort` says that `run` stops by one.
llvm::Error runCatchingSignals(llvm::function_ref<void()> run,
                               bool mayAbort = false);

} // namespace selvage

#endif // SELVAGE_TARGET_JIT_H
