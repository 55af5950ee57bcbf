//===- Substitution.h - Values for unknowns ---------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_SUBSTITUTION_H
#define SELVAGE_LIB_VALIDATE_SUBSTITUTION_H

#include "Guard.h"

namespace selvage::validation {

/// Replaces each unknown by its value, and divisions by their known results.
class Substitution {
public:
  Substitution(llvm::ArrayRef<Expr> unknowns, llvm::ArrayRef<Expr> values)
      : unknowns(unknowns), values(values) {}

  /// Takes `quotient` for that division, if `facts` prove it. The results then
  /// hold only where those do.
  void offerQuotient(const Expr &dividend, const Expr &divisor,
                     const Expr &quotient, const Facts &facts);
  Expr operator()(const Expr &expr) const;

  Exprs unknowns, values;

private:
  Expr replace(const Atom &atom) const;

  struct Division {
    Expr dividend, divisor, quotient;
  };
  llvm::SmallVector<Division, 0> divisions;
};

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_SUBSTITUTION_H
