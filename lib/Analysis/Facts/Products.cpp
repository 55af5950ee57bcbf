//===- Products.cpp - Linear consequences of multiplication ---------------===//
//
// Every rule here says that the product of two values of known sign has a known
// sign. Expanded, that is linear in the prover's unknowns: from `i <= m - 1`
// and `n >= 0` follows `m * n - n - i * n >= 0`.
//
//===----------------------------------------------------------------------===//

#include "Prover.h"

using namespace mlir;
using namespace selvage;

/// Bounds beyond this tell little, and make the elimination overflow.
constexpr int64_t kMaxBound = int64_t{1} << 20;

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
  for (size_t position = 0; position < term.factors.size(); ++position) {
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

void Prover::collectProducts() {
  products.emplace();
  SmallVector<Expr> multipliers, sources;
  auto addNew = [](SmallVectorImpl<Expr> &list, const Expr &expr) {
    if (!expr.getTerms().empty() && !llvm::is_contained(list, expr))
      list.push_back(expr);
  };
  for (const Atom &atom : atoms)
    if (atom.getKind() == Atom::Kind::FloorDiv)
      addNew(multipliers, atom.getRhs());
  for (const Term &unknown : unknowns) {
    if (unknown.factors.size() == 1)
      continue;
    addNew(sources, unknown);
    for (const Atom &factor : unknown.factors)
      addNew(multipliers, factor);
  }
  if (sources.empty())
    return;
  // Only a row with a product has a multiple of one of its factors.
  auto addSources = [&](ArrayRef<Row> rows) {
    for (const Row &row : rows)
      if (llvm::any_of(row.entries, [&](const Entry &entry) {
            return unknowns[entry.unknown].factors.size() > 1;
          }))
        addNew(sources, toExpr(row));
  };
  addSources(premises);
  for (const Split &split : splits)
    llvm::for_each(split, addSources);

  for (const Expr &multiplier : multipliers) {
    SmallVector<Expr> multiplicands;
    for (const Expr &source : sources) {
      Expr part = source.splitMultiples(multiplier).first;
      part = part - part.getConstantTerm();
      if (!llvm::is_contained(multiplicands, -part))
        addNew(multiplicands, part);
    }
    // Comparing with zero covers a multiplicand alone.
    auto &group =
        products->emplace_back(multiplier, SmallVector<Product, 0>(1));
    for (const Expr &multiplicand : multiplicands)
      group.second.push_back({multiplicand, multiplicand * multiplier});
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

std::optional<Cases> Prover::findBrokenProduct() {
  if (!products)
    collectProducts();
  using Wide = __int128;
  for (const auto &[multiplier, group] : *products) {
    std::optional<int64_t> y = evaluate(multiplier);
    if (!y)
      continue;
    SmallVector<std::tuple<const Expr *, Wide, Wide>> values;
    for (const Product &one : group) {
      std::optional<int64_t> x = evaluate(one.multiplicand);
      std::optional<int64_t> xy = evaluate(one.product);
      if (x && xy)
        values.emplace_back(&one.multiplicand, *x, *xy);
    }
    for (auto [position, first] : llvm::enumerate(values)) {
      auto [a, aValue, aProduct] = first;
      for (auto [b, bValue, bProduct] : ArrayRef(values).take_front(position)) {
        for (int64_t side : {-1, 1}) {
          Wide x = aValue + side * bValue, xy = aProduct + side * bProduct;
          int64_t sign = int64_t{x > 0} - int64_t{x < 0};
          if (sign == 0 ? xy != 0 : *y >= 0 && xy * sign < *y)
            return getSignRule(*a + *b * side, sign, multiplier);
        }
      }
    }
  }
  return std::nullopt;
}
