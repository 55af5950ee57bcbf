//===- Executable.cpp - A compiled function, ready to call ----------------===//

#include "selvage/Execution/Executable.h"

#include "Call.h"
#include "Jit.h"
#include "selvage/Runtime/CudaDriver.h"
#include "selvage/Target/DeviceCode.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;

/// A member may point into those above it.
struct Executable::Code {
  Code(Target target, Location loc) : callee{target, loc} {}

  llvm::Error loadHost(std::unique_ptr<llvm::Module> module,
                       const ExecutableOptions &options);
  llvm::Error loadInEmulator(const ExecutableOptions &options);
  llvm::Error loadOnGpu(StringRef arch);

  llvm::orc::ThreadSafeContext context{std::make_unique<llvm::LLVMContext>()};
  std::unique_ptr<llvm::Module> kernels;
  Jit jit;
  DeviceCode device;
  runtime::DeviceImage image{};
  Callee callee;
};

llvm::Error Executable::Code::loadHost(std::unique_ptr<llvm::Module> module,
                                       const ExecutableOptions &options) {
  llvm::StringMap<void *> symbols;
  for (const runtime::Symbol *symbol = runtime::getSymbols(); symbol->name;
       ++symbol)
    symbols[symbol->name] = symbol->address;
  // For a device, the host only tests sizes and launches.
  bool optimize = options.optimizeHost && options.target == Target::Cpu;
  if (llvm::Error error =
          Jit::create({std::move(module), context}, /*entries=*/{},
                      optimize ? Effort::Optimized : Effort::Quick, symbols)
              .moveInto(jit))
    return error;
  llvm::Expected<void *> table = jit.lookup(Program::kTable);
  if (!table)
    return table.takeError();
  callee.table = *static_cast<const runtime::Function *>(*table);
  return llvm::Error::success();
}

llvm::Error Executable::Code::loadInEmulator(const ExecutableOptions &options) {
  if (llvm::Error error = emulator::Emulator::create(
                              *kernels, {.arch = options.compile.arch,
                                         .countTraffic = options.countTraffic})
                              .moveInto(callee.emulator))
    return error;
  callee.table.driver = &callee.emulator->getDriver();
  callee.table.image = &image;
  return llvm::Error::success();
}

llvm::Error Executable::Code::loadOnGpu(StringRef arch) {
  if (llvm::Error error = compileDevice(*kernels, arch).moveInto(device))
    return error;
  image = {device.cubin.bytes.data(), device.cubin.bytes.size(),
           device.ptx.c_str()};
  callee.table.driver = &runtime::selvageCudaDriver;
  callee.table.image = &image;
  return llvm::Error::success();
}

std::unique_ptr<Executable>
Executable::compile(ModuleOp module, const ExecutableOptions &options) {
  FailureOr<func::FuncOp> function =
      selectFunction(module, options.compile.function);
  if (failed(function))
    return nullptr;
  auto code = std::make_unique<Code>(options.target, function->getLoc());

  CompileOptions compileOptions = options.compile;
  compileOptions.processor =
      options.target == Target::Cpu ? Processor::Cpu : Processor::Gpu;
  FailureOr<Program> program =
      code->context.withContextDo([&](llvm::LLVMContext *context) {
        return selvage::compile(module, compileOptions, *context);
      });
  if (failed(program))
    return nullptr;
  code->callee.signature = std::move(program->signature);
  code->kernels = std::move(program->device);

  llvm::Error error = code->loadHost(std::move(program->host), options);
  if (!error && options.target != Target::Cpu)
    error = options.target == Target::Cuda
                ? code->loadOnGpu(options.compile.arch)
                : code->loadInEmulator(options);
  if (error) {
    emitError(code->callee.loc) << toString(std::move(error));
    return nullptr;
  }
  return std::unique_ptr<Executable>(new Executable(std::move(code)));
}

Executable::Executable(std::unique_ptr<Code> code) : code(std::move(code)) {}

Executable::~Executable() = default;

const Signature &Executable::getSignature() const {
  return code->callee.signature;
}

size_t Executable::getNumOutputs() const {
  return getSignature().results.size() +
         std::ranges::count(getSignature().arguments, true,
                            &Parameter::isWritten);
}

RunResult Executable::run(ArrayRef<Array> inputs, int64_t misalign) {
  return call(code->callee, inputs, misalign, Repeats::None);
}

RunResult Executable::time(ArrayRef<Array> inputs, int64_t misalign) {
  return call(code->callee, inputs, misalign, Repeats::Timed);
}

emulator::Counters Executable::getCounters() const {
  return code->callee.emulator ? code->callee.emulator->getCounters()
                               : emulator::Counters();
}
