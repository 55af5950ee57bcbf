//===- Counting.h - Each run that is owed, exactly once ---------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_COUNTING_H
#define SELVAGE_LIB_VALIDATE_COUNTING_H

#include "Iterations.h"

namespace selvage::validation {

/// Runs of a store, and the unknowns of the owed run that each stands for.
struct Claim {
  Iterations runs;
  Exprs values;

  /// The same in other unknowns, but for the first `keep`.
  Claim rename(Symbols &symbols, size_t keep = 0) const;
};

/// Where an owed run may be dropped, or else claimed twice.
struct Miscount {
  bool isDropped;
  Facts facts;
  /// As in `Failure`.
  llvm::SmallVector<Guard, 0> absent;
};

/// Nothing if each of `owed` is claimed exactly once, or with `mayRepeat` at
/// least once. Claims outside `owed` do not count.
std::optional<Miscount> countOnce(const Iterations &owed,
                                  llvm::ArrayRef<Claim> claims,
                                  const Facts &facts, Symbols &symbols,
                                  bool mayRepeat = false);

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_COUNTING_H
