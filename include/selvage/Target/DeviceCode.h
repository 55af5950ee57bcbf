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

/// A cubin for each architecture of `list`, the newest first, and then `ptx`
/// itself, for the GPUs that none of them suits. With `skipsWarpGroupArch`,
/// other code serves sm_90.
llvm::Expected<std::vector<GroupCode::Binary>>
makeBinaries(llvm::StringRef ptx, llvm::StringRef list,
             bool skipsWarpGroupArch);

/// Whether `ptx` is for `kWarpGroupArch`, as it is where a kernel needs that.
bool needsWarpGroups(llvm::StringRef ptx);

} // namespace selvage

#endif // SELVAGE_TARGET_DEVICECODE_H
