//===- Report.h - What the random tester reached ----------------*- C++ -*-===//
//
// A refusal is always a right answer, so passing says little by itself. These
// counts show how much was accepted, and so how much was tested.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_TESTING_FUZZ_REPORT_H
#define SELVAGE_TESTING_FUZZ_REPORT_H

#include <cstdint>
#include <map>
#include <string>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace selvage::fuzz {

using Counts = std::map<std::string, int64_t>;

struct Report {
  int64_t cases = 0;
  int64_t failures = 0;
  /// Cases that ran on both targets, with three or more primitives on each.
  int64_t scheduled = 0;
  /// Cases that ran under `--schedule auto`.
  int64_t automatic = 0;
  /// Cases without a gather that the proof saw, and those in which it proved
  /// everything, on both targets.
  int64_t affine = 0, proved = 0;
  /// Output values that were compared, those that were the same bit for bit,
  /// and those that the check could not judge.
  int64_t values = 0, identicalValues = 0, openValues = 0;
  /// Cases with a run in which it could not judge many.
  int64_t inconclusive = 0;
  /// With a primitive unchecked: the schedules that the proof stopped, and
  /// those that the compiler could not finish.
  int64_t caught = 0, abandoned = 0;
  /// By primitive: the uses that were drawn, and those that compiled and ran.
  Counts proposed, accepted;
  /// By property: the affine cases in which the proof left it unproved.
  Counts unproved;

  Report &operator+=(const Report &other);
  void print(llvm::raw_ostream &os) const;
};

} // namespace selvage::fuzz

#endif // SELVAGE_TESTING_FUZZ_REPORT_H
