//===- Case.h - A program, a schedule and a target --------------*- C++ -*-===//

#ifndef SELVAGE_LIB_FUZZ_CASE_H
#define SELVAGE_LIB_FUZZ_CASE_H

#include "Program.h"

namespace selvage::fuzz {

/// One primitive. It looks up the handles that it needs by itself, so a
/// schedule still parses with any of its steps removed.
struct Step {
  std::string primitive;
  /// Whole lines.
  std::string text;
};

struct Case {
  std::vector<Node> nodes;
  std::vector<Step> steps = {};
  bool onGpu = false;
  /// Of every run but the first, which is aligned.
  int64_t misalign = 0;

  int64_t getMisalign(size_t run) const { return run == 0 ? 0 : misalign; }
};

/// A `sched.schedule` of `steps`, whose first step starts on its second line.
std::string formatSchedule(llvm::ArrayRef<Step> steps);

/// The step on a line of `formatSchedule`, counted from 1.
std::optional<size_t> findStep(llvm::ArrayRef<Step> steps, int64_t line);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_FUZZ_CASE_H
