//===- EmptyIterations.cpp - Iterations that do nothing -------------------===//
//
// An iteration does nothing if all its effects are under a guard that fails for
// every value of the inner loops. `io * 32 + ii < 40` comes closest to holding
// at ii = 0, so it needs `io * 32 < 40`: of `io in 4`, only 0 and 1 do any
// work.
//
//===----------------------------------------------------------------------===//

#include "EmptyIterations.h"

#include "selvage/Analysis/Memory/Region.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

using Conditions = SmallVector<Condition>;

static Conditions findNeeds(Block &block);

/// Conditions on values outside `loop` that hold if any iteration has an
/// effect.
static Conditions findNeedsOfAnyIteration(ForOp loop) {
  Facts facts = Facts::at(loop);
  facts.enter(loop.getRegion());
  auto isIndex = [&](Value value) { return value == loop.getIndex(); };
  Conditions needs;
  for (const Condition &need : findNeeds(*loop.getBody()))
    if (std::optional<Expr> best = getBounds(need.expr, isIndex, facts).upper)
      needs.push_back({*best});
  return needs;
}

/// What holds wherever `op` has an effect.
static Conditions findNeeds(Operation *op) {
  // An init runs even where the loops that it precedes have no iteration.
  if (auto loop = dyn_cast<ForOp>(op); loop && !holdsInit(loop))
    return findNeedsOfAnyIteration(loop);
  auto branch = dyn_cast<IfOp>(op);
  if (!branch || branch.getElseBlock())
    return {};
  Conditions needs = branch.getConditions();
  needs.append(findNeeds(*branch.getThenBlock()));
  return needs;
}

/// The conditions that guard every effect in `block`, on values from outside
/// it.
static Conditions findNeeds(Block &block) {
  std::optional<Conditions> common;
  for (Operation &op : block) {
    if (isa<AllocOp>(op) || (isMemoryEffectFree(&op) && !holdsCollective(&op)))
      continue;
    Conditions needs = findNeeds(&op);
    llvm::erase_if(needs, [&](const Condition &need) {
      return (common && !llvm::is_contained(*common, need)) ||
             llvm::any_of(need.expr.getValues(), [&](Value value) {
               Operation *definer = value.getDefiningOp();
               return definer && definer->getBlock() == &block;
             });
    });
    if (needs.empty())
      return {};
    common = std::move(needs);
  }
  return common.value_or(Conditions());
}

Conditions loop::findConditionsForWork(ForOp loop) {
  return findNeeds(*loop.getBody());
}
