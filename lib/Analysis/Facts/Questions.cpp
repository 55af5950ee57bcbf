//===- Questions.cpp - Proofs, tight bounds and witnesses -----------------===//

#include "Prover.h"

using namespace mlir;
using namespace selvage;

/// A bound above this is of no use as a static size.
constexpr int64_t kMaxUsefulBound = int64_t{1} << 40;
/// The sizes that a search for a witness may fix, over all its attempts.
constexpr int kMaxGuesses = 40;

bool Facts::excludes(ArrayRef<Condition> all) const {
  for (const Condition &condition : all)
    for (const Condition &failure : condition.negate())
      if (provesQuickly(failure))
        return true;
  return Prover(*this, all, Prover::Use::RelatedFacts).refute();
}

static bool dividesBySize(const Atom &atom) {
  return atom.getKind() == Atom::Kind::FloorDiv && !atom.getRhs().asConstant();
}

/// An equivalent of `goal` with one division by a run-time size less, which
/// spares the prover its search: `f floordiv n < m` is `f < m * n`.
static std::optional<Condition> multiplyOut(const Condition &goal,
                                            const Facts &facts) {
  if (goal.isEquality)
    return std::nullopt;
  for (const Term &term : goal.expr.getTerms()) {
    const Atom &quotient = term.factors[0];
    if (term.factors.size() != 1 ||
        (term.coefficient != 1 && term.coefficient != -1) ||
        quotient.getKind() != Atom::Kind::FloorDiv ||
        !Expr(quotient).contains(dividesBySize))
      continue;
    Expr rest = goal.expr - term;
    const Expr &dividend = quotient.getLhs(), &divisor = quotient.getRhs();
    if (rest.contains(dividesBySize) ||
        !facts.proves(Condition::gt(divisor, 0)))
      return std::nullopt;
    return term.coefficient > 0 ? Condition::ge(dividend, -rest * divisor)
                                : Condition::lt(dividend, (rest + 1) * divisor);
  }
  return std::nullopt;
}

bool Facts::proves(const Condition &condition) const {
  if (provesQuickly(condition))
    return true;
  if (std::optional<Condition> plainer =
          multiplyOut(condition.with(normalize(condition.expr)), *this);
      plainer && proves(*plainer))
    return true;
  return llvm::all_of(condition.negate(), [&](const Condition &failure) {
    return Prover(*this, failure, Prover::Use::RelatedFacts).refute();
  });
}

bool Facts::proves(ArrayRef<Condition> all) const {
  return llvm::all_of(all, [&](const Condition &one) { return proves(one); });
}

std::optional<int64_t> Facts::getUpperBound(const Expr &expr) const {
  Interval range = getRange(expr);
  auto isBound = [&](int64_t bound) {
    return proves(Condition::le(expr, bound));
  };
  if (range.upper &&
      (range.lower == range.upper || *range.upper < -kMaxUsefulBound))
    return range.upper;
  int64_t high =
      std::min(range.upper.value_or(kMaxUsefulBound), kMaxUsefulBound);
  if (!isBound(high - 1))
    return range.upper;

  // Gallop up from the low end, since tight bounds are mostly small.
  int64_t low = std::clamp(range.lower.value_or(0), -kMaxUsefulBound, high - 1);
  for (int64_t step = 1; low < high; step *= 2) {
    int64_t probe = low + std::min(step - 1, (high - low) / 2);
    if (isBound(probe))
      high = probe;
    else
      low = probe + 1;
    step = std::min(step, kMaxUsefulBound);
  }
  return high;
}

/// Where the linear solution does not multiply out, fixing a factor makes its
/// products linear.
static std::optional<Witness> search(const Facts &facts, int &guesses) {
  Prover prover(facts, {}, Prover::Use::AllFacts);
  if (prover.refute())
    return std::nullopt;
  std::optional<Witness> candidate = prover.getCandidate();
  if (candidate && prover.isSatisfiedBy(*candidate))
    return candidate;
  std::optional<Atom> leaf = prover.findNonlinearLeaf();
  if (!leaf)
    return std::nullopt;
  int64_t start = std::max<int64_t>(facts.getRange(*leaf).lower.value_or(1), 1);
  if (candidate)
    start = candidate->evaluate(*leaf).getConstantTerm();
  for (int64_t step : {0, 1, 2, 6, 32}) {
    if (++guesses > kMaxGuesses)
      break;
    Facts narrowed = facts;
    narrowed.assume(Condition::eq(*leaf, Expr(start) + step));
    if (std::optional<Witness> witness = search(narrowed, guesses))
      return witness;
  }
  return std::nullopt;
}

std::optional<Witness> Facts::findWitness(ArrayRef<Condition> all) const {
  Facts narrowed = *this;
  narrowed.assume(all);
  int guesses = 0;
  return search(narrowed, guesses);
}
