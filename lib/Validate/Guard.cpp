//===- Guard.cpp - When an access runs ------------------------------------===//

#include "Guard.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

void Guard::add(const Condition &condition) {
  if (condition.asConstant() != true && !llvm::is_contained(all, condition))
    all.push_back(condition);
}

void Guard::add(const Guard &other) {
  for (const Condition &condition : other.all)
    add(condition);
  notAll.append(other.notAll);
}

void Guard::addNotAll(ArrayRef<Condition> conditions) {
  Guard open;
  for (const Condition &condition : conditions) {
    if (condition.asConstant() == false)
      return;
    open.add(condition);
  }
  if (open.all.empty())
    add(Condition{-1});
  else if (open.all.size() == 1 && !open.all.front().isEquality)
    add(open.all.front().negate().front());
  else
    notAll.push_back(std::move(open.all));
}

void Guard::addEqual(ArrayRef<Expr> lhs, ArrayRef<Expr> rhs) {
  for (auto [left, right] : llvm::zip_equal(lhs, rhs))
    add(Condition::eq(left, right));
}

Guard Guard::map(Rewrite rewrite) const {
  auto rewritten = [&](const Condition &condition) {
    return condition.with(rewrite(condition.expr));
  };
  Guard result;
  for (const Condition &condition : all)
    result.add(rewritten(condition));
  for (const Conditions &group : notAll)
    result.addNotAll(llvm::map_to_vector(group, rewritten));
  return result;
}

void Guard::walk(function_ref<void(const Expr &)> visit) const {
  for (const Conditions &group :
       llvm::concat<const Conditions>(ArrayRef(&all, 1), ArrayRef(notAll)))
    for (const Condition &condition : group)
      visit(condition.expr);
}

SmallVector<Guard, 0> Guard::negate() const {
  SmallVector<Guard, 0> cases;
  if (!all.empty())
    cases.emplace_back().addNotAll(all);
  for (const Conditions &group : notAll)
    cases.push_back({group, {}});
  return cases;
}

Facts Guard::within(Facts facts) const {
  facts.assume(all);
  for (const Conditions &group : notAll)
    facts.assumeNotAll(group);
  return facts;
}

static bool proves(const Facts &facts, const Condition &condition) {
  if (facts.provesQuickly(condition))
    return true;
  Condition plain = facts.simplify(condition);
  return facts.proves(plain) ||
         (plain.expr != facts.normalize(condition.expr) &&
          facts.proves(condition));
}

static bool isNonlinear(const Condition &condition) {
  return llvm::any_of(condition.expr.getTerms(),
                      [](const Term &it) { return it.factors.size() > 1; });
}

/// Calls `keep` on each unproved one, until it says no. Those with products go
/// first, and serve the rest: `i * n + j < m * n` bounds a tile's number too.
static bool forUnproved(ArrayRef<Condition> all, const Facts &facts,
                        function_ref<bool(const Condition &)> keep) {
  std::optional<Facts> more;
  for (bool takesProducts : {true, false}) {
    for (const Condition &condition : all) {
      if (isNonlinear(condition) != takesProducts)
        continue;
      if (!proves(more ? *more : facts, condition)) {
        if (!keep(condition))
          return false;
      } else if (takesProducts && !condition.isEquality) {
        (more ? *more : more.emplace(facts)).assume(condition);
      }
    }
  }
  return true;
}

bool Guard::isProved(const Facts &facts) const {
  return forUnproved(all, facts, [](const Condition &) { return false; }) &&
         llvm::all_of(notAll,
                      [&](const Conditions &it) { return facts.excludes(it); });
}

bool Guard::isExcluded(const Facts &facts) const {
  if (llvm::any_of(
          all, [](const Condition &it) { return it.asConstant() == false; }))
    return true;
  if (notAll.empty() && !all.empty())
    return facts.excludes(all);
  return within(facts).excludes({});
}

Guard Guard::getUnproved(const Facts &facts) const {
  Guard open;
  forUnproved(all, facts, [&](const Condition &condition) {
    open.add(facts.simplify(condition));
    return true;
  });
  for (const Conditions &group : notAll)
    if (!facts.excludes(group))
      open.notAll.push_back(group);
  return open;
}

SmallVector<Facts, 0> validation::subtract(ArrayRef<Facts> places,
                                           const Guard &guard) {
  SmallVector<Facts, 0> left;
  for (const Guard &failure : guard.negate())
    for (const Facts &facts : places)
      if (!failure.isExcluded(facts))
        left.push_back(failure.within(facts));
  return left;
}

Exprs validation::map(ArrayRef<Expr> exprs, Rewrite rewrite) {
  return llvm::map_to_vector<0>(exprs, rewrite);
}

Expr validation::substitute(const Expr &expr, ArrayRef<Expr> unknowns,
                            ArrayRef<Expr> values) {
  if (unknowns.empty())
    return expr;
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (atom.getKind() == Atom::Kind::Variable)
      for (auto [unknown, value] : llvm::zip_equal(unknowns, values))
        if (unknown.getTerms().front().factors.front() == atom)
          return value;
    return std::nullopt;
  });
}
