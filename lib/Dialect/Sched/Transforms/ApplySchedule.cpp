//===- ApplySchedule.cpp - Running each function's schedule ---------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/Primitives/Alternatives.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"
#include "selvage/Dialect/Sched/Transforms/Passes.h"
#include "selvage/Graph/Group.h"

namespace selvage::sched {
#define GEN_PASS_DEF_APPLYSCHEDULEPASS
#include "selvage/Dialect/Sched/Transforms/Passes.h.inc"
} // namespace selvage::sched

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;

/// Whether the function must be cut into fusion groups first. Any other
/// schedule gives the same code when it is applied to the whole function.
static bool needsGroups(ScheduleOp schedule) {
  return !schedule.getOps<CoalesceOp>().empty() ||
         !schedule.getOps<WhenOp>().empty() ||
         llvm::any_of(
             *schedule.getBody(),
             [](Operation &op) { return op.hasTrait<IsAlgorithm>(); }) ||
         loop::countOps(schedule) > kMaxPrimitives;
}

namespace {
struct ApplySchedulePass
    : sched::impl::ApplySchedulePassBase<ApplySchedulePass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, loop::LoopDialect>();
    registerPrimitives(registry);
  }

  LogicalResult applyTo(func::FuncOp function) {
    FailureOr<ScheduleOp> selected = selectSchedule(function, schedule);
    if (failed(selected))
      return failure();
    Processor target = gpu ? Processor::Gpu : Processor::Cpu;
    if (failed(checkDepth(function)) || failed(checkTarget(function, target)) ||
        (hasBegunPrimitives(function) && failed(endPrimitives(function))))
      return failure();
    auto finish = [&](func::FuncOp scheduled) {
      return finishSchedule(scheduled, gpu, maxSharedBytes);
    };
    if (!*selected)
      return loop::holdsLoopIR(function) ? finish(function) : success();
    if (oneGroup || !needsGroups(*selected))
      return applyAlternatives(*selected, function, target, finish);

    FailureOr<graph::Grouping> grouping =
        graph::readSchedule(function, *selected);
    if (failed(grouping))
      return failure();
    graph::formGroups(function, *grouping);
    if (grouping->isWhole)
      return applyAlternatives(*selected, function, target, finish);
    std::vector<graph::Group> groups =
        graph::outlineGroups(function, *grouping, /*findsConstants=*/true);
    for (graph::Group &group : groups)
      if (failed(applyAlternatives(group.getSchedule(), group.getFunction(),
                                   target, finish)))
        return failure();
    graph::joinGroups(function, groups);
    return success();
  }

  void runOnOperation() override {
    for (func::FuncOp function :
         llvm::to_vector(getOperation().getOps<func::FuncOp>()))
      if (!function.isExternal() && failed(applyTo(function)))
        return signalPassFailure();
    for (ScheduleOp done :
         llvm::make_early_inc_range(getOperation().getOps<ScheduleOp>()))
      done.erase();
  }
};
} // namespace
