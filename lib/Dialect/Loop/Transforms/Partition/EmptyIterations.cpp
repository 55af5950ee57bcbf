//===- EmptyIterations.cpp - The steps of a loop that do nothing ----------===//
//
// A guard that every effect of a step stands under must hold at its best over
// the loops between. For `io * 32 + ii < n`, that is `io * 32 < n`.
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

/// The same in terms of the values outside `loop`, for any of its steps.
static Conditions findNeedsOfAnyStep(ForOp loop) {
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
  // An init runs even where the loops that it precedes have no step.
  if (auto loop = dyn_cast<ForOp>(op); loop && !holdsInit(loop))
    return findNeedsOfAnyStep(loop);
  auto branch = dyn_cast<IfOp>(op);
  if (!branch || branch.getElseBlock())
    return {};
  Conditions needs = branch.getConditions();
  needs.append(findNeeds(*branch.getThenBlock()));
  return needs;
}

/// What all effects in `block` need, of the values that it does not define.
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
