//===- Sequence.cpp - A transform sequence as the schedule ----------------===//

#include "Sequence.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "selvage/Conversion/LinalgToLoop/Passes.h"
#include "selvage/Conversion/SCFToLoop/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Sched/IR/ImportInterface.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"

using namespace mlir;
using namespace selvage;
using transform::NamedSequenceOp;
using transform::TransformDialect;

void selvage::takeSchedules(ModuleOp module, ModuleOp from) {
  SmallVector<Operation *> taken;
  from.walk([&](Operation *op) {
    if (isa<sched::ScheduleOp, NamedSequenceOp>(op))
      taken.push_back(op);
  });
  for (Operation *op : taken) {
    op->moveBefore(module.getBody(), module.getBody()->end());
    if (isa<NamedSequenceOp>(op))
      module->setAttr(TransformDialect::kWithNamedSequenceAttrName,
                      UnitAttr::get(module.getContext()));
  }
}

void selvage::eraseSchedules(ModuleOp module) {
  module.walk([](Operation *op) {
    if (isa<sched::ScheduleOp, NamedSequenceOp>(op))
      op->erase();
  });
}

Operation *selvage::selectSequence(ModuleOp module, func::FuncOp function,
                                   StringRef name) {
  for (auto nested : llvm::to_vector(module.getOps<ModuleOp>()))
    if (nested->hasAttr(TransformDialect::kWithNamedSequenceAttrName)) {
      takeSchedules(module, nested);
      nested.erase();
    }
  if (llvm::any_of(sched::getSchedules(function), [&](sched::ScheduleOp one) {
        return name.empty() || one.getScheduleName() == name;
      }))
    return nullptr;
  auto entryName = StringAttr::get(
      module.getContext(), TransformDialect::kTransformEntryPointSymbolName);
  auto entry = module.lookupSymbol<NamedSequenceOp>(entryName);
  auto named = module.lookupSymbol<NamedSequenceOp>(name);
  if (name.empty() || named == entry)
    return name.empty() ? entry : named;
  if (named && entry)
    entry.erase();
  if (named)
    named.setSymNameAttr(entryName);
  return named;
}

namespace {
struct ChooseFmasOncePass
    : PassWrapper<ChooseFmasOncePass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ChooseFmasOncePass)

  StringRef getArgument() const override { return "selvage-choose-fmas"; }

  void runOnOperation() override {
    OpPassManager choose(func::FuncOp::getOperationName());
    choose.addPass(loop::createChooseFmasPass());
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (!sched::hasBegunPrimitives(function) &&
          failed(runPipeline(choose, function)))
        return signalPassFailure();
  }
};

struct ImportLinalg : sched::ImportInterface {
  using ImportInterface::ImportInterface;

  LogicalResult import(ModuleOp module, StringRef function) const override {
    PassManager pm(module.getContext());
    pm.addPass(createConvertSCFToLoopPass());
    pm.addPass(createConvertLinalgToLoopPass({.function = function.str()}));
    pm.addPass(createChooseFmasOncePass());
    return pm.run(module);
  }
};

struct RunSequencePass : PassWrapper<RunSequencePass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RunSequencePass)

  StringRef getArgument() const override { return "selvage-run-sequence"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<sched::SchedDialect>();
    createConvertSCFToLoopPass()->getDependentDialects(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto sequences = module.getOps<NamedSequenceOp>();
    auto entry = llvm::find_if(
        sequences, [](NamedSequenceOp one) { return one.isPublic(); });
    if (entry == sequences.end())
      return;
    if (failed(transform::applyTransformNamedSequence(
            module, *entry, /*transformModule=*/nullptr,
            transform::TransformOptions())))
      return signalPassFailure();
    eraseSchedules(module);
    module->removeAttr(TransformDialect::kWithNamedSequenceAttrName);
    // An empty schedule keeps the automatic one away.
    OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
    for (auto function : module.getOps<func::FuncOp>())
      if (sched::hasBegunPrimitives(function))
        sched::ScheduleOp::create(builder, function.getLoc(), "sequence",
                                  function.getName());
  }
};
} // namespace

void selvage::registerImportOnDemand(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, sched::SchedDialect *dialect) {
    dialect->addInterfaces<ImportLinalg>();
  });
}

std::unique_ptr<Pass> selvage::createChooseFmasOncePass() {
  return std::make_unique<ChooseFmasOncePass>();
}

std::unique_ptr<Pass> selvage::createRunSequencePass() {
  return std::make_unique<RunSequencePass>();
}
