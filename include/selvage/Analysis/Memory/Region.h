//===- Region.h - The elements that accesses touch --------------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_MEMORY_REGION_H
#define SELVAGE_ANALYSIS_MEMORY_REGION_H

#include "selvage/Analysis/Memory/Access.h"

namespace selvage {

/// Tells the values that range over all they can take from those held fixed.
using Varies = llvm::function_ref<bool(mlir::Value)>;

/// Bounds in terms of the fixed values, both included. A missing one is
/// unknown.
struct Bounds {
  std::optional<Expr> lower;
  std::optional<Expr> upper;
};

/// Bounds `expr` while the chosen loop indices and kernel ids run over their
/// ranges. With `ii` in [0, 8) varying, `io * 8 + ii` lies between `io * 8` and
/// `io * 8 + 7`. `facts` are those at the place where `expr` is computed.
Bounds getBounds(const Expr &expr, Varies varies, const Facts &facts);

/// A run-time extent is rounded up to no larger bound. That would be a limit,
/// such as the 2^30 of a sorted row, and nowhere near the extent.
constexpr int64_t kMaxRoundedExtent = int64_t{1} << 20;

/// The indices `[offset, offset + extent)` of one dimension.
struct Span {
  Expr offset;
  /// A constant wherever there is a near upper bound.
  Expr extent;
};

/// A box that holds every element that `accesses`, all to one buffer, touch
/// while the chosen values vary. It may reach outside the buffer. A dimension
/// that cannot be bounded, or whose span is no smaller, is taken whole.
/// `facts` are those at the place where the box is used.
llvm::SmallVector<Span> getRegion(llvm::ArrayRef<Access> accesses,
                                  Varies varies, const Facts &facts);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_MEMORY_REGION_H
