//===- NestCheck.h - The loop IR that primitives work on --------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_INTERPRETER_NESTCHECK_H
#define SELVAGE_LIB_DIALECT_SCHED_INTERPRETER_NESTCHECK_H

#include "../Utils/LoopNest.h"

namespace selvage::sched {

/// Refuses a loop or a stage of a nest that is not as LoopNest.h describes.
mlir::LogicalResult checkForm(mlir::Operation *payload, const Refuser &refuse);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_INTERPRETER_NESTCHECK_H
