//===- Run.cpp - selvage run ----------------------------------------------===//
//
// Compiles a function, runs it once, and checks or writes what it gives.
//
//===----------------------------------------------------------------------===//

#include "Request.h"

#include "selvage/Conversion/LinalgToLoop/State.h"
#include "selvage/Dialect/Sched/IR/SchedOps.h"
#include "selvage/Execution/Checker.h"
#include "selvage/Execution/Npy.h"
#include "selvage/Pipelines/ScheduleFile.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;
using namespace selvage::tool;
namespace cl = llvm::cl;

static Outcome run();
static Command command("run", "Compile a function, run it and check it", run);
static SourceFlags sourceFlags(command);
static InputFlags inputFlags(command);
static cl::opt<Target> targetFlag(
    "target", cl::sub(command),
    cl::desc("Where to run (default: the GPU, or else the emulator)"),
    cl::values(clEnumValN(Target::Cuda, "cuda", "The GPU"),
               clEnumValN(Target::Emulator, "emulator", "A GPU that checks"),
               clEnumValN(Target::Cpu, "cpu", "This processor")));
static cl::list<std::string>
    outputFlags("output", cl::sub(command), cl::value_desc("Y.npy"),
                cl::desc("For each result, then each memref that is written"));
static cl::opt<bool> checkFlag(
    "check", cl::sub(command),
    cl::desc("Compare with the reference (default without --output)"));
static cl::opt<std::string> referenceFlag(
    "reference", cl::sub(command), cl::value_desc("name"),
    cl::desc("Compare with this function of the file, as loop IR must"));
static cl::opt<std::string>
    statsFlag("stats", cl::sub(command), cl::value_desc("S.json"),
              cl::desc("Write the emulator's counters"));
static cl::opt<bool> printFlag("print", cl::sub(command),
                               cl::desc("Print the values of each output"));

/// No file may take the place of another.
static llvm::Error checkPaths() {
  SmallVector<StringRef> written(outputFlags.begin(), outputFlags.end());
  if (!statsFlag.empty())
    written.push_back(statsFlag);
  for (StringRef path : written) {
    if (llvm::Error error = sourceFlags.checkOutput(path))
      return error;
    if (llvm::count(written, path) > 1 && path != "-" && path != "/dev/null")
      return llvm::createStringError("'" + path + "' is named for two outputs");
  }
  return llvm::Error::success();
}

static llvm::Expected<Request> readFlags() {
  if (llvm::Error error = checkPaths())
    return error;
  std::optional<Target> target;
  if (targetFlag.getNumOccurrences() > 0)
    target = targetFlag;
  else if (!statsFlag.empty())
    target = Target::Emulator;
  if (!statsFlag.empty() && target != Target::Emulator)
    return llvm::createStringError("--stats needs --target emulator");
  llvm::Expected<Request> request =
      makeRequest(sourceFlags, inputFlags, target, Target::Emulator);
  if (request)
    request->executable.countTraffic = !statsFlag.empty();
  return request;
}

/// The function to compare with, which is null where there is no check.
static FailureOr<func::FuncOp> selectReference(func::FuncOp function) {
  bool isAskedFor = checkFlag || !referenceFlag.empty();
  bool isDefault = checkFlag.getNumOccurrences() == 0 && outputFlags.empty();
  if (!isAskedFor && !(isDefault && isReference(function)))
    return func::FuncOp();

  func::FuncOp reference = function;
  if (!referenceFlag.empty())
    reference =
        function->getParentOfType<ModuleOp>().lookupSymbol<func::FuncOp>(
            referenceFlag);
  if (!reference)
    return emitError(function.getLoc())
           << "--reference names @" << referenceFlag
           << ", but there is no such function";
  if (failed(verifyReference(reference, function)))
    return failure();
  return reference;
}

/// Keeps clear of a file that goes to the standard output.
static raw_ostream &getReportStream() {
  bool isTaken = statsFlag == "-" || llvm::is_contained(outputFlags, "-");
  return isTaken ? llvm::errs() : llvm::outs();
}

/// Prints a row for each index of all dimensions but the last.
static void printValues(const Output &output) {
  raw_ostream &os = getReportStream();
  const Array &values = output.values;
  Type type = values.getScalarType();
  Shape shape = values.getScalarShape();
  int64_t row = shape.empty() ? 1 : shape.back();
  os << output.getName() << ": " << formatShape(values.getShape()) << " of "
     << values.getElementType() << "\n";
  for (int64_t position : llvm::seq(values.getNumScalars())) {
    if (isa<FloatType>(type))
      os << formatFloat(values.getFloat(position), type);
    else
      os << values.getInteger(position);
    os << (position % row == row - 1 ? "\n" : " ");
  }
}

static LogicalResult writeFiles(const Executable &executable,
                                ArrayRef<Output> outputs) {
  for (auto [path, output] : llvm::zip(outputFlags, outputs))
    if (failed(writeFile(
            path, [&](raw_ostream &os) { writeNpy(output.values, os); })))
      return failure();
  if (statsFlag.empty())
    return success();
  return writeFile(statsFlag, [&](raw_ostream &os) {
    executable.getCounters().printJson(os);
  });
}

static Outcome check(func::FuncOp reference, ArrayRef<Array> inputs,
                     ArrayRef<Output> outputs, Liberties liberties) {
  Checker checker(reference, inputs, liberties);
  Outcome outcome = checker.check(outputs);
  if (outcome != Outcome::Success)
    return outcome;
  const Agreement &agreement = checker.getAgreement();
  raw_ostream &os = getReportStream();
  os << (agreement.isInconclusive ? "inconclusive: "
                                  : "matches the reference: ")
     << agreement.identical << " values identical";
  if (agreement.bounded > 0)
    os << ", " << agreement.bounded << " within rounding";
  if (agreement.unconstrained > 0)
    os << ", " << agreement.unconstrained << " left open by the function";
  if (agreement.isInconclusive)
    os << "; try other inputs, as with --values";
  os << "\n";
  return outcome;
}

/// Whether the schedule of that name, or the transform sequence, says
/// `inexact`.
static bool asksForInexactProducts(func::FuncOp function,
                                   const std::string &schedule) {
  OwningOpRef<ModuleOp> copy = function->getParentOfType<ModuleOp>().clone();
  auto isInexact = [](sched::TensorizeGroupOp op) {
    return WalkResult(failure(op.getInexact()));
  };
  PipelineOptions options;
  options.function = function.getName();
  options.schedule = schedule;
  return succeeded(keepSelected(*copy, options)) &&
         copy->walk(isInexact).wasInterrupted();
}

static Outcome runFunction(func::FuncOp function, const Request &request) {
  OwningOpRef<ModuleOp> copy = function->getParentOfType<ModuleOp>().clone();
  std::unique_ptr<Executable> executable =
      Executable::compile(*copy, request.executable);
  if (!executable)
    return Outcome::Refused;
  // The state comes last, and may be left out.
  size_t needed =
      executable->getNumOutputs() -
      llvm::count_if(ArrayRef(executable->getSignature().arguments)
                         .take_back(importing::countStateArguments(function)),
                     std::mem_fn(&Parameter::isWritten));
  if (!outputFlags.empty() && outputFlags.size() != needed &&
      outputFlags.size() != executable->getNumOutputs()) {
    emitError(function.getLoc())
        << "@" << function.getName() << " needs " << needed
        << " --output, one for each result and written memref, but got "
        << outputFlags.size();
    return Outcome::Refused;
  }
  FailureOr<func::FuncOp> reference = selectReference(function);
  if (failed(reference))
    return Outcome::Refused;
  FailureOr<std::vector<Array>> inputs =
      makeInputs(*reference ? *reference : function, request.inputs);
  if (failed(inputs))
    return Outcome::Refused;

  RunResult result = executable->run(*inputs, inputFlags.misalign);
  if (result.outcome != Outcome::Success)
    return result.outcome;
  if (failed(writeFiles(*executable, result.outputs)))
    return Outcome::Refused;
  getReportStream() << "ran @" << function.getName() << " on " << request.place
                    << "\n";
  if (printFlag)
    llvm::for_each(result.outputs, printValues);
  if (*reference)
    return check(*reference, *inputs, result.outputs,
                 {.fastMath = sourceFlags.fastMath,
                  .tensorCores = request.executable.target != Target::Cpu,
                  .inexactProducts = asksForInexactProducts(
                      function, request.executable.compile.schedule)});
  if (outputFlags.empty() && !isReference(function))
    getReportStream() << "not checked: loop IR needs a --reference, and so do "
                         "threads that synchronize\n";
  return Outcome::Success;
}

static Outcome run() {
  llvm::Expected<Request> request = readFlags();
  if (!request)
    return refuse(toString(request.takeError()));
  return withFunction(sourceFlags, [&](func::FuncOp function) {
    return runFunction(function, *request);
  });
}
