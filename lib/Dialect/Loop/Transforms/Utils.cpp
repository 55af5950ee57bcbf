//===- Utils.cpp - Questions that several passes ask ----------------------===//

#include "selvage/Dialect/Loop/Transforms/Utils.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// Upstream calls these pure, though a divisor of zero is undefined in LLVM.
static bool mayDivideByZero(Operation *op) {
  APInt divisor;
  return isa<arith::RemSIOp, arith::RemUIOp, arith::FloorDivSIOp>(op) &&
         !(matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) &&
           divisor.isStrictlyPositive());
}

bool loop::isSafeOnAnyValues(Operation *op) {
  WalkResult search = op->walk([](Operation *nested) -> WalkResult {
    return failure(mayDivideByZero(nested));
  });
  return isPure(op) && !search.wasInterrupted();
}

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
