//===- FactsCache.cpp - The facts at many places --------------------------===//

#include "selvage/Analysis/Index/FactsCache.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static RequireOp findLastRequire(Operation *op) {
  if (isa_and_present<ForOp, IfOp, StageOp>(op->getParentOp()))
    return {};
  while ((op = op->getPrevNode()))
    if (auto require = dyn_cast<RequireOp>(op))
      return require;
  return {};
}

const Facts &FactsCache::at(Operation *op) {
  RequireOp require = findLastRequire(op);
  std::pair key(op->getBlock(), require.getOperation());
  if (auto found = known.find(key); found != known.end())
    return *found->second;

  Facts facts;
  Operation *parent = op->getParentOp();
  if (parent && !parent->hasTrait<OpTrait::IsIsolatedFromAbove>()) {
    facts = at(parent);
    facts.enter(*op->getParentRegion());
  }
  if (require)
    for (RequireOp earlier : op->getBlock()->getOps<RequireOp>())
      if (earlier->isBeforeInBlock(op))
        facts.assume(earlier.getConditions());
  return *(known[key] = std::make_unique<Facts>(std::move(facts)));
}
