//===- TileBounds.h - What a mask does to a whole tile ----------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_TILEBOUNDS_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_TILEBOUNDS_H

#include "Formulas.h"

#include "selvage/Analysis/Rolling/Attention.h"

namespace selvage::sched {

/// The values that one variable of a chain takes in a tile, both included.
struct TileSide {
  size_t variable;
  Expr first, last;
};

/// Two `i1`s. Where neither holds, the tile lies on the mask's edge, or its
/// bounds do not tell.
struct TileVerdict {
  mlir::Value isExcluded, isClear;
};

/// Judges the tile that has `sides`, and the other variables as in `point`.
TileVerdict judgeTile(NestBuilder &b, const rolling::Mask &mask,
                      llvm::ArrayRef<Expr> point,
                      llvm::ArrayRef<TileSide> sides);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_TILEBOUNDS_H
