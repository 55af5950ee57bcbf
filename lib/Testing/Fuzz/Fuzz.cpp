//===- Fuzz.cpp - The random tester ---------------------------------------===//
//
// A child process draws and tests a batch of cases, and stops at the first that
// fails. The parent only counts, shrinks, and starts the next child.
//
//===----------------------------------------------------------------------===//

#include "selvage/Testing/Fuzz/Fuzz.h"

#include "Isolate.h"
#include "Messages.h"
#include "Scans.h"
#include "Schedule.h"
#include "Shrink.h"

#include "llvm/Support/FormatVariadic.h"

#include <chrono>

using namespace mlir;
using namespace selvage;
using namespace selvage::fuzz;

/// An MLIR context never frees an attribute, so no child lives long.
static constexpr uint64_t kBatchSize = 200;
static constexpr uint64_t kAutomaticOneIn = 16;
/// Long programs are cut into fusion groups, whose temporaries share memory.
static constexpr uint64_t kLongOneIn = 40;
/// Under `--schedule auto`, one case in so many also has a scan.
static constexpr uint64_t kScanOneIn = 5;

//===----------------------------------------------------------------------===//
// In the child
//===----------------------------------------------------------------------===//

static Random getRandom(uint64_t seed, uint64_t number) {
  std::seed_seq seeds{seed, seed >> 32, number, number >> 32};
  return Random(seeds);
}

static std::vector<Step> drawSteps(Tester &tester, Case sample, Random &random,
                                   Report &report, Channel send) {
  OwningOpRef<ModuleOp> imported = tester.importProgram();
  if (!imported)
    return {};
  auto observe = [&](ArrayRef<Step> steps) {
    ++report.proposed[steps.back().primitive];
    sample.steps = steps;
    send(encode({.trying = sample}));
  };
  return drawSchedule(*imported, sample.onGpu, observe, random);
}

/// Some refusals come only at a schedule's end. The step at fault is then
/// dropped.
static Verdict testUntilAccepted(Tester &tester, Case &sample, Channel send) {
  while (true) {
    send(encode({.trying = sample}));
    Verdict verdict =
        tester.test(sample, [&] { send(encode({.isCompiled = true})); });
    if (!verdict.refusedStep)
      return verdict;
    sample.steps.erase(sample.steps.begin() + *verdict.refusedStep);
  }
}

static void countSteps(ArrayRef<Step> steps, Report &report) {
  int64_t primitives = 0;
  for (const Step &step : steps) {
    if (step.primitive == kElse && steps.front().primitive != kWhen)
      break;
    ++report.accepted[step.primitive];
    primitives += step.primitive != kWhen && step.primitive != kElse;
  }
  report.scheduled &= primitives >= 3;
}

/// One program, with a schedule for each target.
static LogicalResult testCase(Tester &tester, const FuzzOptions &options,
                              uint64_t number, Channel send) {
  Random random = getRandom(options.seed, number);
  std::optional<unsigned> stages = options.stages;
  if (!stages && number % kLongOneIn == kLongOneIn - 1)
    stages = 6 + random() % 11;
  Case sample{drawNodes(random, tester.getContext(), stages)};
  if (options.schedules == Schedules::Automatic && number % kScanOneIn == 1)
    insertScan(sample.nodes, random);
  send(encode({.trying = sample}));
  tester.setProgram(sample.nodes);

  Report report;
  report.cases = report.scheduled = 1;
  sample.isAutomatic = random() % (stages ? 2 : kAutomaticOneIn) == 0;
  if (options.schedules != Schedules::Both)
    sample.isAutomatic = options.schedules == Schedules::Automatic;
  report.automatic = sample.isAutomatic;
  for (bool onGpu : {true, false}) {
    sample.onGpu = onGpu;
    sample.misalign = int64_t(1 + random() % 3);
    if (!sample.isAutomatic)
      sample.steps = drawSteps(tester, sample, random, report, send);
    Verdict verdict = testUntilAccepted(tester, sample, send);
    if (verdict.failure) {
      send(encode({.failure = verdict.failure}));
      return failure();
    }
    report.caught += verdict.isCaught;
    report.abandoned += verdict.isAbandoned;
    countSteps(sample.steps, report);
    report.affine = verdict.isProvable;
    for (const std::string &property : verdict.unproved)
      if (verdict.isProvable)
        report.unproved[property] = 1;
    report.values += verdict.values;
    report.identicalValues += verdict.identicalValues;
    report.openValues += verdict.openValues;
    if (verdict.isInconclusive)
      report.inconclusive = 1;
  }
  report.proved = report.affine && report.unproved.empty();
  send(encode({.report = report}));
  return success();
}

std::optional<DrawnCase> fuzz::drawCase(uint64_t seed, uint64_t number,
                                        bool onGpu) {
  Tester tester({});
  Random random = getRandom(seed, number);
  Case sample{.nodes = drawNodes(random, tester.getContext()), .onGpu = onGpu};
  tester.setProgram(sample.nodes);
  Report unused;
  auto ignore = [](const llvm::json::Value &) {};
  sample.steps = drawSteps(tester, sample, random, unused, ignore);
  if (testUntilAccepted(tester, sample, ignore).failure)
    return std::nullopt;
  ProgramText program = buildProgram(sample.nodes, tester.getContext());
  return DrawnCase{program.text + formatSchedule(sample.steps),
                   program.inputs.front(), kLargestInput};
}

//===----------------------------------------------------------------------===//
// In the parent
//===----------------------------------------------------------------------===//

/// Runs `work` in a child. Gives the sum of its reports, the last case that it
/// tried, and how that failed.
static llvm::Expected<Message> supervise(unsigned patience,
                                         function_ref<void(Channel)> work) {
  Message all{.report = Report()};
  llvm::Expected<std::string> death = isolate(
      work,
      [&](const llvm::json::Value &value) {
        Message message = decode(value);
        if (message.trying || message.isCompiled)
          all.isCompiled = message.isCompiled;
        if (message.trying)
          all.trying = std::move(message.trying);
        if (message.failure)
          all.failure = std::move(message.failure);
        if (message.report) {
          *all.report += *message.report;
          all.trying.reset();
        }
      },
      patience);
  if (!death)
    return death.takeError();
  if (!death->empty())
    all.failure = {"crash", *death};
  return all;
}

/// Shrinks `sample`, and keeps `failure` up to date with it.
static Case shrinkInChildren(Tester &tester, const Case &sample,
                             Failure &failure, unsigned patience) {
  return shrink(sample, [&](const Case &candidate) {
    std::optional<Message> end =
        expectedToOptional(supervise(patience, [&](Channel send) {
          tester.setProgram(candidate.nodes);
          send(encode({.failure = tester.test(candidate).failure}));
        }));
    if (!end || !end->failure || end->failure->kind != failure.kind)
      return false;
    failure = *end->failure;
    return true;
  });
}

static std::string formatCommand(const Case &sample, const ProgramText &program,
                                 size_t run) {
  std::string command = llvm::formatv(
      "// RUN: selvage run %s --target {0} --values -{1}..{1} --misalign {2}",
      sample.onGpu ? "emulator" : "cpu", kLargestInput,
      sample.getMisalign(run));
  for (const std::string &input : program.inputs[run])
    command += " --input '" + input + "'";
  return command + "\n";
}

static Finding describe(uint64_t number, const Case &sample,
                        const Failure &failure, MLIRContext &context) {
  ProgramText program = buildProgram(sample.nodes, context);
  std::string message =
      failure.kind + ": " + StringRef(failure.message).split('\n').first.str();
  // A crash does not say which run it was in, so each is given.
  std::string commands;
  for (size_t run : llvm::seq(kRuns))
    commands += formatCommand(sample, program, (failure.run + run) % kRuns);
  return {number, message,
          commands + "// " + message + "\n\n" + program.text +
              sample.getScheduleText()};
}

llvm::Expected<Report> fuzz::fuzz(const FuzzOptions &options,
                                  function_ref<void(const Finding &)> found) {
  Tester tester(options);
  auto start = std::chrono::steady_clock::now();
  auto hasTime = [&] {
    std::chrono::duration<double> spent =
        std::chrono::steady_clock::now() - start;
    return !options.seconds || spent.count() < double(*options.seconds);
  };
  Report total;
  while (hasTime() && uint64_t(total.cases) < options.count &&
         uint64_t(total.failures) < options.maxFailures) {
    uint64_t count = std::min(kBatchSize, options.count - total.cases);
    llvm::Expected<Message> batch =
        supervise(options.patience, [&](Channel send) {
          for (uint64_t step : llvm::seq(count))
            if (!hasTime() ||
                failed(testCase(tester, options,
                                options.first + total.cases + step, send)))
              return;
        });
    if (!batch)
      return batch.takeError();
    total += *batch->report;
    if (!batch->failure)
      continue;

    if (!options.unchecked.empty() && !batch->isCompiled) {
      ++total.cases;
      ++total.abandoned;
      continue;
    }

    uint64_t number = options.first + total.cases;
    if (!batch->trying)
      return llvm::createStringError("cannot draw case " + Twine(number) +
                                     ": " + batch->failure->message);
    Case sample = *batch->trying;
    // Shrinking a case that hangs would wait for the timeout in every trial.
    if (options.shrink &&
        !StringRef(batch->failure->message).starts_with(kNoProgress))
      sample =
          shrinkInChildren(tester, sample, *batch->failure, options.patience);
    found(describe(number, sample, *batch->failure, tester.getContext()));
    ++total.cases;
    ++total.failures;
  }
  return total;
}
