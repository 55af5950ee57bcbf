//===- plans.cpp - The check of memory plans, against a simulation --------===//
//
// Draws steps and temporaries, and damages a life or an offset of every second
// plan. The simulation marks each unit of the workspace with its last user.
//
//===----------------------------------------------------------------------===//

#include "MemoryPlan.h"

#include <algorithm>
#include <cstdio>
#include <map>
#include <random>
#include <vector>

using namespace selvage::runtime;
using Numbers = std::vector<int64_t>;

constexpr int64_t kSteps = 8, kTemporaries = 6, kPlans = 2000;
constexpr int64_t kFirstSlot = kFirstArgumentSlot, kUnit = kTemporaryAlignment;

static bool keepsValues(const std::vector<Numbers> &passed,
                        const Numbers &bytes, const Numbers &offsets) {
  std::map<int64_t, int64_t> owners;
  std::vector<bool> isWritten(kTemporaries);
  bool keeps = true;
  auto forEachUnit = [&](const Numbers &slots, auto visit) {
    for (int64_t slot : slots)
      for (int64_t own = slot - kFirstSlot, at = 0; at < bytes[own];
           at += kUnit)
        visit(own, owners[offsets[own] + at]);
  };
  for (const Numbers &slots : passed) {
    forEachUnit(slots, [&](int64_t own, int64_t &owner) {
      if (!isWritten[own])
        owner = own;
    });
    forEachUnit(slots, [&](int64_t own, int64_t &owner) {
      keeps &= owner == own;
      isWritten[own] = true;
    });
  }
  return keeps;
}

int main() {
  // NOLINTNEXTLINE(*-random-generator-seed, cert-msc*): the test is seeded.
  std::mt19937_64 random(0);
  auto draw = [&](int64_t end) { return static_cast<int64_t>(random() % end); };
  int wrong = 0, refused = 0;
  for (int plan = 0; plan < kPlans; ++plan) {
    Numbers starts, bytes, offsets(kTemporaries), scratch(2 * kTemporaries);
    for (int64_t own = 0; own < kTemporaries; ++own) {
      starts.push_back(draw(kSteps));
      bytes.push_back(draw(4) * kUnit);
    }
    std::ranges::sort(starts);
    std::vector<Numbers> passed(kSteps);
    std::vector<Temporary> temporaries;
    for (int64_t first : starts) {
      int64_t last = first + draw(kSteps - first);
      for (int64_t step : {first, last})
        passed[step].push_back(kFirstSlot + std::ssize(temporaries));
      temporaries.push_back({"", 0, 0, nullptr, first, last});
    }
    std::vector<Step> steps(kSteps);
    std::ranges::transform(passed, steps.begin(), [](const Numbers &slots) {
      Step step{};
      step.slotCount = std::ssize(slots);
      step.slots = slots.data();
      step.firstSizeSlot = kFirstSlot + kTemporaries;
      return step;
    });
    Function function{};
    function.temporaryCount = kTemporaries;
    function.temporaries = temporaries.data();
    function.stepCount = kSteps;
    function.steps = steps.data();

    if (Temporary &victim = temporaries[draw(kTemporaries)]; plan % 4 == 1)
      victim.lastStep = victim.firstStep;
    planMemory(function, bytes.data(), offsets.data(), scratch.data());
    if (plan % 4 == 3)
      offsets[draw(kTemporaries)] += kUnit;
    bool isSound =
        isPlanSound(function, bytes.data(), offsets.data(), scratch.data());
    refused += !isSound;
    wrong += isSound != keepsValues(passed, bytes, offsets) ||
             (plan % 2 == 0 && !isSound);
  }
  std::printf("%d refused, %d wrong verdicts\n", refused, wrong);
}
