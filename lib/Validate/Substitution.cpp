//===- Substitution.cpp - Values for unknowns -----------------------------===//
//
// Whoever solves `t floordiv 4 == a, t mod 4 == b` for `t = 4 * a + b` knows
// the quotient too. One proof of `0 <= b < 4` then turns each `t floordiv 4`
// into a, so that no later question holds a division of a division.
//
//===----------------------------------------------------------------------===//

#include "Substitution.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

void Substitution::offerQuotient(const Expr &dividend, const Expr &divisor,
                                 const Expr &quotient, const Facts &facts) {
  Expr rest = dividend - quotient * divisor;
  if (quotient != floorDiv(dividend, divisor) &&
      facts.provesCheaply(Condition::ge(rest, 0)) &&
      facts.provesCheaply(Condition::lt(rest, divisor)))
    divisions.push_back({dividend, divisor, quotient});
}

Expr Substitution::replace(const Atom &atom) const {
  if (atom.isLeaf())
    return substitute(atom, unknowns, values);
  Expr lhs = (*this)(atom.getLhs()), rhs = (*this)(atom.getRhs());
  for (const auto &[dividend, divisor, quotient] : divisions) {
    if (dividend != lhs || divisor != rhs)
      continue;
    if (atom.getKind() == Atom::Kind::FloorDiv)
      return quotient;
    if (atom.getKind() == Atom::Kind::Mod)
      return lhs - quotient * rhs;
  }
  return Expr::apply(atom.getKind(), lhs, rhs);
}

Expr Substitution::operator()(const Expr &expr) const {
  if (divisions.empty() || expr.hasOverflowed())
    return substitute(expr, unknowns, values);
  return expr.mapFactors([&](const Atom &factor) { return replace(factor); });
}
