//===- Coverage.cpp - Whether an element is surely written ----------------===//
//
// "Some iteration writes x" is an existential question, which `Facts` does not
// take. So the iteration is found first, by undoing splits and fusions until
// each index has one unknown:
//
//   o in 4, i in 10, o * 10 + i < 32:   store [base + o * 10 + i]
//   i in 32:                            store [base + i]
//   i = x - base, and it remains to prove 0 <= x - base < 32.
//
// No rewrite adds an element to the set, so a missed one can only leave the
// coverage unproved.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Memory/Coverage.h"

#include "selvage/Analysis/Reduction/Accumulator.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;

/// Above the numbers that callers give to variables of their own.
constexpr int64_t kFirstUnknown = int64_t{1} << 20;
constexpr int kMaxRewrites = 128;

/// The stage in whose init `op` is, or null.
static loop::StageOp getInitOwner(Operation *op) {
  auto stage = op->getParentOfType<loop::StageOp>();
  return stage && stage.getInit().findAncestorOpInRegion(*op) ? stage : nullptr;
}

Operation *selvage::getRunPoint(const Access &access) {
  loop::StageOp stage = getInitOwner(access.op);
  if (!stage)
    return access.op;
  for (loop::ForOp loop : loop::getLoopsAround(stage))
    if (reducesOver(stage, loop.getIndex()))
      return loop;
  return stage;
}

Block *selvage::getCommonBlock(ArrayRef<Access> accesses) {
  Block *common = getRunPoint(accesses.front())->getBlock();
  for (const Access &access : accesses)
    for (Operation *point = getRunPoint(access);
         !common->findAncestorOpInBlock(*point);)
      common = common->getParentOp()->getBlock();
  return common;
}

namespace {
/// The elements `indices`, for all unknowns in range that meet `conditions`.
class ElementSet {
public:
  ElementSet(ArrayRef<Expr> indices, const Facts &facts)
      : indices(indices), facts(facts) {}

  /// Gives a new unknown in `[0, extent)`, or 0 if that is all there is.
  Expr addUnknown(const Expr &extent);
  void restrict(ArrayRef<Condition> more) {
    llvm::append_range(conditions, more);
  }
  void rewrite(function_ref<Expr(const Expr &)> change);
  bool mentions(function_ref<bool(Value)> matches) const;
  bool contains(ArrayRef<Expr> element);

private:
  struct Unknown {
    Atom atom;
    Expr extent;
  };

  SmallVector<Expr> getExprs() const;
  bool isKnown(const Expr &expr) const;
  void substitute(Atom atom, const Expr &value);
  void eliminate(size_t position, const Expr &value);
  bool tighten();
  bool undoSplit();
  bool undoFusion();

  SmallVector<Expr> indices;
  const Facts &facts;
  SmallVector<Unknown, 0> unknowns;
  SmallVector<Condition> conditions;
  int64_t nextNumber = kFirstUnknown;
};
} // namespace

Expr ElementSet::addUnknown(const Expr &extent) {
  if (extent == 1)
    return 0;
  Expr unknown = Expr::variable(nextNumber++);
  unknowns.push_back({unknown.getTerms().front().factors.front(), extent});
  return unknown;
}

void ElementSet::rewrite(function_ref<Expr(const Expr &)> change) {
  for (Expr &index : indices)
    index = change(index);
  for (Condition &condition : conditions)
    condition.expr = change(condition.expr);
  for (Unknown &unknown : unknowns)
    unknown.extent = change(unknown.extent);
}

SmallVector<Expr> ElementSet::getExprs() const {
  SmallVector<Expr> exprs = indices;
  for (const Condition &condition : conditions)
    exprs.push_back(condition.expr);
  for (const Unknown &unknown : unknowns)
    exprs.push_back(unknown.extent);
  return exprs;
}

bool ElementSet::mentions(function_ref<bool(Value)> matches) const {
  return llvm::any_of(getExprs(), [&](const Expr &expr) {
    return llvm::any_of(expr.getValues(), matches);
  });
}

bool ElementSet::isKnown(const Expr &expr) const {
  return llvm::none_of(unknowns, [&](const Unknown &unknown) {
    return expr.uses(unknown.atom);
  });
}

void ElementSet::substitute(Atom atom, const Expr &value) {
  rewrite([&](const Expr &expr) { return expr.replace(atom, value); });
}

/// Fixes an unknown, whose range becomes something to prove.
void ElementSet::eliminate(size_t position, const Expr &value) {
  Unknown unknown = unknowns[position];
  unknowns.erase(unknowns.begin() + position);
  restrict({Condition::ge(value, 0), Condition::lt(value, unknown.extent)});
  substitute(unknown.atom, value);
}

/// Turns a guard `unknown < n` into the extent, which a split had rounded up.
bool ElementSet::tighten() {
  for (Unknown &unknown : unknowns)
    for (Condition &condition : conditions) {
      Expr limit = condition.expr + unknown.atom + 1;
      if (condition.isEquality || !isKnown(limit) || !isKnown(unknown.extent) ||
          !facts.proves(Condition::le(limit, unknown.extent)))
        continue;
      unknown.extent = limit;
      conditions.erase(&condition);
      return true;
    }
  return false;
}

/// Joins two unknowns that only ever appear as `outer * extent + inner`.
bool ElementSet::undoSplit() {
  SmallVector<Expr> exprs = getExprs();
  for (Unknown &inner : llvm::reverse(unknowns))
    for (Unknown &outer : unknowns) {
      if (&inner == &outer || !isKnown(inner.extent) ||
          !isKnown(outer.extent) || llvm::none_of(exprs, [&](const Expr &expr) {
            return expr.uses(outer.atom);
          }))
        continue;
      Expr joined = Expr(outer.atom) * inner.extent + inner.atom;
      if (llvm::any_of(exprs, [&](const Expr &expr) {
            return expr.replace(outer.atom, 0).replace(inner.atom, joined) !=
                   expr;
          }))
        continue;
      restrict(Condition::gt(inner.extent, 0));
      inner.extent = inner.extent * outer.extent;
      substitute(outer.atom, 0);
      unknowns.erase(&outer);
      return true;
    }
  return false;
}

/// Nothing unless `divisor` divides each term of `expr`, and its constant.
static std::optional<Expr> divideExactly(const Expr &expr,
                                         const Expr &divisor) {
  auto [quotient, rest] = expr.splitMultiples(divisor);
  std::optional<int64_t> left = rest.asConstant(), by = divisor.asConstant();
  if (left && by > 0 && *left % *by == 0)
    return quotient + *left / *by;
  return rest == 0 ? std::optional(quotient) : std::nullopt;
}

/// Splits an unknown into its quotient and remainder by the largest of the
/// divisors that it appears under.
bool ElementSet::undoFusion() {
  for (Unknown &unknown : unknowns) {
    std::optional<Expr> largest;
    for (const Expr &index : indices)
      index.walk([&](const Atom &atom) {
        bool divides = atom.getKind() == Atom::Kind::FloorDiv ||
                       atom.getKind() == Atom::Kind::Mod;
        if (divides && atom.getLhs() == Expr(unknown.atom) &&
            isKnown(atom.getRhs()) &&
            (!largest || divideExactly(atom.getRhs(), *largest)))
          largest = atom.getRhs();
      });
    if (!largest)
      continue;
    std::optional<Expr> count = divideExactly(unknown.extent, *largest);
    if (!count)
      continue;
    Atom remainder = unknown.atom;
    unknown.extent = *largest;
    Expr quotient = addUnknown(*count);
    Expr fused = quotient * *largest + remainder;
    substitute(remainder, fused);
    // `Expr` takes the multiples out of a dividend only for a constant divisor.
    for (const Expr &dividend : {Expr(remainder), fused}) {
      substitute(Atom(Atom::Kind::FloorDiv, dividend, *largest),
                 dividend == fused ? quotient : 0);
      substitute(Atom(Atom::Kind::Mod, dividend, *largest), remainder);
    }
    return true;
  }
  return false;
}

bool ElementSet::contains(ArrayRef<Expr> element) {
  for (int round = 0; round < kMaxRewrites; ++round)
    if (!tighten() && !undoSplit() && !undoFusion())
      break;

  for (auto [index, wanted] : llvm::zip_equal(indices, element)) {
    // Of several unknowns in one index, the largest stride is settled first.
    while (!isKnown(index)) {
      const Term *best = nullptr;
      for (const Term &term : index.getTerms())
        if (!isKnown(term) &&
            (!best || std::abs(term.coefficient) > std::abs(best->coefficient)))
          best = &term;
      auto *unknown = llvm::find_if(unknowns, [&](const Unknown &candidate) {
        return ArrayRef(best->factors) == ArrayRef(candidate.atom);
      });
      if (unknown == unknowns.end())
        return false;
      Expr distance = wanted - index.getConstantTerm();
      for (const Term &term : index.getTerms())
        if (isKnown(term))
          distance = distance - term;
      eliminate(unknown - unknowns.begin(),
                floorDiv(best->coefficient < 0 ? -distance : distance,
                         std::abs(best->coefficient)));
    }
    restrict(Condition::eq(index, wanted));
  }
  while (!unknowns.empty())
    eliminate(0, 0);
  return facts.proves(conditions);
}

/// The loops around an init's stage that the init does not run in.
static SmallVector<Value> getLoopsSkippedBy(const Access &write) {
  SmallVector<Value> skipped;
  loop::StageOp stage = getInitOwner(write.op);
  if (!stage)
    return skipped;
  SmallVector<loop::Axis> axes = stage.getAxes();
  Operation *point = getRunPoint(write);
  for (loop::ForOp loop : loop::getLoopsAround(stage))
    if (point->isAncestor(loop) &&
        llvm::none_of(axes, [&](const loop::Axis &axis) {
          return !axis.reduces && axis.binding.uses(loop.getIndex());
        }))
      skipped.push_back(loop.getIndex());
  return skipped;
}

static SmallVector<Condition> getInitDomain(loop::StageOp stage,
                                            ArrayRef<Value> skipped) {
  SmallVector<Condition> domain = llvm::filter_to_vector(
      stage.getConditions(), [&](const Condition &condition) {
        return llvm::none_of(
            skipped, [&](Value index) { return condition.expr.uses(index); });
      });
  for (const loop::Axis &axis : stage.getAxes())
    if (!axis.reduces)
      domain.append({Condition::ge(axis.binding, 0),
                     Condition::lt(axis.binding, axis.extent)});
  return domain;
}

bool selvage::isSurelyWritten(const Access &write, Block *scope,
                              ArrayRef<Expr> element, const Facts &facts,
                              ArrayRef<Pin> pins) {
  ElementSet written(write.indices, facts);
  SmallVector<Value> skipped = getLoopsSkippedBy(write);
  llvm::SmallDenseMap<Value, Expr> iterations;
  for (auto [loop, index] : pins) {
    Expr own = Expr::of(loop.getIndex());
    written.restrict({Condition::ge(own, loop.getLower()),
                      Condition::lt(own, loop.getUpper())});
    iterations.try_emplace(loop.getIndex(), index);
  }

  SmallVector<loop::ForOp> free;
  for (Block *block = write.op->getBlock(); block != scope;
       block = block->getParentOp()->getBlock()) {
    Operation *parent = block->getParentOp();
    auto branch = dyn_cast<loop::IfOp>(parent);
    if (auto loop = dyn_cast<loop::ForOp>(parent)) {
      if (!llvm::is_contained(skipped, loop.getIndex()) &&
          !iterations.contains(loop.getIndex()))
        free.push_back(loop);
    } else if (auto stage = dyn_cast<loop::StageOp>(parent)) {
      written.restrict(block == stage.getBody()
                           ? stage.getDomain()
                           : getInitDomain(stage, skipped));
    } else if (branch && block == branch.getThenBlock()) {
      written.restrict(branch.getConditions());
    } else {
      return false;
    }
  }

  // A pin's own expression belongs to the reader, and is left as it is.
  auto rename = [&](const Expr &expr) {
    return resolveAxes(expr).replace([&](const Atom &atom) {
      auto iteration = atom.getKind() == Atom::Kind::Value
                           ? iterations.find(atom.getValue())
                           : iterations.end();
      return iteration == iterations.end() ? std::nullopt
                                           : std::optional(iteration->second);
    });
  };
  for (loop::ForOp loop : llvm::reverse(free))
    iterations.try_emplace(loop.getIndex(),
                           rename(loop.getLower()) +
                               written.addUnknown(loop.getExtent()));
  bool usesData = written.mentions([&](Value value) {
    return !isa<BlockArgument>(value) && value.getParentBlock() != scope &&
           scope->findAncestorOpInBlock(*value.getDefiningOp());
  });
  if (usesData)
    return false;
  written.rewrite(rename);
  return written.contains(element);
}

bool selvage::covers(const Access &write, const Access &read,
                     ArrayRef<Pin> pins) {
  if (!write.isWrite || write.buffer != read.buffer ||
      read.getElementCount() != 1)
    return false;
  Block *common = getCommonBlock({write, read});
  Operation *point = getRunPoint(write);
  Operation *first = common->findAncestorOpInBlock(*point);
  Operation *second = common->findAncestorOpInBlock(*getRunPoint(read));
  bool startsSecond =
      getInitOwner(write.op) && point == second && getRunPoint(read) != point;
  if (!startsSecond && (first == second || second->isBeforeInBlock(first)))
    return false;
  if (startsSecond && pins.empty() && write.getStage() == read.getStage() &&
      write.indices == read.indices)
    return true;
  return isSurelyWritten(write, common, read.indices, Facts::at(read.op), pins);
}
