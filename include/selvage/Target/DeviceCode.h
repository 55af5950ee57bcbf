//===- DeviceCode.h - The kernels, as a GPU gets them -----------*- C++ -*-===//

#ifndef SELVAGE_TARGET_DEVICECODE_H
#define SELVAGE_TARGET_DEVICECODE_H

#include "selvage/Target/Compiler.h"
#include "selvage/Target/Device.h"

namespace selvage {

struct DeviceCode {
  std::string ptx;
  Cubin cubin;
};

/// Optimizes `kernels` in place, then writes PTX and assembles it. Goes only as
/// far as `kind` needs, since each step needs more of the toolkit.
llvm::Expected<DeviceCode> compileDevice(llvm::Module &kernels,
                                         llvm::StringRef arch,
                                         EmitKind kind = EmitKind::Cubin);

} // namespace selvage

#endif // SELVAGE_TARGET_DEVICECODE_H
