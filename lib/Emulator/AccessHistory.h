//===- AccessHistory.h - Finding races by happens-before --------*- C++ -*-===//
//
// Nothing orders two blocks. An access happens before a later one if the same
// thread made both, or the same block did with a barrier or an mbarrier's phase
// between. The order in which fibers ran plays no part.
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
  /// The block's clock when the agent last synchronized. 0 for no access.
  uint32_t epoch = 0;
  /// A thread, or past those a warp's tensor cores or the copies that signal
  /// one mbarrier.
  uint32_t agent : 11 = 0;
  /// Atomic and volatile accesses do not race with each other.
  uint32_t isAtomic : 1 = 0;
  uint32_t site : 20 = 0;
};

inline constexpr uint32_t kMaxAgents = 1 << 11;

/// For each agent, the epoch before which its accesses are known to be done.
struct VectorClock {
  void join(const VectorClock &other);
  void include(Stamp stamp);
  bool includes(Stamp stamp) const {
    return stamp.agent < epochs.size() && stamp.epoch < epochs[stamp.agent];
  }

  std::vector<uint32_t> epochs;
};

/// The accesses of its own block that happen before a thread's next one.
struct Past {
  bool includes(Stamp stamp) const {
    return stamp.agent == thread ||
           (stamp.agent < threadCount && stamp.epoch < barrierEpoch) ||
           clock.includes(stamp);
  }

  uint32_t thread = 0, threadCount = 0;
  /// Of the last barrier that all threads passed.
  uint32_t barrierEpoch = 0;
  /// Empty in a kernel that has only such barriers.
  VectorClock clock;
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
                             bool isWrite, const Past &past);
  /// The last write to the byte at `offset`, which `record` has covered.
  Stamp getWriter(uint64_t offset) const;
  void clear() { pages.clear(); }

private:
  /// Where only barriers order threads, two readers are enough: a writer
  /// differs from at least one of them.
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
    /// Atomic writes, which like reads do not race with each other. Empty until
    /// the page has one.
    std::vector<Readers> atomics;
    /// Under vector clocks, every reader that no later one follows.
    std::vector<std::vector<Stamp>> allReaders;
    void refine(unsigned newShift);
  };

  Page &getPage(uint64_t index, unsigned shift);

  std::vector<std::unique_ptr<Page>> pages;
};

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_ACCESSHISTORY_H
