//===- DeviceArch.h - The GPU that device code is made for ------*- C++ -*-===//

#ifndef SELVAGE_PIPELINES_DEVICEARCH_H
#define SELVAGE_PIPELINES_DEVICEARCH_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace selvage {

inline constexpr llvm::StringLiteral kDefaultArch = "sm_90";
/// A name for code that runs on every GPU from sm_80 on.
inline constexpr llvm::StringLiteral kPortableArch = "portable";

/// One generation of GPU.
struct DeviceArch {
  llvm::StringLiteral name;
  /// The PTX version to write, as an LLVM feature.
  llvm::StringLiteral ptxFeature;
  /// Static plus dynamic shared memory of a block, once the kernel opts in.
  uint32_t maxSharedBytes;

  /// Whether it has what `tensorize` and `pipeline` are lowered to.
  bool hasTensorCores() const { return name != "sm_75"; }
  /// 90 for sm_90, and for sm_90a.
  int getCapability() const;
  /// Whether its code runs on no later GPU.
  bool isExact() const { return name.ends_with("a"); }
};

/// Those of a list such as `sm_80,sm_90`, each once and the newest first. Fails
/// with the known names.
llvm::Expected<llvm::SmallVector<DeviceArch>>
findDeviceArchs(llvm::StringRef list);

/// What all of such a list have: the instructions of the oldest, and the least
/// shared memory.
llvm::Expected<DeviceArch> findDeviceArch(llvm::StringRef list);

/// The default where the name is unknown, which the first pass reports.
DeviceArch getDeviceArch(llvm::StringRef name);

} // namespace selvage

#endif // SELVAGE_PIPELINES_DEVICEARCH_H
