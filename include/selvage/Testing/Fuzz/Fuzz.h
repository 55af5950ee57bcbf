//===- Fuzz.h - The random tester -------------------------------*- C++ -*-===//
//
// Draws programs and schedules, runs each in the emulator and on the CPU
// against the reference, and shrinks what fails. See docs/Fuzzing.md.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_TESTING_FUZZ_FUZZ_H
#define SELVAGE_TESTING_FUZZ_FUZZ_H

#include "selvage/Pipelines/Pipelines.h"
#include "selvage/Testing/Fuzz/Report.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <vector>

namespace selvage::fuzz {

/// A part of the compiler to leave out, which shows that the tester notices.
/// The safety proof is left out with it, so that it is a run that fails.
enum class Disabled : uint8_t { Nothing, BoundChecks, Barriers, LaneGuards };

/// Who writes the schedules.
enum class Schedules : uint8_t { Both, Random, Automatic };

/// Each is named by a letter.
constexpr unsigned kMaxStages = 25;

/// Stands for the checks that end a schedule, beside the primitives' names.
constexpr llvm::StringLiteral kFinish = "finish";

struct FuzzOptions {
  /// A case depends on nothing but the seed and its own number.
  uint64_t seed = 0;
  uint64_t first = 0;
  uint64_t count = 100;
  /// Stops after so many failures.
  uint64_t maxFailures = 1;
  /// Starts no case after so many seconds.
  std::optional<uint64_t> seconds = {};
  /// The seconds of processor time that one compile and its runs may take.
  unsigned patience = 30;
  /// The ops of every program. By default most have a few, and some many.
  std::optional<unsigned> stages = {};
  bool shrink = true;
  /// A required proof is asked only of programs without a gather.
  ProofMode proof = ProofMode::Attempt;
  Schedules schedules = Schedules::Both;
  Disabled disabled = Disabled::Nothing;
  /// A primitive that refuses nothing, or `kFinish`. Only a case that is proved
  /// can then fail.
  std::string unchecked = {};
  /// Whether ptxas must also accept each GPU case, for sm_80 and sm_90.
  bool assemble = false;
};

struct Finding {
  /// The number of the case.
  uint64_t number;
  /// One line.
  std::string message;
  /// A file for `selvage run`, which starts with the command that fails.
  std::string source;
};

/// Cases run in child processes, so the caller must have started no threads.
llvm::Expected<Report> fuzz(const FuzzOptions &options,
                            llvm::function_ref<void(const Finding &)> found);

/// A program and a schedule that compile, for tools that test in other ways.
struct DrawnCase {
  std::string source;
  /// The `--input` of each argument.
  std::vector<std::string> inputs;
  /// The magnitude up to which their values are whole numbers.
  int64_t largestInput;
};

/// Draws and runs one case in this process. Gives nothing if it fails.
std::optional<DrawnCase> drawCase(uint64_t seed, uint64_t number, bool onGpu);

} // namespace selvage::fuzz

#endif // SELVAGE_TESTING_FUZZ_FUZZ_H
