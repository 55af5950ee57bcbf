//===- Subject.cpp - A compiled case, and trials of its copies ------------===//
//
// Each part is the pipeline that users get, with the passes of the other parts
// skipped: a second run of those would repair some of the damage.
//
//===----------------------------------------------------------------------===//

#include "Subject.h"

#include "selvage/Execution/Executable.h"
#include "selvage/Execution/Inputs.h"

#include "mlir/Parser/Parser.h"
#include "selvage/Validate/Validate.h"
#include "selvage/Verify/Unproved.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;
using namespace selvage::mutate;

/// The passes that start and follow the proof of the lowered IR.
constexpr StringLiteral kProof = "loop-verify-safety",
                        kAfterProof = "loop-remark-kernels";

Subject::Subject(const fuzz::DrawnCase &drawn, Phase phase, Processor processor)
    : phase(phase), context(MLIRContext::Threading::DISABLED) {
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

  options.processor = processor;
  options.recordsSource = true;
  source = parseSourceString<ModuleOp>(drawn.source, &context, "case.mlir");
  func::FuncOp function = *selectFunction(*source, "");
  FailureOr<std::vector<Array>> made = makeInputs(
      function,
      {drawn.inputs, 0, IntegerRange{-drawn.largestInput, drawn.largestInput}});
  OwningOpRef<ModuleOp> module = source->clone();
  PassManager pm(&context);
  buildSchedulePipeline(pm, options);
  if (phase == Phase::Lowered)
    buildLoopPipeline(pm, options);
  runOnly("", kProof);
  if (failed(made) || failed(pm.run(*module)))
    return;
  inputs = std::move(*made);
  checker.emplace(function, inputs, Liberties());
  compiled = std::move(module);
}

void Subject::runOnly(StringRef first, StringRef end) {
  PassManager all(&context);
  buildLoopPipeline(all, options);
  std::string text;
  llvm::raw_string_ostream os(text);
  all.printAsTextualPipeline(os);
  SmallVector<StringRef> passes;
  llvm::SplitString(text, passes, "(){}, ");
  llvm::StringSet<> skipped;
  bool runs = first.empty();
  for (StringRef pass : passes) {
    runs = (runs || pass == first) && pass != end;
    if (!runs)
      skipped.insert(pass);
  }
  context.registerActionHandler(
      [skipped](function_ref<void()> run, const tracing::Action &action) {
        const auto *execution = dyn_cast<PassExecutionAction>(&action);
        if (!execution || !skipped.contains(execution->getPass().getArgument()))
          run();
      });
}

OwningOpRef<ModuleOp> Subject::copy() {
  return compiled ? compiled->clone() : nullptr;
}

LogicalResult Subject::runToProofsEnd(ModuleOp module, ProofMode proof) {
  warnings.clear();
  errors.clear();
  PipelineOptions own = options;
  own.proof = proof;
  PassManager pm(&context);
  buildLoopPipeline(pm, own);
  runOnly(phase == Phase::Lowered ? kProof : "", kAfterProof);
  return phase == Phase::Lowered && proof == ProofMode::Skip ? success()
                                                             : pm.run(module);
}

Verdict Subject::prove(ModuleOp module) {
  if (failed(runToProofsEnd(module, ProofMode::Attempt)))
    return errors.empty() ? Verdict::Unknown : Verdict::Refuted;
  return warnings.empty() ? Verdict::Proved : Verdict::Checked;
}

bool Subject::lower(ModuleOp module) {
  validation::eraseSources(module);
  return succeeded(runToProofsEnd(module, ProofMode::Skip));
}

std::optional<std::string> Subject::findFault(ModuleOp module) {
  ExecutableOptions own;
  own.target =
      options.processor == Processor::Gpu ? Target::Emulator : Target::Cpu;
  own.compile.proof = ProofMode::Skip;
  own.compile.optimizeHost = false;
  // Keeps the passes in this context.
  own.compile.configure = [](PassManager &) {};
  runOnly(kAfterProof, "");
  std::unique_ptr<Executable> executable = Executable::compile(module, own);
  if (!executable)
    return "it does not compile: " + llvm::join(errors, "; ");
  runOnly("", "");
  for (int64_t misalign : {0, 1}) {
    errors.clear();
    RunResult result = executable->run(inputs, misalign);
    if (result.outcome == Outcome::Success)
      result.outcome = checker->check(result.outputs);
    if (result.outcome == Outcome::Faulted)
      return errors.front();
  }
  return std::nullopt;
}
