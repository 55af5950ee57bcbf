//===- Guess.h - A likely solution of a guard -------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_GUESS_H
#define SELVAGE_LIB_VALIDATE_GUESS_H

#include "Substitution.h"

namespace selvage::validation {

/// The value of `unknown` that the equality `condition` gives, if it has the
/// coefficient 1 or -1 there, and stands nowhere else in it.
std::optional<Expr> solveFor(const Expr &unknown, const Condition &condition);

/// A value for each of `unknowns`, which are loop indices from the outermost
/// in, under which `guard` is likely to hold wherever it can. The caller must
/// prove whatever it needs of them.
Substitution guess(llvm::ArrayRef<Expr> unknowns, const Guard &guard,
                   const Facts &facts);

/// A guess, and where `guard` holds for it.
struct Solution {
  Substitution values;
  /// What `facts` leave unproved.
  Guard remaining;
  /// Whether that only holds conditions which name no unknown.
  bool isComplete;

  static Solution find(llvm::ArrayRef<Expr> unknowns, const Guard &guard,
                       const Facts &facts);
};

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_GUESS_H
