//===- Trials.cpp - selvage trials ----------------------------------------===//
//
// The part of `selvage tune` that compiles, checks and times, in a process that
// a candidate may hang or crash. It says what there is to vary, and then
// answers each line of JSON with one:
//
//   <- {"knobs": [{"name": "sum.row.lanes", ...}], "schedule": "...", ...}
//   -> {"settings": {"sum.row.lanes": "16"}, "rounds": 1}
//   <- {"outcome": "timed", "seconds": [0.0031], "rule": [0.0034], ...}
//
// The rules' own code is timed beside each candidate, so the ratio of the two
// holds on any machine of a cluster, and under a load that changes.
//
//===----------------------------------------------------------------------===//

#include "Request.h"

#include "selvage/AutoSchedule/Knobs.h"
#include "selvage/Dialect/Sched/IR/SchedOps.h"
#include "selvage/Execution/Checker.h"
#include "selvage/Execution/Operations.h"
#include "selvage/Pipelines/ScheduleFile.h"
#include "llvm/Support/ScopedPrinter.h"

#include <csignal>
#include <iostream>
#include <sys/prctl.h>

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;
using namespace selvage::tool;
using autoschedule::Knobs;
namespace cl = llvm::cl;
namespace json = llvm::json;

/// The reference takes about a second for so much.
static constexpr double kMaxReferenceOperations = 1 << 23;
static constexpr int64_t kMaxReferenceScalars = 1 << 22;

static Outcome run();
static Command
    command("trials", "Check and time settings of the rules' knobs, for 'tune'",
            run);
static SourceFlags sourceFlags(command);
static InputFlags inputFlags(command);
static cl::opt<Target>
    targetFlag("target", cl::sub(command),
               cl::desc("Where to run (default: the GPU, or else the CPU)"),
               cl::values(clEnumValN(Target::Cuda, "cuda", "The GPU"),
                          clEnumValN(Target::Emulator, "emulator",
                                     "Check, and do not time"),
                          clEnumValN(Target::Cpu, "cpu", "This processor")));
static cl::opt<bool> checkFlag(
    "check", cl::sub(command),
    cl::desc("Compare with the reference (default where that is quick)"));

/// The position of a value that differs by more than reordered sums explain:
/// in the first half of its digits, beside the mean magnitude.
static std::optional<int64_t> findDifference(const Array &got,
                                             const Array &expected) {
  if (std::memcmp(got.data(), expected.data(), got.getNumBytes()) == 0)
    return std::nullopt;
  auto type = dyn_cast<FloatType>(got.getScalarType());
  int64_t count = got.getNumScalars();
  double mean = 0;
  for (int64_t position : llvm::seq(type ? count : 0))
    if (double value = expected.getFloat(position); std::isfinite(value))
      mean += std::abs(value) / double(count);
  double tolerance = type ? std::exp2(-0.5 * type.getFPMantissaWidth()) : 0;
  double least =
      type ? APFloat::getSmallest(type.getFloatSemantics()).convertToDouble()
           : 0;
  for (int64_t position : llvm::seq(count)) {
    if (got.getInteger(position) == expected.getInteger(position))
      continue;
    if (!type)
      return position;
    double a = got.getFloat(position), b = expected.getFloat(position);
    bool isClose = std::isfinite(b) &&
                   std::abs(a - b) <= tolerance * (std::abs(b) + mean) + least;
    if (!isClose && !(std::isnan(a) && std::isnan(b)))
      return position;
  }
  return std::nullopt;
}

static void reply(json::Object answer) {
  llvm::outs() << json::Value(std::move(answer)) << "\n";
  llvm::outs().flush();
}

namespace {
class Trials {
public:
  Trials(func::FuncOp function, const Request &request,
         std::vector<Array> inputs)
      : function(function), options(request.executable),
        inputs(std::move(inputs)) {
    options.compile.processor =
        options.target == Target::Cpu ? Processor::Cpu : Processor::Gpu;
  }

  /// Compiles and checks the rules' own choice, and describes the search.
  Outcome start(json::Object &description);
  json::Object tryOut(Knobs::Settings settings, int64_t rounds);

private:
  OwningOpRef<ModuleOp> copyModule() {
    return function->getParentOfType<ModuleOp>().clone();
  }
  Knobs makeKnobs(Knobs::Settings settings) const;
  OwningOpRef<ModuleOp> writeSchedule(Knobs &knobs, std::string &text);
  bool isReferenceQuick();
  Outcome check(ArrayRef<Output> outputs);
  RunResult measure(Executable &executable) {
    return options.target == Target::Emulator
               ? executable.run(inputs, inputFlags.misalign)
               : executable.time(inputs, inputFlags.misalign);
  }

  func::FuncOp function;
  ExecutableOptions options;
  std::vector<Array> inputs;
  std::unique_ptr<Executable> rule;
  int64_t ruleWarnings = 0;
  /// Without the reference, the rules' results stand in for it.
  std::optional<Checker> checker;
  std::vector<Output> expected;
};
} // namespace

Knobs Trials::makeKnobs(Knobs::Settings settings) const {
  Knobs::Arguments arguments;
  for (auto [type, input] :
       llvm::zip(func::FuncOp(function).getArgumentTypes(), inputs))
    arguments.push_back(type.isIndex() ? SmallVector<Expr>{input.getInteger(0)}
                                       : SmallVector<Expr>(input.getShape()));
  return {std::move(arguments), std::move(settings)};
}

/// The function with its whole schedule, or null after an error.
OwningOpRef<ModuleOp> Trials::writeSchedule(Knobs &knobs, std::string &text) {
  OwningOpRef<ModuleOp> module = copyModule();
  // A compile gives these warnings too.
  ScopedDiagnosticHandler quiet(function.getContext(), [](Diagnostic &said) {
    return failure(said.getSeverity() == DiagnosticSeverity::Error);
  });
  if (failed(writeOutSchedule(*module, options.compile, &knobs)))
    return nullptr;
  auto schedules = module->getOps<sched::ScheduleOp>();
  llvm::Error error =
      schedules.empty()
          ? llvm::createStringError("a transform sequence leaves nothing to "
                                    "tune; use --schedule auto")
          : knobs.checkSettings();
  if (error) {
    emitError(function.getLoc(), toString(std::move(error)));
    return nullptr;
  }
  sched::ScheduleOp schedule = *schedules.begin();
  schedule.setScheduleName("tuned");
  llvm::raw_string_ostream os(text);
  schedule->print(os, OpPrintingFlags().useLocalScope());
  return module;
}

bool Trials::isReferenceQuick() {
  int64_t scalars = 0;
  for (const Array &input : inputs)
    scalars += input.getNumScalars();
  for (const Output &output : expected)
    scalars += output.values.getNumScalars();
  return isReference(function) && scalars <= kMaxReferenceScalars &&
         countFloatOperations(function, inputs).value_or(0) <=
             kMaxReferenceOperations;
}

Outcome Trials::check(ArrayRef<Output> outputs) {
  if (checker)
    return checker->check(outputs);
  for (auto [output, wanted] : llvm::zip_equal(outputs, expected)) {
    std::optional<int64_t> position =
        output.values.getShape() == wanted.values.getShape()
            ? findDifference(output.values, wanted.values)
            : 0;
    if (position) {
      emitError(function.getLoc())
          << output.getName() << " differs from the rules' at position "
          << *position;
      return Outcome::Faulted;
    }
  }
  return Outcome::Success;
}

Outcome Trials::start(json::Object &description) {
  ScopedDiagnosticHandler counter(function.getContext(), [&](Diagnostic &said) {
    ruleWarnings += said.getSeverity() == DiagnosticSeverity::Warning ? 1 : 0;
    return failure();
  });
  rule = Executable::compile(*copyModule(), options);
  Knobs knobs = makeKnobs({});
  std::string schedule;
  if (!rule || !writeSchedule(knobs, schedule))
    return Outcome::Refused;
  RunResult result = measure(*rule);
  if (result.outcome != Outcome::Success)
    return result.outcome;
  expected = std::move(result.outputs);
  if (checkFlag.getNumOccurrences() > 0 ? checkFlag : isReferenceQuick()) {
    if (failed(verifyReference(function, function)))
      return Outcome::Refused;
    checker.emplace(function, inputs,
                    Liberties{.fastMath = options.compile.fastMath,
                              .tensorCores = options.target != Target::Cpu});
  }

  json::Array offered, shapes;
  for (const autoschedule::Knob &knob : knobs.getOffered())
    offered.push_back(json::Object{{"name", json::fixUTF8(knob.name)},
                                   {"values", knob.values},
                                   {"chosen", knob.chosen},
                                   {"ordered", knob.isOrdered}});
  for (const Array &input : inputs)
    shapes.push_back(formatShape(input.getShape()));
  description = json::Object{{"knobs", std::move(offered)},
                             {"shapes", std::move(shapes)},
                             {"schedule", schedule},
                             {"seconds", result.seconds},
                             {"reference", checker.has_value()}};
  return check(expected);
}

json::Object Trials::tryOut(Knobs::Settings settings, int64_t rounds) {
  std::string message, schedule;
  int64_t warnings = 0;
  ScopedDiagnosticHandler listener(
      function.getContext(), [&](Diagnostic &said) {
        bool warns = said.getSeverity() == DiagnosticSeverity::Warning;
        warnings += warns ? 1 : 0;
        if (warns || said.getSeverity() == DiagnosticSeverity::Error)
          message = said.str();
      });
  auto fail = [&](StringRef outcome) {
    return json::Object{{"outcome", outcome},
                        {"message", json::fixUTF8(message)}};
  };
  Knobs knobs = makeKnobs(std::move(settings));
  OwningOpRef<ModuleOp> module = writeSchedule(knobs, schedule);
  ExecutableOptions scheduled = options;
  scheduled.compile.schedule = "tuned";
  std::unique_ptr<Executable> candidate =
      module ? Executable::compile(*module, scheduled) : nullptr;
  // A further warning is of something that the proof left open.
  if (!candidate || warnings > ruleWarnings)
    return fail("refused");

  json::Array seconds, ruleSeconds;
  for (int64_t round : llvm::seq(rounds)) {
    RunResult result = measure(*candidate);
    if (result.outcome != Outcome::Success)
      return fail("crashed");
    if (round == 0 && check(result.outputs) != Outcome::Success)
      return fail("wrong");
    if (options.target == Target::Emulator)
      return json::Object{{"outcome", "checked"}, {"schedule", schedule}};
    seconds.push_back(result.seconds);
    result = measure(*rule);
    if (result.outcome != Outcome::Success)
      return fail("crashed");
    ruleSeconds.push_back(result.seconds);
  }
  return json::Object{{"outcome", "timed"},
                      {"schedule", schedule},
                      {"seconds", std::move(seconds)},
                      {"rule", std::move(ruleSeconds)}};
}

namespace {
struct Question {
  Knobs::Settings settings;
  int64_t rounds = 1;
};

bool fromJSON(const json::Value &value, Question &question, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("settings", question.settings) &&
         fields.mapOptional("rounds", question.rounds) && question.rounds > 0;
}
} // namespace

static Outcome serve(func::FuncOp function, const Request &request) {
  FailureOr<std::vector<Array>> inputs = makeInputs(function, request.inputs);
  if (failed(inputs))
    return Outcome::Refused;
  Trials trials(function, request, std::move(*inputs));
  json::Object description;
  if (Outcome outcome = trials.start(description); outcome != Outcome::Success)
    return outcome;
  description["place"] = request.place;
  reply(std::move(description));
  for (std::string line; std::getline(std::cin, line);) {
    llvm::Expected<Question> question =
        json::parse<Question>(line, "the request");
    if (!question)
      return refuse(toString(question.takeError()));
    reply(trials.tryOut(std::move(question->settings), question->rounds));
  }
  return Outcome::Success;
}

static Outcome run() {
  // A candidate that hangs must not outlive a tuner that was killed.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (sourceFlags.file == "-" || sourceFlags.scheduleFile == "-")
    return refuse("the standard input is for requests, so name a file");
  llvm::Expected<Request> request = makeRequest(
      sourceFlags, inputFlags,
      targetFlag.getNumOccurrences() > 0 ? std::optional<Target>(targetFlag)
                                         : std::nullopt,
      /*fallback=*/Target::Cpu);
  if (!request)
    return refuse(toString(request.takeError()));
  return withFunction(sourceFlags, [&](func::FuncOp function) {
    return serve(function, *request);
  });
}
