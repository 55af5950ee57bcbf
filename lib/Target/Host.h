//===- Host.h - From LLVM IR to an object or a shared library ---*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_HOST_H
#define SELVAGE_LIB_TARGET_HOST_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"
#include "llvm/Target/TargetMachine.h"

namespace selvage {

class HostTarget {
public:
  /// For this machine's baseline. A function's attributes may allow it more.
  static llvm::Expected<HostTarget> create(bool optimizes);

  /// Sets the triple and data layout, even if it does not optimize.
  llvm::Error optimize(llvm::Module &module) const;

  /// Position-independent code of what the exports reach.
  llvm::Expected<std::string> emitObject(llvm::Module &module) const;

private:
  std::unique_ptr<llvm::TargetMachine> machine;
};

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_HOST_H
