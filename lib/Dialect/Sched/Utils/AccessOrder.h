//===- AccessOrder.h - Whether a change keeps accesses in order -*- C++ -*-===//
//
// Of two stages that touch one element, the earlier in program order must touch
// it first. A primitive that moves a stage records its neighbours, moves it,
// and then asks the dependence analysis whether that still holds.
//
// Say `B[i] = ...` and then `C[i] = B[i + 1]` come to share the loop `i in 8`.
// `B[1]` is now read in iteration 0 and written in iteration 1, so the read may
// precede the write, and `checkOrder` refuses.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_UTILS_ACCESSORDER_H
#define SELVAGE_LIB_DIALECT_SCHED_UTILS_ACCESSORDER_H

#include "LoopNest.h"
#include "selvage/Analysis/Memory/Coverage.h"
#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Analysis/Reduction/Reduction.h"

namespace selvage::sched {

using Accesses = llvm::SmallVector<Access, 0>;

/// The accesses of the function that stand before an op, and after it.
struct Neighbours {
  explicit Neighbours(mlir::Operation *op);

  Accesses before;
  Accesses after;
};

bool conflicts(const Access &a, const Access &b);
/// The first of `accesses` that conflicts with one of `others`, or null.
const Access *findConflicting(llvm::ArrayRef<Access> accesses,
                              llvm::ArrayRef<Access> others);
/// "stage 'B'", for the stage that `access` is in.
std::string describeOwner(const Access &access);
/// A note for `access`: "stage 'B' reads 'A' here".
std::string describe(const Access &access);

bool isInInit(const Access &access);

/// Whether `a` may touch an element before `b` does.
bool mayPrecede(const Access &a, const Access &b);
/// Whether they may touch one element in different iterations of one of
/// `loops`, which are nested and stand around both.
bool mayCross(const Access &a, const Access &b,
              llvm::ArrayRef<loop::ForOp> loops);

/// Refuses if one of `later` may now precede one of `earlier` that it conflicts
/// with. The note is at the access that is not in `moved`.
mlir::LogicalResult checkOrder(llvm::ArrayRef<Access> earlier,
                               llvm::ArrayRef<Access> later,
                               mlir::Operation *moved, const Refuser &refuse,
                               llvm::StringRef advice);

/// Whether the init of `stage` writes `buffer`. It need not set every output.
bool isSetByInit(loop::StageOp stage, mlir::Value buffer);

/// Whether running a point of `stage` again, init included, changes nothing.
bool isIdempotent(loop::StageOp stage);
/// Whether one run of `scope` may reach a point of `stage` twice.
bool mayRepeat(loop::StageOp stage, loop::ForOp scope);
/// Lets the iterations of the reduction `stage` run in any order, or refuses.
mlir::FailureOr<Reduction> makeOrderFree(loop::StageOp stage,
                                         const Refuser &refuse);

/// Another order for the iterations of a band of loops.
struct NewOrder {
  virtual ~NewOrder() = default;
  /// Whether `first` may touch an element before `second` does in the old
  /// order, and after it in the new.
  virtual bool mayReverse(const Access &first, const Access &second) const = 0;
  /// Whether the terms of one output of `stage` change places.
  virtual bool reordersReduction(loop::StageOp stage) const = 0;
};

/// Refuses if `order` may change a result of `band`. Lets the reductions that
/// it reorders run in any order.
mlir::LogicalResult checkNewOrder(llvm::ArrayRef<loop::ForOp> band,
                                  const NewOrder &order, const Refuser &refuse);

/// Whether the caller sees `buffer`: it is no allocation, or is returned.
bool isVisible(mlir::Value buffer);
/// Whether `buffer` is a temporary that lives within one iteration of `loop`.
bool isPrivateTo(mlir::Value buffer, loop::ForOp loop);

/// Hoists above `first` those ops between it and its sibling `last` that do not
/// depend on it. Refuses if `last` needs a value or a precondition of an op
/// that stays, since `last` is about to move into `first`.
mlir::LogicalResult hoistOpsBetween(mlir::Operation *first,
                                    mlir::Operation *last,
                                    const Refuser &refuse);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_UTILS_ACCESSORDER_H
