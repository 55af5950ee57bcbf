//===- LockstepConsumer.h - A consumer in its producer's loops --*- C++ -*-===//
//
// One load of the consumer is its anchor. Each point of the consumer runs in
// the iteration in which the producer writes the element that the anchor reads.
//
// With `B[i] = ...` over 10 and `C[j] = f(B[j + 2])` over 8, C's point j runs
// with B's point j + 2, and none runs with B's points 0 and 1. A point of C
// would be lost if B did not write its element, so that must be proved.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_UTILS_LOCKSTEPCONSUMER_H
#define SELVAGE_LIB_DIALECT_SCHED_UTILS_LOCKSTEPCONSUMER_H

#include "AccessOrder.h"

namespace selvage::sched {

struct ProducerLink {
  /// Finds the last stage in `scope` that writes an input of `consumer`.
  static mlir::FailureOr<ProducerLink>
  find(loop::StageOp consumer, mlir::Operation *scope, const Refuser &refuse);

  /// Whether `read`, of the consumer, reads what the anchor's point wrote.
  bool isAtAnchor(const Access &read) const;

  /// Refuses unless `reads`, the consumer's accesses at their new place, find
  /// all that `before` wrote, and need nothing from another iteration of a
  /// loop.
  mlir::LogicalResult checkSupply(llvm::ArrayRef<Access> before,
                                  llvm::ArrayRef<Access> reads,
                                  const Refuser &refuse) const;

  loop::StageOp producer;
  loop::StoreOp store;
  loop::LoadOp anchor;
  /// The producer's point for the anchor, in the consumer's axes.
  Exprs point;
};

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_UTILS_LOCKSTEPCONSUMER_H
