//===- AutoSchedule.cpp - Schedules for the stages that have none ---------===//
//
// The schedule is written group by group, on copies. It opens with the
// primitives that inline and permute stages and name the groups, so applying it
// cuts the function in the same places.
//
//===----------------------------------------------------------------------===//

#include "selvage/AutoSchedule/AutoSchedule.h"

#include "Planning/Planner.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/AutoSchedule/Knobs.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"
#include "selvage/Graph/Group.h"

namespace selvage {
#define GEN_PASS_DEF_AUTOSCHEDULEPASS
#include "selvage/AutoSchedule/Passes.h.inc"
} // namespace selvage

using namespace mlir;
using namespace selvage;
using sched::ScheduleOp;

bool autoschedule::leavesStagesToRules(func::FuncOp function,
                                       ScheduleOp schedule) {
  return !schedule || !schedule.getBody()->empty() ||
         sched::hasBegunPrimitives(function);
}

FailureOr<graph::Grouping> autoschedule::planGroups(func::FuncOp function,
                                                    ScheduleOp schedule,
                                                    bool usesRules) {
  Block *body = schedule.getBody();
  bool isAutomatic = body->empty() && !sched::hasBegunPrimitives(function);
  FailureOr<graph::Grouping> grouping = graph::readSchedule(function, schedule);
  if (failed(grouping))
    return failure();
  if (usesRules && (isAutomatic || !grouping->isWhole)) {
    OpBuilder opening = OpBuilder::atBlockBegin(body);
    if (grouping->lastApplied)
      opening.setInsertionPointAfter(grouping->lastApplied);
    groupStages(function, *grouping, opening);
  }
  graph::formGroups(function, *grouping);
  return grouping;
}

LogicalResult
autoschedule::completeSchedule(func::FuncOp function, ScheduleOp schedule,
                               const AutoSchedulePassOptions &options,
                               bool skipsConstants, Knobs *knobs) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(function.getLoc());
  func::FuncOp copy = function.clone();
  module->push_back(copy);
  Block *body = schedule.getBody();
  FailureOr<graph::Grouping> grouping =
      planGroups(copy, schedule, /*usesRules=*/true);
  if (failed(grouping))
    return failure();
  for (graph::Group &group :
       graph::outlineGroups(copy, *grouping, /*findsConstants=*/true)) {
    if (group.isConstant && skipsConstants)
      continue;
    auto &primitives = group.getSchedule().getBody()->getOperations();
    size_t given = primitives.size();
    if (knobs)
      knobs->enterGroup(group);
    applyRules(group.getFunction(), group.getSchedule(), options,
               /*isFallback=*/false, knobs);
    body->getOperations().splice(body->end(), primitives,
                                 std::next(primitives.begin(), given),
                                 primitives.end());
  }
  return success();
}

namespace {
struct AutoSchedulePass
    : selvage::impl::AutoSchedulePassBase<AutoSchedulePass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, sched::SchedDialect>();
    sched::registerPrimitives(registry);
  }

  void runOnOperation() override {
    AutoSchedulePassOptions options{.gpu = gpu,
                                    .arch = arch,
                                    .maxSharedBytes = maxSharedBytes,
                                    .tensorCores = tensorCores,
                                    .warpGroups = warpGroups,
                                    .vectorBytes = vectorBytes,
                                    .vectorRegisters = vectorRegisters,
                                    .reportRefusals = reportRefusals,
                                    .atomics = atomics};
    if (llvm::Error error = findDeviceArch(arch).takeError()) {
      emitError(getOperation().getLoc(), toString(std::move(error)));
      return signalPassFailure();
    }
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      SmallVector<ScheduleOp> schedules = sched::getSchedules(function);
      // Of several, the user has yet to choose one.
      if (!loop::holdsLoopIR(function) || schedules.size() > 1)
        continue;
      ScheduleOp schedule = schedules.empty() ? nullptr : schedules.front();
      if (!autoschedule::leavesStagesToRules(function, schedule))
        continue;
      OpBuilder builder(&getContext());
      builder.setInsertionPointAfter(function);
      if (!schedule)
        schedule = ScheduleOp::create(builder, function.getLoc(), "auto",
                                      function.getName());
      if (failed(autoschedule::completeSchedule(function, schedule, options,
                                                /*skipsConstants=*/false)))
        return signalPassFailure();
    }
  }
};
} // namespace
