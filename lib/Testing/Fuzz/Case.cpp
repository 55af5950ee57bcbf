//===- Case.cpp - A program, a schedule and a target ----------------------===//

#include "Case.h"

using namespace selvage;

std::string fuzz::formatSchedule(llvm::ArrayRef<Step> steps) {
  std::string text =
      "sched.schedule @drawn for @" + kFunctionName.str() + " {\n";
  bool branches = !steps.empty() && steps.front().primitive == kWhen;
  for (const Step &step : steps) {
    if (step.primitive == kElse && !branches)
      break;
    text += step.text;
  }
  return text + (branches ? "  }\n}\n" : "}\n");
}

std::string fuzz::Case::getScheduleText() const {
  return isAutomatic ? "" : formatSchedule(steps);
}

std::optional<size_t> fuzz::findStep(llvm::ArrayRef<Step> steps, int64_t line) {
  int64_t last = 1;
  for (auto [number, step] : llvm::enumerate(steps)) {
    last += llvm::count(step.text, '\n');
    if (1 < line && line <= last)
      return number;
  }
  return std::nullopt;
}
