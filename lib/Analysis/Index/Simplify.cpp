//===- Simplify.cpp - Rewrites of indices that depend on ranges -----------===//
//
// Where `0 <= j < 8` and n is positive:
//
//   (8 * i + j) floordiv 8          becomes  i
//   min(j, 8)                       becomes  j
//   (f floordiv n) * n + f mod n    becomes  f
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Index/Facts.h"

#include <numeric>

using namespace mlir;
using namespace selvage;

namespace {
struct Division {
  Expr quotient;
  Expr remainder;
};

class Simplifier {
public:
  explicit Simplifier(const Facts &facts) : facts(facts) {}

  Expr run(const Expr &expr) {
    return recombine(expr.replace([&](const Atom &atom) {
      for (const auto &[seen, result] : done)
        if (seen == atom)
          return result;
      return done.emplace_back(atom, simplifyAtom(atom)).second;
    }));
  }

private:
  std::optional<Expr> simplifyAtom(const Atom &atom) {
    Interval range = facts.getRange(atom);
    if (range.lower && range.lower == range.upper)
      return *range.lower;
    if (atom.isLeaf())
      return std::nullopt;
    Expr lhs = recombine(atom.getLhs()), rhs = recombine(atom.getRhs());
    Atom::Kind kind = atom.getKind();
    if (kind == Atom::Kind::FloorDiv)
      return divide(lhs, rhs).quotient;
    if (kind == Atom::Kind::Mod)
      return divide(lhs, rhs).remainder;
    if (facts.provesCheaply(Condition::le(lhs, rhs)))
      return kind == Atom::Kind::Min ? lhs : rhs;
    if (facts.provesCheaply(Condition::le(rhs, lhs)))
      return kind == Atom::Kind::Min ? rhs : lhs;
    return Expr::apply(kind, lhs, rhs);
  }

  bool isBelow(const Expr &index, const Expr &extent) {
    return facts.provesQuickly(Condition::ge(index, 0)) &&
           facts.provesQuickly(Condition::lt(index, extent));
  }

  bool isPositive(const Expr &divisor) {
    for (const auto &[seen, answer] : divisors)
      if (seen == divisor)
        return answer;
    return divisors
        .emplace_back(divisor, facts.proves(Condition::gt(divisor, 0)))
        .second;
  }

  Division divide(const Expr &dividend, const Expr &divisor) {
    if (!isPositive(divisor))
      return {floorDiv(dividend, divisor), mod(dividend, divisor)};
    auto [whole, rest] = dividend.splitMultiples(divisor);
    if (isBelow(rest, divisor))
      return {whole, rest};
    if (std::optional<int64_t> constant = divisor.asConstant()) {
      Interval range = facts.getRange(floorDiv(rest, divisor));
      if (range.lower && range.lower == range.upper)
        return {whole + *range.lower, rest - divisor * *range.lower};
      Congruence known = facts.getCongruence(rest);
      if (known.modulus % *constant == 0)
        return {floorDiv(dividend, divisor),
                llvm::mod(known.remainder, *constant)};
    }
    Expr low = findLowDigits(rest, divisor);
    return {whole + floorDiv(rest - low, divisor),
            mod(rest - low, divisor) + low};
  }

  /// The part of `dividend` that can never carry it over a multiple of
  /// `divisor`: the `v` of `(4 * t + v) mod n`, where v < 4 and 4 divides n.
  Expr findLowDigits(const Expr &dividend, const Expr &divisor) {
    Congruence known = facts.getCongruence(divisor);
    int64_t factor = std::gcd(known.modulus, known.remainder);
    Expr best;
    int64_t bestRadix = 1;
    for (const Term &term : dividend.getTerms()) {
      int64_t radix = std::gcd(factor, term.coefficient);
      if (radix <= bestRadix)
        continue;
      Expr low = dividend.splitMultiples(radix).second;
      low =
          low - low.getConstantTerm() + llvm::mod(low.getConstantTerm(), radix);
      if (isBelow(low, radix)) {
        best = low;
        bestRadix = radix;
      }
    }
    return best;
  }

  /// `(a floordiv d) * d + a mod d` is `a`.
  Expr recombine(const Expr &expr) {
    for (const Term &term : expr.getTerms()) {
      for (const Atom &atom : term.factors) {
        if (atom.getKind() != Atom::Kind::Mod)
          continue;
        Atom quotient(Atom::Kind::FloorDiv, atom.getLhs(), atom.getRhs());
        if (!expr.uses(quotient) || !isPositive(atom.getRhs()))
          continue;
        Expr times = expr.getMultiples(atom);
        Expr joined =
            expr + times * (atom.getLhs() - quotient * atom.getRhs() - atom);
        if (countDivisions(joined) + countDivisions(quotient) <
            countDivisions(expr))
          return recombine(joined);
      }
    }
    return expr;
  }

  const Facts &facts;
  SmallVector<std::pair<Atom, std::optional<Expr>>, 0> done;
  SmallVector<std::pair<Expr, bool>, 0> divisors;
};
} // namespace

Expr Facts::simplify(const Expr &expr) const {
  Expr plain = normalize(expr);
  Expr simplified = Simplifier(*this).run(plain);
  return simplified.hasOverflowed() ? plain : simplified;
}

Condition Facts::simplify(const Condition &condition) const {
  return condition.with(simplify(condition.expr));
}
