//===- Choices.h - Random decisions that can be replayed --------*- C++ -*-===//
//
// A generator takes every decision from a tape of numbers. Any tape is valid,
// and zero is always the plainest choice, so a case shrinks by editing numbers,
// with no knowledge of what they meant.
//
// On the tape [7, 2], `below(4)` gives 3, and then `among({1, 2, 4})` gives 4.
// Shrunk to [0, 0], the tape gives 0 and 1.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_CHOICES_H
#define SELVAGE_LIB_TESTING_FUZZ_CHOICES_H

#include "llvm/ADT/STLExtras.h"

#include <cstdint>
#include <random>
#include <vector>

namespace selvage::fuzz {

using Tape = std::vector<int64_t>;

/// The C++ standard fixes its output, so a seed means the same everywhere.
using Random = std::mt19937_64;

class Choices {
public:
  /// Past the end of `tape`, choices come from `random` and are recorded.
  /// Without `random`, they are zeros.
  Choices(Tape &tape, Random *random) : tape(tape), random(random) {}

  /// One of 0 to `count` - 1.
  int64_t below(size_t count) {
    count = std::max<size_t>(count, 1);
    if (position == tape.size())
      tape.push_back(random ? int64_t((*random)() % count) : 0);
    return tape[position++] % int64_t(count);
  }

  /// True one time in `count`.
  bool oneIn(size_t count) { return below(count) == int64_t(count) - 1; }

  /// Options go from the plainest on. One that is repeated is more likely.
  template <typename Range>
  auto among(const Range &options) {
    return *std::next(std::begin(options), below(std::size(options)));
  }
  template <typename T>
  T among(std::initializer_list<T> options) {
    return options.begin()[below(options.size())];
  }

  template <typename Range>
  void shuffle(Range &items) {
    for (size_t next = 0; next + 1 < items.size(); ++next)
      std::swap(items[next], items[next + below(items.size() - next)]);
  }

private:
  Tape &tape;
  Random *random;
  size_t position = 0;
};

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_CHOICES_H
