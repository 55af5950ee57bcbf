//===- InlineStages.cpp - Stages become plain loads and stores ------------===//
//
// A stage's steps are recorded in the space of its loops, where the bindings
// need not be inverted: partitioning then only has to keep the loops' ranges.
//
//===----------------------------------------------------------------------===//

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"

namespace selvage::loop {
#define GEN_PASS_DEF_INLINESTAGESPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static void markStep(StageOp stage) {
  SmallVector<Expr> point, extents;
  if (auto kernel = stage->getParentOfType<KernelOp>()) {
    for (const LaunchAxis &axis : kernel.getLaunchAxes()) {
      point.push_back(Expr::of(kernel.getId(axis.kind)));
      extents.push_back(axis.extent);
    }
  }
  for (ForOp loop : getLoopsAround(stage)) {
    point.push_back(Expr::of(Value(loop.getIndex())) - loop.getLower());
    extents.push_back(loop.getExtent());
  }
  OpBuilder builder(stage);
  StepOp::create(builder, stage.getLoc(), stage.getStageName(), point, extents,
                 stage.getDomain());
}

namespace {
struct InlineStagesPass : loop::impl::InlineStagesPassBase<InlineStagesPass> {
  void runOnOperation() override {
    WalkResult result = getOperation().walk([](StageOp stage) {
      if (stage.hasInit()) {
        stage.emitError() << "cannot inline stage '" << stage.getStageName()
                          << "': run --loop-lower-reductions on its init first";
        return WalkResult::interrupt();
      }
      markStep(stage);
      inlineStage(stage);
      return WalkResult::advance();
    });
    if (result.wasInterrupted())
      signalPassFailure();
  }
};
} // namespace
