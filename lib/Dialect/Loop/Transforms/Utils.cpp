//===- Utils.cpp - Questions that several passes ask ----------------------===//

#include "selvage/Dialect/Loop/Transforms/Utils.h"

#include "selvage/Analysis/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

bool loop::isKnownAtLaunch(const Expr &expr, Operation *nest) {
  return !dependsOnMemory(expr) &&
         llvm::none_of(expr.getValues(), [&](Value value) {
           return isDefinedInside(value, nest);
         });
}

bool loop::isDecidedAtLaunch(IfOp branch) {
  return llvm::none_of(branch.getConditions(), [](const Condition &condition) {
    return dependsOnMemory(condition.expr);
  });
}
