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

/// A likely upper bound in terms of the sizes alone.
static std::optional<Expr> guessLargest(const Expr &expr, const Facts &facts) {
  for (const Term &term : expr.getTerms()) {
    for (const Atom &size : term.factors) {
      if (term.factors.size() == 1 || !Expr(term).usesIndex() ||
          Expr(size).usesIndex())
        continue;
      auto [times, rest] = expr.splitMultiples(size);
      std::optional<Expr> high = guessLargest(times, facts),
                          low = guessLargest(rest, facts);
      return high && low ? std::optional(*high * size + *low) : std::nullopt;
    }
  }
  // An index under a division cannot be bounded apart from that.
  Expr plain, digits;
  for (const Term &term : expr.getTerms()) {
    const Atom &index = term.factors.front();
    const Condition *limit =
        llvm::find_if(facts.getConditions(), [&](const Condition &it) {
          return !it.isEquality && !(it.expr + index).usesIndex();
        });
    if (!Expr(term).usesIndex())
      plain = plain + term;
    else if (index.isIndex() && limit != facts.getConditions().end() &&
             !(expr - term).uses(index))
      plain = plain + (limit->expr + index) * term.coefficient;
    else
      digits = digits + term;
  }
  // `i - (i floordiv 8) * 8` is `i mod 8`.
  for (const Term &term : llvm::to_vector<0>(digits.getTerms()))
    if (const Atom &atom = term.factors.front();
        atom.getKind() == Atom::Kind::FloorDiv &&
        Expr(term) == -atom.getRhs() * atom)
      digits =
          digits - term - atom.getLhs() + mod(atom.getLhs(), atom.getRhs());
  std::optional<int64_t> most = facts.getRange(digits).upper;
  return most ? std::optional(plain + *most + expr.getConstantTerm())
              : std::nullopt;
}

/// `facts`, with the range of each fused index in `guard`: `i * n + j` is at
/// most `m * n - 1`. The prover then needs no product to bound its tiles.
static std::optional<Facts> boundFusedIndices(const Guard &guard,
                                              const Facts &facts) {
  std::optional<Facts> more;
  Exprs seen;
  auto bound = [&](const Expr &sum) {
    Expr fused;
    for (const Term &term : sum.getTerms())
      if (Expr(term).usesIndex())
        fused = fused + term;
    if (llvm::is_contained(seen, fused) || llvm::is_contained(seen, -fused) ||
        llvm::none_of(fused.getTerms(),
                      [](const Term &it) { return it.factors.size() > 1; }))
      return;
    seen.push_back(fused);
    if (facts.provesQuickly(Condition::le(fused, 0)))
      fused = -fused;
    std::optional<Expr> largest = guessLargest(fused, facts);
    if (largest && facts.provesByDigits(Condition::le(fused, *largest)))
      (more ? *more : more.emplace(facts))
          .assume(Condition::le(fused, *largest));
  };
  guard.walk([&](const Expr &raw) {
    Expr expr = facts.normalize(raw);
    bound(expr);
    expr.walk([&](const Atom &atom) {
      if (!atom.isLeaf())
        bound(atom.getLhs());
    });
  });
  return more;
}

namespace {
/// Answers questions on one guard, with the cheapest means first.
class Questions {
public:
  Questions(const Guard &guard, const Facts &known)
      : guard(guard), known(known) {}

  const Facts &getFacts() {
    if (!std::exchange(isBounded, true))
      more = boundFusedIndices(guard, known);
    return more ? *more : known;
  }

  bool proves(const Condition &condition) {
    if (known.provesQuickly(condition))
      return true;
    Condition plain = known.simplify(condition);
    return known.provesQuickly(plain) || getFacts().proves(plain) ||
           (plain.expr != known.normalize(condition.expr) &&
            getFacts().provesCheaply(condition));
  }

private:
  const Guard &guard;
  const Facts &known;
  std::optional<Facts> more;
  bool isBounded = false;
};
} // namespace

bool Guard::isProved(const Facts &facts) const {
  Questions questions(*this, facts);
  return llvm::all_of(
             all, [&](const Condition &it) { return questions.proves(it); }) &&
         llvm::all_of(notAll, [&](const Conditions &it) {
           return questions.getFacts().excludes(it);
         });
}

bool Guard::isExcluded(const Facts &known) const {
  if (llvm::any_of(
          all, [](const Condition &it) { return it.asConstant() == false; }))
    return true;
  for (const Condition &condition : all)
    for (const Condition &failure : condition.negate())
      if (known.provesQuickly(failure))
        return true;
  Questions questions(*this, known);
  const Facts &facts = questions.getFacts();
  return notAll.empty() && !all.empty() ? facts.excludes(all)
                                        : within(facts).excludes({});
}

bool Guard::contradicts(const Guard &other) const {
  for (const Condition &own : all)
    for (const Condition &theirs : other.all)
      for (int64_t sign : {1, -1})
        if (own.isEquality && theirs.isEquality &&
            (own.expr + resolveAxes(theirs.expr) * sign)
                    .asConstant()
                    .value_or(0) != 0)
          return true;
  return false;
}

Guard Guard::getUnproved(const Facts &facts) const {
  Questions questions(*this, facts);
  Guard open;
  for (const Condition &condition : all)
    if (!questions.proves(condition))
      open.add(facts.simplify(condition));
  for (const Conditions &group : notAll)
    if (!questions.getFacts().excludes(group))
      open.notAll.push_back(group);
  return open;
}

SmallVector<Facts, 0> validation::subtract(ArrayRef<Facts> places,
                                           const Guard &guard) {
  // Apart, each is an easy question. Past this many, one clause holds them all.
  constexpr size_t kMaxPlaces = 16;
  SmallVector<Guard, 0> failures = guard.negate();
  if (places.size() < kMaxPlaces && guard.notAll.empty()) {
    failures.clear();
    Guard earlier;
    for (const Condition &condition : guard.all) {
      for (const Condition &failure : condition.negate())
        failures.emplace_back(earlier).add(failure);
      earlier.add(condition);
    }
  }
  SmallVector<Facts, 0> left;
  for (const Facts &facts : places) {
    if (failures.size() > 1 && guard.isExcluded(facts)) {
      left.push_back(facts);
      continue;
    }
    for (const Guard &failure : failures)
      if (!failure.isExcluded(facts))
        left.push_back(failure.within(facts));
  }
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
