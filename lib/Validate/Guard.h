//===- Guard.h - When an access runs ----------------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_GUARD_H
#define SELVAGE_LIB_VALIDATE_GUARD_H

#include "selvage/Analysis/Index/Facts.h"

namespace selvage::validation {

using Exprs = llvm::SmallVector<Expr, 0>;
using Conditions = llvm::SmallVector<Condition, 0>;
using Rewrite = llvm::function_ref<Expr(const Expr &)>;

/// The else side of `if (i < 4, j < 4)` in `for i in 8` is
/// `{all: [i >= 0, i < 8], notAll: [[i < 4, j < 4]]}`.
struct Guard {
  Conditions all;
  llvm::SmallVector<Conditions, 0> notAll;

  bool isTrue() const { return all.empty() && notAll.empty(); }
  void add(const Condition &condition);
  void add(const Guard &other);
  void addNotAll(llvm::ArrayRef<Condition> conditions);
  void addEqual(llvm::ArrayRef<Expr> lhs, llvm::ArrayRef<Expr> rhs);
  Guard map(Rewrite rewrite) const;
  void walk(llvm::function_ref<void(const Expr &)> visit) const;
  /// One of these holds exactly where this does not.
  llvm::SmallVector<Guard, 0> negate() const;

  /// `facts`, and this.
  Facts within(Facts facts) const;
  bool isProved(const Facts &facts) const;
  bool isExcluded(const Facts &facts) const;
  /// Whether they plainly cannot both hold, as `j == 2` and `j == 3`.
  bool contradicts(const Guard &other) const;
  /// The part that `facts` do not prove.
  Guard getUnproved(const Facts &facts) const;
};

/// What is left of `places` where `guard` fails.
llvm::SmallVector<Facts, 0> subtract(llvm::ArrayRef<Facts> places,
                                     const Guard &guard);

Exprs map(llvm::ArrayRef<Expr> exprs, Rewrite rewrite);
/// Replaces each of `unknowns` by its value, all at once.
Expr substitute(const Expr &expr, llvm::ArrayRef<Expr> unknowns,
                llvm::ArrayRef<Expr> values);

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_GUARD_H
