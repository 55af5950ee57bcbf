//===- Report.h - What the compiler did with one function -------*- C++ -*-===//
//
// A report is plain data, which outlives the IR. Each `line` is a line of the
// user's file, or 0 where none is known. Each `version` is empty, or names a
// version of a kernel, such as `aligned`.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_EXPLAIN_REPORT_H
#define SELVAGE_EXPLAIN_REPORT_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "selvage/Emulator/WarpAccess.h"
#include "selvage/Target/Compiler.h"
#include "selvage/Target/Device.h"

#include <map>
#include <set>

namespace selvage::explain {

struct CodeLine {
  unsigned line = 0;
  unsigned depth = 0;
  std::string text;
  /// Part of a version that runs only where another's conditions fail.
  bool isFallback = false;
};
using Pseudocode = std::vector<CodeLine>;

/// The nest after one primitive of the schedule.
struct Step {
  unsigned line = 0;
  std::string primitive;
  Pseudocode nest;
};

/// A stage after the schedule, by the name that a schedule picks it with.
struct StageName {
  unsigned line = 0;
  std::string name;
};

/// What a pass remarked.
struct Note {
  unsigned line = 0;
  std::string topic, text;
  /// Empty where it holds for every version.
  std::vector<std::string> versions;
  std::map<std::string, std::string> metrics;
};

struct Precondition {
  unsigned line = 0;
  std::string condition, message;
  /// Tested by a kernel rather than the launcher.
  bool isOnDevice = false;
};

/// One execution of an access by one warp.
struct Sample {
  /// In bytes, from the sector boundary at or before the buffer's start.
  emulator::WarpAccess access;
  /// The values that were picked for sizes, blocks and loops.
  std::string assumptions;
  unsigned sectors = 0, leastSectors = 0, bankConflicts = 0;
};

struct AccessReport {
  unsigned line = 0;
  std::string buffer, text;
  loop::Scope scope = loop::Scope::Global;
  bool isWrite = false;
  unsigned bytes = 0;
  /// Nothing on the CPU, or where no values were found that reach it.
  std::optional<Sample> sample;
};

struct KernelReport {
  unsigned line = 0;
  std::string name, version;
  /// The automatic rule that wrote it. Empty where the user's schedule did.
  std::string rule;
  /// What that rule chose, for each alternative.
  std::string configuration;
  /// Its place in `Report::groups`.
  size_t group = 0;
  /// How many of the function's fusion groups are equal, and share it.
  int64_t uses = 1;
  /// What the launcher tests to pick it.
  std::string condition;
  std::array<std::string, 3> grid;
  std::array<int64_t, 3> block = {};
  int64_t sharedBytes = 0;
  unsigned indexBits = 64;
  std::optional<KernelResources> resources;
  std::vector<AccessReport> accesses;
};

struct Verdict {
  std::string property, verdict;
};

/// A fusion group, with all that are equal to it.
struct GroupReport {
  /// A guess at the time of them all, in no unit.
  double cost = 0;
  /// The worst of its properties.
  std::string verdict;
  /// Its rows of `Report::nest`.
  size_t firstRow = 0, rows = 0;
  /// Those that its notes refer to.
  std::set<unsigned> lines;
};

struct Report {
  std::string file, function, target;
  /// The text of the lines that notes refer to.
  std::map<unsigned, std::string> source;
  std::vector<StageName> stages;
  std::vector<Step> steps;
  /// After partitioning, and before vectorizing and unrolling.
  Pseudocode nest;
  std::vector<Note> notes;
  std::vector<Precondition> preconditions;
  std::vector<KernelReport> kernels;
  /// On the CPU, which has no kernels: one for each group, with no launch.
  std::vector<KernelReport> hostCode;
  std::vector<GroupReport> groups;
  /// The most that one call makes.
  int64_t launches = 0;
  /// Why kernels have no resources, if they have none.
  std::string assemblerError;
  std::vector<Verdict> proof;
  /// The arguments that a caller might pass as results too.
  std::vector<Program::InPlacePair> pairs;

  /// What the summary has a row for.
  llvm::ArrayRef<KernelReport> getUnits() const {
    return kernels.empty() ? hostCode : kernels;
  }
};

struct ReportOptions {
  bool recordsSteps = false;
  /// The file that the module was parsed from, and its contents.
  llvm::StringRef file, text;
};

/// Compiles `module`, which it consumes, and takes over its context's remarks
/// and actions.
mlir::FailureOr<Report> buildReport(mlir::ModuleOp module,
                                    CompileOptions options,
                                    const ReportOptions &reportOptions);

/// One screen: a row for each kernel, and what is most likely to cost time.
void printSummary(const Report &report, llvm::raw_ostream &os);
/// All about one of `report.getUnits()`.
void printKernel(const Report &report, size_t number, llvm::raw_ostream &os);
/// Without `showsFallbacks`, the nest holds each kernel's first version only.
void printText(const Report &report, bool showsFallbacks,
               llvm::raw_ostream &os);
void printJson(const Report &report, llvm::raw_ostream &os);
/// One page that needs no other file and runs no script.
void printHtml(const Report &report, llvm::raw_ostream &os);

} // namespace selvage::explain

#endif // SELVAGE_EXPLAIN_REPORT_H
