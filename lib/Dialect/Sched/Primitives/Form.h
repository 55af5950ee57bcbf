//===- Form.h - The loop IR that primitives work on -------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_SCHED_PRIMITIVES_FORM_H
#define SELVAGE_DIALECT_SCHED_PRIMITIVES_FORM_H

#include "Nest.h"

namespace selvage::sched {

/// Refuses, at `loc`, a nest too deep or an index too large to reason about.
mlir::LogicalResult checkLimits(mlir::func::FuncOp function,
                                mlir::Location loc);

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_PRIMITIVES_FORM_H
