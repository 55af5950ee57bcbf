//===- Counting.cpp - Each run that is owed, exactly once -----------------===//
//
// The source owes each k in [0, n). If the target's runs claim `k = ko * 32 +
// t`, the inverse is guessed, `ko = k floordiv 32` and `t = k mod 32`, and
// then:
//
//   at most once    each run is the inverse of its own k
//   at least once   the inverse of each k is a run, and claims that k
//
// Where several stores make claims, no k may have a run in two of them.
//
//===----------------------------------------------------------------------===//

#include "Counting.h"

#include "Guess.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

Claim Claim::rename(Symbols &symbols, size_t keep) const {
  Exprs fresh = runs.unknowns;
  for (Expr &unknown : llvm::drop_begin(fresh, keep))
    unknown = symbols.makeVariable();
  Claim copy{runs.pin(fresh), map(values, [&](const Expr &value) {
               return substitute(value, runs.unknowns, fresh);
             })};
  copy.runs.unknowns = fresh;
  return copy;
}

/// The runs of `claim` that stand for `values`.
static Guard getRunsFor(const Claim &claim, ArrayRef<Expr> values) {
  Guard guard;
  guard.addEqual(claim.values, values);
  guard.add(claim.runs.guard);
  return guard;
}

/// The guess at each unknown may rely on those before it being right.
static bool isInverse(ArrayRef<Expr> unknowns, ArrayRef<Expr> guesses,
                      Facts facts) {
  Conditions open;
  for (auto [unknown, value] : llvm::zip_equal(unknowns, guesses))
    open.push_back(Condition::eq(unknown, value));
  for (size_t before = 0; before != open.size() && !open.empty();) {
    before = open.size();
    llvm::erase_if(open, [&](const Condition &condition) {
      if (!Guard{{condition}, {}}.isProved(facts))
        return false;
      if (facts.simplify(condition.expr) != 0)
        facts.assume(condition);
      return true;
    });
  }
  return open.empty();
}

std::optional<Miscount>
validation::countOnce(const Iterations &owed, ArrayRef<Claim> claims,
                      const Facts &outer, Symbols &symbols, bool mayRepeat) {
  Facts facts = owed.guard.within(outer);
  SmallVector<Facts, 0> missing{facts};
  Miscount dropped{/*isDropped=*/true, {}, {}};
  // What holds wherever each claim has a run.
  SmallVector<Guard, 0> domains;
  for (auto [number, claim] : llvm::enumerate(claims)) {
    Guard runs = getRunsFor(claim, owed.unknowns);
    auto [inverse, remaining, isComplete] =
        Solution::find(claim.runs.unknowns, runs, facts);
    dropped.absent.push_back(getRunsFor(claim.rename(symbols), owed.unknowns));
    missing = subtract(missing, remaining);
    if (mayRepeat)
      continue;

    Facts inside =
        owed.pin(claim.values).guard.within(claim.runs.guard.within(outer));
    Exprs back = map(inverse.values, [&](const Expr &value) {
      return substitute(value, owed.unknowns, claim.values);
    });
    Guard twice = runs;
    Claim other = claim.rename(symbols);
    twice.add(getRunsFor(other, owed.unknowns));
    Guard same;
    same.addEqual(claim.runs.unknowns, other.runs.unknowns);
    twice.addNotAll(same.all);
    bool hasInverse = isInverse(claim.runs.unknowns, back, inside);
    if (!hasInverse && !twice.isExcluded(facts))
      return Miscount{false, twice.within(facts), {}};

    domains.push_back(hasInverse ? remaining : Guard());
    for (auto [earlier, domain] :
         llvm::zip(claims.take_front(number), domains)) {
      Guard both = runs;
      both.add(getRunsFor(earlier.rename(symbols), owed.unknowns));
      if (!claim.runs.site->excludes(*earlier.runs.site) &&
          !domain.contradicts(domains.back()) &&
          !excludesPairs(facts, domain, domains.back()) &&
          !both.isExcluded(facts))
        return Miscount{false, both.within(facts), {}};
    }
  }
  for (Facts &place : missing) {
    dropped.facts = std::move(place);
    if (!dropped.facts.excludes({}))
      return dropped;
  }
  return std::nullopt;
}
