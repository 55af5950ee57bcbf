//===- Request.cpp - Where and on what a command runs a function ----------===//

#include "Request.h"

#include "selvage/Conversion/LinalgToLoop/State.h"
#include "selvage/Runtime/CudaDriver.h"
#include "selvage/TargetInfo/Gpu.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;
using namespace selvage::tool;
namespace cl = llvm::cl;

static constexpr unsigned kMaxMisalign = 4096;

InputFlags::InputFlags(Command &command)
    : inputs("input", cl::sub(command), cl::value_desc("X"),
             cl::desc("For each argument: a .npy file, a number, or a shape "
                      "such as 8x1023 to fill at random")),
      misalign(
          "misalign", cl::sub(command), cl::value_desc("N"),
          cl::desc("Start every buffer N scalars past a 256-byte boundary")),
      seed("seed", cl::sub(command), cl::value_desc("N"),
           cl::desc("The seed of random inputs")),
      values("values", cl::sub(command), cl::value_desc("LOW..HIGH"),
             cl::desc("Make random inputs whole numbers in this range")),
      inPlace("in-place", cl::sub(command), cl::ValueOptional,
              cl::value_desc("ARGUMENT:RESULT"),
              cl::desc("Pass an argument's buffer as a result too (default: "
                       "for each result that can be)")) {}

static llvm::Error readPairs(const InputFlags &flags,
                             ExecutableOptions &options) {
  for (StringRef pair : flags.inPlace) {
    auto [first, second] = pair.split(':');
    int64_t argument = 0, result = 0;
    if (pair.empty())
      options.findsInPlace = true;
    else if (first.getAsInteger(10, argument) ||
             second.getAsInteger(10, result))
      return llvm::createStringError(
          "--in-place takes an argument's number and a result's, as in "
          "--in-place=0:0");
    else
      options.inPlace.emplace_back(argument, result);
  }
  return llvm::Error::success();
}

static llvm::Error readInputs(const InputFlags &flags, InputOptions &options) {
  options.spellings.assign(flags.inputs.begin(), flags.inputs.end());
  options.seed = flags.seed;
  if (flags.misalign > kMaxMisalign)
    return llvm::createStringError("--misalign is at most " +
                                   Twine(kMaxMisalign));
  if (flags.values.getNumOccurrences() == 0)
    return llvm::Error::success();
  auto [low, high] = StringRef(flags.values).split("..");
  IntegerRange range;
  if (low.getAsInteger(10, range.low) || high.getAsInteger(10, range.high) ||
      range.low > range.high)
    return llvm::createStringError("--values takes a range such as -4..4");
  options.wholeValues = range;
  return llvm::Error::success();
}

static std::string getPlace(Target target) {
  return target == Target::Cpu ? "the CPU" : "the emulator";
}

/// The newest known architecture whose PTX the GPU's driver can compile, or why
/// there is no GPU to use.
static llvm::Expected<std::string> findGpuArch() {
  int capability = 0;
  if (const char *absence = runtime::getCudaCapability(&capability))
    return llvm::createStringError(Twine(absence));
  for (int number = capability; number > 0; --number) {
    std::string name = "sm_" + std::to_string(number);
    if (expectedToOptional(findDeviceArch(name)))
      return name;
  }
  return llvm::createStringError("this one is sm_" + Twine(capability) +
                                 ", which is too old");
}

llvm::Expected<Request> tool::makeRequest(const SourceFlags &source,
                                          const InputFlags &inputs,
                                          std::optional<Target> target,
                                          Target fallback) {
  Request request;
  request.executable.compile = source.getOptions();
  request.executable.target = target.value_or(Target::Cuda);
  if (llvm::Error error = readInputs(inputs, request.inputs))
    return error;
  if (llvm::Error error = readPairs(inputs, request.executable))
    return error;
  if (target == Target::Cpu && source.arch.getNumOccurrences() > 0)
    return llvm::createStringError("--arch names a GPU, but the target is cpu");
  // The GPU is looked for only where it may be used: starting it takes a while.
  if (request.executable.target != Target::Cuda) {
    request.place = getPlace(request.executable.target);
    return request;
  }

  llvm::Expected<std::string> found = findGpuArch();
  if (!found) {
    std::string absence = toString(found.takeError());
    if (target)
      return llvm::createStringError(
          "there is no GPU to run on: " + Twine(absence) + "; try --target " +
          (fallback == Target::Cpu ? "cpu" : "emulator"));
    request.executable.target = fallback;
    request.place = getPlace(fallback) + ", since there is no GPU";
    return request;
  }
  std::string &arch = request.executable.compile.arch;
  if (source.arch.getNumOccurrences() == 0)
    arch = *found;
  request.place = "the GPU (" + arch + ")";
  return request;
}

Outcome tool::withFunction(const SourceFlags &flags,
                           function_ref<Outcome(func::FuncOp)> use) {
  Source source;
  OwningOpRef<ModuleOp> module = source.parse(flags);
  if (!module)
    return Outcome::Refused;
  FailureOr<func::FuncOp> function = selectFunction(*module, flags.function);
  if (failed(function) || failed(importing::passStateAsArguments(*function)))
    return Outcome::Refused;
  return use(*function);
}
