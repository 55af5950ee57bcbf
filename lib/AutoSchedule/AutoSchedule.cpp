//===- AutoSchedule.cpp - Choosing a rule for each stage ------------------===//

#include "Rules.h"

#include "selvage/AutoSchedule/Passes.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

namespace selvage {
#define GEN_PASS_DEF_AUTOSCHEDULEPASS
#include "selvage/AutoSchedule/Passes.h.inc"
} // namespace selvage

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;

/// Whether `stage` stands as the import leaves one: alone in serial loops at
/// the top level, each of which is one of its axes.
static bool isUnscheduled(loop::StageOp stage) {
  SmallVector<loop::ForOp> loops = loop::getLoopsAround(stage);
  SmallVector<loop::Axis> axes = stage.getAxes();
  if (loops.size() != axes.size())
    return false;
  Operation *inner = stage;
  for (auto [loop, axis] : llvm::reverse(llvm::zip_equal(loops, axes))) {
    if (inner->getParentOp() != loop ||
        !llvm::hasSingleElement(*loop.getBody()) ||
        loop.getKind() != loop::LoopKind::Serial ||
        axis.binding != Expr::of(loop.getIndex()))
      return false;
    inner = loop;
  }
  return isa<func::FuncOp>(inner->getParentOp());
}

static void writeSchedule(func::FuncOp function, sched::Target target) {
  SmallVector<loop::StageOp> stages;
  llvm::StringMap<unsigned> uses;
  function.walk([&](loop::StageOp stage) {
    stages.push_back(stage);
    ++uses[stage.getStageName()];
  });

  OpBuilder builder(function.getContext());
  builder.setInsertionPointAfter(function);
  auto schedule = sched::ScheduleOp::create(builder, function.getLoc(), "auto",
                                            function.getName());
  for (loop::StageOp stage : stages) {
    if (uses[stage.getStageName()] != 1 || !isUnscheduled(stage))
      continue;
    ScheduleWriter writer(schedule, stage);
    applyGenericRule(stage, target, writer);
  }
}

namespace {
struct AutoSchedulePass
    : selvage::impl::AutoSchedulePassBase<AutoSchedulePass> {
  using Base::Base;

  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (loop::holdsLoopIR(function) && sched::getSchedules(function).empty())
        writeSchedule(function, gpu ? sched::Target::GPU : sched::Target::CPU);
  }
};
} // namespace
