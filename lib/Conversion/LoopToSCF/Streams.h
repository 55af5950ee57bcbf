//===- Streams.h - Accesses that pass through the caches once ---*- C++ -*-===//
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
  /// Whether that is so soon needed that it goes to the first cache.
  bool isNear = false;

  static std::optional<Prefetch> find(const Access &load);
};

/// The conditions under which `store` had better bypass the caches, which saves
/// reading each line before it is overwritten.
struct Bypass {
  llvm::SmallVector<Condition, 2> conditions;
  /// What they prove of the address, in bytes.
  int64_t alignment;

  static std::optional<Bypass> find(const Access &store);
};

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_LOOPTOSCF_STREAMS_H
