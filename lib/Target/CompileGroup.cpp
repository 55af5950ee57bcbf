//===- CompileGroup.cpp - One fusion group, from loop IR to code ----------===//
//
//   loop IR --schedule, passes--> llvm dialect --+--> kernels --> PTX --> cubin
//                  `--> preparations             `--> plan and run --> object
//
//===----------------------------------------------------------------------===//

#include "CompileGroup.h"

#include "ArchLimits.h"
#include "Host.h"
#include "Parts.h"
#include "Workers.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/Transforms/Passes.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "selvage/Analysis/Memory/InPlace.h"
#include "selvage/Analysis/Reduction/Contraction.h"
#include "selvage/AutoSchedule/AutoSchedule.h"
#include "selvage/Conversion/LoopCommon/FunctionLayout.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"
#include "selvage/Graph/Constants.h"
#include "selvage/Target/DeviceCode.h"
#include "selvage/Validate/Validate.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace mlir;
using namespace selvage;

LogicalResult selvage::runStage(PipelineBuilder *build, ModuleOp module,
                                const CompileOptions &options) {
  PassManager pm(module.getContext());
  // Verifying after every pass takes a quarter of the whole time, so only the
  // tests ask for it.
  pm.enableVerifier(llvm::sys::Process::GetEnv("SELVAGE_VERIFY_EACH") == "1");
  build(pm, options);
  if (options.configure)
    options.configure(pm);
  return success(succeeded(pm.run(module)) && succeeded(verify(module)));
}

static func::FuncOp getFunction(ModuleOp module) {
  return *llvm::find_if(module.getOps<func::FuncOp>(),
                        [](func::FuncOp one) { return one.isPublic(); });
}

LogicalResult selvage::scheduleGroup(ModuleOp module,
                                     const CompileOptions &options,
                                     Rules rules) {
  func::FuncOp function = getFunction(module);
  if (int64_t ops = loop::countOps(function); ops > sched::kMaxOps)
    return function.emitError() << "a fusion group has " << ops
                                << " ops, but the limit is " << sched::kMaxOps;
  if (options.proof != ProofMode::Skip && !validation::getSource(function))
    validation::recordSource(function, function);
  if (rules != Rules::None)
    autoschedule::applyRules(function, sched::getSchedules(function).front(),
                             getRuleOptions(options),
                             /*isFallback=*/rules == Rules::Generic);
  CompileOptions own = options;
  own.isOneGroup = true;
  return runStage(buildApplyPipeline, module, own);
}

std::vector<std::string> selvage::describeChecks(ModuleOp module) {
  std::vector<std::string> checks;
  getFunction(module).walk([&](Operation *op) {
    if (isa<loop::RequireOp, loop::FailOp>(op))
      checks.push_back(describeFailure(op));
  });
  return checks;
}

static void hoistConstants(func::FuncOp function, GroupCode &code) {
  unsigned output = function.getNumArguments();
  for (graph::Preparation &hoisted : graph::hoistPreparations(function)) {
    SmallVector<unsigned> positions = hoisted.inputs;
    positions.push_back(output++);
    validation::recordPreparation(function, getFunction(*hoisted.module),
                                  positions);
    GroupCode::Preparation &preparation = code.preparations.emplace_back();
    llvm::raw_string_ostream os(preparation.source);
    hoisted.module->print(os, OpPrintingFlags().printGenericOpForm());
    llvm::append_range(preparation.inputs, hoisted.inputs);
  }
}

/// A call runs only one of a nest's versions or alternatives.
static int64_t countLaunches(Region &region) {
  int64_t count = 0;
  for (Operation &op : region.getOps()) {
    int64_t most = isa<loop::KernelOp>(op);
    for (Region &inner : op.getRegions())
      most = std::max(most, countLaunches(inner));
    count += most;
  }
  return count;
}

static void describe(const Signature &signature, ArrayRef<std::string> checks,
                     GroupCode &code) {
  auto add = [](std::vector<GroupCode::Buffer> &list, ArrayRef<Parameter> all) {
    for (const Parameter &one : all)
      list.push_back({llvm::to_string(one.type), one.lanes, one.isWritten});
  };
  add(code.arguments, signature.arguments);
  add(code.results, signature.results);
  add(code.temporaries, signature.temporaries);
  for (const std::string &message : signature.failures) {
    const std::string *check = llvm::find(checks, message);
    code.checks.push_back(check == checks.end() ? -1 : check - checks.begin());
    code.messages.push_back(check == checks.end() ? message : "");
  }
  code.failsOnDevice = signature.failsOnDevice;
}

/// Takes `kernels` out of its module. Line info lets the emulator name the
/// source of a fault.
static std::unique_ptr<llvm::Module>
translateKernels(gpu::GPUModuleOp kernels, llvm::LLVMContext &context) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(kernels.getLoc());
  module->getBodyRegion().takeBody(kernels.getBodyRegion());
  kernels.erase();
  // Upstream's pass takes each part of an inlined op's location for a line.
  module->walk([](Operation *op) {
    auto line = op->getLoc()->findInstanceOf<FileLineColLoc>();
    op->setLoc(line ? Location(line) : UnknownLoc::get(op->getContext()));
  });
  PassManager pm(module->getContext());
  pm.enableVerifier(false);
  pm.addPass(LLVM::createDIScopeForLLVMFuncOpPass());
  if (failed(pm.run(*module)))
    return nullptr;
  std::unique_ptr<llvm::Module> translated =
      translateModuleToLLVMIR(*module, context, "kernels");
  if (!translated)
    return nullptr;
  // The dialect cannot say that a warp runs inline PTX together, nor that
  // unrolling a loop of waits gains nothing.
  for (llvm::Function &function : *translated)
    for (llvm::Instruction &inst : llvm::instructions(function))
      if (auto *call = dyn_cast<llvm::CallInst>(&inst);
          call && call->isInlineAsm() && call->mayHaveSideEffects()) {
        call->setConvergent();
        call->setCannotDuplicate();
      }
  return translated;
}

static std::string writeBitcode(const llvm::Module &module) {
  std::string bitcode;
  llvm::raw_string_ostream os(bitcode);
  llvm::WriteBitcodeToFile(module, os, /*ShouldPreserveUseListOrder=*/true);
  return bitcode;
}

static llvm::Error generateDevice(llvm::Module &kernels,
                                  const GroupOptions &options,
                                  GroupCode &code) {
  Product product = options.product;
  if (product == Product::Kernels || product == Product::Emulation) {
    code.bitcode = writeBitcode(kernels);
    return llvm::Error::success();
  }
  if (kernels.empty() && product == Product::Library)
    return llvm::Error::success();
  llvm::Expected<DeviceCode> device =
      compileDevice(kernels, options.compile.arch,
                    product == Product::LLVM ? EmitKind::LLVM : EmitKind::Ptx);
  if (!device)
    return device.takeError();
  if (product == Product::LLVM)
    code.bitcode = writeBitcode(kernels);
  if (product != Product::Library) {
    code.ptx = std::move(device->ptx);
    return llvm::Error::success();
  }
  for (const llvm::Function &function : kernels)
    if (function.getCallingConv() == llvm::CallingConv::PTX_Kernel)
      code.kernels.push_back(function.getName().str());
  return makeBinaries(device->ptx, options.compile.arch, code.notFor != 0)
      .moveInto(code.binaries);
}

static void setProcessor(llvm::Function &function, const HostCpu &cpu) {
  // With no `target-cpu`, a JIT would add the features of its own machine.
  if (llvm::Triple(llvm::sys::getProcessTriple()).isX86_64())
    function.addFnAttr("target-cpu", "x86-64");
  function.addFnAttr("tune-cpu", cpu.name);
  function.addFnAttr("target-features", cpu.features);
  function.addFnAttr("prefer-vector-width",
                     std::to_string(8 * cpu.vectorBytes));
}

static llvm::Error generateHost(llvm::Module &host, const Signature &signature,
                                const GroupOptions &options, GroupCode &code) {
  HostCpu cpu = getHostCpu(options.compile.cpu);
  for (llvm::Function &function : host)
    if (!function.isDeclaration())
      setProcessor(function, cpu);
  llvm::internalizeModule(host,
                          [](const llvm::GlobalValue &) { return false; });
  for (auto [old, name] :
       {std::pair(signature.getPlanName(), code.getPlanName()),
        std::pair(signature.getRunName(), code.getRunName())}) {
    llvm::Function *entry = host.getFunction(getPackedName(old));
    entry->setName(name);
    entry->setLinkage(llvm::GlobalValue::ExternalLinkage);
    entry->setVisibility(llvm::GlobalValue::HiddenVisibility);
  }
  // For the emulator, the host only tests sizes and launches.
  bool optimizes =
      options.compile.optimizeHost && (options.product != Product::Emulation);
  llvm::Expected<HostTarget> target = HostTarget::create(optimizes);
  if (!target)
    return target.takeError();
  if (llvm::Error error = target->optimize(host))
    return error;
  if (options.product != Product::LLVM)
    return target->emitObject(host).moveInto(code.object);
  code.bitcode = writeBitcode(host);
  return llvm::Error::success();
}

static LogicalResult compilePart(ModuleOp module, const GroupOptions &options,
                                 ArrayRef<std::string> checks,
                                 GroupCode &code) {
  const CompileOptions &compile = options.compile;
  Location loc = getFunction(module).getLoc();
  if (failed(runStage(buildKernelPipeline, module, compile)))
    return failure();
  code.function = getFunction(module).getName();
  code.launches = countLaunches(getFunction(module).getBody());
  if (ArrayAttr obstacles = kAliasObstacles.get(getFunction(module)))
    for (StringRef obstacle : obstacles.getAsValueRange<StringAttr>())
      code.aliasObstacles.push_back(obstacle.str());
  FailureOr<FunctionLayout> layout = FunctionLayout::of(getFunction(module));
  if (failed(layout) ||
      failed(runStage(buildUpstreamPipeline, module, compile)) ||
      failed(checkArchLimits(module, compile.arch)) ||
      failed(runStage(buildLLVMPipeline, module, compile)))
    return failure();
  describe(layout->signature, checks, code);

  llvm::LLVMContext context;
  auto check = [&](llvm::Error error) -> LogicalResult {
    if (error)
      return emitError(loc) << toString(std::move(error));
    return success();
  };
  bool isOnGpu = compile.processor == Processor::Gpu;
  if (isOnGpu) {
    std::unique_ptr<llvm::Module> kernels =
        translateKernels(*module.getOps<gpu::GPUModuleOp>().begin(), context);
    if (!kernels || failed(check(generateDevice(*kernels, options, code))))
      return failure();
  }
  if (options.product < (isOnGpu ? Product::Emulation : Product::LLVM))
    return success();
  std::unique_ptr<llvm::Module> host =
      translateModuleToLLVMIR(module, context, "group");
  if (!host ||
      failed(check(generateHost(*host, layout->signature, options, code))))
    return failure();
  return success();
}

static FailureOr<std::vector<GroupCode>>
compileWith(Rules rules, ModuleOp module, const GroupOptions &options,
            GroupCode common) {
  const CompileOptions &compile = options.compile;
  std::vector<std::string> checks = describeChecks(module);
  if (options.schedule != GroupOptions::Schedule::Applied &&
      failed(scheduleGroup(module, compile, rules)))
    return failure();
  auto isSpecialized = [](loop::ForOp loop) {
    return WalkResult(failure(loop::kSpecialize.isOn(loop)));
  };
  if (common.onlyFor != 0 && !module.walk(isSpecialized).wasInterrupted())
    return std::vector<GroupCode>();
  if (options.hoistsConstants)
    hoistConstants(getFunction(module), common);
  for (BlockArgument argument : getFunction(module).getArguments())
    common.isUsed.push_back(!graph::isUnused(argument));
  if (failed(runStage(buildVersionPipeline, module, compile)))
    return failure();

  // With pass instrumentation, the group is not divided into parts.
  std::vector<OwningOpRef<ModuleOp>> parts;
  if (compile.processor == Processor::Gpu && !compile.configure)
    parts = divideIntoParts(module);
  SmallVector<ModuleOp> modules =
      llvm::map_to_vector(parts, [](const auto &part) { return *part; });
  if (parts.empty())
    modules.push_back(module);
  std::vector<GroupCode> codes(modules.size(), common);
  std::atomic<bool> hasFailed = false;
  auto compileOne = [&](size_t number, ModuleOp part) {
    codes[number].symbol += "." + std::to_string(number);
    if (failed(compilePart(part, options, checks, codes[number])))
      hasFailed = true;
    return failure(hasFailed);
  };
  std::vector<Message> said;
  for (ArrayRef<Message> own :
       runWorkers(modules, modules.size(), compileOne)) {
    size_t earlier = said.size();
    for (const Message &message : own)
      if (!llvm::is_contained(ArrayRef(said).take_front(earlier), message))
        said.emplace_back(message).emit(module.getContext());
    if (llvm::is_contained(
            llvm::map_range(own, std::mem_fn(&Message::severity)),
            DiagnosticSeverity::Error))
      break;
  }
  if (hasFailed)
    return failure();
  return codes;
}

/// Nothing for a variant that is only for one GPU, and gains nothing there.
static FailureOr<std::vector<GroupCode>>
compileVariant(ModuleOp module, const GroupOptions &options,
               const GroupCode &common) {
  FailureOr<std::vector<GroupCode>> codes = failure();
  (void)withFallback(module, options.schedule == GroupOptions::Schedule::Rules,
                     options.compile.proof, [&](Rules rules) {
                       codes = compileWith(rules, module, options, common);
                       return success(succeeded(codes));
                     });
  return codes;
}

/// Whether a library is for sm_90 and for other GPUs, and the rules may give
/// the group warp groups on the first.
static bool mayHaveTwoVariants(ModuleOp module, const GroupOptions &options) {
  auto archs = expectedToOptional(findDeviceArchs(options.compile.arch));
  auto multiplies = [](loop::StageOp stage) {
    FailureOr<Contraction> contraction = Contraction::recognize(stage);
    return WalkResult(failure(succeeded(contraction) && contraction->tile));
  };
  return options.product == Product::Library &&
         options.compile.processor == Processor::Gpu &&
         options.schedule == GroupOptions::Schedule::Rules &&
         options.compile.arch != kWarpGroupArch && archs &&
         llvm::any_of(*archs, std::mem_fn(&DeviceArch::hasWarpGroups)) &&
         getFunction(module).walk(multiplies).wasInterrupted() &&
         !module
              .walk([](sched::SpecializeOp) { return WalkResult::interrupt(); })
              .wasInterrupted();
}

FailureOr<std::vector<GroupCode>>
selvage::compileGroup(ModuleOp module, const GroupOptions &options,
                      StringRef symbol) {
  GroupCode common;
  common.symbol = symbol;
  if (!mayHaveTwoVariants(module, options))
    return compileVariant(module, options, common);

  GroupOptions forOne = options, forOthers = options;
  forOne.compile.arch = kWarpGroupArch;
  forOthers.compile.usesWarpGroups = false;
  GroupCode special = common;
  special.symbol += ".a";
  special.onlyFor = getDeviceArch(kWarpGroupArch).getCapability();
  OwningOpRef<ModuleOp> copy = module.clone();
  FailureOr<std::vector<GroupCode>> codes =
      compileVariant(*copy, forOne, special);
  if (failed(codes))
    return failure();
  common.notFor = codes->empty() ? 0 : special.onlyFor;
  FailureOr<std::vector<GroupCode>> others =
      compileVariant(module, forOthers, common);
  if (failed(others))
    return failure();
  llvm::append_range(*codes, *others);
  return codes;
}
