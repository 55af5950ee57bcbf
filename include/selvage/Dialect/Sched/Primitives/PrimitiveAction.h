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

/// A legality check giving its refusal. The random tester skips it, to show
/// that the proof relies on no such check.
struct RefusalAction : mlir::tracing::ActionImpl<RefusalAction> {
  using ActionImpl::ActionImpl;
  // NOLINTNEXTLINE(readability-identifier-naming): upstream's name.
  static constexpr llvm::StringLiteral tag = "sched-refusal";
};

/// True unless a handler of the context skips a `RefusalAction`.
bool mayRefuse(mlir::MLIRContext *context);

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_PRIMITIVES_PRIMITIVEACTION_H
