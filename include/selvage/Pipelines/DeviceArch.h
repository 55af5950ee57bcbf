//===- DeviceArch.h - The GPU that device code is made for ------*- C++ -*-===//

#ifndef SELVAGE_PIPELINES_DEVICEARCH_H
#define SELVAGE_PIPELINES_DEVICEARCH_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace selvage {

inline constexpr llvm::StringLiteral kDefaultArch = "sm_90";

/// One generation of GPU.
struct DeviceArch {
  llvm::StringLiteral name;
  /// The PTX version to write, as an LLVM feature.
  llvm::StringLiteral ptxFeature;
  /// Static plus dynamic shared memory of a block, once the kernel opts in.
  uint32_t maxSharedBytes;

  /// Whether it has what `tensorize` and `pipeline` are lowered to.
  bool hasTensorCores() const { return name != "sm_75"; }
};

/// Fails with the list of known names.
llvm::Expected<DeviceArch> findDeviceArch(llvm::StringRef name);

/// The default where the name is unknown, which the first pass reports.
DeviceArch getDeviceArch(llvm::StringRef name);

} // namespace selvage

#endif // SELVAGE_PIPELINES_DEVICEARCH_H
