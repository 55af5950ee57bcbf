//===- MemoryPlan.cpp - Where temporaries lie in the workspace ------------===//
//
// The largest temporary goes first, and each takes the lowest gap between those
// that are alive with it. With sizes in units, and steps in brackets:
//
//   A 4 [0, 1]   B 2 [1, 2]   C 4 [2, 3]   D 1 [3, 4]
//   A at 0       B at 4       C at 0       D at 4        6 units in place of 11
//
// The plan is made at run time, since the best one depends on dynamic sizes.
//
//===----------------------------------------------------------------------===//

#include "MemoryPlan.h"

#include <algorithm>
#include <numeric>

using namespace selvage::runtime;

void selvage::runtime::planMemory(const Function &function,
                                  const int64_t *bytes, int64_t *offsets,
                                  int64_t *scratch) {
  int64_t count = function.temporaryCount;
  // Those that have a place are kept in the order of their offsets.
  int64_t *bySize = scratch, *placed = scratch + count, *end = placed;
  std::iota(bySize, bySize + count, 0);
  std::sort(bySize, bySize + count, [&](int64_t a, int64_t b) {
    return bytes[a] != bytes[b] ? bytes[a] > bytes[b] : a < b;
  });
  for (int64_t rank = 0; rank < count; ++rank) {
    int64_t number = bySize[rank], offset = 0;
    const Temporary &own = function.temporaries[number];
    for (int64_t *next = placed;
         next != end && offsets[*next] < offset + bytes[number]; ++next) {
      const Temporary &other = function.temporaries[*next];
      if (other.firstStep <= own.lastStep && own.firstStep <= other.lastStep)
        offset =
            std::max<int64_t>(offset, offsets[*next] + alignUp(bytes[*next]));
    }
    offsets[number] = offset;
    int64_t *place = std::partition_point(
        placed, end, [&](int64_t other) { return offsets[other] <= offset; });
    std::move_backward(place, end, end + 1);
    *place = number;
    ++end;
  }
}
