//===- Compiler.cpp - From a module to a program or a file ----------------===//
//
//   module --import--> loop IR --cut--> groups --compile, assemble--> program
//                                          `--join--> loop IR, to be printed
//
//===----------------------------------------------------------------------===//

#include "selvage/Target/Compiler.h"

#include "Assemble.h"
#include "CompileGroup.h"
#include "Interface.h"
#include "Linker.h"
#include "Symbol.h"

#include "selvage/AutoSchedule/AutoSchedule.h"
#include "selvage/Pipelines/ScheduleFile.h"
#include "selvage/Target/DeviceCode.h"
#include "selvage/Validate/Validate.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using namespace mlir;
using namespace selvage;

namespace {
/// A function that was imported, and divided into groups.
struct Plan {
  func::FuncOp function;
  sched::ScheduleOp schedule;
  graph::Grouping grouping;
  bool usesRules;
};
} // namespace

static FailureOr<Plan> makePlan(ModuleOp module,
                                const CompileOptions &options) {
  CompileOptions recording = options;
  recording.recordsSource = true;
  if (failed(runStage(buildImportPipeline, module, recording)))
    return failure();
  FailureOr<func::FuncOp> function = selectFunction(module, options.function);
  if (failed(function))
    return failure();
  sched::ScheduleOp schedule = *sched::selectSchedule(*function, "");
  bool usesRules = options.schedule != "none" &&
                   autoschedule::leavesStagesToRules(*function, schedule);
  OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
  if (!schedule)
    schedule = sched::ScheduleOp::create(builder, function->getLoc(), "auto",
                                         function->getName());
  FailureOr<graph::Grouping> grouping =
      autoschedule::planGroups(*function, schedule, usesRules);
  if (failed(grouping))
    return failure();
  // Each group is then its own source.
  if (func::FuncOp source = validation::getSource(*function);
      source && !grouping->isWhole) {
    validation::Steps steps;
    for (const graph::Piece &piece : grouping->pieces)
      steps.nests.append(piece.nests);
    if (failed(validation::validate(source, *function, steps)))
      return failure();
  }
  return Plan{*function, schedule, std::move(*grouping), usesRules};
}

FailureOr<Program> selvage::compile(ModuleOp module,
                                    const CompileOptions &options,
                                    Product product) {
  FailureOr<Plan> plan = makePlan(module, options);
  if (failed(plan))
    return failure();
  std::vector<graph::Group> groups = graph::outlineGroups(
      plan->function, plan->grouping, /*findsConstants=*/true);
  if (func::FuncOp source = validation::getSource(plan->function);
      source && plan->grouping.isWhole) {
    graph::Grouping unscheduled;
    unscheduled.isWhole = true;
    unscheduled.pieces.emplace_back();
    validation::recordSource(
        groups.front().getFunction(),
        graph::outlineGroups(source, unscheduled, /*findsConstants=*/true)
            .front()
            .getFunction());
  }
  return assemble(plan->function, groups, plan->grouping.isWhole,
                  plan->usesRules, options, product);
}

/// Lowers a copy, for the proof's errors alone.
static LogicalResult tryToLower(ModuleOp group, const CompileOptions &options) {
  ScopedDiagnosticHandler quiet(group.getContext(), [](Diagnostic &diagnostic) {
    return failure(diagnostic.getSeverity() == DiagnosticSeverity::Error);
  });
  OwningOpRef<ModuleOp> copy = group.clone();
  return runStage(buildLoopPipeline, *copy, options);
}

/// Leaves one function of final loop IR. Work on constants stays in it.
static LogicalResult lowerToLoops(ModuleOp module,
                                  const CompileOptions &options) {
  FailureOr<Plan> plan = makePlan(module, options);
  if (failed(plan))
    return failure();
  auto lower = [&](ModuleOp group, bool onlySchedules) {
    return withFallback(
        group, plan->usesRules, options.proof, [&](Rules rules) {
          if (failed(scheduleGroup(group, options, rules)))
            return failure();
          if (!onlySchedules)
            return runStage(buildLoopPipeline, group, options);
          return rules == Rules::Tuned && options.proof == ProofMode::Attempt
                     ? tryToLower(group, options)
                     : success();
        });
  };
  if (plan->grouping.isWhole) {
    // The others were applied already.
    DenseSet<Operation *> left(llvm::from_range,
                               plan->grouping.pieces.front().primitives);
    for (Operation &op :
         llvm::make_early_inc_range(llvm::reverse(*plan->schedule.getBody())))
      if (!left.contains(&op))
        op.erase();
    return lower(module, /*onlySchedules=*/false);
  }
  // The loop passes give a buffer of vectors another type, for all its users.
  bool joinsFirst =
      plan->function
          .walk([](loop::IndexedOp op) {
            return WalkResult(
                failure(llvm::any_of(op->getOperandTypes(), [](Type type) {
                  return isa<VectorType>(getElementTypeOrSelf(type));
                })));
          })
          .wasInterrupted();
  std::vector<graph::Group> groups = graph::outlineGroups(
      plan->function, plan->grouping, /*findsConstants=*/true);
  for (graph::Group &group : groups)
    if (failed(lower(*group.module, joinsFirst)))
      return failure();
  graph::joinGroups(plan->function, groups);
  plan->schedule.erase();
  if (joinsFirst)
    return runStage(buildLoopPipeline, module, options);
  validation::eraseSources(module);
  return success();
}

/// Whatever the machine has, since their number may change the cubin.
constexpr size_t kPtxasThreads = 4;

static Artifact toArtifact(StringRef contents) {
  return {llvm::MemoryBuffer::getMemBufferCopy(contents), ""};
}

static Artifact print(ModuleOp module) {
  SmallVector<char, 0> text;
  llvm::raw_svector_ostream(text) << module << "\n";
  return {std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(text)), ""};
}

static llvm::Expected<Artifact> printLLVM(const Program &program) {
  llvm::LLVMContext context;
  llvm::Expected<std::unique_ptr<llvm::Module>> module =
      linkBitcode(program, context);
  if (!module)
    return module.takeError();
  llvm::StripDebugInfo(**module);
  return toArtifact(llvm::to_string(**module));
}

/// Each group names its symbols after itself, so their texts can be joined.
static std::string joinPtx(const Program &program) {
  StringRef header;
  std::string bodies;
  for (const auto &group : program.groups) {
    StringRef text = group->ptx, body = text.split(".address_size 64\n").second;
    if (header.empty() || needsWarpGroups(text))
      header = text.drop_back(body.size());
    bodies += body;
  }
  return header.str() + bodies;
}

static llvm::Expected<Artifact> emitProgram(Program program,
                                            func::FuncOp function,
                                            StringRef arch, EmitKind kind,
                                            StringRef symbol) {
  if (kind == EmitKind::LLVM)
    return printLLVM(program);
  if (kind == EmitKind::Ptx)
    return toArtifact(joinPtx(program));
  if (kind == EmitKind::Cubin) {
    std::string ptx = joinPtx(program);
    llvm::Expected<DeviceTarget> target = DeviceTarget::create(
        needsWarpGroups(ptx) ? StringRef(kWarpGroupArch) : arch);
    if (!target)
      return target.takeError();
    llvm::Expected<Cubin> cubin = target->assemble(
        ptx, std::min<size_t>(program.groups.size(), kPtxasThreads));
    if (!cubin)
      return cubin.takeError();
    return toArtifact(cubin->bytes);
  }
  Artifact artifact{nullptr, writeHeader(program, function, symbol)};
  if (llvm::Error error =
          link(std::move(program), symbol, kind == EmitKind::Shared)
              .moveInto(artifact.contents))
    return error;
  return artifact;
}

static bool isLinked(EmitKind kind) {
  return kind == EmitKind::Object || kind == EmitKind::Shared;
}

StringRef selvage::getDefaultArch(EmitKind kind) {
  return isLinked(kind) ? kPortableArch : kDefaultArch;
}

/// A schedule of the user's may ask for more shared memory than every GPU has.
/// The library is then for those that have as much as the default one.
static FailureOr<Program> compileLibrary(ModuleOp module,
                                         CompileOptions options) {
  if (options.processor == Processor::Cpu || options.arch != kPortableArch)
    return compile(module, options, Product::Library);
  OwningOpRef<ModuleOp> copy = module.clone();
  std::optional<Location> tooLarge;
  {
    ScopedDiagnosticHandler handler(module.getContext(), [&](Diagnostic &said) {
      if (said.getSeverity() != DiagnosticSeverity::Error ||
          !StringRef(said.str()).contains("bytes of shared memory, but"))
        return failure();
      tooLarge = said.getLocation();
      return success();
    });
    FailureOr<Program> program = compile(module, options, Product::Library);
    if (!tooLarge)
      return program;
  }
  options.arch = kDefaultArch;
  FailureOr<Program> program = compile(*copy, options, Product::Library);
  if (succeeded(program))
    emitWarning(*tooLarge)
        << "this needs more than the "
        << getDeviceArch(kPortableArch).maxSharedBytes
        << " bytes of shared memory that every GPU from sm_80 on has, so the "
           "function is compiled for "
        << kDefaultArch << " alone; name the GPUs with --arch";
  return program;
}

FailureOr<Artifact> selvage::emitArtifact(ModuleOp module,
                                          const CompileOptions &options,
                                          EmitKind kind, StringRef symbol) {
  FailureOr<func::FuncOp> function = selectFunction(module, options.function);
  if (failed(function))
    return failure();
  Location loc = function->getLoc();
  if (options.processor == Processor::Cpu &&
      llvm::is_contained({EmitKind::Gpu, EmitKind::Ptx, EmitKind::Cubin}, kind))
    return emitError(loc) << "the CPU has no device code: emit loop, llvm, "
                             "object or shared, or use --target cuda";
  if (kind == EmitKind::Schedule) {
    if (failed(writeOutSchedule(module, options)))
      return failure();
    return print(module);
  }
  if (kind == EmitKind::Loop || kind == EmitKind::Gpu) {
    if (failed(lowerToLoops(module, options)) ||
        (kind == EmitKind::Gpu &&
         failed(runStage(buildUpstreamPipeline, module, options))))
      return failure();
    return print(module);
  }

  if (auto archs = expectedToOptional(findDeviceArchs(options.arch));
      kind == EmitKind::Cubin && archs && archs->size() > 1)
    return emitError(loc) << "a cubin is for one architecture, but '"
                          << options.arch << "' names " << archs->size();
  FailureOr<std::string> prefix = std::string();
  if (isLinked(kind))
    prefix = chooseSymbol(loc, function->getName(), symbol);
  if (failed(prefix))
    return failure();
  FailureOr<Program> program =
      isLinked(kind)
          ? compileLibrary(module, options)
          : compile(module, options,
                    kind == EmitKind::LLVM ? Product::LLVM : Product::Ptx);
  if (failed(program))
    return failure();
  return reportAt(loc, emitProgram(std::move(*program),
                                   *selectFunction(module, options.function),
                                   options.arch, kind, *prefix));
}
