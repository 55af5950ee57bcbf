//===- Ties.cpp - Argmax ties that iteration order settles ----------------===//
//
// An argmax that may run in any order compares positions as well as keys, which
// doubles its cost. If a thread visits positions in rising order, that
// comparison is a constant. In `for ko { for ki in 4 }`, position `ko * 4 + ki`
// rises: 0, 1, 2, 3, 4. Position `ki * 8 + ko` does not: 0, 8, 16, 24, 1.
//
// The constant is wrong only against the identity, where an iteration whose key
// is minus infinity is no longer taken. It could never have won, since the init
// is no worse and comes first.
//
//===----------------------------------------------------------------------===//

#include "Ties.h"

#include "selvage/Analysis/Index/Facts.h"
#include "selvage/Analysis/Reduction/Selection.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// Whether each iteration in `scope` that updates one output has a larger
/// `position` than the iteration before.
static bool rises(const Expr &position, StageOp stage, Operation *scope) {
  SmallVector<ForOp> loops = getLoopsAround(stage);
  Expr reach = 0;
  for (ForOp loop : llvm::reverse(loops)) {
    if (!scope->isAncestor(loop) || loop.getExtent() == Expr(1) ||
        getIndexRole(stage, loop.getIndex()) == IndexRole::Spatial)
      continue;
    auto line = position.asLinearIn(loop.getIndex());
    if (!line || !line->first.asConstant() || loop.getLower() != Expr(0) ||
        !reach.asConstant() ||
        line->first.getConstantTerm() <= reach.getConstantTerm())
      return false;
    reach = reach + line->first * (loop.getExtent() - 1);
  }
  return true;
}

void loop::settleTiesByOrder(StageOp stage, Operation *scope) {
  for (auto tie :
       llvm::make_early_inc_range(stage.getBody()->getOps<arith::CmpIOp>())) {
    if (!loop::kComparesSteps.isOn(tie))
      continue;
    Value position = tie.getLhs();
    if (isa_and_present<arith::IndexCastOp, arith::IndexCastUIOp>(
            position.getDefiningOp()))
      position = position.getDefiningOp()->getOperand(0);
    if (!position.getType().isIndex() ||
        !rises(Facts::at(tie).simplify(Expr::of(position)), stage, scope))
      continue;
    bool keepsLast = tie.getPredicate() == arith::CmpIPredicate::sge;
    IRRewriter(tie).replaceOpWithNewOp<arith::ConstantIntOp>(tie, keepsLast, 1);
  }
}
