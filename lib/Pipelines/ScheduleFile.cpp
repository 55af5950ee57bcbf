//===- ScheduleFile.cpp - Schedules apart from a computation --------------===//

#include "selvage/Pipelines/ScheduleFile.h"

#include "Select.h"
#include "Sequence.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/Passes.h"
#include "selvage/AutoSchedule/AutoSchedule.h"

using namespace mlir;
using namespace selvage;

static bool holdsSchedule(ModuleOp module) {
  return !module.getOps<sched::ScheduleOp>().empty() ||
         !module.getOps<transform::NamedSequenceOp>().empty();
}

LogicalResult selvage::useScheduleFile(ModuleOp module, ModuleOp file) {
  eraseSchedules(module);
  takeSchedules(module, file);
  if (!holdsSchedule(module))
    return emitError(getStart(file))
           << "the file has no 'sched.schedule' or 'transform.named_sequence'";
  return verify(module);
}

LogicalResult selvage::keepSelected(ModuleOp module,
                                    const PipelineOptions &options) {
  PassManager select(module.getContext());
  select.addPass(createSelectPass(options));
  select.addPass(createSymbolDCEPass());
  return select.run(module);
}

LogicalResult selvage::writeOutSchedule(ModuleOp module,
                                        const PipelineOptions &options,
                                        autoschedule::Knobs *knobs) {
  OwningOpRef<ModuleOp> scheduled = module.clone();
  if (failed(keepSelected(module, options)))
    return failure();

  PassManager import(module.getContext()), apply(module.getContext());
  buildImportPipeline(import, options);
  buildApplyPipeline(apply, options);
  if (failed(import.run(*scheduled)))
    return failure();
  func::FuncOp function = *selectFunction(*scheduled, options.function);
  sched::ScheduleOp schedule = *sched::selectSchedule(function, "");
  bool usesRules = options.schedule != "none" &&
                   autoschedule::leavesStagesToRules(function, schedule);
  // Without a schedule the file would get the automatic one.
  OpBuilder builder = OpBuilder::atBlockEnd(scheduled->getBody());
  if (!schedule)
    schedule = sched::ScheduleOp::create(builder, function.getLoc(),
                                         usesRules ? "auto" : "none",
                                         function.getName());
  if (usesRules && failed(autoschedule::completeSchedule(
                       function, schedule, getRuleOptions(options),
                       /*skipsConstants=*/true, knobs)))
    return failure();
  // A transform sequence stays as it is.
  if (module.getOps<transform::NamedSequenceOp>().empty()) {
    eraseSchedules(module);
    module.push_back(schedule.clone());
  }
  return apply.run(*scheduled);
}
