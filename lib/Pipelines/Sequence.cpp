//===- Sequence.cpp - A transform sequence as the schedule ----------------===//

#include "Sequence.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "selvage/Conversion/LinalgToLoop/Passes.h"
#include "selvage/Conversion/SCFToLoop/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Sched/IR/ImportInterface.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"
#include "selvage/Validate/Validate.h"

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

NamedSequenceOp findEntry(ModuleOp module) {
  for (auto sequence : module.getOps<NamedSequenceOp>())
    if (sequence.isPublic())
      return sequence;
  return nullptr;
}

LogicalResult runSequence(ModuleOp module) {
  return transform::applyTransformNamedSequence(module, findEntry(module),
                                                /*transformModule=*/nullptr,
                                                transform::TransformOptions());
}

/// Runs a copy of the sequence without its primitives, but for `sched.stage`,
/// which imports. That leaves the loop IR that they start from.
OwningOpRef<ModuleOp> runWithoutPrimitives(ModuleOp module) {
  OwningOpRef<ModuleOp> copy = module.clone();
  copy->walk<WalkOrder::PreOrder>([](Block *block) {
    auto isPrimitive = [](Operation &op) {
      return isa<sched::SchedDialect>(op.getDialect());
    };
    auto first = llvm::find_if(*block, isPrimitive);
    if (first == block->end() ||
        !isa<TransformDialect>(block->back().getDialect()) ||
        block->back().getNumOperands() > 0)
      return;
    while (block->back().getPrevNode() != &*first)
      block->back().getPrevNode()->erase();
  });
  // The real run says it all again, and later sequences may name stages that
  // this one no longer makes.
  ScopedDiagnosticHandler quiet(module.getContext(), [](Diagnostic &) {});
  (void)runSequence(*copy);
  return copy;
}

struct RunSequencePass : PassWrapper<RunSequencePass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RunSequencePass)

  explicit RunSequencePass(bool recordsSource) : recordsSource(recordsSource) {}

  StringRef getArgument() const override { return "selvage-run-sequence"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<sched::SchedDialect>();
    createConvertSCFToLoopPass()->getDependentDialects(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!findEntry(module))
      return;
    OwningOpRef<ModuleOp> unscheduled =
        recordsSource ? runWithoutPrimitives(module) : nullptr;
    if (failed(runSequence(module)))
      return signalPassFailure();
    eraseSchedules(module);
    module->removeAttr(TransformDialect::kWithNamedSequenceAttrName);
    // An empty schedule keeps the automatic one away.
    OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
    for (auto function : module.getOps<func::FuncOp>()) {
      if (!sched::hasBegunPrimitives(function))
        continue;
      sched::ScheduleOp::create(builder, function.getLoc(), "sequence",
                                function.getName());
      if (unscheduled)
        validation::recordSource(
            function,
            unscheduled->lookupSymbol<func::FuncOp>(function.getName()));
    }
  }

  bool recordsSource;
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

std::unique_ptr<Pass> selvage::createRunSequencePass(bool recordsSource) {
  return std::make_unique<RunSequencePass>(recordsSource);
}
