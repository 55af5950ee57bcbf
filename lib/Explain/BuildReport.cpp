//===- BuildReport.cpp - Watching one compilation -------------------------===//
//
// The report comes from the real pipeline, so it cannot disagree with the code.
// Remarks give the reasons, and an instrumentation reads the IR between passes.
//
//===----------------------------------------------------------------------===//

#include "selvage/Explain/Report.h"

#include "Notes.h"
#include "Pseudocode.h"
#include "SampleWarp.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "llvm/IR/DebugInfo.h"

#include <set>

using namespace mlir;
using namespace selvage;
using namespace selvage::explain;
using namespace selvage::loop;

static std::vector<Precondition> readPreconditions(func::FuncOp function) {
  std::vector<Precondition> preconditions;
  std::set<std::pair<unsigned, std::string>> seen;
  function.walk([&](RequireOp require) {
    Precondition found{getLine(require.getLoc()),
                       writeConditions(require.getConditions()),
                       require.getMessage().str(),
                       require->getParentOfType<KernelOp>() != nullptr};
    if (seen.emplace(found.line, found.condition).second)
      preconditions.push_back(found);
  });
  return preconditions;
}

static std::vector<AccessReport> readAccesses(KernelOp kernel) {
  std::vector<AccessReport> accesses;
  for (const Access &access : collectAccesses(kernel))
    if (getScope(access.buffer) != Scope::Local)
      accesses.push_back(
          {.line = getLine(access.op->getLoc()),
           .buffer = getDisplayName(access.buffer),
           .text = writeElement(access.buffer, access.indices),
           .scope = getScope(access.buffer),
           .isWrite = access.isWrite,
           .bytes = static_cast<unsigned>(getPackedBytes(access.type)),
           .sample = sampleWarp(access)});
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
  report.line = getLine(kernel.getLoc());
  report.version = getVersion(*kernel->getParentRegion());
  report.condition = readDispatch(kernel);
  for (unsigned axis = 0; axis < 3; ++axis) {
    report.grid[axis] = kernel.getExtent(kBlockAxes[axis]).str();
    report.block[axis] = kernel.getExtent(kThreadAxes[axis]).getConstantTerm();
  }
  kernel.walk([&](AllocOp alloc) {
    if (getScope(alloc) == Scope::Shared)
      report.sharedBytes += product(alloc.getSizes()).getConstantTerm() *
                            getPackedBytes(alloc.getType().getElementType());
  });
  report.accesses = readAccesses(kernel);
  return report;
}

namespace {
/// Outlives the compilation's listeners, which only point to it.
struct Recorder {
  void beforePass(StringRef pass, Operation *op);
  void onRemark(const remark::detail::Remark &remark);
  void addStep(unsigned line, StringRef primitive);

  Report report;
  bool recordsSteps = false;
  /// While the schedule is applied.
  func::FuncOp scheduled;
};

struct PassListener : PassInstrumentation {
  explicit PassListener(std::shared_ptr<Recorder> recorder)
      : recorder(std::move(recorder)) {}
  void runBeforePass(Pass *pass, Operation *op) override {
    recorder->beforePass(pass->getArgument(), op);
  }
  std::shared_ptr<Recorder> recorder;
};

struct RemarkListener : remark::detail::MLIRRemarkStreamerBase {
  explicit RemarkListener(std::shared_ptr<Recorder> recorder)
      : recorder(std::move(recorder)) {}
  void streamOptimizationRemark(const remark::detail::Remark &remark) override {
    recorder->onRemark(remark);
  }
  std::shared_ptr<Recorder> recorder;
};
} // namespace

void Recorder::addStep(unsigned line, StringRef primitive) {
  if (recordsSteps && scheduled)
    report.steps.push_back({line, primitive.str(), writePseudocode(scheduled)});
}

void Recorder::beforePass(StringRef pass, Operation *op) {
  func::FuncOp function;
  op->walk<WalkOrder::PreOrder>([&](func::FuncOp candidate) {
    if (candidate.getName() == report.function)
      function = candidate;
    return WalkResult::skip();
  });
  if (!function)
    return;
  if (pass == "sched-apply") {
    scheduled = function;
    addStep(getLine(function.getLoc()), "no schedule");
  } else if (pass == "loop-vectorize") {
    report.nest = writePseudocode(function);
  } else if (pass == "loop-unroll") {
    // Last, but for unrolling, which would only repeat each access.
    report.preconditions = readPreconditions(function);
    function.walk(
        [&](KernelOp kernel) { report.kernels.push_back(readKernel(kernel)); });
  }
}

void Recorder::onRemark(const remark::detail::Remark &remark) {
  Note note = readRemark(remark);
  if (note.topic == "primitive")
    addStep(note.line, note.text);
  else
    report.notes.push_back(std::move(note));
}

static llvm::Expected<Cubin> assemble(llvm::Module &kernels, StringRef arch) {
  llvm::Expected<DeviceTarget> target = DeviceTarget::create(arch);
  if (!target)
    return target.takeError();
  llvm::StripDebugInfo(kernels);
  if (llvm::Error error = target->optimize(kernels))
    return error;
  llvm::Expected<std::string> ptx = target->emitPtx(kernels);
  if (!ptx)
    return ptx.takeError();
  return target->assemble(*ptx);
}

/// The device module holds the kernels in the order of the loop IR.
static void addResources(Report &report, llvm::Module &device, StringRef arch) {
  auto functions =
      llvm::make_filter_range(device, [](llvm::Function &function) {
        return function.getCallingConv() == llvm::CallingConv::PTX_Kernel;
      });
  for (auto [kernel, function] : llvm::zip(report.kernels, functions))
    kernel.name = function.getName();
  llvm::Expected<Cubin> cubin = assemble(device, arch);
  if (!cubin) {
    report.assemblerError = llvm::toString(cubin.takeError());
    return;
  }
  for (KernelReport &kernel : report.kernels)
    for (const KernelResources &resources : cubin->kernels)
      if (resources.name == kernel.name)
        kernel.resources = resources;
}

static void quoteSource(Report &report, StringRef text) {
  SmallVector<StringRef> lines;
  text.split(lines, '\n');
  auto quote = [&](unsigned line) {
    if (line >= 1 && line <= lines.size())
      report.source[line] = lines[line - 1].trim();
  };
  for (const Note &note : report.notes)
    quote(note.line);
  for (const Step &step : report.steps)
    quote(step.line);
}

FailureOr<Report> explain::buildReport(ModuleOp module, CompileOptions options,
                                       const ReportOptions &reportOptions) {
  FailureOr<func::FuncOp> function = selectFunction(module, options.function);
  if (failed(function))
    return failure();
  auto recorder = std::make_shared<Recorder>();
  recorder->recordsSteps = reportOptions.recordsSteps;
  Report &report = recorder->report;
  report.file = reportOptions.file;
  report.function = function->getName();
  report.target = options.processor == Processor::Gpu ? options.arch : "cpu";

  remark::RemarkCategories categories;
  categories.analysis = kRemarkCategory.str();
  if (failed(remark::enableOptimizationRemarks(
          *module.getContext(), std::make_unique<RemarkListener>(recorder),
          std::make_unique<remark::RemarkEmittingPolicyAll>(), categories)))
    return failure();
  options.configure = [&](PassManager &pm) {
    pm.addInstrumentation(std::make_unique<PassListener>(recorder));
  };
  llvm::LLVMContext context;
  FailureOr<Program> program = compile(module, options, context);
  if (failed(program))
    return failure();

  if (program->device)
    addResources(report, *program->device, options.arch);
  editNotes(report);
  quoteSource(report, reportOptions.text);
  return std::move(report);
}
