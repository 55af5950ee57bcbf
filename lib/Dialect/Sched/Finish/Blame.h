//===- Blame.h - The primitive behind a late refusal ------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_FINISH_BLAME_H
#define SELVAGE_LIB_DIALECT_SCHED_FINISH_BLAME_H

#include "selvage/Analysis/Memory/Access.h"

namespace selvage::sched {

/// Where the last primitive that marked, placed or scoped one of `ops` stands.
/// Null ops are skipped. Where no primitive did, it is the first op's location.
mlir::Location blame(llvm::ArrayRef<mlir::Operation *> ops);

/// Adds "stage 'B' reads it here".
void noteAccess(mlir::InFlightDiagnostic &diag, const Access &access);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_FINISH_BLAME_H
