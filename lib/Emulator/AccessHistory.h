//===- AccessHistory.h - Finding races by happens-before --------*- C++ -*-===//
//
// Only a barrier orders two threads, and nothing orders two blocks. So an
// access happens before a later one if the same thread made both, or the same
// block did with a barrier between. The order in which fibers ran plays no
// part.
//
// After thread 0 of block 0 stores a byte in epoch 1, a load of it by
//
//   thread 0 of block 0, in epoch 1    is ordered: the same thread
//   thread 5 of block 0, in epoch 1    races
//   thread 5 of block 0, in epoch 2    is ordered: a barrier lies between
//   thread 0 of block 1, in any epoch  races
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EMULATOR_ACCESSHISTORY_H
#define SELVAGE_LIB_EMULATOR_ACCESSHISTORY_H

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace selvage::emulator {

/// Who made an access, and when.
struct Stamp {
  uint32_t block = 0;
  /// One more than the barriers that the block had passed. 0 for no access.
  uint32_t epoch = 0;
  uint32_t thread : 10 = 0;
  /// Atomic and volatile accesses do not race with each other.
  uint32_t isAtomic : 1 = 0;
  uint32_t site : 21 = 0;
};

struct Race {
  Stamp earlier;
  bool earlierIsWrite;
  uint64_t offset;
};

/// The accesses to one buffer that a later access could race with. Blocks must
/// come one after another.
class AccessHistory {
public:
  std::optional<Race> record(uint64_t offset, unsigned bytes, Stamp stamp,
                             bool isWrite);
  void clear() { pages.clear(); }

private:
  /// Two readers are enough: a writer differs from at least one of them.
  struct Readers {
    Stamp first, second;
    void add(Stamp stamp);
  };

  /// One entry covers `1 << shift` bytes: the coarsest granularity at which no
  /// access to the page has covered only part of an entry.
  struct Page {
    unsigned shift = 0;
    std::vector<Stamp> writers;
    /// Empty until the page is read.
    std::vector<Readers> readers;
    void refine(unsigned newShift);
  };

  Page &getPage(uint64_t index, unsigned shift);

  std::vector<std::unique_ptr<Page>> pages;
};

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_ACCESSHISTORY_H
