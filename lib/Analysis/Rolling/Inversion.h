//===- Inversion.h - The point at which a stage touches an element *- C++
//-*-===//

#ifndef SELVAGE_LIB_ANALYSIS_ROLLING_INVERSION_H
#define SELVAGE_LIB_ANALYSIS_ROLLING_INVERSION_H

#include "selvage/Analysis/Index/Facts.h"

namespace selvage::rolling {

using PartialPoint = llvm::SmallVector<std::optional<Expr>>;

/// `facts`, and that each `Expr::variable(k)` is below `extents[k]`.
Facts getFactsInBox(Facts facts, llvm::ArrayRef<Expr> extents);

/// The values for which the variables of `indices`, in a box of `extents`, name
/// the element `wanted` of `buffer`. Nothing unless they name each element
/// once.
/// `[1, 5]` of `[j, i]` is i = 5, j = 1, and `[7]` of `[i * 3 + j]` is i = 2,
/// j = 1.
std::optional<PartialPoint>
invert(llvm::ArrayRef<Expr> indices, llvm::ArrayRef<Expr> extents,
       mlir::Value buffer, llvm::ArrayRef<Expr> wanted, const Facts &facts);

} // namespace selvage::rolling

#endif // SELVAGE_LIB_ANALYSIS_ROLLING_INVERSION_H
