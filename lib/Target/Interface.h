//===- Interface.h - What a compiled function shows its callers -*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_INTERFACE_H
#define SELVAGE_LIB_TARGET_INTERFACE_H

#include "selvage/Pipelines/HostCpu.h"
#include "selvage/Target/DeviceCode.h"
#include "llvm/Support/Error.h"

namespace selvage {

/// Adds `Program::kTable` to `host`, and hides all else. What `host` holds so
/// far may use all of `cpu`.
void addFunctionTable(llvm::Module &host, const Signature &signature,
                      const HostCpu &cpu);

/// Links the runtime into `host`, which has its table, and exports only the
/// functions of the header. `device` is null on the CPU.
llvm::Error addExports(llvm::Module &host, const Signature &signature,
                       llvm::StringRef symbol, const DeviceCode *device);

std::string writeHeader(const Signature &signature, llvm::StringRef symbol,
                        Processor processor);

/// A private constant of `module` that holds `value`.
llvm::GlobalVariable *addConstant(llvm::Module &module, llvm::Constant *value);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_INTERFACE_H
