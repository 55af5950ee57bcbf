//===- Streams.h - Prefetches and non-temporal stores -----------*- C++ -*-===//
//
// Both are hints, which change no value and no location that is touched.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_CONVERSION_LOOPTOSCF_STREAMS_H
#define SELVAGE_LIB_CONVERSION_LOOPTOSCF_STREAMS_H

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/TargetInfo/Cpu.h"

namespace selvage {

/// What to fetch early beside a load that a parallel loop streams.
struct Prefetch {
  /// In elements past the load.
  Expr distance;
  /// Whether the data is needed soon enough to prefetch into L1, and not L2.
  bool isNear = false;

  static std::optional<Prefetch> find(const Access &load);
};

/// The conditions under which `store` should be non-temporal. Bypassing the
/// caches saves reading each line before it is overwritten.
struct Bypass {
  llvm::SmallVector<Condition, 2> conditions;
  /// What they prove of the address, in bytes.
  int64_t alignment;

  static std::optional<Bypass> find(const Access &store);
};

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_LOOPTOSCF_STREAMS_H
