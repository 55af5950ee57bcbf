//===- Collision.h - Two executions that touch one element ------*- C++ -*-===//

#ifndef SELVAGE_LIB_VERIFY_COLLISION_H
#define SELVAGE_LIB_VERIFY_COLLISION_H

#include "Proof.h"
#include "Unflatten.h"
#include "selvage/Analysis/Memory/Dependence.h"

namespace selvage::loop::safety {

/// Accesses in straight-line code that together touch adjacent elements. A
/// vector in 4 pieces then costs one query against another, and not 16.
struct Run : Access {
  /// Whether only its offset tells which elements it touches.
  bool crossesRows = false;
  /// Its unflattened indices. Computed only if some run of the same buffer
  /// crosses rows of a run-time length.
  std::optional<Digits> digits;
};

/// The runs in `scope` of each written buffer that `isShared` accepts.
llvm::SmallVector<llvm::SmallVector<Run, 0>, 0>
collectRuns(mlir::Operation *scope, const RowCrossers &crossers, Proof &proof,
            llvm::function_ref<bool(mlir::Value)> isShared);

/// Two executions, within one execution of a scope, that touch the same
/// element.
class Collision : public InstancePair {
public:
  Collision(const Run &first, const Run &second, mlir::Operation *scope,
            Proof &proof);

  /// Whether it is proved that each of `exprs` has one value in both. What is
  /// proved on the way is added to `facts`.
  bool agreesOn(llvm::ArrayRef<Expr> exprs);

  /// Reports that they may collide under `facts`: as a `fault` if those are
  /// exact and have a solution, and otherwise that `claim` is unproved.
  void report(bool isExact, llvm::StringRef fault, const llvm::Twine &how,
              llvm::StringRef claim);

  const Access &first, &second;
  Proof &proof;

private:
  void assumeSameTile();
  Expr assumeOverlap(const Expr &start, const Expr &secondStart);

  llvm::SmallVector<Expr> element;
};

} // namespace selvage::loop::safety

#endif // SELVAGE_LIB_VERIFY_COLLISION_H
