//===- BuildReport.cpp - Watching one compilation -------------------------===//
//
// The report comes from the real pipeline, so it cannot disagree with the code.
// Remarks give the reasons, and the IR is read between passes and primitives.
//
//===----------------------------------------------------------------------===//

#include "selvage/Explain/Report.h"

#include "Costs.h"
#include "Notes.h"
#include "Pseudocode.h"
#include "SampleWarp.h"
#include "SourceNames.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Sched/IR/SchedOps.h"
#include "selvage/Dialect/Sched/Primitives/PrimitiveAction.h"
#include "selvage/Target/DeviceCode.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::explain;
using namespace selvage::loop;

static std::vector<AccessReport> readAccesses(Operation *kernel) {
  std::vector<AccessReport> accesses;
  for (const Access &access : collectAccesses(kernel))
    if (getScope(access.buffer) != Scope::Local)
      accesses.push_back(
          {.line = getLine(access.op),
           .buffer = getDisplayName(access.buffer),
           .text = writeElement(access.buffer, access.indices),
           .scope = getScope(access.buffer),
           .isWrite = access.isWrite,
           .bytes = static_cast<unsigned>(getPackedBytes(access.type)),
           .sample =
               isa<KernelOp>(kernel) ? sampleWarp(access) : std::nullopt});
  return accesses;
}

/// The tests that must pass for `kernel` to run, once earlier versions' failed.
static std::string readDispatch(KernelOp kernel) {
  SmallVector<Condition> conditions;
  for (Operation *op = kernel; auto branch = op->getParentOfType<IfOp>();
       op = branch)
    if (branch.getThenRegion().isAncestor(op->getParentRegion()))
      llvm::append_range(conditions, branch.getConditions());
  return writeConditions(conditions);
}

static KernelReport readKernel(KernelOp kernel) {
  KernelReport report;
  report.line = getLine(kernel);
  report.version = getVersion(*kernel->getParentRegion());
  report.condition = readDispatch(kernel);
  for (unsigned axis = 0; axis < 3; ++axis) {
    report.grid[axis] = kernel.getExtent(kBlockAxes[axis]).str();
    report.block[axis] = getLaunchedThreads(kernel, kThreadAxes[axis]);
  }
  report.sharedBytes = countSharedBytes(kernel);
  report.indexBits = kernel.getIndex32() ? 32 : 64;
  report.accesses = readAccesses(kernel);
  return report;
}

static void addStages(func::FuncOp function, std::vector<StageName> &stages) {
  llvm::StringSet<> seen;
  function.walk([&](StageOp stage) {
    if (seen.insert(stage.getStageName()).second)
      stages.push_back({getLine(stage), stage.getStageName().str()});
  });
}

namespace {
/// Outlives the compilation's listeners, which only point to it.
struct Recorder {
  void beforePass(StringRef pass, Operation *op);
  void afterAction(const tracing::Action &action);
  void addStep(Location loc, StringRef primitive, func::FuncOp function);
  void findRule(Operation *scope, KernelReport &kernel) const;
  void addGroup(func::FuncOp function);
  void settle() {
    settled = {report.notes.size(), report.stages.size(), report.steps.size(),
               report.nest.size()};
  }
  /// Forgets a group that failed, since a fallback may take its place.
  void rollBack() {
    report.notes.resize(settled.notes);
    report.stages.resize(settled.stages);
    report.steps.resize(settled.steps);
    report.nest.resize(settled.nest);
    rules.clear();
  }

  /// Of the function.
  Location home;
  Report report = {};
  bool recordsSteps = false;
  /// False while the automatic rules try primitives out.
  bool isScheduling = false;
  /// Those of the source, before the function is cut into groups.
  std::vector<StageName> imported = {};
  /// By stage: its rule, and the configuration.
  llvm::StringMap<std::pair<std::string, std::string>> rules = {};
  /// Of the group that is being compiled.
  double cost = 0;
  /// By the name of their group's function.
  llvm::StringMap<std::pair<GroupReport, std::vector<KernelReport>>> groups =
      {};
  /// How much of the report is from before the group that is being compiled.
  struct {
    size_t notes = 0, stages = 0, steps = 0, nest = 0;
  } settled = {};
};

struct PassListener : PassInstrumentation {
  explicit PassListener(std::shared_ptr<Recorder> recorder)
      : recorder(std::move(recorder)) {}
  void runBeforePass(Pass *pass, Operation *op) override {
    recorder->beforePass(pass->getArgument(), op);
  }
  void runAfterPass(Pass *pass, Operation *op) override {
    if (pass->getArgument() == "convert-linalg-to-loop")
      op->walk([&](func::FuncOp function) {
        addStages(function, recorder->imported);
      });
    if (llvm::is_contained({"convert-linalg-to-loop", "loop-unroll"},
                           pass->getArgument()))
      recorder->settle();
  }
  void runAfterPassFailed(Pass *, Operation *) override {
    recorder->rollBack();
  }
  std::shared_ptr<Recorder> recorder;
};

struct RemarkListener : remark::detail::MLIRRemarkStreamerBase {
  explicit RemarkListener(std::shared_ptr<Recorder> recorder)
      : recorder(std::move(recorder)) {}
  void streamOptimizationRemark(const remark::detail::Remark &remark) override {
    Note &note =
        recorder->report.notes.emplace_back(readRemark(remark, recorder->home));
    if (note.topic == "rule")
      recorder->rules[note.metrics["stage"]] = {note.metrics["rule"],
                                                note.metrics["configuration"]};
  }
  std::shared_ptr<Recorder> recorder;
};
} // namespace

void Recorder::addStep(Location loc, StringRef primitive,
                       func::FuncOp function) {
  if (recordsSteps)
    report.steps.push_back(
        {getLine(loc, home), primitive.str(), writePseudocode(function)});
}

void Recorder::beforePass(StringRef pass, Operation *op) {
  func::FuncOp function;
  op->walk<WalkOrder::PreOrder>([&](func::FuncOp candidate) {
    if (candidate.isPublic())
      function = candidate;
    return WalkResult::skip();
  });
  if (!function)
    return;
  if (std::exchange(isScheduling, pass == "sched-apply"))
    addStages(function, report.stages);
  if (isScheduling) {
    addStep(function.getLoc(), "no schedule", function);
    cost = estimateCost(function);
  } else if (pass == "loop-vectorize") {
    llvm::append_range(report.nest, writePseudocode(function));
  } else if (pass == "loop-remark-kernels") {
    addGroup(function);
  }
}

void Recorder::addGroup(func::FuncOp function) {
  GroupReport group{std::exchange(cost, 0),
                    "skipped",
                    settled.nest,
                    report.nest.size() - settled.nest,
                    {}};
  for (Note &note : llvm::drop_begin(report.notes, settled.notes)) {
    group.lines.insert(note.line);
    if (note.metrics.contains("verdict") &&
        (group.verdict == "skipped" || group.verdict == "proved"))
      group.verdict = note.metrics["verdict"];
  }
  std::vector<KernelReport> own;
  function.walk([&](KernelOp kernel) {
    findRule(kernel, own.emplace_back(readKernel(kernel)));
  });
  function.walk([&](Operation *op) {
    if (report.target != "cpu")
      return WalkResult::interrupt();
    if (!isa<StepOp>(op) && !(isa<StoreOp>(op) && kAlgorithm.isOn(function)))
      return WalkResult::advance();
    KernelReport &whole = own.emplace_back();
    whole.name = function.getName();
    whole.line = getLine(op);
    whole.accesses = readAccesses(function);
    findRule(function, whole);
    return WalkResult::interrupt();
  });
  if (!own.empty())
    groups[function.getName()] = {std::move(group), std::move(own)};
  rules.clear();
}

void Recorder::afterAction(const tracing::Action &action) {
  if (!isScheduling || !isa<sched::PrimitiveAction>(action))
    return;
  auto *primitive = cast<Operation *>(action.getContextIRUnits()[0]);
  if (!isa<sched::GetLoopsOp>(primitive))
    addStep(
        primitive->getLoc(), llvm::to_string(*primitive),
        cast<func::FuncOp>(cast<Operation *>(action.getContextIRUnits()[1])));
}

/// A stage that a primitive made is named after its origin, as `B.rhs` is.
/// The stage with the most loops does the most work, so its rule counts.
void Recorder::findRule(Operation *scope, KernelReport &kernel) const {
  // An algorithm may leave no stage, but one rule has taken its whole group.
  auto function = dyn_cast<func::FuncOp>(scope);
  if (!function)
    function = scope->getParentOfType<func::FuncOp>();
  if (kAlgorithm.isOn(function) && !rules.empty()) {
    std::tie(kernel.rule, kernel.configuration) = rules.begin()->second;
    return;
  }
  size_t most = 0;
  scope->walk([&](StepOp step) {
    auto domain = step.getDomain().getDefiningOp<DomainOp>();
    StringRef name = domain.getStageName();
    while (!rules.contains(name) && name.contains('.'))
      name = name.rsplit('.').first;
    if (rules.contains(name) &&
        (kernel.rule.empty() || domain.getRank() > most)) {
      std::tie(kernel.rule, kernel.configuration) = rules.at(name);
      most = domain.getRank();
    }
  });
}

/// The group's module holds its kernels in the order of the loop IR.
static void addKernels(Report &report, const GroupCode &group,
                       MutableArrayRef<KernelReport> kernels, StringRef arch) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> device =
      cantFail(llvm::parseBitcodeFile({group.bitcode, "kernels"}, context));
  auto functions =
      llvm::make_filter_range(*device, [](llvm::Function &function) {
        return function.getCallingConv() == llvm::CallingConv::PTX_Kernel;
      });
  for (auto [kernel, function] : llvm::zip(kernels, functions))
    kernel.name = function.getName();
  if (llvm::Expected<DeviceCode> code = compileDevice(*device, arch)) {
    for (KernelReport &kernel : kernels)
      for (const KernelResources &resources : code->cubin.kernels)
        if (resources.name == kernel.name)
          kernel.resources = resources;
  } else {
    report.assemblerError = llvm::toString(code.takeError());
  }
  llvm::append_range(report.kernels, kernels);
}

/// Equal groups were compiled once, under the names of the first.
static void addGroups(Recorder &recorder, const Program &program,
                      StringRef arch) {
  Report &report = recorder.report;
  std::vector<int64_t> uses(program.groups.size());
  for (const Program::Step &step : program.steps) {
    if (step.runsInPlace)
      continue;
    ++uses[step.group];
    report.launches += program.groups[step.group]->launches;
  }
  for (auto [group, count] : llvm::zip_equal(program.groups, uses)) {
    auto found = recorder.groups.find(group->function);
    if (found == recorder.groups.end() ||
        (report.target != "cpu" && group->launches == 0))
      continue;
    auto &[whole, kernels] = found->second;
    for (KernelReport &kernel : kernels) {
      kernel.uses = count;
      kernel.group = report.groups.size();
    }
    report.groups.emplace_back(whole).cost *= static_cast<double>(count);
    if (report.target == "cpu")
      llvm::append_range(report.hostCode, kernels);
    else
      addKernels(report, *group, kernels, arch);
  }
  if (program.steps.size() > program.groups.size())
    report.stages = recorder.imported;
}

static void quoteSource(Report &report, ArrayRef<StringRef> lines) {
  auto quote = [&](unsigned line) {
    if (line >= 1 && line <= lines.size())
      report.source[line] = lines[line - 1].trim();
  };
  for (const Note &note : report.notes)
    quote(note.line);
  // A primitive that the user wrote is shown with the user's handles.
  for (Step &step : report.steps) {
    StringRef printed = step.primitive;
    StringRef name = printed.substr(printed.find("sched.")).split(' ').first;
    if (!name.empty() && step.line - 1 < lines.size() &&
        lines[step.line - 1].contains((name + " ").str()))
      step.primitive = lines[step.line - 1].trim();
  }
}

FailureOr<Report> explain::buildReport(ModuleOp module, CompileOptions options,
                                       const ReportOptions &reportOptions) {
  FailureOr<func::FuncOp> function = selectFunction(module, options.function);
  if (failed(function))
    return failure();
  auto recorder = std::make_shared<Recorder>(Recorder{function->getLoc()});
  recorder->recordsSteps = reportOptions.recordsSteps;
  Report &report = recorder->report;
  report.file = reportOptions.file;
  report.function = function->getName();
  report.target = options.processor == Processor::Gpu ? options.arch : "cpu";

  SmallVector<StringRef> lines;
  // A front end's locations name lines of its own source, which is not at hand.
  if (auto place = function->getLoc()->findInstanceOf<FileLineColLoc>()) {
    if (place.getFilename() == reportOptions.file)
      reportOptions.text.split(lines, '\n');
    report.file = place.getFilename().str();
  }
  SourceNames names = findSourceNames(*function, lines);

  module.getContext()->registerActionHandler(
      [recorder](function_ref<void()> run, const tracing::Action &action) {
        run();
        recorder->afterAction(action);
      });
  remark::RemarkCategories categories;
  categories.analysis = kRemarkCategory.str();
  if (failed(remark::enableOptimizationRemarks(
          *module.getContext(), std::make_unique<RemarkListener>(recorder),
          std::make_unique<remark::RemarkEmittingPolicyAll>(), categories)))
    return failure();
  options.configure = [&](PassManager &pm) {
    pm.addInstrumentation(std::make_unique<PassListener>(recorder));
  };
  FailureOr<Program> program = compile(module, options, Product::Kernels);
  if (failed(program))
    return failure();
  // The variants that run in place come last, and are not reported.
  if (!program->pairs.empty())
    recorder->rollBack();
  addGroups(*recorder, *program, options.arch);
  report.pairs = program->pairs;
  editNotes(report);
  applySourceNames(names, report);
  quoteSource(report, lines);
  return std::move(report);
}
