//===- Digits.cpp - Proving things of the digits of a fused loop ----------===//
//
// A loop f over 8 x 12 x n has the digits b = (f floordiv n) floordiv 12 and t
// = f mod n. That `b * n + t < 8 * n` follows from `b < 8` and `t < n` alone,
// but the search spends its budget on the divisions that define them. So here
// each is an unknown, of which only its range is known.
//
//===----------------------------------------------------------------------===//

#include "Prover.h"

#include <numeric>

using namespace mlir;
using namespace selvage;

/// Above the numbers of a view's coordinates, and of a second execution's.
constexpr int64_t kFirstDigit = int64_t{1} << 24;
/// How many `provesByDigits` tries in all.
constexpr int kMaxRadices = 64;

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
  for (const Condition &condition : facts.getConditions()) {
    // The fact may be of a tile's last iteration, and `index` of any.
    Expr limit;
    bool isUpper = false;
    for (const Term &term : condition.expr.getTerms())
      if (!Expr(term).usesIndex())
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
    return expr.mapFactors([&](const Atom &factor) -> Expr {
      if (!isDigit(factor))
        return factor;
      if (!llvm::is_contained(digits, factor))
        digits.push_back(factor);
      return Expr::variable(kFirstDigit +
                            (llvm::find(digits, factor) - digits.begin()));
    });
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

/// The sizes that bound or multiply an index: `n - 1` for `i * n - i + j`.
static SmallVector<Expr> findRadices(const Expr &margin, const Facts &facts) {
  SmallVector<Expr> radices;
  for (const Term &term : margin.getTerms())
    if (term.factors.size() == 1 && term.factors[0].isIndex())
      for (const Condition &condition : facts.getConditions())
        if (Expr limit = condition.expr + term.factors[0] + 1;
            !limit.asConstant() && !limit.usesIndex())
          radices.push_back(limit);
  for (const Term &term :
       llvm::make_filter_range(margin.getTerms(), isProduct)) {
    Expr stride = 1;
    for (const Atom &size : term.factors) {
      if (Expr(size).usesIndex())
        continue;
      stride = stride * size;
      Expr times = Expr(term).getMultiples(size), radix = size;
      for (const Term &other : margin.getTerms())
        if (other.hasSameFactors(times.getTerms().front()) &&
            other.coefficient % term.coefficient == 0)
          radix = radix + other.coefficient / term.coefficient;
      if (!llvm::is_contained(radices, radix))
        radices.push_back(radix);
    }
    if (llvm::any_of(stride.getTerms(), isProduct) &&
        !llvm::is_contained(radices, stride))
      radices.push_back(stride);
  }
  return radices;
}

/// `(m - i) * n - j - 1 >= 0` follows from `m - i >= 1` and `n - j - 1 >= 0`.
static bool isNotNegative(const Expr &margin, const Facts &facts, int &budget) {
  if (llvm::none_of(margin.getTerms(), isProduct))
    return facts.provesCheaply({margin});
  // `4 * m * n - f - 1` is at least `3 * m * n`, where `f < m * n`.
  for (const Condition &fact : facts.getConditions())
    if (Expr gap = margin - fact.expr;
        margin.usesIndex() && !gap.usesIndex() &&
        llvm::any_of(findRadices(gap, facts), [&](const Expr &radix) {
          auto [times, rest] = gap.splitMultiples(radix);
          return facts.provesQuickly({rest}) && facts.provesQuickly({radix}) &&
                 facts.provesCheaply({times});
        }))
      return true;
  return llvm::any_of(findRadices(margin, facts), [&](const Expr &radix) {
    auto [times, rest] = margin.splitMultiples(radix);
    if (--budget < 0 || times.asConstant() || rest.hasOverflowed())
      return false;
    int64_t step = times.getConstantTerm();
    for (const Term &term : times.getTerms())
      step = std::gcd(step, term.coefficient);
    Expr low = rest + radix * step;
    return (llvm::any_of(low.getTerms(), isProduct)
                ? facts.provesQuickly({low})
                : facts.provesCheaply({low})) &&
           facts.provesCheaply({radix}) &&
           isNotNegative(times - step, facts, budget);
  });
}

bool Facts::provesByDigits(const Condition &condition) const {
  if (condition.isEquality)
    return false;
  Expr margin = multiplyOut(condition).expr;
  if (llvm::none_of(margin.getTerms(), isProduct))
    return false;
  int budget = kMaxRadices;
  // `i * n + j < 2^31` follows from `m * n <= 2^30`, and `i * n + j < m * n`
  // with 2^30 to spare.
  auto followsFromLimit = [&](const Condition &limit) {
    int64_t most = limit.expr.getConstantTerm();
    budget = kMaxRadices;
    return most > 0 && most <= margin.getConstantTerm() &&
           !limit.expr.usesIndex() &&
           llvm::any_of(limit.expr.getTerms(), isProduct) &&
           isNotNegative(margin - limit.expr, *this, budget);
  };
  return isNotNegative(margin, *this, budget) ||
         llvm::any_of(conditions, followsFromLimit);
}
