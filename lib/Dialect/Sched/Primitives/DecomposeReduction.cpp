//===- DecomposeReduction.cpp - Where a reduction's init runs -------------===//
//
// The init becomes a stage just before the chosen loop, in a copy of the output
// loops from that one inward. Before `i`:
//
//   for i in 6:                       for i in 6: C[i] = 0
//     C[i] = 0                   ->   for i in 6:
//     for k in 8: C[i] += A[i, k]       for k in 8: C[i] += A[i, k]
//
//===----------------------------------------------------------------------===//

#include "DecomposeReduction.h"

#include "../Utils/AccessOrder.h"
#include "../Utils/AccessPatterns.h"
#include "../Utils/MatchingLoops.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

LogicalResult sched::checkCountsOnce(StageOp stage, ForOp loop,
                                     const Refuser &refuse) {
  if (!mayRepeat(stage, loop))
    return success();
  return refuse("the iterations of " + describe(loop) +
                    " compute some outputs of " + describe(stage) +
                    " again, which needs the init to run again; keep tiles "
                    "that overlap outside the init",
                stage.getLoc(), "the reduction is here");
}

Exprs sched::joinAxes(StageOp stage, ArrayRef<Expr> outputs,
                      function_ref<Expr(const Expr &)> reduced) {
  Exprs point;
  for (const Axis &axis : stage.getAxes())
    point.push_back(axis.reduces ? reduced(axis.binding)
                                 : outputs.consume_front());
  return point;
}

static FailureOr<StageOp> decompose(StageOp stage, ForOp loop,
                                    const Refuser &refuse) {
  if (failed(checkCountsOnce(stage, loop, refuse)))
    return failure();
  Accesses crossed = Neighbours(stage).before;
  llvm::erase_if(crossed,
                 [&](const Access &one) { return !loop->isAncestor(one.op); });
  Accesses moved = collectAccesses(stage);
  llvm::erase_if(moved, std::not_fn(isInInit));
  if (const Access *other = findConflicting(crossed, moved))
    return refuse("the init of " + describe(stage) + " would run before " +
                      describeOwner(*other) + "; choose an inner loop",
                  other->op->getLoc(), describe(*other));

  OpBuilder builder(stage);
  auto function = stage->getParentOfType<func::FuncOp>();
  auto init =
      StageOp::create(builder, stage.getLoc(),
                      getFreshName(function, stage.getStageName() + ".init"),
                      dropReduced(stage, stage.getAxes()), getBranch(stage));
  builder.setInsertionPointToEnd(init.getBody());
  cloneAt(builder, stage.getInit().front(),
          joinAxes(stage, getAxisValues(*init.getBody()),
                   [](const Expr &) { return 0; }));
  eraseDeadOps(init);
  stage.getInit().dropAllReferences();
  stage.getInit().getBlocks().clear();

  // The same kinds put each output's init in the thread that updates it.
  NestPlan plan =
      mirror(stage, dyn_cast<ForOp>(loop->getParentOp()), Kinds::Keep);
  plan.bindings = dropReduced(stage, plan.bindings);
  place(init, plan, OpBuilder(loop), refuse.getLoc());
  kPartial.mark(init, kPartial.isOn(stage));
  kRepeats.mark(init, kRepeats.isOn(stage));
  return init;
}

LogicalResult sched::hoistInit(StageOp stage, ForOp loop,
                               const Refuser &refuse) {
  if (!stage.hasInit())
    return success();
  ForOp initLoop = getInitLoop(stage);
  return decompose(
      stage, initLoop && initLoop->isAncestor(loop) ? initLoop : loop, refuse);
}

LogicalResult sched::apply(DecomposeReductionOp op, Handles &handles) {
  StageOp stage = handles.getStage(op.getStage());
  ForOp loop = handles.getLoop(op.getLoop());
  Refuser refuse(op.getLoc(), "decompose " + describe(stage));
  if (!stage.hasInit())
    return refuse(stage.isReduction() ? "it has no init, or none any more"
                                      : "it is not a reduction",
                  stage.getLoc(), "the stage is here");
  if (!loop->isAncestor(stage))
    return refuse(describe(loop) + " is not around it");
  if (ForOp first = getInitLoop(stage); first && first->isProperAncestor(loop))
    return refuse("the init would run in each iteration of " + describe(first) +
                      ", which it reduces over; put it before that loop",
                  stage.getLoc(), "the reduction is here");
  FailureOr<StageOp> init = decompose(stage, loop, refuse);
  if (succeeded(init))
    handles.define(op.getInit(), *init);
  return init;
}
