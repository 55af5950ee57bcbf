//===- Digits.cpp - Proving things of the digits of a fused loop ----------===//
//
// A loop f over 8 x 12 x n has the digits b = (f floordiv n) floordiv 12 and t
// = f mod n. That `b * n + t < 8 * n` follows from `b < 8` and `t < n` alone,
// but the search spends its budget on the divisions that define them. So here
// each is an unknown, of which only its range is known.
//
//===----------------------------------------------------------------------===//

#include "Prover.h"

using namespace mlir;
using namespace selvage;

/// Above the numbers of a view's coordinates, and of a second execution's.
constexpr int64_t kFirstDigit = int64_t{1} << 24;

static bool isDigit(const Atom &atom) {
  auto divides = [](const Atom &it) {
    return it.getKind() == Atom::Kind::FloorDiv ||
           it.getKind() == Atom::Kind::Mod;
  };
  return divides(atom) && Expr(atom).contains([&](const Atom &inner) {
    return divides(inner) && !inner.getRhs().asConstant();
  });
}

/// Candidates for a strict upper bound of `index`. The caller must prove them.
static SmallVector<Expr> guessLimits(const Expr &index, const Facts &facts) {
  SmallVector<Expr> limits;
  std::optional<Atom> digit = index.asAtom();
  if (digit && digit->getKind() == Atom::Kind::Mod)
    return {digit->getRhs()};
  if (digit && digit->getKind() == Atom::Kind::FloorDiv) {
    for (const Expr &limit : guessLimits(digit->getLhs(), facts))
      if (auto [times, rest] = limit.splitMultiples(digit->getRhs());
          times != 0 && rest.asConstant())
        limits.push_back(times);
      else if (limit.asConstant() && digit->getRhs().asConstant())
        limits.push_back(ceilDiv(limit, digit->getRhs()));
    return limits;
  }
  auto isIndex = [](const Atom &atom) {
    return atom.getKind() == Atom::Kind::Value ||
           atom.getKind() == Atom::Kind::Variable;
  };
  for (const Condition &condition : facts.getConditions()) {
    // The fact may be of a tile's last iteration, and `index` of any.
    Expr limit;
    bool isUpper = false;
    for (const Term &term : condition.expr.getTerms())
      if (!Expr(term).contains(isIndex))
        limit = limit + term;
      else
        isUpper |= term.coefficient < 0 && index.uses(term.factors.front());
    if (isUpper && !condition.isEquality)
      limits.push_back(limit.asConstant()
                           ? limit + condition.expr.getConstantTerm() + 1
                           : limit);
  }
  return limits;
}

bool selvage::refutesByDigits(const Facts &facts, ArrayRef<Condition> goal) {
  auto multipliesDigit = [](const Condition &condition) {
    return llvm::any_of(condition.expr.getTerms(), [](const Term &term) {
      return isProduct(term) && llvm::any_of(term.factors, isDigit);
    });
  };
  if (llvm::none_of(goal, multipliesDigit))
    return false;

  SmallVector<Atom> digits;
  auto hide = [&](const Expr &expr) {
    Expr hidden = expr.getConstantTerm();
    for (const Term &term : expr.getTerms()) {
      Expr product = term.coefficient;
      for (const Atom &factor : term.factors) {
        if (isDigit(factor) && !llvm::is_contained(digits, factor))
          digits.push_back(factor);
        int64_t number = llvm::find(digits, factor) - digits.begin();
        product =
            product * (isDigit(factor) ? Expr::variable(kFirstDigit + number)
                                       : Expr(factor));
      }
      hidden = std::move(hidden) + product;
    }
    return expr.hasOverflowed() ? expr : hidden;
  };
  auto plainGoal = llvm::map_to_vector(goal, [&](const Condition &condition) {
    return condition.with(hide(facts.normalize(condition.expr)));
  });
  Facts plain;
  for (const Atom &digit : llvm::to_vector(digits)) {
    SmallVector<Condition> bounds{Condition::ge(digit, 0)};
    for (const Expr &limit : guessLimits(digit, facts))
      bounds.push_back(Condition::lt(digit, limit));
    for (const Condition &bound : bounds)
      if (facts.provesCheaply(bound))
        plain.assume(bound.with(hide(bound.expr)));
  }
  plain.assumeAll(facts, hide);
  return Prover(plain, plainGoal, Prover::Use::RelatedFacts,
                Prover::Effort::High)
      .refute();
}
