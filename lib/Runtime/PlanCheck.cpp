//===- PlanCheck.cpp - Whether a memory plan keeps each value -------------===//
//
// It reads what the steps are passed, and not the lives that the plan was made
// from. With bytes in brackets:
//
//   step 1 (A)   step 2 (A, B)   step 3 (B, C)   step 4 (A)
//   A [0, 4)     B [4, 6)        C [0, 4)        C overwrites A, which 4 needs
//
//===----------------------------------------------------------------------===//

#include "MemoryPlan.h"

#include <algorithm>
#include <span>

using namespace selvage::runtime;

bool selvage::runtime::isPlanSound(const Function &function,
                                   const int64_t *bytes, const int64_t *offsets,
                                   int64_t *scratch) {
  int64_t count = function.temporaryCount;
  int64_t firstSlot = function.steps[0].firstSizeSlot - count;
  int64_t *first = scratch, *last = scratch + count;
  std::fill_n(first, count, function.stepCount);
  std::fill_n(last, count, -1);
  for (int64_t number = 0; number < function.stepCount; ++number) {
    const Step &step = function.steps[number];
    for (int64_t slot : std::span(step.slots, step.slotCount)) {
      if (int64_t own = slot - firstSlot; own >= 0 && own < count) {
        first[own] = std::min(first[own], number);
        last[own] = number;
      }
    }
  }
  for (int64_t a = 0; a < count; ++a) {
    if (offsets[a] < 0 || (a > 0 && first[a] < first[a - 1]))
      return false;
    for (int64_t b = a + 1; b < count && first[b] <= last[a]; ++b)
      if (std::max(offsets[a], offsets[b]) <
          std::min(offsets[a] + bytes[a], offsets[b] + bytes[b]))
        return false;
  }
  return true;
}
