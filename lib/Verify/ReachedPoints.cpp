//===- ReachedPoints.cpp - Solving a point for its loop indices -----------===//
//
// "Some execution reaches this point" has a quantifier, which Facts cannot
// negate. It goes away once each loop index is written in terms of the point:
//
//   for io in 4, ii in 32: loop.step %c[io * 32 + ii]
//
// gives `io = d0 floordiv 32` and `ii = d0 - 32 * io`, so point 70 is reached
// at io = 2, ii = 6. The solution is guessed, from the largest stride down, and
// then proved. A wrong guess only leaves coverage unproved.
//
//===----------------------------------------------------------------------===//

#include "ReachedPoints.h"

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

Operation *safety::getCoveredScope(DomainOp domain) {
  auto kernel = dyn_cast<KernelOp>(domain->getParentOp());
  // One with nothing but conditions is a claim, which each thread meets alone.
  bool isClaim =
      domain.getRank() == 0 && !domain.getContents().conditions.empty();
  if (kernel && !isClaim &&
      llvm::all_of(domain.getSymbols(),
                   [&](Value symbol) { return isInvariantIn(symbol, kernel); }))
    return kernel;
  return domain;
}

/// The regions around `step` that are not around its domain, outermost first.
static SmallVector<Region *> getRegionsAround(StepOp step) {
  auto domain = step.getDomain().getDefiningOp<DomainOp>();
  Region *outside = getCoveredScope(domain)->getParentRegion();
  SmallVector<Region *> regions;
  for (Region *region = step->getParentRegion(); region != outside;
       region = region->getParentRegion())
    regions.push_back(region);
  std::ranges::reverse(regions);
  return regions;
}

SmallVector<Value> safety::getStepIndices(StepOp step) {
  SmallVector<Value> indices;
  for (Region *region : getRegionsAround(step))
    if (isa<ForOp, KernelOp>(region->getParentOp()))
      llvm::append_range(indices, region->getArguments());
  return indices;
}

SmallVector<Expr> safety::getAnyPoint(DomainOp domain) {
  return llvm::map_to_vector(llvm::seq(static_cast<int64_t>(domain.getRank())),
                             Expr::variable);
}

Expr Reach::atPoint(const Expr &expr) const {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    for (const auto &[index, value] : indices)
      if (atom.getValue() == index)
        return value;
    return std::nullopt;
  });
}

/// Adds what decides whether `region` runs. False for an op that is unknown.
static bool addEntry(Region &region, Reach &reach) {
  auto addRange = [&](Value index, const Expr &lower, const Expr &upper) {
    reach.conditions.push_back(Condition::ge(Expr::of(index), lower));
    reach.conditions.push_back(Condition::lt(Expr::of(index), upper));
  };
  Operation *op = region.getParentOp();
  if (auto loop = dyn_cast<ForOp>(op)) {
    addRange(loop.getIndex(), loop.getLower(), loop.getUpper());
  } else if (auto kernel = dyn_cast<KernelOp>(op)) {
    for (const LaunchAxis &axis : kernel.getLaunchAxes())
      addRange(kernel.getId(axis.kind), 0, axis.extent);
  } else if (auto branch = dyn_cast<IfOp>(op)) {
    llvm::append_range(&region == &branch.getThenRegion()
                           ? reach.conditions
                           : reach.elseGuards.emplace_back(),
                       branch.getConditions());
  } else {
    return false;
  }
  return true;
}

namespace {
class Solver {
public:
  Solver(Reach &reach, const Facts &facts)
      : reach(reach), point(reach.step.getPoint()),
        unsolved(getStepIndices(reach.step)), facts(facts) {}

  bool solve() {
    for (auto [axis, coordinate] : llvm::enumerate(point))
      solveDigits(coordinate, Expr::variable(static_cast<int64_t>(axis)));
    // One index may only be pinned in terms of another that is.
    for (size_t before = 0; before != unsolved.size();) {
      before = unsolved.size();
      for (Value index : llvm::to_vector(unsolved))
        solvePinned(index);
    }
    return unsolved.empty();
  }

private:
  bool usesUnsolved(const Expr &expr) const {
    return llvm::any_of(unsolved,
                        [&](Value index) { return expr.uses(index); });
  }

  /// Takes `guess` for `index` if that is right in every execution.
  bool accept(Value index, const Expr &guess) {
    if (usesUnsolved(guess))
      return false;
    Expr inExecution = guess.replace([&](const Atom &atom) {
      return atom.getKind() == Atom::Kind::Variable
                 ? std::optional(point[atom.getPosition()])
                 : std::nullopt;
    });
    if (!facts.proves(Condition::eq(Expr::of(index), inExecution)))
      return false;
    reach.indices.emplace_back(index, guess);
    llvm::erase(unsolved, index);
    return true;
  }

  /// Solves `coordinate == target`, from the index with the largest stride
  /// down.
  void solveDigits(const Expr &coordinate, const Expr &target) {
    SmallVector<std::pair<int64_t, Value>> digits;
    for (Value index : unsolved)
      if (auto linear = coordinate.asLinearIn(index))
        if (int64_t stride = linear->first.asConstant().value_or(0))
          digits.emplace_back(stride, index);
    llvm::sort(digits, [](const auto &a, const auto &b) {
      return std::abs(a.first) > std::abs(b.first);
    });
    for (auto [stride, index] : digits) {
      Expr rest = reach.atPoint(coordinate - Expr::of(index) * stride);
      for (Value smaller : unsolved)
        rest = rest.replace(
            smaller, facts.getRange(Expr::of(smaller)).lower.value_or(0));
      accept(index, floorDiv(target - rest, std::abs(stride)) *
                        Expr(stride < 0 ? -1 : 1));
    }
  }

  /// For an index that the point lacks, and that can take only one value.
  void solvePinned(Value index) {
    if (accept(index, reach.atPoint(facts.simplify(Expr::of(index)))))
      return;
    SmallVector<Condition, 0> bounds = reach.conditions;
    for (ArrayRef<Condition> elseGuard : reach.elseGuards)
      for (const Condition &condition : elseGuard)
        llvm::append_range(bounds, condition.negate());
    for (const Condition &bound : bounds) {
      auto linear = bound.expr.asLinearIn(index);
      int64_t stride = linear ? linear->first.asConstant().value_or(0) : 0;
      if (stride != 0 && accept(index, floorDiv(reach.atPoint(linear->second),
                                                std::abs(stride)) *
                                           Expr(stride < 0 ? 1 : -1)))
        return;
    }
  }

  Reach &reach;
  SmallVector<Expr> point;
  SmallVector<Value> unsolved;
  const Facts &facts;
};
} // namespace

std::optional<Reach> Reach::of(StepOp step, const Facts &facts) {
  Reach reach{step, {}, {}, {}};
  for (Region *region : getRegionsAround(step))
    if (!addEntry(*region, reach))
      return std::nullopt;
  if (!Solver(reach, facts).solve())
    return std::nullopt;

  for (auto [axis, coordinate] : llvm::enumerate(step.getPoint()))
    reach.conditions.push_back(
        Condition::eq(coordinate, Expr::variable(static_cast<int64_t>(axis))));
  auto moveToPoint = [&](MutableArrayRef<Condition> conditions) {
    for (Condition &condition : conditions)
      condition.expr = reach.atPoint(condition.expr);
  };
  moveToPoint(reach.conditions);
  llvm::for_each(reach.elseGuards, moveToPoint);
  return reach;
}
