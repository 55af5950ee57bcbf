//===- Executable.cpp - A compiled function, ready to call ----------------===//

#include "selvage/Execution/Executable.h"

#include "Call.h"
#include "selvage/Runtime/CudaDriver.h"
#include "selvage/Target/Jit.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;

/// A member may point into those above it.
struct Executable::Code {
  Code(Program program, Target target, Location loc)
      : program(std::move(program)), callee{target, loc} {}
  Code(const Code &) = delete;
  Code &operator=(const Code &) = delete;
  ~Code() { runtime::selvageForget(&callee.table); }

  llvm::Error loadHost();
  llvm::Error loadInEmulator(const ExecutableOptions &options);

  Program program;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> kernels;
  Jit jit;
  Callee callee;
};

llvm::Error Executable::Code::loadHost() {
  auto own = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> module = buildTable(program, *own);
  if (llvm::Error error =
          Jit::create({std::move(module), std::move(own)}, /*entries=*/{},
                      Effort::Quick, getRuntimeSymbols())
              .moveInto(jit))
    return error;
  for (const auto &group : program.groups)
    if (llvm::Error error = jit.addObject(group->object))
      return error;
  llvm::Expected<void *> table = jit.lookup(Program::kTable);
  if (!table)
    return table.takeError();
  callee.signature = program.signature;
  callee.table = *static_cast<const runtime::Function *>(*table);
  if (callee.target == Target::Cuda)
    callee.table.driver = &runtime::selvageCudaDriver;
  return llvm::Error::success();
}

llvm::Error Executable::Code::loadInEmulator(const ExecutableOptions &options) {
  if (llvm::Error error = linkBitcode(program, context).moveInto(kernels))
    return error;
  if (llvm::Error error = emulator::Emulator::create(
                              *kernels, {.arch = options.compile.arch,
                                         .countTraffic = options.countTraffic})
                              .moveInto(callee.emulator))
    return error;
  callee.table.driver = &callee.emulator->getDriver();
  return llvm::Error::success();
}

std::unique_ptr<Executable>
Executable::compile(ModuleOp module, const ExecutableOptions &options) {
  FailureOr<func::FuncOp> function =
      selectFunction(module, options.compile.function);
  if (failed(function))
    return nullptr;
  Location loc = function->getLoc();
  CompileOptions compileOptions = options.compile;
  compileOptions.processor =
      options.target == Target::Cpu ? Processor::Cpu : Processor::Gpu;
  bool isEmulated = options.target == Target::Emulator;
  FailureOr<Program> program =
      selvage::compile(module, compileOptions,
                       isEmulated ? Product::Emulation : Product::Library);
  if (failed(program))
    return nullptr;
  auto code = std::make_unique<Code>(std::move(*program), options.target, loc);
  llvm::Error error = code->loadHost();
  if (!error && isEmulated)
    error = code->loadInEmulator(options);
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
