//===- Facts.cpp - Gathering what holds at a place ------------------------===//
//
// Each enclosing loop, branch and stage adds its conditions. Inside
// `for i in [0, 100)` and `if i >= 4`, they are `0 <= i < 100` and `i >= 4`, so
// the range of i is [4, 99]. In the else branch it is [0, 3].
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Index/Facts.h"

#include "selvage/Analysis/Threads/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

Expr selvage::resolveAxes(const Expr &expr) {
  StageOp decoded;
  SmallVector<Expr> contents;
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    auto axis = dyn_cast_if_present<BlockArgument>(atom.getValue());
    auto stage =
        axis ? dyn_cast_if_present<StageOp>(axis.getOwner()->getParentOp())
             : StageOp();
    if (!stage)
      return std::nullopt;
    if (std::exchange(decoded, stage) != stage)
      contents = llvm::map_to_vector(
          stage.getAxes(), [](const Axis &one) { return one.binding; });
    return contents[axis.getArgNumber()];
  });
}

Expr Witness::evaluate(const Expr &expr) const {
  return resolveAxes(expr).replace(
      [&](const Atom &atom) -> std::optional<Expr> {
        for (const auto &[leaf, value] : values)
          if (leaf == atom)
            return value;
        return std::nullopt;
      });
}

Facts Facts::at(Operation *op) {
  Facts facts;
  Block *block = op->getBlock();
  if (!block)
    return facts;
  Operation *parent = block->getParentOp();
  if (parent && !parent->hasTrait<OpTrait::IsIsolatedFromAbove>()) {
    facts = at(parent);
    facts.enter(*block->getParent());
  }
  if (isa_and_present<ForOp, IfOp, StageOp>(parent))
    return facts;
  for (Operation &earlier : llvm::make_range(block->begin(), op->getIterator()))
    if (auto require = dyn_cast<RequireOp>(earlier))
      facts.assume(require.getConditions());
  return facts;
}

Facts Facts::atLaunch(Operation *function) {
  Facts facts;
  for (RequireOp require : function->getRegion(0).getOps<RequireOp>())
    if (!isTestedOnDevice(require))
      facts.assume(require.getConditions());
  return facts;
}

void Facts::enter(Region &region) {
  Operation *op = region.getParentOp();
  if (auto loop = dyn_cast<ForOp>(op)) {
    SmallVector<Expr> bounds = loop.getContents().exprs;
    assumeInRange(Expr::of(Value(loop.getIndex())) - bounds[0],
                  bounds[1] - bounds[0]);
  } else if (auto kernel = dyn_cast<KernelOp>(op)) {
    for (auto [id, axis] :
         llvm::zip(region.getArguments(), kernel.getLaunchAxes()))
      assumeInRange(Expr::of(Value(id)), axis.extent);
  } else if (auto branch = dyn_cast<IfOp>(op)) {
    if (&region == &branch.getThenRegion())
      assume(branch.getConditions());
    else
      assumeNotAll(branch.getConditions());
  } else if (auto stage = dyn_cast<StageOp>(op)) {
    if (&region == &stage.getRegion())
      return assume(stage.getDomain());
    // The init runs even where the loops that reduce are empty.
    auto isOfReduction = [&](const Expr &expr) {
      return llvm::any_of(expr.getValues(), [&](Value value) {
        return isa<BlockArgument>(value) && value.getType().isIndex() &&
               reducesOver(stage, value);
      });
    };
    assume(stage.getConditions());
    forget(isOfReduction);
    for (const Axis &axis : stage.getAxes())
      if (!axis.reduces)
        assumeInRange(axis.binding, axis.extent);
  }
}

void Facts::forget(function_ref<bool(const Expr &)> isStale) {
  Facts old = std::exchange(*this, Facts());
  auto isStaleCondition = [&](const Condition &it) { return isStale(it.expr); };
  for (const auto &[atom, value] : old.solved)
    old.conditions.push_back(Condition::eq(atom, value));
  llvm::erase_if(old.conditions, isStaleCondition);
  llvm::erase_if(old.clauses, [&](ArrayRef<Condition> clause) {
    return llvm::any_of(clause, isStaleCondition);
  });
  old.solved.clear();
  assumeAll(old, [](const Expr &expr) { return expr; });
}

Expr Facts::normalize(const Expr &expr) const {
  Expr resolved = resolveAxes(expr);
  if (solved.empty())
    return resolved;
  return resolved.replace([&](const Atom &atom) -> std::optional<Expr> {
    for (const auto &[known, value] : solved)
      if (known == atom)
        return value;
    return std::nullopt;
  });
}

/// Orders the sizes of arguments, so that the first stands for equal ones.
static std::optional<std::pair<unsigned, int64_t>> getRank(const Atom &atom) {
  auto argument = dyn_cast_if_present<BlockArgument>(atom.getValue());
  if (!argument || atom.getKind() != Atom::Kind::Dim)
    return std::nullopt;
  return std::pair(argument.getArgNumber(), atom.getPosition());
}

/// Whether `zero` gives `size` in terms of earlier sizes alone.
static bool givesSize(const Expr &zero, const Term &size) {
  auto rank = getRank(size.factors[0]);
  return rank && !(zero - Expr(size)).contains([&](const Atom &atom) {
    return atom.isLeaf() && !(getRank(atom) && getRank(atom) < rank);
  });
}

/// The atom that `zero` fixes, a variable that it equates to an index, or a
/// size that follows from earlier ones.
static std::optional<Term> findSolvable(const Expr &zero) {
  ArrayRef<Term> terms = zero.getTerms();
  auto isPlain = [](const Term &term) {
    return term.factors.size() == 1 && term.factors[0].isLeaf() &&
           (term.coefficient == 1 || term.coefficient == -1);
  };
  for (const Term &term : terms)
    if (isPlain(term) && (terms.size() == 1 || givesSize(zero, term)))
      return term;
  if (terms.size() == 2 && llvm::all_of(terms, isPlain))
    for (size_t side : {0, 1})
      if (terms[side].factors[0].getKind() == Atom::Kind::Variable &&
          terms[1 - side].factors[0].getKind() == Atom::Kind::Value)
        return terms[side];
  return std::nullopt;
}

void Facts::solve(const Atom &atom, const Expr &value) {
  for (auto &entry : solved)
    if (entry.second.uses(atom))
      entry.second = entry.second.replace(atom, value);
  solved.emplace_back(atom, value);
  for (auto &clause : clauses)
    for (Condition &condition : clause)
      condition.expr = normalize(condition.expr);
  SmallVector<Condition> stale;
  llvm::erase_if(conditions, [&](const Condition &condition) {
    if (!condition.expr.uses(atom))
      return false;
    stale.push_back(condition);
    return true;
  });
  if (atom.getKind() == Atom::Kind::Dim && !value.asAtom())
    stale.push_back(Condition::ge(value, 0));
  assume(stale);
}

void Facts::add(const Condition &condition) {
  if (llvm::is_contained(conditions, condition))
    return;
  conditions.push_back(condition);
  narrowRanges(condition.expr);
  if (condition.isEquality)
    narrowRanges(-condition.expr);
  // From `0 <= i < m * n` it follows that no size is zero: `m >= 1`, `n >= 1`.
  for (const Term &term : condition.expr.getTerms())
    if (term.factors.size() > 1 && term.coefficient > 0 &&
        llvm::all_of(term.factors,
                     [](const Atom &factor) {
                       return factor.getKind() == Atom::Kind::Dim;
                     }) &&
        getSumRange(condition.expr - term).upper.value_or(0) < 0)
      for (const Atom &size : term.factors)
        add(Condition::ge(size, 1));
}

void Facts::assume(const Condition &condition) {
  Condition known = condition.with(normalize(condition.expr));
  if (known.expr.hasOverflowed() || known.asConstant() == true)
    return;
  if (known.isEquality)
    if (std::optional<Term> term = findSolvable(known.expr))
      return solve(term->factors[0], (*term - known.expr) * term->coefficient);
  add(known);
}

void Facts::assume(ArrayRef<Condition> all) {
  for (const Condition &condition : all)
    assume(condition);
}

void Facts::assumeNotAll(ArrayRef<Condition> all) {
  SmallVector<Condition, 2> clause;
  for (const Condition &condition : all) {
    for (const Condition &failure : condition.negate()) {
      // A remainder that is not zero is positive.
      if (!provesQuickly(failure.negate()[0]))
        clause.push_back(failure.with(normalize(failure.expr)));
    }
  }
  if (clause.size() > 1)
    clauses.push_back(std::move(clause));
  else
    assume(clause.empty() ? Condition{-1} : clause[0]);
}

void Facts::assumeInRange(const Expr &index, const Expr &extent) {
  assume(Condition::ge(index, 0));
  assume(Condition::lt(index, extent));
}

void Facts::assumeAll(const Facts &other,
                      function_ref<Expr(const Expr &)> rename) {
  for (const auto &[atom, value] : other.solved)
    assume(Condition::eq(rename(atom), rename(value)));
  for (const Condition &condition : other.conditions)
    assume(condition.with(rename(condition.expr)));
  for (SmallVector<Condition, 2> clause : other.clauses) {
    for (Condition &condition : clause)
      condition.expr = normalize(rename(condition.expr));
    if (!llvm::is_contained(clauses, clause))
      clauses.push_back(std::move(clause));
  }
}
