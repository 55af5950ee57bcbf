//===- Mutations.h - The ways to damage a kernel ----------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TESTING_MUTATE_MUTATIONS_H
#define SELVAGE_LIB_TESTING_MUTATE_MUTATIONS_H

#include "mlir/IR/Operation.h"

namespace selvage::mutate {

/// The IR that is damaged: as the schedule leaves it, or as the passes do.
enum class Phase : uint8_t { Scheduled, Lowered };

/// One kind of mistake that a primitive or a pass might make.
struct Mutation {
  Phase phase;
  llvm::StringLiteral name;
  /// The number of ways in which it can damage `op`.
  size_t (*countWays)(mlir::Operation *op);
  /// May erase `op`, or leave IR that does not verify.
  void (*apply)(mlir::Operation *op, size_t way);

  /// The same over all ops in `scope`, in traversal order.
  size_t countWaysIn(mlir::Operation *scope) const;
  void applyIn(mlir::Operation *scope, size_t way) const;
};

llvm::ArrayRef<Mutation> getMutations();

} // namespace selvage::mutate

#endif // SELVAGE_LIB_TESTING_MUTATE_MUTATIONS_H
