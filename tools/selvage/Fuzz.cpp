//===- Fuzz.cpp - selvage fuzz --------------------------------------------===//

#include "Command.h"

#include "selvage/Dialect/Sched/IR/SchedOps.h"
#include "selvage/Testing/Fuzz/Fuzz.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace selvage;
using namespace selvage::fuzz;
using namespace selvage::tool;
namespace cl = llvm::cl;

static Outcome run();
static Command command("fuzz", "Test the compiler on random schedules", run);
static cl::opt<uint64_t> seedFlag("seed", cl::sub(command), cl::value_desc("N"),
                                  cl::desc("Which sequence of cases to draw"));
static cl::opt<uint64_t> firstFlag("first", cl::sub(command),
                                   cl::value_desc("N"),
                                   cl::desc("The number of the first case"));
static cl::opt<uint64_t> countFlag("count", cl::sub(command),
                                   cl::init(FuzzOptions().count),
                                   cl::value_desc("N"),
                                   cl::desc("How many cases (default: 100)"));
static cl::opt<uint64_t>
    maxFailuresFlag("max-failures", cl::sub(command),
                    cl::init(FuzzOptions().maxFailures), cl::value_desc("N"),
                    cl::desc("Stop after so many failures (default: 1)"));
static cl::opt<uint64_t>
    secondsFlag("seconds", cl::sub(command), cl::value_desc("N"),
                cl::desc("Stop after so long, even short of the count"));
static cl::opt<unsigned> patienceFlag(
    "patience", cl::sub(command), cl::init(FuzzOptions().patience),
    cl::value_desc("seconds"),
    cl::desc("Fail a schedule that takes more processor time (default: 30)"));
static cl::opt<unsigned>
    stagesFlag("stages", cl::sub(command), cl::value_desc("N"),
               cl::desc("The ops of each program (default: mostly 1 to 4)"));
static cl::opt<Schedules> scheduleFlag(
    "schedule", cl::sub(command),
    cl::desc("Only one kind of schedule (default: both)"),
    cl::values(clEnumValN(Schedules::Random, "random", "The tester's"),
               clEnumValN(Schedules::Automatic, "auto", "The compiler's")));
static cl::opt<ProofMode> proofFlag(
    cl::sub(command), cl::init(ProofMode::Attempt),
    cl::desc("The safety proof:"),
    cl::values(clEnumValN(ProofMode::Require, "require-proof",
                          "Fail an affine case that is not proved safe"),
               clEnumValN(ProofMode::Skip, "skip-proof",
                          "Leave it to the runs to find a fault")));
static cl::opt<bool> assembleFlag("assemble", cl::sub(command),
                                  cl::desc("Also give each GPU case to ptxas"));
static cl::opt<bool> noShrinkFlag("no-shrink", cl::sub(command),
                                  cl::desc("Keep a failure as it was drawn"));
static cl::opt<std::string>
    folderFlag("failures", cl::sub(command), cl::init("."),
               cl::value_desc("folder"),
               cl::desc("Where to write the file of each failure"));
static cl::opt<Disabled> disableFlag(
    "disable", cl::sub(command),
    cl::desc("Leave out a part of the compiler, to test the tester"),
    cl::values(
        clEnumValN(Disabled::BoundChecks, "bound-checks", "Stages' guards"),
        clEnumValN(Disabled::Barriers, "barriers", "Inserted barriers"),
        clEnumValN(Disabled::LaneGuards, "lane-guards", "Guards on shuffles")));
static cl::opt<std::string> uncheckedFlag(
    "unchecked", cl::sub(command), cl::value_desc("primitive"),
    cl::desc("Switch off its legality checks, to test the proof"));

static bool isPrimitive(llvm::StringRef name) {
  mlir::MLIRContext context;
  context.loadDialect<sched::SchedDialect>();
  return context.isOperationRegistered(("sched." + name).str());
}

static void save(const Finding &finding) {
  std::string path =
      llvm::formatv("{0}/fuzz-{1}-{2}.mlir", folderFlag.getValue(),
                    seedFlag.getValue(), finding.number);
  llvm::outs() << "case " << finding.number << ": " << finding.message << "\n";
  if (succeeded(writeFile(
          path, [&](llvm::raw_ostream &os) { os << finding.source; })))
    llvm::outs() << "  see " << path << "\n";
  llvm::outs().flush();
}

static Outcome run() {
  if (countFlag == 0 || maxFailuresFlag == 0)
    return refuse("--count and --max-failures are at least 1");
  if (!uncheckedFlag.empty()) {
    if (uncheckedFlag != kFinish && !isPrimitive(uncheckedFlag))
      return refuse("--unchecked takes a primitive, such as 'split', or '" +
                    kFinish + "', and not '" + uncheckedFlag + "'");
    if (disableFlag != Disabled::Nothing || proofFlag == ProofMode::Skip)
      return refuse("--unchecked tests the proof, which --disable and "
                    "--skip-proof leave out");
  }
  if (std::error_code error = llvm::sys::fs::create_directories(folderFlag))
    return refuse("cannot create '" + folderFlag + "': " + error.message());
  FuzzOptions options{.seed = seedFlag,
                      .first = firstFlag,
                      .count = countFlag,
                      .maxFailures = maxFailuresFlag,
                      .patience = patienceFlag,
                      .shrink = !noShrinkFlag,
                      .proof = proofFlag,
                      .schedules = scheduleFlag,
                      .disabled = disableFlag,
                      .unchecked = uncheckedFlag,
                      .assemble = assembleFlag};
  if (secondsFlag.getNumOccurrences() > 0)
    options.seconds = secondsFlag;
  if (stagesFlag.getNumOccurrences() > 0) {
    if (stagesFlag == 0 || stagesFlag > kMaxStages)
      return refuse("--stages is from 1 to " + llvm::Twine(kMaxStages));
    options.stages = stagesFlag;
  }
  llvm::Expected<Report> report = fuzz::fuzz(options, save);
  if (!report)
    return refuse(toString(report.takeError()));
  report->print(llvm::outs());
  return report->failures > 0 ? Outcome::Faulted : Outcome::Success;
}
