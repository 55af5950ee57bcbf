//===- Products.cpp - Linear consequences of multiplication ---------------===//
//
// Every rule here says that the product of two values of known sign has a known
// sign. Expanded, that is linear in the prover's unknowns: from `i <= m - 1`
// and `n >= 0` follows `m * n - n - i * n >= 0`.
//
//===----------------------------------------------------------------------===//

#include "Prover.h"

#include <numeric>

using namespace mlir;
using namespace selvage;

/// Bounds beyond this tell little, and make the elimination overflow.
constexpr int64_t kMaxBound = int64_t{1} << 20;

/// Stops lemmas from making ever longer products.
constexpr size_t kMaxDegree = 8;
/// A longer product is taken apart in one way only, since all ways would make
/// an unknown of each subset of its factors.
constexpr size_t kMaxSplitDegree = 4;
/// A search could go on forever from tangent to tangent.
constexpr size_t kMaxTangents = 3;
/// The first of the names under which the search enters tangent splits.
constexpr size_t kFirstTangent = -kMaxTangents;

static bool dividesBySize(const Atom &atom) {
  return atom.getKind() == Atom::Kind::FloorDiv && !atom.getRhs().asConstant();
}

static void addNew(SmallVectorImpl<Expr> &list, const Expr &expr) {
  if (!expr.getTerms().empty() && !llvm::is_contained(list, expr))
    list.push_back(expr);
}

/// Expressions that are not negative: the distances of `expr` from its bounds.
static SmallVector<Expr, 2> getMargins(const Expr &expr, Interval range) {
  SmallVector<Expr, 2> margins;
  if (range.lower && *range.lower >= -kMaxBound)
    margins.push_back(expr - std::min(*range.lower, kMaxBound));
  if (range.upper && *range.upper <= kMaxBound)
    margins.push_back(std::max(*range.upper, -kMaxBound) - expr);
  return margins;
}

void Prover::boundProduct(const Term &term) {
  size_t ways = term.factors.size() > kMaxSplitDegree ? 1 : term.factors.size();
  for (size_t position = 0; position < ways; ++position) {
    Term others = term;
    others.factors.erase(others.factors.begin() + position);
    Expr lhs = term.factors[position], rhs = others;
    getUnknown({1, {term.factors[position]}});
    getUnknown(others);
    if (position == 1 && term.factors.size() == 2)
      break;
    for (const Expr &a : getMargins(lhs, facts.getSumRange(lhs)))
      for (const Expr &b : getMargins(rhs, facts.getSumRange(rhs)))
        addPremise({a * b});
  }
}

void Prover::addWherePositive(const Expr &divisor, const Condition &lemma) {
  if (facts.getKnownRange(divisor).lower > 0)
    return addFact(lemma);
  Split split = toSplit({{lemma}, {Condition::le(divisor, 0)}});
  splits.push_back(std::move(split));
}

/// A term of `condition` that is a quotient, or its negative.
static const Term *findQuotient(const Condition &condition) {
  for (const Term &term : llvm::reverse(condition.expr.getTerms()))
    if (term.factors.size() == 1 &&
        (term.coefficient == 1 || term.coefficient == -1) &&
        term.factors[0].getKind() == Atom::Kind::FloorDiv &&
        Expr(term).contains(dividesBySize))
      return &term;
  return nullptr;
}

std::optional<MultipliedOut> MultipliedOut::of(const Condition &condition) {
  const Term *term = findQuotient(condition);
  if (!term || condition.isEquality)
    return std::nullopt;
  const Expr &dividend = term->factors[0].getLhs();
  const Expr &divisor = term->factors[0].getRhs();
  Expr rest = condition.expr - *term;
  return MultipliedOut{term->coefficient > 0
                           ? Condition::ge(dividend, -rest * divisor)
                           : Condition::lt(dividend, (rest + 1) * divisor),
                       divisor};
}

/// Adds `condition` times the divisor of a quotient in it, to spare a search.
void Prover::multiplyOut(const Condition &condition) {
  if (std::optional<MultipliedOut> lemma = MultipliedOut::of(condition))
    return addWherePositive(lemma->divisor, lemma->condition);
  if (const Term *term = findQuotient(condition))
    addPremise(condition.with(condition.expr * term->factors[0].getRhs()));
}

/// Where 8 divides `n`, it divides `m * n` and `(8 * t) mod n`.
void Prover::addCongruence(const Expr &expr) {
  if (Congruence known = facts.getCongruence(expr); known.modulus > 1)
    addPremise(Condition::eq(mod(expr, known.modulus), known.remainder));
}

/// The other way round: a fact `f < m * n` is `f floordiv n < m`. Likewise
/// `f < m * k * n` is `(f floordiv n) floordiv k < m`.
void Prover::boundQuotient(const Atom &quotient) {
  Expr dividend = quotient.getLhs(), divisor = quotient.getRhs();
  Cases unlessPositive{{Condition::le(divisor, 0)}};
  for (std::optional<Atom> inner;
       (inner = dividend.asAtom()) && dividesBySize(*inner);) {
    dividend = inner->getLhs();
    divisor = divisor * inner->getRhs();
    unlessPositive.push_back({Condition::le(inner->getRhs(), 0)});
  }
  for (const Condition &condition : facts.conditions) {
    if (condition.isEquality)
      continue;
    auto [times, rest] =
        (condition.expr + dividend + 1).splitMultiples(divisor);
    if (unlessPositive.size() == 1 && rest == 0 && times.asConstant()) {
      addWherePositive(divisor, Condition::lt(quotient, times));
    } else if (times != 0 && facts.provesQuickly(Condition::le(rest, 0))) {
      Cases cases = unlessPositive;
      cases.insert(cases.begin(), {Condition::lt(quotient, times)});
      Split split = toSplit(cases);
      splits.insert(splits.begin(), std::move(split));
    }
  }
}

/// Writes a remainder in `term` through its quotient. An offset into a buffer
/// then gives back the fused index that its coordinates came from.
void Prover::expandRemainder(const Term &term) {
  for (const Atom &factor : term.factors) {
    if (factor.getKind() != Atom::Kind::Mod || factor.getRhs().asConstant())
      continue;
    const Expr &dividend = factor.getLhs(), &divisor = factor.getRhs();
    Expr others = Expr(term).getMultiples(factor);
    Expr expanded = dividend - floorDiv(dividend, divisor) * divisor;
    if (term.factors.size() + 1 < kMaxDegree)
      addWherePositive(divisor, Condition::eq(term, others * expanded));
    return;
  }
}

SmallVector<Expr> Prover::getMultipliers() const {
  SmallVector<Expr> multipliers;
  for (const Atom &atom : atoms)
    if (atom.getKind() == Atom::Kind::FloorDiv)
      addNew(multipliers, atom.getRhs());
  for (const Term &unknown : llvm::make_filter_range(unknowns, isProduct))
    for (const Atom &factor : unknown.factors)
      addNew(multipliers, factor);
  for (const Term &unknown : unknowns)
    if (unknown.factors.size() > 2)
      for (const Atom &factor : unknown.factors)
        addNew(multipliers, Expr(unknown).getMultiples(factor));
  return multipliers;
}

/// The rows that hold a product, and then the products alone.
SmallVector<Expr> Prover::getNonlinearSums() const {
  SmallVector<Expr> sums;
  auto addRows = [&](ArrayRef<Row> rows) {
    for (const Row &row : rows)
      if (llvm::any_of(row.entries, [&](const Entry &entry) {
            return isProduct(unknowns[entry.unknown]);
          }))
        sums.push_back(toExpr(row));
  };
  addRows(premises);
  for (const Split &split : splits)
    llvm::for_each(split, addRows);
  llvm::append_range(sums, llvm::make_filter_range(unknowns, isProduct));
  return sums;
}

/// Without its constant and its common factor: `3 * i - 3 * m + 1` is `i - m`.
static Expr getDirection(const Expr &expr) {
  int64_t common = 0;
  for (const Term &term : expr.getTerms())
    common = std::gcd(common, term.coefficient);
  return (expr - expr.getConstantTerm()).getMultiples(common);
}

void Prover::collectProducts() {
  products.emplace();
  SmallVector<Expr> sums = getNonlinearSums();
  auto isOutsideGoal = [&](const Atom &atom) {
    return !llvm::is_contained(ArrayRef(atoms).take_front(goalAtoms), atom);
  };
  for (const Expr &multiplier : getMultipliers()) {
    SmallVector<Expr> multiplicands;
    for (const Expr &sum : sums) {
      Expr part = sum.getMultiples(multiplier);
      if (part.getTerms().empty())
        continue;
      part = getDirection(part);
      if (!llvm::is_contained(multiplicands, -part))
        addNew(multiplicands, part);
    }
    auto &group = products->emplace_back(multiplier, SmallVector<Product, 0>());
    for (const Expr &multiplicand : multiplicands)
      group.second.push_back({multiplicand, multiplicand * multiplier,
                              !multiplicand.contains(isOutsideGoal)});
  }
}

/// The cases of `x`, the first of which bounds `x * y` where `x` has the given
/// sign and `y` is not negative.
static Cases getSignRule(const Expr &x, int64_t sign, const Expr &y) {
  if (sign == 0)
    return {{Condition::eq(x, 0), Condition::eq(x * y, 0)},
            {Condition::gt(x, 0)},
            {Condition::lt(x, 0)}};
  Expr margin = x * sign - 1;
  return {{Condition{margin}, Condition{y}, Condition{margin * y}},
          {Condition::lt(margin, 0)},
          {Condition::lt(y, 0)}};
}

std::optional<Cases> Prover::enterBrokenProduct(Rules rules) {
  if (!products)
    collectProducts();
  using Wide = __int128;
  const Expr zero;
  for (const auto &[multiplier, group] : *products) {
    std::optional<int64_t> y = evaluate(multiplier);
    if (!y)
      continue;
    // Each multiplicand is compared with zero, and perhaps with those before.
    SmallVector<std::tuple<const Expr *, Wide, Wide>> earlier{{&zero, 0, 0}};
    for (const Product &one : group) {
      if (rules == Rules::OfGoal && !one.isOfGoal)
        continue;
      std::optional<int64_t> a = evaluate(one.multiplicand);
      std::optional<int64_t> ay = evaluate(one.product);
      if (!a || !ay)
        continue;
      for (auto [other, b, by] : earlier) {
        for (int64_t side : {-1, 1}) {
          Wide x = *a + side * b, xy = *ay + side * by;
          int64_t sign = int64_t{x > 0} - int64_t{x < 0};
          if (sign == 0 ? xy == 0 : *y < 0 || xy * sign >= *y)
            continue;
          Expr sum = one.multiplicand + *other * side;
          if (enter(llvm::hash_combine(sum.getHash(), &multiplier, sign)))
            return getSignRule(sum, sign, multiplier);
        }
      }
      if (rules == Rules::OfPairs)
        earlier.emplace_back(&one.multiplicand, *a, *ay);
    }
  }
  return std::nullopt;
}

/// The four quadrants around `x = y = 0`. Each bounds `x * y` by a plane, and
/// the first two rule out a product that is off by `error`.
static Cases getTangentRule(const Expr &x, const Expr &y, int64_t error) {
  auto getQuadrant = [](const Expr &u, const Expr &v) {
    return Case{Condition{u}, Condition{v}, Condition{u * v}};
  };
  Expr v = error < 0 ? y : -y;
  return {getQuadrant(x, v), getQuadrant(-x, -v), getQuadrant(x - 1, -v - 1),
          getQuadrant(-x - 1, v - 1)};
}

std::optional<Cases> Prover::enterTangent(Rules rules) {
  size_t depth = llvm::count_if(
      entered, [](size_t name) { return name >= kFirstTangent; });
  if (depth == kMaxTangents)
    return std::nullopt;
  for (const auto &[multiplier, group] : *products) {
    for (const Product &one : group) {
      std::optional<int64_t> a = evaluate(one.multiplicand);
      std::optional<int64_t> b = evaluate(multiplier);
      std::optional<int64_t> error = evaluate(one.product);
      if ((one.isOfGoal || rules != Rules::OfGoal) && a && b && error &&
          addProduct(*error, -*a, *b) && *error != 0 &&
          enter(kFirstTangent + depth))
        return getTangentRule(one.multiplicand - *a, multiplier - *b, *error);
    }
  }
  return std::nullopt;
}
