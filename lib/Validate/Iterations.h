//===- Iterations.h - Runs of one access ------------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_ITERATIONS_H
#define SELVAGE_LIB_VALIDATE_ITERATIONS_H

#include "Program.h"
#include "Substitution.h"

namespace selvage::validation {

/// A value for each loop index, id and axis around an access. One that is left
/// out stands for itself.
struct Iteration {
  llvm::SmallVector<std::pair<mlir::Value, Expr>, 0> values;

  const Expr *find(mlir::Value index) const;
  Expr operator[](mlir::Value index) const;
  Iteration with(mlir::Value index, const Expr &value) const;
  Expr apply(const Expr &expr) const;
  Iteration map(Rewrite rewrite) const;
  bool operator==(const Iteration &) const = default;
};

/// The iterations `at` of `site`, for all `unknowns` that meet `guard`.
struct Iterations {
  const Site *site = nullptr;
  Iteration at;
  Exprs unknowns;
  Guard guard;

  /// All that agree with `fixed`.
  static Iterations of(const Site &site, Symbols &symbols,
                       Iteration fixed = {});
  /// Those that agree with the run `at` of `other` on the first `depth` loops,
  /// and on the thread if `site` touches a local buffer.
  static Iterations beside(const Site &site, const Site &other,
                           const Iteration &at, size_t depth, Symbols &symbols);

  Exprs getElement() const;
  /// Removes the unknowns that an equality gives. The set stays the same.
  void solve();
  /// Keeps those that touch `element`, and solves.
  void narrowTo(llvm::ArrayRef<Expr> element);
  /// The set at these `values` of the unknowns, which has none.
  Iterations pin(llvm::ArrayRef<Expr> values) const;
  Iterations pin(const Substitution &values) const;
};

/// Whether each thread has a copy of the buffer of `site`.
bool isPerThread(const Site &site);

/// The run `first` of `lhs` precedes the run `second` of `rhs` exactly if one
/// of these holds.
llvm::SmallVector<Guard, 0> getOrders(const Site &lhs, const Iteration &first,
                                      const Site &rhs, const Iteration &second);

/// Whether `facts` rule out each of `cases`.
bool excludesAll(const Facts &facts, llvm::ArrayRef<Guard> cases);
/// Whether `facts` rule out each of `lhs` together with each of `rhs`.
bool excludesPairs(const Facts &facts, llvm::ArrayRef<Guard> lhs,
                   llvm::ArrayRef<Guard> rhs);

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_ITERATIONS_H
