//===- Counterexample.h - Witnesses, in the user's terms --------*- C++ -*-===//
//
// Facts over-approximate the program: they take a gathered index to be any
// integer, and do not see a branch on data. For `a[idx[i]]` they allow index
// -1, which `idx` may never hold. So a solution of the facts counts as a
// counterexample only where they are exact.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_VERIFY_COUNTEREXAMPLE_H
#define SELVAGE_LIB_VERIFY_COUNTEREXAMPLE_H

#include "selvage/Analysis/Memory/Access.h"

namespace selvage::loop::safety {

/// The values in the expressions of `op`, of the ops around it, and of the
/// preconditions before it.
llvm::SetVector<mlir::Value> getValuesAround(mlir::Operation *op);

/// What the facts at `ops` leave out, as a phrase. Nothing if they are exact.
std::optional<std::string> findBlindSpot(llvm::ArrayRef<mlir::Operation *> ops);

/// Why a claim about `ops` is unproved.
std::string explainUnproved(llvm::ArrayRef<mlir::Operation *> ops);

class Counterexample {
public:
  /// Takes an expression to its value in one of two executions.
  using Instance = llvm::function_ref<Expr(const Expr &)>;

  /// Real values, under which `ops` run and `conditions` hold.
  static std::optional<Counterexample>
  find(const Facts &facts, llvm::ArrayRef<Condition> conditions,
       llvm::ArrayRef<mlir::Operation *> ops);

  /// `7`, or `[2, 7]`.
  std::string format(const Expr &expr) const;
  std::string format(llvm::ArrayRef<Expr> exprs) const;
  /// `block_x = 1, thread_x = 3, k = 0`: the ids and loops around `op`.
  std::string describe(mlir::Operation *op,
                       Instance instance = std::identity()) const;

  /// Adds a note with the sizes and scalars that `op` depends on.
  void noteSizes(mlir::InFlightDiagnostic &error, mlir::Operation *op) const;
  /// Adds those, and a note with the thread and the iteration.
  void noteExecution(mlir::InFlightDiagnostic &error,
                     mlir::Operation *op) const;

private:
  explicit Counterexample(Witness witness) : witness(std::move(witness)) {}

  Witness witness;
};

/// `the load from 'a'`, or `the store to 'c'`.
std::string describe(const Access &access);

} // namespace selvage::loop::safety

#endif // SELVAGE_LIB_VERIFY_COUNTEREXAMPLE_H
