//===- ExecutionOrder.cpp - Which of two executions comes first -----------===//

#include "ExecutionOrder.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static bool isWrittenBefore(Operation *first, Operation *second) {
  while (!first->getBlock()->findAncestorOpInBlock(*second))
    first = first->getParentOp();
  Operation *peer = first->getBlock()->findAncestorOpInBlock(*second);
  return first->isBeforeInBlock(peer);
}

SmallVector<SmallVector<Condition, 0>>
safety::getOrderingCases(Operation *first, Operation *second,
                         function_ref<Expr(ForOp)> getLead) {
  SmallVector<SmallVector<Condition, 0>> cases;
  SmallVector<Condition, 0> together;
  for (ForOp loop : getLoopsAround(first)) {
    if (!loop->isAncestor(second))
      break;
    Expr lead = getLead(loop);
    if (lead == 0)
      continue;
    cases.emplace_back(together).push_back(Condition::gt(lead, 0));
    together.push_back(Condition::eq(lead, 0));
  }
  if (isWrittenBefore(first, second))
    cases.push_back(together);
  return cases;
}
