//===- Trial.cpp - Trying primitives on a copy of a function --------------===//

#include "Trial.h"

#include "selvage/Dialect/Sched/Finish/FinishSchedule.h"
#include "selvage/Dialect/Sched/Primitives/Alternatives.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;

static std::optional<Refusal> runQuietly(MLIRContext *context,
                                         function_ref<LogicalResult()> run) {
  Refusal refusal;
  // Handlers belong to the context, which other threads may be using.
  uint64_t thread = llvm::get_threadid();
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (llvm::get_threadid() != thread)
      return failure();
    refusal = {diagnostic.str(), {diagnostic.getLocation()}};
    for (const Diagnostic &note : diagnostic.getNotes())
      refusal.places.push_back(note.getLocation());
    return success();
  });
  if (succeeded(run()))
    return std::nullopt;
  return refusal;
}

Trial::Trial(func::FuncOp original, sched::Target target)
    : module(ModuleOp::create(original.getLoc())), function(original.clone()),
      target(target) {
  module->push_back(function);
}

sched::ScheduleOp Trial::addSchedule() {
  OpBuilder builder = OpBuilder::atBlockEnd(module->getBody());
  return sched::ScheduleOp::create(builder, function.getLoc(), "auto",
                                   function.getName());
}

std::optional<Refusal> Trial::apply(sched::ScheduleOp schedule) {
  return runQuietly(function.getContext(), [&] {
    if (!std::exchange(hasBegun, true) &&
        failed(sched::beginPrimitives(function, schedule.getLoc())))
      return failure();
    return sched::applyPrimitives(schedule, function, target);
  });
}

std::optional<Refusal> Trial::applyAndFinish(sched::ScheduleOp schedule,
                                             int64_t maxSharedBytes) {
  return runQuietly(function.getContext(), [&] {
    return sched::applyAlternatives(
        schedule, function, target, [&](func::FuncOp scheduled) {
          return sched::finishSchedule(scheduled, target == sched::Target::GPU,
                                       maxSharedBytes);
        });
  });
}
