//===- Disable.cpp - Leaving out a part of the compiler -------------------===//

#include "Disable.h"

#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "selvage/Dialect/Sched/Primitives/PrimitiveAction.h"

#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Pass/Pass.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::fuzz;

template <typename... Ops>
static bool dependsOn(Value value) {
  BackwardSliceOptions options;
  options.inclusive = true;
  options.omitBlockArguments = true;
  SetVector<Operation *> slice;
  return value.getDefiningOp() &&
         succeeded(getBackwardSlice(value, &slice, options)) &&
         llvm::any_of(slice, llvm::IsaPred<Ops...>);
}

/// A lane guard decides from thread ids alone whether to take a shuffled value.
static void removeLaneGuards(Operation *function) {
  function->walk([](arith::SelectOp select) {
    if (dependsOn<gpu::ShuffleOp>(select.getTrueValue()) &&
        !dependsOn<gpu::ShuffleOp, loop::LoadOp>(select.getCondition()))
      select.replaceAllUsesWith(select.getTrueValue());
  });
}

static bool isSkipped(StringRef pass, Disabled part) {
  return (part == Disabled::BoundChecks &&
          pass == "loop-insert-bound-checks") ||
         (part == Disabled::Barriers && pass == "loop-insert-barriers");
}

void fuzz::disable(Disabled part, MLIRContext &context) {
  if (part == Disabled::Nothing)
    return;
  context.registerActionHandler(
      [part](function_ref<void()> run, const tracing::Action &action) {
        const auto *execution = dyn_cast<PassExecutionAction>(&action);
        StringRef pass = execution ? execution->getPass().getArgument() : "";
        if (!isSkipped(pass, part))
          run();
        if (part == Disabled::LaneGuards && pass == "loop-lower-reductions")
          removeLaneGuards(execution->getOp());
      });
}

void fuzz::skipRefusals(StringRef primitive, MLIRContext &context) {
  context.registerActionHandler(
      [primitive = primitive.str(), running = StringRef(kFinish)](
          function_ref<void()> run, const tracing::Action &action) mutable {
        if (isa<sched::RefusalAction>(action) && running == primitive)
          return;
        llvm::SaveAndRestore outer(running);
        if (isa<sched::PrimitiveAction>(action))
          running = cast<Operation *>(action.getContextIRUnits()[0])
                        ->getName()
                        .stripDialect();
        run();
      });
}
