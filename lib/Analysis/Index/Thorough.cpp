//===- Thorough.cpp - Other forms of a question that was not settled ------===//
//
// Simplified   Passes simplify each copy of an index under other facts. With
//              `address mod 4 == 0`, `(address + i) mod 4` is `i mod 4`.
// In digits    With `f = q * (n + 3) + r`, the `f - 3 * q` of a slice is
//              `q * n + r`, whose bounds follow from those of q and r.
// Multiplied   With `i <= m - 3`, also `i * n <= m * n - 3 * n`.
// By cases     With j in [0, 3), `j * n` is 0, n or `2 * n`, and linear.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Index/Thorough.h"

#include "Prover.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;

/// The forms that one attempt may try in all, and one question.
constexpr int kMaxForms = 2000, kMaxFormsOfQuestion = 150;
/// The most values that an atom is taken through.
constexpr int64_t kMaxCases = 64;

static thread_local int formsLeft = 0;

bool selvage::thoroughly(function_ref<bool()> attempt) {
  llvm::SaveAndRestore budget(formsLeft, kMaxForms);
  return attempt();
}

bool selvage::isThorough() { return formsLeft > 0; }

static bool dividesBySize(const Atom &atom) {
  return !atom.isLeaf() && atom.getKind() < Atom::Kind::Min &&
         !atom.getRhs().asConstant();
}

/// Drops the multiples of 4 from the dividend of each `mod 4`.
static Expr dropMultiples(const Expr &expr, const Facts &facts) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    int64_t divisor = atom.getKind() == Atom::Kind::Mod
                          ? atom.getRhs().asConstant().value_or(0)
                          : 0;
    if (divisor < 2)
      return std::nullopt;
    Expr rest = atom.getLhs();
    for (const Term &term : atom.getLhs().getTerms())
      if (auto [modulus, remainder] = facts.getCongruence(term);
          modulus % divisor == 0)
        rest = rest - term + remainder;
    return mod(rest, divisor);
  });
}

/// `(i * n + j) floordiv n` is i, also where `0 <= j < n` takes a search.
static Expr divideExactly(const Expr &expr, const Facts &facts) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (!dividesBySize(atom))
      return std::nullopt;
    auto [times, rest] = atom.getLhs().splitMultiples(atom.getRhs());
    if (!facts.proves(
            {Condition::ge(rest, 0), Condition::lt(rest, atom.getRhs())}))
      return std::nullopt;
    return atom.getKind() == Atom::Kind::Mod ? rest : times;
  });
}

/// `i * n - (i floordiv 2) * n * 2` is `(i mod 2) * n`.
static Expr restoreRemainders(Expr expr) {
  for (const Term &term : llvm::to_vector<0>(expr.getTerms()))
    for (const Atom &atom : term.factors) {
      if (!isProduct(term) || atom.getKind() != Atom::Kind::FloorDiv ||
          !(atom.getRhs().asConstant() > 0))
        continue;
      int64_t divisor = atom.getRhs().getConstantTerm();
      Expr times = expr.getMultiples(atom * divisor);
      Expr other = expr + times * (atom.getLhs() - atom * divisor -
                                   mod(atom.getLhs(), divisor));
      if (llvm::count_if(other.getTerms(), isProduct) <
          llvm::count_if(expr.getTerms(), isProduct))
        expr = other;
    }
  return expr.mapFactors([](const Atom &atom) {
    return atom.isLeaf()
               ? Expr(atom)
               : Expr::apply(atom.getKind(), restoreRemainders(atom.getLhs()),
                             atom.getRhs());
  });
}

/// `i < min(a, b)` is `i < a` and `i < b`.
static void assumeEachSide(const Condition &fact, Facts &facts) {
  for (const Term &term : fact.expr.getTerms()) {
    const Atom &atom = term.factors[0];
    if (fact.isEquality || isProduct(term) ||
        atom.getKind() !=
            (term.coefficient > 0 ? Atom::Kind::Min : Atom::Kind::Max))
      continue;
    for (const Expr &side : {atom.getLhs(), atom.getRhs()})
      assumeEachSide({fact.expr - term + side * term.coefficient}, facts);
    return;
  }
  facts.assume(fact);
}

/// What the rewrite uses up stays as it was, such as the fact that fixes a
/// remainder.
static Facts simplifyAll(const Facts &facts) {
  Facts plain;
  plain.assumeAll(facts, [&](const Expr &expr) {
    Expr simple = restoreRemainders(
        divideExactly(facts.simplify(dropMultiples(expr, facts)), facts));
    return simple.asConstant() >= 0 ? expr : simple;
  });
  return plain;
}

/// Those by a positive size, the innermost first.
static SmallVector<Atom> findQuotients(const Facts &facts) {
  SmallVector<Atom> quotients;
  for (const Condition &condition : facts.getConditions())
    condition.expr.walk([&](const Atom &atom) {
      if (!dividesBySize(atom))
        return;
      Atom quotient(Atom::Kind::FloorDiv, atom.getLhs(), atom.getRhs());
      if (!llvm::is_contained(quotients, quotient))
        quotients.push_back(quotient);
    });
  llvm::erase_if(quotients, [&](const Atom &quotient) {
    return !facts.provesCheaply(Condition::gt(quotient.getRhs(), 0));
  });
  return quotients;
}

/// Adds each fact on a fused index again, in terms of its digits.
static Facts addDigits(Facts facts, ArrayRef<Atom> quotients) {
  for (const Atom &quotient : quotients) {
    const Expr &fused = quotient.getLhs(), &size = quotient.getRhs();
    const Term *lead = llvm::find_if(
        fused.getTerms(), [](const Term &it) { return Expr(it).usesIndex(); });
    if (lead == fused.getTerms().end())
      continue;
    for (const Condition &fact : llvm::to_vector<0>(facts.getConditions()))
      if (Expr times = (fact.expr + fused).getMultiples(size);
          !times.usesIndex())
        for (int64_t more : {0, 1})
          if (facts.provesCheaply(Condition::lt(fused, (times + more) * size)))
            facts.assume(Condition::lt(quotient, times + more));
    Expr zero = quotient * size + mod(fused, size) - fused;
    for (const Condition &fact : llvm::to_vector<0>(facts.getConditions()))
      for (const Term &term : fact.expr.getTerms())
        if (term.hasSameFactors(*lead) &&
            term.coefficient % lead->coefficient == 0)
          facts.assume(fact.with(
              fact.expr + zero * (term.coefficient / lead->coefficient)));
  }
  return facts;
}

/// `i < n floordiv 4` is `4 * i + 4 <= n`.
static Expr withoutQuotient(const Expr &margin) {
  for (const Term &term : margin.getTerms())
    if (const Atom &atom = term.factors[0];
        !isProduct(term) && term.coefficient == 1 &&
        atom.getKind() == Atom::Kind::FloorDiv &&
        atom.getRhs().asConstant() > 0)
      return (margin - term) * atom.getRhs() + atom.getLhs();
  return margin;
}

/// Adds each fact times each size that is not negative, where that brings no
/// new product.
static Facts addProducts(Facts facts, ArrayRef<Atom> quotients) {
  auto known = llvm::to_vector<0>(facts.getConditions());
  SmallVector<Term> products;
  for (const Condition &fact : known)
    llvm::copy_if(fact.expr.getTerms(), std::back_inserter(products),
                  isProduct);
  SmallVector<Expr> factors;
  auto addFactor = [&](Expr factor) {
    factor =
        factor - std::clamp<int64_t>(facts.getRange(factor).lower.value_or(0),
                                     0, kMaxCases);
    if (!llvm::is_contained(factors, factor) &&
        facts.provesCheaply(Condition::ge(factor, 0)))
      factors.push_back(factor);
  };
  for (const Atom &quotient : quotients)
    addFactor(quotient.getRhs());
  for (const Term &term : products)
    for (const Atom &factor : term.factors) {
      addFactor(factor);
      addFactor(Expr(Term{1, term.factors}).getMultiples(factor));
    }
  auto isOld = [&](const Term &term) {
    return !isProduct(term) || llvm::any_of(products, [&](const Term &old) {
      return old.hasSameFactors(term);
    });
  };
  for (const Condition &fact : known)
    for (const Expr &margin :
         {fact.expr, fact.isEquality ? fact.expr : withoutQuotient(fact.expr)})
      for (const Expr &factor : factors)
        if (Expr product = margin * factor;
            llvm::all_of(product.getTerms(), isOld))
          facts.assume(fact.with(product));
  return facts;
}

/// The quotient or factor with the fewest values, and their range.
static std::optional<std::pair<Atom, Interval>>
findFewValued(const Facts &facts, SmallVector<Atom> atoms) {
  auto addFactors = [&](const Expr &expr) {
    for (const Term &term : llvm::make_filter_range(expr.getTerms(), isProduct))
      for (const Atom &factor : term.factors)
        if (!llvm::is_contained(atoms, factor))
          atoms.push_back(factor);
  };
  for (const Condition &condition : facts.getConditions()) {
    addFactors(condition.expr);
    condition.expr.walk([&](const Atom &atom) {
      if (!atom.isLeaf())
        addFactors(atom.getLhs());
    });
  }
  std::optional<std::pair<Atom, Interval>> best;
  int64_t fewest = kMaxCases;
  for (const Atom &atom : atoms) {
    Interval range = facts.getRange(atom);
    if (!(range.lower >= 0) && facts.provesCheaply(Condition::ge(atom, 0)))
      range.lower = 0;
    if (!(range.lower >= -kMaxCases) || range.lower > kMaxCases ||
        !facts.provesCheaply(Condition::lt(atom, *range.lower + fewest)))
      continue;
    fewest =
        std::min(range.upper.value_or(INT64_MAX), *range.lower + fewest - 1) -
        *range.lower + 1;
    best = {atom, {range.lower, *range.lower + fewest - 1}};
  }
  return best;
}

/// `facts`, where `atom` has `value`.
static Facts fix(const Facts &facts, const Atom &atom, int64_t value) {
  Facts fixed;
  if (atom.getKind() != Atom::Kind::FloorDiv ||
      !facts.provesCheaply(Condition::gt(atom.getRhs(), 0))) {
    fixed.assumeAll(facts,
                    [&](const Expr &it) { return it.replace(atom, value); });
    fixed.assume(Condition::eq(atom, value));
    return fixed;
  }
  Atom remainder(Atom::Kind::Mod, atom.getLhs(), atom.getRhs());
  Expr rest = atom.getLhs() - atom.getRhs() * value;
  fixed.assumeAll(facts, [&](const Expr &it) {
    return it.replace(atom, value).replace(remainder, rest);
  });
  fixed.assumeInRange(rest, atom.getRhs());
  return fixed;
}

/// Whether `facts` have no solution.
static bool refuteForms(const Facts &facts, int &forms) {
  if (--forms < 0)
    return false;
  Facts plain = simplifyAll(facts);
  if (plain.excludesCheaply({}))
    return true;
  SmallVector<Atom> quotients = findQuotients(plain);
  Facts more = addProducts(addDigits(plain, quotients), quotients);
  if (more.excludesCheaply({}) || more.excludes({}) || plain.excludes({}))
    return true;
  // Two facts may each have been simplified by the other.
  if (plain.findWitness({})) {
    plain.assumeAll(facts, [](const Expr &expr) { return expr; });
    if (plain.findWitness({}))
      return false;
    if (addProducts(addDigits(plain, quotients), quotients).excludes({}))
      return true;
  }
  auto few = findFewValued(plain, quotients);
  if (!few)
    return Prover(plain, {}, Prover::Use::AllFacts, Prover::Effort::Highest)
        .refute();
  return llvm::all_of(
      llvm::seq(*few->second.lower,
                std::max(*few->second.lower, *few->second.upper + 1)),
      [&](int64_t value) {
        return refuteForms(fix(plain, few->first, value), forms);
      });
}

bool selvage::refutesThoroughly(const Facts &facts, ArrayRef<Condition> goal) {
  if (!isThorough() || facts.findWitness(goal))
    return false;
  Facts all = facts;
  all.assume(goal);
  for (const Condition &fact : llvm::to_vector<0>(all.getConditions()))
    assumeEachSide(fact, all);
  // The questions on the way are plain ones.
  int left = std::exchange(formsLeft, 0), forms = kMaxFormsOfQuestion;
  bool isRefuted = refuteForms(all, forms);
  formsLeft = left - (kMaxFormsOfQuestion - forms);
  return isRefuted;
}
