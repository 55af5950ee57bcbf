//===- Temporaries.h - The memory of a call's own buffers -------*- C++ -*-===//

#ifndef SELVAGE_LIB_RUNTIME_TEMPORARIES_H
#define SELVAGE_LIB_RUNTIME_TEMPORARIES_H

#include "View.h"

namespace selvage::runtime {

/// Each view comes with its bytes, and gets its address here.
struct Temporaries {
  std::span<View> views;
  /// Null on the CPU.
  const Driver *driver;

  /// Of a workspace that holds them all, however it is aligned.
  Status measure(size_t &bytes) const;
  void placeIn(void *workspace) const;

  /// In stream order. `release` must follow, even after a failure.
  Status allocate(void *stream) const;
  Status release(void *stream) const;
};

} // namespace selvage::runtime

#endif // SELVAGE_LIB_RUNTIME_TEMPORARIES_H
