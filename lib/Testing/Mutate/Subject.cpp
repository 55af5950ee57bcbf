//===- Subject.cpp - A lowered kernel, and trials of its copies -----------===//
//
// Both halves are the pipelines that users get, with the passes of the other
// half skipped: a second run of those would repair some of the damage.
//
//===----------------------------------------------------------------------===//

#include "Subject.h"

#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Execution/Executable.h"
#include "selvage/Execution/Inputs.h"

#include "mlir/Parser/Parser.h"
#include "selvage/Verify/Passes.h"
#include "selvage/Verify/Unproved.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;
using namespace selvage::mutate;

Subject::Subject(const fuzz::DrawnCase &drawn)
    : context(MLIRContext::Threading::DISABLED) {
  DialectRegistry registry;
  registerDialects(registry);
  context.appendDialectRegistry(registry);
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error &&
        !loop::isUnproved(diagnostic))
      errors.push_back(diagnostic.str());
    if (diagnostic.getSeverity() == DiagnosticSeverity::Warning)
      warnings.push_back(diagnostic.str());
  });

  OwningOpRef<ModuleOp> module =
      parseSourceString<ModuleOp>(drawn.source, &context, "case.mlir");
  FailureOr<std::vector<Array>> made =
      makeInputs(*selectFunction(*module, ""), {drawn.inputs, 0, std::nullopt});
  PassManager pm(&context);
  buildSchedulePipeline(pm, {});
  buildLoopPipeline(pm, {});
  runOnly(Part::BeforeProof);
  if (failed(made) || failed(pm.run(*module)))
    return;
  inputs = std::move(*made);
  lowered = std::move(module);
}

void Subject::runOnly(Part part) {
  context.registerActionHandler(
      [part, now = Part::BeforeProof](function_ref<void()> run,
                                      const tracing::Action &action) mutable {
        const auto *execution = dyn_cast<PassExecutionAction>(&action);
        // What has no name only runs other passes.
        StringRef pass = execution ? execution->getPass().getArgument() : "";
        if (part != Part::All && pass == "loop-verify-safety")
          now = Part::AfterProof;
        else if (part == Part::All || part == now || pass.empty())
          run();
      });
}

OwningOpRef<ModuleOp> Subject::copy() {
  return lowered ? lowered->clone() : nullptr;
}

Verdict Subject::prove(ModuleOp module) {
  warnings.clear();
  errors.clear();
  runOnly(Part::All);
  PassManager pm(&context);
  pm.addNestedPass<func::FuncOp>(loop::createVerifySafetyPass());
  if (failed(pm.run(module)))
    return errors.empty() ? Verdict::Unknown : Verdict::Refuted;
  if (llvm::any_of(warnings, [](StringRef warning) {
        return warning.contains("no run-time check");
      }))
    return Verdict::Unknown;
  return warnings.empty() ? Verdict::Proved : Verdict::Checked;
}

std::optional<std::string> Subject::findFault(ModuleOp module) {
  runOnly(Part::AfterProof);
  std::unique_ptr<Executable> executable = Executable::compile(module, {});
  if (!executable)
    return std::nullopt;
  for (int64_t misalign : {0, 1}) {
    errors.clear();
    if (executable->run(inputs, misalign).outcome == Outcome::Faulted)
      return errors.front();
  }
  return std::nullopt;
}
