//===- EmptyIterations.h - Iterations that do nothing -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_PARTITION_EMPTYITERATIONS_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_PARTITION_EMPTYITERATIONS_H

#include "selvage/Analysis/Index/Facts.h"

namespace selvage::loop {

/// Conditions on the index of `loop` and on values from outside it. An
/// iteration that fails any one of them has no effect.
llvm::SmallVector<Condition> findConditionsForWork(ForOp loop);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_PARTITION_EMPTYITERATIONS_H
