//===- Operations.cpp - The arithmetic that a function asks for -----------===//

#include "selvage/Execution/Operations.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "selvage/Pipelines/Pipelines.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;

static int64_t countAtOnePoint(loop::StageOp stage) {
  int64_t count = 0;
  stage.getRegion().walk([&](arith::ArithFastMathInterface op) {
    Type type = op->getResult(0).getType();
    if (isa<FloatType>(getElementTypeOrSelf(type)) &&
        !isa<CastOpInterface>(*op))
      count += getLanes(type) * (isa<math::FmaOp>(*op) ? 2 : 1);
  });
  return count;
}

static std::optional<int64_t> evaluateAt(const Expr &expr, Block &entry,
                                         ArrayRef<Array> inputs) {
  auto getInput = [&](const Atom &atom) -> std::optional<Expr> {
    auto argument = atom.isLeaf()
                        ? dyn_cast_if_present<BlockArgument>(atom.getValue())
                        : nullptr;
    if (!argument || argument.getOwner() != &entry)
      return std::nullopt;
    const Array &input = inputs[argument.getArgNumber()];
    if (atom.getKind() == Atom::Kind::Dim)
      return input.getShape()[atom.getPosition()];
    if (atom.getKind() == Atom::Kind::Value)
      return input.getInteger(0);
    return std::nullopt;
  };
  return expr.replace(getInput).asConstant();
}

std::optional<double> execution::countFloatOperations(func::FuncOp function,
                                                      ArrayRef<Array> inputs) {
  OwningOpRef<ModuleOp> module = function->getParentOfType<ModuleOp>().clone();
  PipelineOptions options;
  options.function = function.getName();
  options.schedule = "none";
  options.processor = Processor::Cpu;
  // Loop IR that was written for the GPU is refused here, and goes uncounted.
  ScopedDiagnosticHandler quiet(function.getContext(), [](Diagnostic &) {});
  PassManager pm(function.getContext());
  buildSchedulePipeline(pm, options);
  if (failed(pm.run(*module)))
    return std::nullopt;

  Block &entry = module->lookupSymbol<func::FuncOp>(options.function).front();
  std::optional<double> total;
  WalkResult result = entry.walk([&](loop::StageOp stage) {
    auto count = double(countAtOnePoint(stage));
    for (const loop::Axis &axis : stage.getAxes()) {
      std::optional<int64_t> extent = evaluateAt(axis.extent, entry, inputs);
      if (!extent && count > 0)
        return WalkResult::interrupt();
      count *= double(std::max<int64_t>(extent.value_or(0), 0));
    }
    total = total.value_or(0) + count;
    return WalkResult::advance();
  });
  return result.wasInterrupted() ? std::nullopt : total;
}
