//===- Tester.h - Compiles, runs and checks cases ---------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_TESTER_H
#define SELVAGE_LIB_TESTING_FUZZ_TESTER_H

#include "Case.h"
#include "selvage/Execution/Checker.h"
#include "selvage/Execution/Executable.h"
#include "selvage/Testing/Fuzz/Fuzz.h"

#include <set>

namespace selvage::fuzz {

struct Failure {
  /// Such as "wrong result". A shrunk case must fail in the same way.
  std::string kind;
  std::string message;
  /// The run that it was seen in.
  int64_t run = 0;
};

struct Verdict {
  std::optional<Failure> failure = {};
  /// The step that the compiler refused, which is no failure.
  std::optional<size_t> refusedStep = {};
  /// The properties that the proof left unproved.
  std::set<std::string> unproved = {};
  /// Whether it ran on an affine program.
  bool isProvable = false;
  bool isRefuted = false;
  int64_t values = 0, identicalValues = 0, openValues = 0;
  /// Whether the check of some run was inconclusive.
  bool isInconclusive = false;
  /// With a primitive unchecked: the proof stopped the case, or else the
  /// compiler broke down before it.
  bool isCaught = false, isAbandoned = false;
};

class Tester {
public:
  explicit Tester(const FuzzOptions &options);
  ~Tester();

  mlir::MLIRContext &getContext() { return context; }

  /// Makes `nodes` the program of the cases that follow, which then share their
  /// inputs and the reference.
  void setProgram(const std::vector<Node> &nodes);

  /// The program as unscheduled loop IR. Null if it is refused.
  mlir::OwningOpRef<mlir::ModuleOp> importProgram();

  Verdict test(const Case &sample, llvm::function_ref<void()> beforeRun = {});

private:
  struct Subject;
  struct Error {
    std::string message;
    /// In the schedule, counted from 1. Not above 0 for one elsewhere.
    int64_t line = 0;
  };

  void record(mlir::Diagnostic &diagnostic);
  void runAndCheck(const Case &sample, execution::Executable &executable);
  void assemble(const Case &sample);
  void fail(llvm::StringRef kind, size_t run = 0);

  ProofMode proof;
  bool assembles, isUnchecked;
  mlir::MLIRContext context;
  std::unique_ptr<Subject> subject;
  /// Of the case in hand. Only its first error is kept.
  std::optional<Error> error;
  Verdict verdict;
  bool isUnproved = false;
};

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_TESTER_H
