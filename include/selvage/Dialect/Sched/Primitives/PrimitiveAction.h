//===- PrimitiveAction.h - Watching a schedule run --------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_SCHED_PRIMITIVES_PRIMITIVEACTION_H
#define SELVAGE_DIALECT_SCHED_PRIMITIVES_PRIMITIVEACTION_H

#include "mlir/IR/Action.h"

namespace selvage::sched {

/// One primitive being applied. Its IR units are the primitive and the
/// function.
struct PrimitiveAction : mlir::tracing::ActionImpl<PrimitiveAction> {
  using ActionImpl::ActionImpl;
  // NOLINTNEXTLINE(readability-identifier-naming): upstream's name.
  static constexpr llvm::StringLiteral tag = "sched-primitive";
};

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_PRIMITIVES_PRIMITIVEACTION_H
