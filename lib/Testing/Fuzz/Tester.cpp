//===- Tester.cpp - Compiles, runs and checks cases -----------------------===//
//
// Every drawn program is valid, and every input meets its preconditions. So the
// only refusals that pass are those at a line of the schedule.
//
//===----------------------------------------------------------------------===//

#include "Tester.h"

#include "Disable.h"
#include "selvage/Conversion/LinalgToLoop/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"
#include "selvage/Execution/Inputs.h"

#include "mlir/Parser/Parser.h"
#include "selvage/Verify/Unproved.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;
using namespace selvage::fuzz;

/// Stands in the list of unproved properties until the proof gives a verdict.
static constexpr const char *kNoProof = "everything";

struct Tester::Subject {
  ProgramText program;
  OwningOpRef<ModuleOp> module;
  std::array<std::vector<Array>, kRuns> inputs;
  std::array<std::optional<Checker>, kRuns> checkers;
};

namespace {
/// Collects the properties that the proof tried and failed to show.
class ProofListener : public remark::detail::MLIRRemarkStreamerBase {
public:
  explicit ProofListener(Verdict &verdict) : verdict(verdict) {}

  void streamOptimizationRemark(const remark::detail::Remark &remark) override {
    llvm::StringMap<StringRef> metrics;
    for (const remark::detail::Remark::Arg &argument : remark.getArgs())
      metrics[argument.key] = argument.val;
    if (remark.getRemarkName() != "proof" || !metrics.contains("verdict"))
      return;
    verdict.unproved.erase(kNoProof);
    verdict.isRefuted |= metrics["verdict"] == "refuted";
    if (metrics["verdict"] != "proved" && metrics["verdict"] != "trusted")
      verdict.unproved.insert(metrics["property"].str());
  }

private:
  Verdict &verdict;
};
} // namespace

Tester::Tester(const FuzzOptions &options)
    : proof(options.disabled == Disabled::Nothing ? options.proof
                                                  : ProofMode::Skip),
      assembles(options.assemble), isUnchecked(!options.unchecked.empty()),
      context(MLIRContext::Threading::DISABLED) {
  DialectRegistry registry;
  registerDialects(registry);
  sched::registerPrimitives(registry);
  context.appendDialectRegistry(registry);
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler(
      [this](Diagnostic &diagnostic) { record(diagnostic); });
  remark::RemarkCategories categories;
  categories.analysis = loop::kRemarkCategory;
  (void)remark::enableOptimizationRemarks(
      context, std::make_unique<ProofListener>(verdict),
      std::make_unique<remark::RemarkEmittingPolicyAll>(), categories);
  disable(options.disabled, context);
  if (isUnchecked)
    skipRefusals(options.unchecked, context);
}

Tester::~Tester() = default;

void Tester::record(Diagnostic &diagnostic) {
  // A later verdict, of another group or of the generic rule, does not undo it.
  if (loop::isUnproved(diagnostic))
    verdict.unproved.insert("refused");
  if (StringRef(diagnostic.str()).contains("could not be proved safe"))
    verdict.unproved.insert("tuned code");
  if (error || diagnostic.getSeverity() != DiagnosticSeverity::Error)
    return;
  // Such a schedule is refused, but it is run all the same.
  if (loop::isUnproved(diagnostic) && proof != ProofMode::Require) {
    isUnproved = true;
    return;
  }
  error = {diagnostic.str()};
  if (auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>())
    error->line = place.getLine() - llvm::count(subject->program.text, '\n');
}

void Tester::setProgram(const std::vector<Node> &nodes) {
  error.reset();
  subject = std::make_unique<Subject>();
  subject->program = buildProgram(nodes, context);
  subject->module =
      parseSourceString<ModuleOp>(subject->program.text, &context);
  for (size_t run = 0; run < kRuns && !error; ++run) {
    auto function = subject->module->lookupSymbol<func::FuncOp>(kFunctionName);
    InputOptions options{subject->program.inputs[run], /*seed=*/0,
                         IntegerRange{-kLargestInput, kLargestInput}};
    if (auto inputs = makeInputs(function, options); succeeded(inputs))
      subject->inputs[run] = std::move(*inputs);
    std::optional<Checker> &checker = subject->checkers[run];
    if (run == 0)
      checker.emplace(function, subject->inputs[run], Liberties());
    else
      checker.emplace(*subject->checkers[0], subject->inputs[run]);
  }
  if (error)
    llvm::report_fatal_error("a drawn program is invalid: " +
                             Twine(error->message));
}

OwningOpRef<ModuleOp> Tester::importProgram() {
  OwningOpRef<ModuleOp> module = subject->module->clone();
  PassManager pm(&context);
  pm.addPass(
      createConvertLinalgToLoopPass({.function = "", .everyFunction = true}));
  if (failed(pm.run(*module)))
    return nullptr;
  auto function = module->lookupSymbol<func::FuncOp>(kFunctionName);
  if (failed(sched::beginPrimitives(function, function.getLoc())))
    return nullptr;
  return module;
}

void Tester::fail(StringRef kind, size_t run) {
  verdict.failure = {kind.str(), error ? error->message : "no message",
                     int64_t(run)};
}

void Tester::runAndCheck(const Case &sample, Executable &executable) {
  for (auto [run, inputs, checker] :
       llvm::enumerate(subject->inputs, subject->checkers)) {
    RunResult result = executable.run(inputs, sample.getMisalign(run));
    if (result.outcome == Outcome::Faulted)
      return fail("fault", run);
    if (result.outcome == Outcome::Refused) {
      // A size may pass the bound that a schedule assumed for it.
      std::optional<size_t> step = findStep(sample.steps, error->line);
      if (!step || sample.steps[*step].primitive != "assume")
        return fail("refused input", run);
      verdict.refusedStep = step;
      return;
    }
    if (Outcome outcome = checker->check(result.outputs);
        outcome != Outcome::Success)
      return fail(outcome == Outcome::Faulted ? "wrong result" : "no reference",
                  run);
    const Agreement &agreement = checker->getAgreement();
    verdict.identicalValues += agreement.identical;
    verdict.openValues += agreement.unconstrained;
    verdict.isInconclusive |= agreement.isInconclusive;
    verdict.values +=
        agreement.identical + agreement.bounded + agreement.unconstrained;
  }
}

namespace {
/// Notes the innermost pass that failed.
struct FailureWatch : PassInstrumentation {
  explicit FailureWatch(std::string &name) : name(name) {}
  void runAfterPassFailed(Pass *pass, Operation *) override {
    if (name.empty())
      name = pass->getArgument();
  }
  std::string &name;
};
} // namespace

/// The emulator stops before instruction selection, and this goes on from
/// there.
void Tester::assemble(const Case &sample) {
  for (const char *arch : {"sm_80", "sm_90"}) {
    OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
        subject->program.text + sample.getScheduleText(), &context,
        "case.mlir");
    CompileOptions options;
    options.arch = arch;
    options.proof = ProofMode::Skip;
    error.reset();
    if (!verdict.failure &&
        failed(
            emitArtifact(*module, options, EmitKind::Cubin, /*symbol=*/"")) &&
        !StringRef(error->message).contains("bytes of shared memory"))
      fail("no cubin");
  }
}

Verdict Tester::test(const Case &sample, function_ref<void()> beforeRun) {
  error.reset();
  bool isAffine = subject->program.isAffine();
  verdict = {.unproved = {kNoProof},
             .isProvable = isAffine && proof != ProofMode::Skip};
  std::string failedPass;
  ExecutableOptions options;
  options.target = sample.onGpu ? Target::Emulator : Target::Cpu;
  options.compile.optimizeHost = false;
  options.compile.proof =
      isAffine ? proof : std::min(proof, ProofMode::Attempt);
  options.compile.configure = [&](PassManager &pm) {
    pm.enableVerifier();
    pm.addInstrumentation(std::make_unique<FailureWatch>(failedPass));
  };
  OwningOpRef<ModuleOp> module;
  auto compile = [&] {
    isUnproved = false;
    module = parseSourceString<ModuleOp>(subject->program.text +
                                             sample.getScheduleText(),
                                         &context, "case.mlir");
    return module ? Executable::compile(*module, options) : nullptr;
  };
  std::unique_ptr<Executable> executable = compile();
  bool isProofsError = verdict.isRefuted || (isUnproved && !error);
  if (isUnchecked && !executable && isProofsError)
    return {.isCaught = true};
  if (!executable && isUnproved && !error) {
    options.compile.proof = ProofMode::Skip;
    executable = compile();
  }
  if (executable) {
    if (beforeRun)
      beforeRun();
    runAndCheck(sample, *executable);
    // A run-time check may report what the proof could not rule out.
    if (isUnchecked && verdict.failure && verdict.unproved.contains("bounds"))
      return {.isCaught = true};
    if (assembles && sample.onGpu)
      assemble(sample);
    return verdict;
  }
  // The proof failing, or IR that does not verify, is never a schedule's fault.
  if (error && !verdict.isRefuted && failedPass != "loop-verify-safety" &&
      !StringRef(error->message).contains("' op "))
    verdict.refusedStep = findStep(sample.steps, error->line);
  if (!verdict.refusedStep && isUnchecked)
    return {.isAbandoned = true};
  if (!verdict.refusedStep)
    fail(failedPass.empty() ? "error" : "error in " + failedPass);
  return verdict;
}
