//===- Invariant.h - Assertions that stay on --------------------*- C++ -*-===//
//
// Selvage is built with `NDEBUG` wherever LLVM was, since the layout of MLIR's
// classes depends on it. So `assert` is off for users and tests alike, and a
// broken invariant would become a wrong kernel. These checks are always on.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_SUPPORT_INVARIANT_H
#define SELVAGE_SUPPORT_INVARIANT_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

#include <source_location>

namespace selvage {

/// For what no input can make false. Bad input gets a diagnostic instead.
inline void
checkInvariant(bool holds, const char *claim,
               std::source_location place = std::source_location::current()) {
  if (!holds) [[unlikely]]
    llvm::reportFatalInternalError(llvm::Twine("broken invariant in ") +
                                   place.function_name() + ": " + claim);
}

} // namespace selvage

#endif // SELVAGE_SUPPORT_INVARIANT_H
