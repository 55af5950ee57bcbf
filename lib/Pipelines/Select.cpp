//===- Select.cpp - One function and one schedule of a module -------------===//
//
// What was not asked for is dropped before any other pass sees it, so it can
// neither cost time nor be refused.
//
//===----------------------------------------------------------------------===//

#include "Select.h"

#include "Sequence.h"

#include "selvage/Dialect/Sched/IR/SchedOps.h"
#include "selvage/TargetInfo/Cpu.h"
#include "selvage/TargetInfo/Gpu.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace selvage;

/// Explains why `name`, which may be empty, selects no one of `choices`.
static LogicalResult reportChoice(Location loc, StringRef noun, StringRef name,
                                  ArrayRef<StringRef> choices) {
  InFlightDiagnostic diag = emitError(loc);
  if (!name.empty())
    diag << "there is no " << noun << " '" << name << "'";
  else if (choices.empty())
    diag << "there is no public " << noun;
  else
    diag << "there are several " << noun << "s";
  if (!choices.empty())
    diag << "; choose one with --" << noun << ": " << llvm::join(choices, ", ");
  return diag;
}

Location selvage::getStart(ModuleOp module) {
  auto place = dyn_cast<FileLineColLoc>(module.getLoc());
  if (!place || place.getLine() > 0)
    return module.getLoc();
  return FileLineColLoc::get(place.getFilename(), 1, 1);
}

FailureOr<func::FuncOp> selvage::selectFunction(ModuleOp module,
                                                StringRef name) {
  SmallVector<func::FuncOp> matches;
  SmallVector<StringRef> choices;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    if (name.empty() ? function.isPublic() : function.getName() == name)
      matches.push_back(function);
    choices.push_back(function.getName());
  }
  if (matches.size() == 1)
    return matches.front();
  return reportChoice(getStart(module), "function", name, choices);
}

namespace {
struct SelectPass : PassWrapper<SelectPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SelectPass)

  explicit SelectPass(PipelineOptions options) : options(std::move(options)) {}

  StringRef getArgument() const override { return "selvage-select"; }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<func::FuncOp> selected = selectFunction(module, options.function);
    if (failed(selected))
      return signalPassFailure();
    if (llvm::Error error = options.processor == Processor::Gpu
                                ? findDeviceArch(options.arch).takeError()
                                : findHostCpu(options.cpu).takeError()) {
      selected->emitError(toString(std::move(error)));
      return signalPassFailure();
    }
    Operation *sequence = selectSequence(module, *selected, options.schedule);
    FailureOr<sched::ScheduleOp> schedule =
        sched::selectSchedule(*selected, sequence ? "none" : options.schedule);
    if (failed(schedule))
      return signalPassFailure();
    for (auto other :
         llvm::make_early_inc_range(module.getOps<sched::ScheduleOp>()))
      if (other != *schedule)
        other.erase();
    // Private symbols that nothing uses are left for `symbol-dce`.
    for (auto symbol : module.getOps<SymbolOpInterface>())
      symbol.setPrivate();
    selected->setPublic();
    if (sequence)
      cast<SymbolOpInterface>(sequence).setPublic();
  }

  PipelineOptions options;
};
} // namespace

std::unique_ptr<Pass>
selvage::createSelectPass(const PipelineOptions &options) {
  return std::make_unique<SelectPass>(options);
}
