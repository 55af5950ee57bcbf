//===- Roles.h - The ops of a ring's producer -------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_LOOPTOGPU_ROLES_H
#define SELVAGE_LIB_CONVERSION_LOOPTOGPU_ROLES_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage {

/// Which warp groups run each op of a kernel that has a ring.
class Roles {
public:
  explicit Roles(loop::KernelOp kernel);

  bool producerRuns(mlir::Operation *op) const { return needed.contains(op); }
  bool consumersRun(mlir::Operation *op) const { return !filling.contains(op); }
  /// Whether the producer only starts copies, for which one thread is enough.
  bool isOneThread() const { return onlyCopies; }

private:
  llvm::SetVector<mlir::Operation *> needed;
  llvm::DenseSet<mlir::Operation *> filling;
  bool onlyCopies = true;
};

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_LOOPTOGPU_ROLES_H
