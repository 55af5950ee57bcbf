//===- Compiler.cpp - From a module to code -------------------------------===//
//
//   module --pipelines--> llvm dialect --+--> device IR --> PTX --> cubin
//                                        |                   `-------+--.
//                                        `--> host IR + runtime + exports
//                                                  `--> object --> library
//
//===----------------------------------------------------------------------===//

#include "selvage/Target/Compiler.h"

#include "ArchLimits.h"
#include "Host.h"
#include "Interface.h"
#include "Symbol.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/Transforms/Passes.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "selvage/Conversion/LoopCommon/FunctionLayout.h"
#include "selvage/Pipelines/ScheduleFile.h"
#include "llvm/IR/DebugInfo.h"

using namespace mlir;
using namespace selvage;

static LogicalResult runStage(void (*build)(OpPassManager &,
                                            const PipelineOptions &),
                              ModuleOp module, const CompileOptions &options) {
  PassManager pm(module.getContext());
  // Verifying after every pass would take a quarter of the whole time.
  pm.enableVerifier(false);
  build(pm, options);
  if (options.configure)
    options.configure(pm);
  return success(succeeded(pm.run(module)) && succeeded(verify(module)));
}

template <typename T>
static FailureOr<T> reportAt(Location loc, llvm::Expected<T> value) {
  if (!value)
    return emitError(loc) << llvm::toString(value.takeError());
  return std::move(*value);
}

/// Where errors go that concern the function as a whole.
static FailureOr<Location> locateFunction(ModuleOp module,
                                          const CompileOptions &options) {
  FailureOr<func::FuncOp> function = selectFunction(module, options.function);
  if (failed(function))
    return failure();
  return function->getLoc();
}

static LogicalResult lowerToLoops(ModuleOp module,
                                  const CompileOptions &options) {
  return success(succeeded(runStage(buildSchedulePipeline, module, options)) &&
                 succeeded(runStage(buildLoopPipeline, module, options)));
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
  return translateModuleToLLVMIR(*module, context, "kernels");
}

FailureOr<Program> selvage::compile(ModuleOp module,
                                    const CompileOptions &options,
                                    llvm::LLVMContext &context) {
  if (failed(lowerToLoops(module, options)))
    return failure();
  FailureOr<func::FuncOp> function = selectFunction(module, options.function);
  if (failed(function))
    return failure();
  FailureOr<FunctionLayout> layout = FunctionLayout::of(*function);
  if (failed(layout) ||
      failed(runStage(buildUpstreamPipeline, module, options)) ||
      failed(checkArchLimits(module, getDeviceArch(options.arch))) ||
      failed(runStage(buildLLVMPipeline, module, options)))
    return failure();

  Program program{std::move(layout->signature), nullptr, nullptr};
  if (options.processor == Processor::Gpu) {
    program.device =
        translateKernels(*module.getOps<gpu::GPUModuleOp>().begin(), context);
    if (!program.device)
      return failure();
  }
  program.host = translateModuleToLLVMIR(module, context, "launcher");
  if (!program.host)
    return failure();
  addFunctionTable(*program.host, program.signature, getHostCpu(options));
  return program;
}

static Artifact print(ModuleOp module) {
  Artifact artifact;
  llvm::raw_string_ostream(artifact.contents) << module << "\n";
  return artifact;
}

static Artifact print(llvm::Module &module) {
  llvm::StripDebugInfo(module);
  Artifact artifact;
  llvm::raw_string_ostream(artifact.contents) << module;
  return artifact;
}

static llvm::Expected<Artifact> emitHost(Program &program,
                                         const CompileOptions &options,
                                         EmitKind kind, StringRef symbol,
                                         const DeviceCode *device) {
  llvm::Expected<HostTarget> target = HostTarget::create();
  if (!target)
    return target.takeError();
  if (llvm::Error error = target->optimize(*program.host))
    return error;
  if (kind == EmitKind::LLVM)
    return print(*program.host);

  if (llvm::Error error =
          addExports(*program.host, program.signature, symbol, device))
    return error;
  llvm::Expected<std::string> code = target->emitObject(*program.host);
  if (!code)
    return code.takeError();
  if (llvm::Error error = checkNeverCalled(symbol, *code))
    return error;
  if (kind == EmitKind::Shared)
    code = linkSharedLibrary(*code);
  if (!code)
    return code.takeError();
  return Artifact{std::move(*code),
                  writeHeader(program.signature, symbol, options.processor)};
}

static llvm::Expected<Artifact> emitProgram(Program &program,
                                            const CompileOptions &options,
                                            EmitKind kind, StringRef symbol) {
  if (!program.device)
    return emitHost(program, options, kind, symbol, nullptr);
  llvm::Expected<DeviceCode> code =
      compileDevice(*program.device, options.arch, kind);
  if (!code)
    return code.takeError();
  if (kind == EmitKind::LLVM)
    return print(*program.device);
  if (kind == EmitKind::Ptx || kind == EmitKind::Cubin)
    return Artifact{kind == EmitKind::Ptx ? code->ptx : code->cubin.bytes, ""};
  return emitHost(program, options, kind, symbol, &*code);
}

FailureOr<Artifact> selvage::emitArtifact(ModuleOp module,
                                          const CompileOptions &options,
                                          EmitKind kind, StringRef symbol) {
  FailureOr<Location> loc = locateFunction(module, options);
  if (failed(loc))
    return failure();
  if (options.processor == Processor::Cpu &&
      llvm::is_contained({EmitKind::Gpu, EmitKind::Ptx, EmitKind::Cubin}, kind))
    return emitError(*loc) << "the CPU has no device code: emit loop, llvm, "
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

  llvm::LLVMContext context;
  FailureOr<Program> program = compile(module, options, context);
  if (failed(program))
    return failure();
  FailureOr<std::string> prefix = std::string();
  if (kind == EmitKind::Object || kind == EmitKind::Shared)
    prefix = chooseSymbol(*loc, program->signature.name, symbol);
  if (failed(prefix))
    return failure();
  return reportAt(*loc, emitProgram(*program, options, kind, *prefix));
}
