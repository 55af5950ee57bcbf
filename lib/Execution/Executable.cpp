//===- Executable.cpp - A compiled function, ready to call ----------------===//

#include "selvage/Execution/Executable.h"

#include "Call.h"
#include "selvage/Runtime/CudaDriver.h"
#include "selvage/Target/Jit.h"
#include "llvm/Support/FormatVariadic.h"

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

  llvm::Error chooseInPlace(const ExecutableOptions &options);
  llvm::Error loadHost();
  llvm::Error loadInEmulator(const ExecutableOptions &options);

  Program program;
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> kernels;
  Jit jit;
  Callee callee;
};

/// The launcher has the last word on a pair that was named.
llvm::Error Executable::Code::chooseInPlace(const ExecutableOptions &options) {
  auto add = [&](int64_t argument, int64_t result) {
    return !llvm::is_contained(llvm::make_second_range(callee.replaced),
                               argument) &&
           callee.replaced.try_emplace(result, argument).second;
  };
  for (auto [argument, result] : options.inPlace) {
    if (llvm::none_of(program.pairs, [&](const Program::InPlacePair &pair) {
          return pair.argument == argument && pair.result == result;
        }))
      return llvm::createStringError(llvm::formatv(
          "there is no read-only, row-major argument {0} with the "
          "type and the sizes of a result {1}",
          argument, result));
    if (!add(argument, result))
      return llvm::createStringError(
          "an argument or a result is in two pairs to run in place");
  }
  if (!options.findsInPlace)
    return llvm::Error::success();
  for (const Program::InPlacePair &pair : program.pairs)
    if (pair.obstacle.empty())
      add(pair.argument, pair.result);
  if (!callee.replaced.empty())
    return llvm::Error::success();
  return llvm::createStringError(
      "nothing can run in place: " +
      (program.pairs.empty()
           ? "no argument has the type and the sizes of a result"
           : program.pairs.front().obstacle));
}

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
  compileOptions.provesInPlace =
      options.findsInPlace || !options.inPlace.empty();
  bool isEmulated = options.target == Target::Emulator;
  FailureOr<Program> program =
      selvage::compile(module, compileOptions,
                       isEmulated ? Product::Emulation : Product::Library);
  if (failed(program))
    return nullptr;
  auto code = std::make_unique<Code>(std::move(*program), options.target, loc);
  llvm::Error error = code->chooseInPlace(options);
  if (!error)
    error = code->loadHost();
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
