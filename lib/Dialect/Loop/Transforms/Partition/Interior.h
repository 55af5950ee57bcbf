//===- Interior.h - Where a loop's guards all hold --------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_PARTITION_INTERIOR_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_PARTITION_INTERIOR_H

#include "selvage/Analysis/Index/Facts.h"

namespace selvage::loop {

/// The iterations of a loop, or the blocks of a kernel, that need fewer guards.
struct Interior {
  /// On the site's own indices and on values from outside it. They are the same
  /// in all threads of a block, where the site holds a collective.
  llvm::SmallVector<Condition> conditions;
  /// The guards that they make true.
  llvm::SmallVector<Condition> guards;
};

/// `site` is a loop or a kernel, and `indices` are its index or its block ids.
/// Looks at the ops of its body from `first` on, where `facts` hold.
Interior findInterior(mlir::Operation *site, mlir::ValueRange indices,
                      mlir::Block::iterator first, const Facts &facts);

/// The iterations `[lower, upper)`.
struct IterationRange {
  Expr lower;
  Expr upper;

  /// Narrows it to the iterations that meet `condition`. False, and unchanged,
  /// unless that is linear in `index` with a constant slope.
  bool narrow(const Condition &condition, mlir::Value index);
};

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_PARTITION_INTERIOR_H
