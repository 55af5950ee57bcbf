//===- Form.h - The loop IR that primitives work on -------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_SCHED_PRIMITIVES_FORM_H
#define SELVAGE_DIALECT_SCHED_PRIMITIVES_FORM_H

#include "Nest.h"

namespace selvage::sched {

/// Refuses a loop or a stage of a nest that is not as Nest.h describes.
mlir::LogicalResult checkForm(mlir::Operation *payload, const Refuser &refuse);

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_PRIMITIVES_FORM_H
