//===- ScheduleFile.cpp - Schedules apart from a computation --------------===//

#include "selvage/Pipelines/ScheduleFile.h"

#include "Select.h"
#include "Sequence.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/Passes.h"
#include "selvage/Dialect/Sched/IR/SchedOps.h"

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

namespace {
/// Copies the schedules that `sched-apply` is about to use up.
struct KeepSchedules : PassInstrumentation {
  explicit KeepSchedules(ModuleOp kept) : kept(kept) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    if (pass->getArgument() != "sched-apply")
      return;
    for (auto schedule : cast<ModuleOp>(op).getOps<sched::ScheduleOp>())
      kept.push_back(schedule.clone());
  }

  ModuleOp kept;
};
} // namespace

LogicalResult selvage::writeOutSchedule(ModuleOp module,
                                        const PipelineOptions &options) {
  OwningOpRef<ModuleOp> scheduled = module.clone();
  PassManager select(module.getContext());
  select.addPass(createSelectPass(options));
  select.addPass(createSymbolDCEPass());
  if (failed(select.run(module)))
    return failure();

  PassManager schedule(module.getContext());
  buildSchedulePipeline(schedule, options);
  if (!holdsSchedule(module))
    schedule.addInstrumentation(std::make_unique<KeepSchedules>(module));
  if (failed(schedule.run(*scheduled)))
    return failure();
  // Without a schedule the file would get the automatic one.
  if (!holdsSchedule(module)) {
    func::FuncOp function = *selectFunction(module, options.function);
    OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
    sched::ScheduleOp::create(builder, function.getLoc(), "none",
                              function.getName());
  }
  return success();
}
