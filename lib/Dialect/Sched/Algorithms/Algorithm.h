//===- Algorithm.h - Replacing a group by another algorithm -----*- C++ -*-===//
//
// No change to a scan's loops makes it parallel: that takes other arithmetic.
// Such a primitive recognizes its stages, writes new nests, and erases the old.
// The new ones are proved safe. That they give the same values rests on the
// algebraic conditions that the primitive tests.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ALGORITHM_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ALGORITHM_H

#include "NestBuilder.h"

namespace selvage::sched {

class Algorithm {
public:
  /// `primitive` has the trait `IsAlgorithm`. `action` is for its refusals.
  Algorithm(mlir::Operation *primitive, Handles &handles,
            llvm::StringRef action);

  /// Refuses stages that were scheduled, or that are not their whole group.
  mlir::LogicalResult check() const;
  /// Calls `write` with a builder after the last stage, and erases the stages.
  void replaceBy(llvm::function_ref<void(NestBuilder &)> write);

  /// In program order.
  llvm::SmallVector<loop::StageOp> stages;
  Refuser refuse;

private:
  mlir::Operation *primitive;
  Handles &handles;
};

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ALGORITHM_H
