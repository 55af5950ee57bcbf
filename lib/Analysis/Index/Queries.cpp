//===- Queries.cpp - Proofs, tight bounds and witnesses -------------------===//
//
// A condition is proved by refuting its negation, and a tight bound is found by
// a search over such proofs. With i and j in [0, 7] and `i + 2 * j <= 8`,
// intervals give `j <= 4` and so `i + j <= 11`. `getUpperBound` gives 7.
//
//===----------------------------------------------------------------------===//

#include "Prover.h"

using namespace mlir;
using namespace selvage;

/// A bound above this is of no use as a static size.
constexpr int64_t kMaxUsefulBound = int64_t{1} << 40;
/// The sizes that a search for a witness may fix, over all its attempts.
constexpr int kMaxGuesses = 40;

using Effort = Prover::Effort;

/// `facts`, with the bounds of `leaves` that take a search to see. The lemmas
/// on products use only plain bounds: from `n <= 40` and `n mod 4 != 0`, they
/// need `n <= 39`.
static Facts withPlainBounds(Facts facts, ArrayRef<Atom> leaves) {
  auto assumeIfProved = [&](const Condition &bound) {
    if (Prover(facts, bound.negate(), Prover::Use::RelatedFacts, Effort::Low)
            .refute())
      facts.assume(bound);
  };
  for (const Atom &leaf : leaves) {
    Interval range = facts.getRange(leaf);
    if (range.lower < 0)
      assumeIfProved(Condition::ge(leaf, 0));
    if (leaf.getKind() == Atom::Kind::Dim && range.upper <= kMaxUsefulBound &&
        range.upper)
      assumeIfProved(Condition::lt(leaf, *range.upper));
  }
  return facts;
}

/// Retries with fewer facts, since a search can spend its budget on the
/// products in facts that it does not need.
static bool refutesPlainly(const Facts &facts, ArrayRef<Condition> goal,
                           Effort effort) {
  Prover prover(facts, goal, Prover::Use::RelatedFacts, effort);
  if (prover.refute() ||
      (prover.isSpent() &&
       Prover(facts, goal, Prover::Use::NearFacts, Effort::Low).refute()))
    return true;
  if (effort == Effort::Low)
    return false;
  if (refutesByDigits(facts, goal) ||
      (prover.findNonlinearLeaf() && refutesByAbstraction(facts, goal)))
    return true;
  if (!prover.hasSquares())
    return false;
  Facts plain = withPlainBounds(facts, prover.getLeaves());
  return Prover(plain, goal, Prover::Use::NoSquares, effort).refute() ||
         (plain.getConditions().size() != facts.getConditions().size() &&
          Prover(plain, goal, Prover::Use::RelatedFacts, effort).refute());
}

static bool refutes(const Facts &facts, ArrayRef<Condition> goal,
                    Effort effort) {
  return refutesPlainly(facts, goal, effort) ||
         (effort == Effort::High && refutesThoroughly(facts, goal));
}

static bool excludesWith(const Facts &facts, ArrayRef<Condition> all,
                         Effort effort) {
  for (const Condition &condition : all)
    for (const Condition &failure : condition.negate())
      if (facts.provesQuickly(failure))
        return true;
  return refutes(facts, all, effort);
}

static bool provesWith(const Facts &facts, const Condition &condition,
                       Effort effort) {
  return facts.provesQuickly(condition) ||
         (effort == Effort::High && facts.provesByDigits(condition)) ||
         llvm::all_of(condition.negate(), [&](const Condition &failure) {
           return refutes(facts, failure, effort);
         });
}

bool Facts::excludes(ArrayRef<Condition> all) const {
  return excludesWith(*this, all, Effort::High);
}

bool Facts::excludesCheaply(ArrayRef<Condition> all) const {
  return excludesWith(*this, all, Effort::Low);
}

bool Facts::proves(const Condition &condition) const {
  return provesWith(*this, condition, Effort::High);
}

bool Facts::provesCheaply(const Condition &condition) const {
  return provesWith(*this, condition, Effort::Low);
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

/// Where the linear solution gets a product wrong, fixing one of its factors
/// makes that product linear.
static std::optional<Witness> search(const Facts &facts, int &guesses) {
  Prover prover(facts, {}, Prover::Use::AllFacts, Effort::High);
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

Condition Facts::multiplyOut(const Condition &condition) const {
  Condition plain = condition.with(normalize(condition.expr));
  std::optional<MultipliedOut> plainer = MultipliedOut::of(plain);
  if (!plainer || plainer->condition.expr.hasOverflowed() ||
      !provesCheaply(Condition::gt(plainer->divisor, 0)))
    return plain;
  return multiplyOut(plainer->condition);
}
