//===- StoragePlan.h - How a schedule wants a buffer stored -----*- C++ -*-===//
//
// Layouts and rolling depend on the size that a buffer shrinks to. So their
// primitives only leave a request on the buffer, which `finishSchedule` meets.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_DIALECT_SCHED_FINISH_STORAGEPLAN_H
#define SELVAGE_DIALECT_SCHED_FINISH_STORAGEPLAN_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::sched {

/// Whether a schedule decides how `buffer` is stored: it stands at the top
/// level, is not returned, and has no scope but one that a primitive gave it.
bool isOwnedBySchedule(mlir::Value buffer);

struct StoragePlan {
  struct Layout {
    mlir::AffineMap map;
    mlir::Location loc;
  };
  struct Alignment {
    int64_t dim;
    int64_t factor;
    int64_t offset;
  };

  /// Applied in order.
  llvm::SmallVector<Layout> layouts;
  /// Applied after the layouts, at most one for each dimension.
  llvm::SmallVector<Alignment> alignments;
  /// Null unless the buffer rolls.
  mlir::LocationAttr rolledAt;

  /// Empty for a buffer that has none.
  static StoragePlan of(loop::AllocOp alloc);
  void attachTo(loop::AllocOp alloc) const;
};

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_FINISH_STORAGEPLAN_H
