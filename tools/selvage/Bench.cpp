//===- Bench.cpp - selvage bench ------------------------------------------===//
//
// Times a function, and then a copy that moves as many bytes.
//
//===----------------------------------------------------------------------===//

#include "Request.h"

#include "selvage/Execution/Operations.h"

#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;
using namespace selvage::tool;
namespace cl = llvm::cl;

static constexpr char kCopySource[] = {
#embed "copy.mlir"
    , 0};

static Outcome run();
static Command command("bench", "Compile a function and time it", run);
static SourceFlags sourceFlags(command);
static InputFlags inputFlags(command);
static cl::opt<Target>
    targetFlag("target", cl::sub(command),
               cl::desc("Where to run (default: the GPU, or else the CPU)"),
               cl::values(clEnumValN(Target::Cuda, "cuda", "The GPU"),
                          clEnumValN(Target::Cpu, "cpu", "This processor")));

/// Each buffer counts once, however often the function reads it.
static int64_t countBytes(const Signature &signature, ArrayRef<Array> inputs,
                          ArrayRef<Output> outputs) {
  int64_t bytes = 0;
  for (auto [parameter, input] : llvm::zip(signature.arguments, inputs))
    bytes += isa<MemRefType>(parameter.type) ? input.getNumBytes() : 0;
  for (const Output &output : outputs)
    bytes += output.isArgument ? 0 : output.values.getNumBytes();
  return bytes;
}

/// Of a copy that reads and writes `bytes` in all.
static RunResult timeCopy(MLIRContext *context, int64_t bytes,
                          ExecutableOptions options) {
  options.compile.function = "copy";
  options.compile.schedule = options.target == Target::Cpu ? "cpu" : "gpu";
  OwningOpRef<ModuleOp> module =
      parseSourceString<ModuleOp>(kCopySource, context);
  std::unique_ptr<Executable> copy = Executable::compile(*module, options);
  if (!copy)
    return {Outcome::Refused};
  llvm::Expected<Array> source = Array::create(
      Float32Type::get(context), llvm::divideCeilSigned(bytes, 2 * 4));
  if (!source)
    return {refuse(toString(source.takeError()))};
  return copy->time(*source, /*misalign=*/0);
}

static void printReport(double seconds, double copySeconds, int64_t bytes,
                        std::optional<double> operations) {
  auto printRate = [](StringRef label, double rate, const Twine &rest) {
    llvm::outs() << llvm::formatv("{0,-11}{1,12:f2} {2}\n", label, rate, rest);
  };
  printRate("time", seconds * 1e6, "us");
  printRate("bandwidth", double(bytes) / seconds / 1e9,
            "GB/s, for " + Twine(bytes) + " bytes");
  if (operations)
    printRate("arithmetic", *operations / seconds / 1e9,
              llvm::formatv("GFLOP/s, for {0:f0} operations", *operations));
  printRate("copy", double(bytes) / copySeconds / 1e9, "GB/s");
  printRate("share", 100 * copySeconds / seconds, "% of the copy");
}

static Outcome benchFunction(func::FuncOp function, const Request &request) {
  OwningOpRef<ModuleOp> copy = function->getParentOfType<ModuleOp>().clone();
  std::unique_ptr<Executable> executable =
      Executable::compile(*copy, request.executable);
  if (!executable && targetFlag.getNumOccurrences() == 0 &&
      request.executable.target == Target::Cpu)
    return refuse(
        "there is no GPU to time it on, so it was compiled for the CPU");
  if (!executable)
    return Outcome::Refused;
  FailureOr<std::vector<Array>> inputs = makeInputs(function, request.inputs);
  if (failed(inputs))
    return Outcome::Refused;
  RunResult timed = executable->time(*inputs, inputFlags.misalign);
  if (timed.outcome != Outcome::Success)
    return timed.outcome;

  int64_t bytes =
      countBytes(executable->getSignature(), *inputs, timed.outputs);
  RunResult copied = timeCopy(function.getContext(), bytes, request.executable);
  if (copied.outcome != Outcome::Success)
    return copied.outcome;
  llvm::outs() << "timed @" << function.getName() << " on " << request.place
               << "\n";
  printReport(timed.seconds, copied.seconds, bytes,
              countFloatOperations(function, *inputs));
  return Outcome::Success;
}

static Outcome run() {
  llvm::Expected<Request> request = makeRequest(
      sourceFlags, inputFlags,
      targetFlag.getNumOccurrences() > 0 ? std::optional<Target>(targetFlag)
                                         : std::nullopt,
      /*fallback=*/Target::Cpu);
  if (!request)
    return refuse(toString(request.takeError()));
  return withFunction(sourceFlags, [&](func::FuncOp function) {
    return benchFunction(function, *request);
  });
}
