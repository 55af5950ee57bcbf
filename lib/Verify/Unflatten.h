//===- Unflatten.h - Flattened accesses, back in their rows -----*- C++ -*-===//

#ifndef SELVAGE_LIB_VERIFY_UNFLATTEN_H
#define SELVAGE_LIB_VERIFY_UNFLATTEN_H

#include "selvage/Analysis/Memory/Access.h"

namespace selvage::loop::safety {

/// A position in a box of `sizes`.
struct Digits {
  llvm::SmallVector<Expr, 0> indices;
  llvm::SmallVector<Expr, 0> sizes;
};

/// The elements of `access`, to a row-major buffer, by indices that `facts`
/// prove to be in range: `[0, i * n + j]` is `[i, j]`. Dimensions that the
/// offset does not tell apart become one, and those of size 1 go.
std::optional<Digits> unflatten(const Access &access, Facts facts);

} // namespace selvage::loop::safety

#endif // SELVAGE_LIB_VERIFY_UNFLATTEN_H
