//===- Cpu.h - The CPU that host code is compiled for -----------*- C++ -*-===//

#ifndef SELVAGE_TARGETINFO_CPU_H
#define SELVAGE_TARGETINFO_CPU_H

#include "llvm/Support/Error.h"

namespace selvage {

constexpr int64_t kCacheLineBytes = 64;

/// The defaults describe the baseline of this machine's architecture.
struct HostCpu {
  /// LLVM's name of the CPU to tune for.
  std::string name = "generic";
  /// As LLVM spells them: `+avx,+avx2`.
  std::string features;
  /// The same, as `runtime::Function::cpuFeatures`.
  int64_t featureBits = 0;

  int64_t vectorBytes = 16;
  int64_t vectorRegisters = 16;
  /// The narrowest element that a load or store can mask, or 0 for none.
  int64_t maskedBytes = 0;
  bool hasFma = false;
  /// Whether its hardware prefetcher follows long contiguous accesses so well
  /// that prefetch instructions only slow them down.
  bool followsRuns = false;
};

/// `name` is one of LLVM's, `native`, or empty for the baseline.
llvm::Expected<HostCpu> findHostCpu(llvm::StringRef name);

/// The baseline where the name is unknown, which the first pass reports.
HostCpu getHostCpu(llvm::StringRef name);

} // namespace selvage

#endif // SELVAGE_TARGETINFO_CPU_H
