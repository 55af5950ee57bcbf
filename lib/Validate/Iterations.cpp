//===- Iterations.cpp - Runs of one access --------------------------------===//
//
// The runs of the store in `for io in 4, ii in 32: B[io * 32 + ii] = ...` that
// write element p are `{io, ii : io * 32 + ii == p}`, with both in range.
//
// Two runs are ordered by their common loops, and then by their places. In
// `for i, j: A; B`, A at (i, j) precedes B at (i', j') if `i < i'`, or `i ==
// i'` and `j < j'`, or both are equal.
//
//===----------------------------------------------------------------------===//

#include "Iterations.h"

#include "Guess.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::validation;

const Expr *Iteration::find(Value index) const {
  for (const auto &[known, value] : values)
    if (known == index)
      return &value;
  return nullptr;
}

Expr Iteration::operator[](Value index) const {
  const Expr *value = find(index);
  return value ? *value : Atom(Atom::Kind::Value, index);
}

Iteration Iteration::with(Value index, const Expr &value) const {
  Iteration result = *this;
  llvm::erase_if(result.values,
                 [&](const auto &it) { return it.first == index; });
  result.values.emplace_back(index, value);
  return result;
}

Expr Iteration::apply(const Expr &expr) const {
  if (values.empty())
    return expr;
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    const Expr *value =
        atom.getKind() == Atom::Kind::Value ? find(atom.getValue()) : nullptr;
    return value ? std::optional(*value) : std::nullopt;
  });
}

Iteration Iteration::map(Rewrite rewrite) const {
  Iteration result;
  for (const auto &[index, value] : values)
    result.values.emplace_back(index, rewrite(value));
  return result;
}

Iterations Iterations::of(const Site &site, Symbols &symbols, Iteration fixed) {
  Iterations all{&site, std::move(fixed), {}, {}};
  auto add = [&](Value index, std::optional<int64_t> onlyValue) {
    if (all.at.find(index))
      return;
    all.at.values.emplace_back(
        index, onlyValue ? Expr(*onlyValue)
                         : all.unknowns.emplace_back(symbols.makeVariable()));
  };
  for (const Loop &loop :
       llvm::concat<const Loop>(site.scope->loops, site.scope->threads))
    add(loop.index, loop.onlyValue);
  for (Value axis : site.scope->axes)
    add(axis, std::nullopt);
  all.guard = site.scope->guard.map(
      [&](const Expr &expr) { return all.at.apply(expr); });
  return all;
}

bool validation::isPerThread(const Site &site) {
  return site.scope->kernel &&
         loop::getScope(site.buffer) == loop::Scope::Local;
}

Iterations Iterations::beside(const Site &site, const Site &other,
                              const Iteration &at, size_t depth,
                              Symbols &symbols) {
  Iteration fixed;
  for (const Loop &loop : ArrayRef(site.scope->loops).take_front(depth))
    fixed.values.emplace_back(loop.index, at[loop.index]);
  if (isPerThread(site) && site.scope->kernel == other.scope->kernel)
    for (const Loop &thread : site.scope->threads)
      fixed.values.emplace_back(thread.index, at[thread.index]);
  return of(site, symbols, std::move(fixed));
}

Exprs Iterations::getElement() const {
  return map(site->indices, [&](const Expr &index) { return at.apply(index); });
}

void Iterations::solve() {
  auto isKnown = [&](const Expr &value) {
    return llvm::none_of(unknowns, [&](const Expr &unknown) {
      return value.uses(*unknown.asAtom());
    });
  };
  auto solveOne = [&](bool onlyAxes) {
    for (const Condition &condition : guard.all) {
      for (const Expr &candidate : llvm::reverse(unknowns)) {
        std::optional<Expr> value = solveFor(candidate, condition);
        auto isAxis = [&](Value axis) { return at[axis] == candidate; };
        if (!value ||
            !(onlyAxes ? llvm::any_of(site->scope->axes, isAxis) &&
                             llvm::none_of(site->scope->loops,
                                           [&](const Loop &loop) {
                                             return isAxis(loop.index);
                                           })
                       : isKnown(*value)))
          continue;
        Expr unknown = candidate;
        auto replace = [&](const Expr &expr) {
          return substitute(expr, unknown, *value);
        };
        at = at.map(replace);
        guard = guard.map(replace);
        llvm::erase(unknowns, unknown);
        return true;
      }
    }
    return false;
  };
  while (solveOne(/*onlyAxes=*/false) || solveOne(/*onlyAxes=*/true))
    ;
}

void Iterations::narrowTo(ArrayRef<Expr> element) {
  // The element goes first, so that it gives the axes.
  Guard narrow;
  narrow.addEqual(getElement(), element);
  narrow.add(guard);
  guard = std::move(narrow);
  solve();
}

Iterations Iterations::pin(ArrayRef<Expr> values) const {
  return pin(Substitution(unknowns, values));
}

Iterations Iterations::pin(const Substitution &values) const {
  return {site, at.map(values), {}, guard.map(values)};
}

SmallVector<Guard, 0> validation::getOrders(const Site &lhs,
                                            const Iteration &first,
                                            const Site &rhs,
                                            const Iteration &second) {
  SmallVector<Guard, 0> cases;
  Guard same;
  for (const Loop &loop :
       ArrayRef(lhs.scope->loops).take_front(countCommonLoops(lhs, rhs))) {
    Expr lead = second[loop.index] - first[loop.index];
    if (loop.onlyValue || lead == 0)
      continue;
    cases.emplace_back(same).add(Condition::gt(lead, 0));
    same.add(Condition::eq(lead, 0));
  }
  if (lhs.order < rhs.order)
    cases.push_back(same);
  return cases;
}

bool validation::excludesAll(const Facts &facts, ArrayRef<Guard> cases) {
  return llvm::all_of(cases,
                      [&](const Guard &it) { return it.isExcluded(facts); });
}

bool validation::excludesPairs(const Facts &facts, ArrayRef<Guard> lhs,
                               ArrayRef<Guard> rhs) {
  return llvm::all_of(lhs, [&](const Guard &left) {
    return llvm::all_of(rhs, [&](Guard both) {
      both.add(left);
      return both.isExcluded(facts);
    });
  });
}
