//===- Window.h - The part of a temporary that is stored --------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_FINISH_WINDOW_H
#define SELVAGE_LIB_DIALECT_SCHED_FINISH_WINDOW_H

#include "Temporary.h"

#include "selvage/Analysis/Memory/Region.h"

namespace selvage::sched {

/// What is stored of one dimension, in one iteration of the buffer's home.
struct Window {
  Expr extent;
  /// Where an index is stored. Variable 0 is the index, and the others are ids.
  Expr slot;

  static Window whole(const Expr &size) { return {size, Expr::variable(0)}; }
  static Window of(const Span &span) {
    return {span.extent, Expr::variable(0) - span.offset};
  }
  Expr getSlot(const Access &access, const Expr &index) const;
};

/// Whether every access to `temporary` belongs to one iteration of `loop`, a
/// loop around its home. If not, the iterations cooperate on one copy, as the
/// threads of a cooperative fetch do.
bool isFollowedByAll(const Temporary &temporary, loop::ForOp loop);

/// The box that one iteration of the home needs.
llvm::SmallVector<Span> findSpans(const Temporary &temporary);

/// The same, less what belongs to other threads or blocks, or lies in holes.
llvm::SmallVector<Window> findWindows(const Temporary &temporary);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_FINISH_WINDOW_H
