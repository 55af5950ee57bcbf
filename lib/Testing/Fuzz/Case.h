//===- Case.h - A program, a schedule and a target --------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_CASE_H
#define SELVAGE_LIB_TESTING_FUZZ_CASE_H

#include "Program.h"

namespace selvage::fuzz {

/// One primitive. It looks up the handles that it needs by itself, so a
/// schedule still parses with any of its steps removed.
struct Step {
  std::string primitive;
  /// Whole lines.
  std::string text;
};

/// Steps may also be `when`, one schedule's steps, `else`, and another's. With
/// the `when` removed, only the first schedule is left.
constexpr llvm::StringLiteral kWhen = "when", kElse = "else";

struct Case {
  std::vector<Node> nodes;
  std::vector<Step> steps = {};
  /// The compiler writes the schedule, and there are no steps.
  bool isAutomatic = false;
  bool onGpu = false;
  /// Of every run but the first, which is aligned.
  int64_t misalign = 0;

  int64_t getMisalign(size_t run) const { return run == 0 ? 0 : misalign; }
  /// What follows the program in a file.
  std::string getScheduleText() const;
};

/// A `sched.schedule` of `steps`, whose first step starts on its second line.
std::string formatSchedule(llvm::ArrayRef<Step> steps);

/// The step on a line of `formatSchedule`, counted from 1.
std::optional<size_t> findStep(llvm::ArrayRef<Step> steps, int64_t line);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_CASE_H
