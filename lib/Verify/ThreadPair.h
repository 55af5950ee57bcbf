//===- ThreadPair.h - Two threads of one launch -----------------*- C++ -*-===//

#ifndef SELVAGE_LIB_VERIFY_THREADPAIR_H
#define SELVAGE_LIB_VERIFY_THREADPAIR_H

#include "selvage/Analysis/Memory/Dependence.h"

namespace selvage::loop::safety {

/// The kernel's ids on `axes`, for those that it lists.
inline llvm::SmallVector<Expr> getIds(KernelOp kernel,
                                      llvm::ArrayRef<LoopKind> axes) {
  llvm::SmallVector<Expr> ids;
  for (LoopKind axis : axes)
    if (mlir::Value id = kernel.getId(axis))
      ids.push_back(Expr::of(id));
  return ids;
}

/// Each of `exprs` has one value in both executions.
inline llvm::SmallVector<Condition> getAgreement(InstancePair &pair,
                                                 llvm::ArrayRef<Expr> exprs) {
  return llvm::map_to_vector(exprs, [&](const Expr &expr) {
    return Condition::eq(expr, pair.inSecond(expr));
  });
}

} // namespace selvage::loop::safety

#endif // SELVAGE_LIB_VERIFY_THREADPAIR_H
