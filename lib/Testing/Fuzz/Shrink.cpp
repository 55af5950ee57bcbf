//===- Shrink.cpp - A smaller case that fails alike -----------------------===//
//
// Greedy: each edit that still fails is kept, until a round keeps none.
//
// A round drops schedule steps, then nodes, then the misalignment, and then
// lowers each choice. Where a failure needs a choice of at least 3, a 12 tries
// 0 in each round, and halves to 6 and then to 3.
//
//===----------------------------------------------------------------------===//

#include "Shrink.h"

using namespace selvage;
using namespace selvage::fuzz;

static constexpr int kMaxTrials = 300;

namespace {
class Shrinker {
public:
  Shrinker(Case sample, llvm::function_ref<bool(const Case &)> fails)
      : best(std::move(sample)), fails(fails) {}

  Case run();

private:
  bool keep(llvm::function_ref<void(Case &)> edit);
  void removeSteps();
  void removeNodes();
  void lowerChoices(size_t node);

  Case best;
  llvm::function_ref<bool(const Case &)> fails;
  int trials = 0;
  bool progressed = false;
};
} // namespace

bool Shrinker::keep(llvm::function_ref<void(Case &)> edit) {
  Case candidate = best;
  edit(candidate);
  if (++trials > kMaxTrials || !fails(candidate))
    return false;
  best = std::move(candidate);
  return progressed = true;
}

void Shrinker::removeSteps() {
  if (!best.steps.empty())
    keep([](Case &sample) { sample.steps.clear(); });
  for (size_t step : llvm::reverse(llvm::seq(best.steps.size())))
    if (best.steps[step].primitive != kElse)
      keep([&](Case &sample) {
        sample.steps.erase(sample.steps.begin() + step);
      });
  // Of two alternatives, the second may fail alone.
  auto second = llvm::find_if(
      best.steps, [](const Step &step) { return step.primitive == kElse; });
  if (second != best.steps.end())
    keep([&](Case &sample) {
      sample.steps.assign(std::next(second), best.steps.end());
    });
}

/// A node goes together with the steps on its stage, and on the stages that are
/// named after it.
void Shrinker::removeNodes() {
  for (size_t node : llvm::reverse(llvm::seq<size_t>(1, best.nodes.size()))) {
    if (best.nodes.size() == 2)
      return;
    keep([&](Case &sample) {
      std::string lookup = "stage \"" + sample.nodes[node].name;
      llvm::erase_if(sample.steps, [&](const Step &step) {
        return llvm::StringRef(step.text).contains(lookup);
      });
      sample.nodes.erase(sample.nodes.begin() + node);
    });
  }
}

void Shrinker::lowerChoices(size_t node) {
  for (size_t position : llvm::seq(best.nodes[node].tape.size())) {
    int64_t value = best.nodes[node].tape[position];
    if (value == 0 ||
        keep([&](Case &sample) { sample.nodes[node].tape[position] = 0; }))
      continue;
    if (value > 3)
      keep([&](Case &sample) { sample.nodes[node].tape[position] /= 2; });
  }
}

Case Shrinker::run() {
  do {
    progressed = false;
    removeSteps();
    removeNodes();
    if (best.misalign != 0)
      keep([](Case &sample) { sample.misalign = 0; });
    for (size_t node : llvm::seq(best.nodes.size()))
      lowerChoices(node);
  } while (progressed);
  return best;
}

Case fuzz::shrink(Case sample, llvm::function_ref<bool(const Case &)> fails) {
  return Shrinker(std::move(sample), fails).run();
}
