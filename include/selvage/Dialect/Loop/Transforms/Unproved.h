//===- Unproved.h - Telling an unproved kernel from a wrong one -*- C++ -*-===//

#ifndef SELVAGE_DIALECT_LOOP_TRANSFORMS_UNPROVED_H
#define SELVAGE_DIALECT_LOOP_TRANSFORMS_UNPROVED_H

#include "mlir/IR/Diagnostics.h"

namespace selvage::loop {

/// Marks an error as the lack of a proof, where there is no counterexample.
void markUnproved(mlir::Diagnostic &error);
bool isUnproved(mlir::Diagnostic &error);

} // namespace selvage::loop

#endif // SELVAGE_DIALECT_LOOP_TRANSFORMS_UNPROVED_H
