//===- Launch.h - One run of a kernel ---------------------------*- C++ -*-===//
//
// Blocks run one after another, and each thread is a fiber that runs until it
// must wait for others. After a fault the hooks do nothing and loops end, so
// every fiber returns without unwinding.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EMULATOR_LAUNCH_H
#define SELVAGE_LIB_EMULATOR_LAUNCH_H

#include "Kernel.h"
#include "Traffic.h"

#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>

namespace selvage::emulator {

class Launch;

/// In the order of `shfl.sync`'s operands.
struct ShuffleOperands {
  uint32_t mask, value, laneOrDelta, bounds;
};

/// The hook replaces `mask` by whether the source lane was in range, and
/// `value` by the result.
struct ShuffleScratch {
  ShuffleOperands bits, undefined;
};

/// One row of an 8x8 matrix of 16-bit elements.
using MatrixRow = std::array<uint32_t, 4>;

/// The hook replaces a lane's row by its 32-bit register of each matrix.
struct RowScratch {
  MatrixRow bits, undefined;
};

/// A lane's share of the 16x8 tile that `mma` adds to.
inline constexpr unsigned kTileWords = 4;

struct Fragments {
  std::array<uint32_t, 4> a;
  std::array<uint32_t, 2> b;
  std::array<uint32_t, kTileWords> c;
};

/// The hook replaces `a` by the result.
struct FragmentScratch {
  Fragments bits, undefined;
};

/// An asynchronous copy that its thread has not waited for.
struct PendingCopy {
  const Site *site;
  Buffer *buffer;
  uint64_t offset;
  /// How many groups the thread had committed before it.
  uint64_t group;
};

/// A `wgmma` that its warp has not waited for.
struct PendingProduct {
  const Site *site;
  /// The offsets of the 16-byte vectors of shared memory that it reads.
  std::vector<uint32_t> vectors;
  /// How many groups the warp had committed before it.
  uint32_t group;
};

/// The tensor cores' side of one warp.
struct WarpProducts {
  std::vector<PendingProduct> pending;
  uint32_t committedGroups = 0;
  /// Whether a `wgmma.fence` came after the last commit.
  bool isFenced = false;
  /// The last `wgmma`, and a hash of all. A warp group must agree on them.
  const Site *last = nullptr;
  size_t hash = 0;
};

struct Mbarrier {
  Stamp initialized;
  /// The agent of the copies that signal it.
  uint32_t copier = 0;
  int64_t arrivals = 0;
  /// What the current phase still needs.
  int64_t pendingArrivals = 0, pendingBytes = 0;
  uint64_t phase = 0;
  /// What happens before the end of this phase, and of the last one.
  VectorClock current, completed;
};

/// Why a load or a shuffle last gave a thread undefined bits.
struct Origin {
  /// Null for a shuffle.
  const Buffer *buffer = nullptr;
  /// The byte of the buffer, or the source lane.
  uint64_t position = 0;
  /// The source lane, if it took part and passed its own undefined bits on.
  const Thread *source = nullptr;
  /// It is a sum of a `wgmma` that was not waited for.
  bool isInFlight = false;
};

struct Thread {
  enum State : uint8_t {
    Ready,
    AtBarrier,
    AtNamedBarrier,
    AtMbarrier,
    InWarp,
    Exited
  };

  template <typename Scratch>
  Scratch &getScratch() const {
    return *static_cast<Scratch *>(scratch);
  }
  unsigned getLane() const { return index % kWarpSize; }

  Launch *launch = nullptr;
  /// Within the block, with x running fastest.
  uint32_t index = 0;
  std::array<uint32_t, kRegisterCount> registers = {};
  State state = Ready;
  /// The fiber to switch to: the thread's while it is suspended, and the
  /// scheduler's while the thread runs.
  boost::context::fiber other;
  /// Loop iterations since it last yielded.
  unsigned iterations = 0;
  const Site *waitsAt = nullptr;
  /// While it waits in its warp: for which lanes, and with what.
  uint32_t mask = 0;
  void *scratch = nullptr;
  /// The number of the named barrier, or the offset of the mbarrier.
  uint64_t waitsOn = 0;
  uint32_t epoch = 0;
  Past past;
  /// The epoch that each of its proxy fences ended, and its past at the last.
  std::vector<uint32_t> fences;
  Past fenced;
  std::vector<PendingCopy> copies;
  uint64_t committedGroups = 0;
  llvm::DenseMap<const llvm::Instruction *, Origin> origins;
};

class Launch {
public:
  Launch(const Kernel &kernel, const runtime::LaunchShape &shape,
         Counters &counters, bool countTraffic);

  Counters &getCounters() { return counters; }

  std::optional<Fault> run(const DeviceArch &arch, GlobalMemory &global,
                           void **arguments);

  // Accesses.cpp
  void access(Thread &thread, const Site &site, uint64_t address,
              uint64_t iteration, uint8_t *scratch);
  void startLifetime(const Thread &thread, uint64_t address);
  void startCopy(Thread &thread, const Site &site, uint64_t address);

  // AsyncCopies.cpp
  void awaitCopies(Thread &thread, uint64_t groupsLeft);

  // Collectives.cpp
  /// Waits until the lanes of `mask` are all at `site`. The last to arrive
  /// calls `exchange` on the warp.
  void
  syncLanes(Thread &thread, const Site &site, uint32_t mask, void *scratch,
            llvm::function_ref<void(llvm::MutableArrayRef<Thread>)> exchange);
  /// The same for a matrix instruction, which needs all 32 lanes.
  void syncWholeWarp(
      Thread &thread, const Site &site, void *scratch,
      llvm::function_ref<void(llvm::MutableArrayRef<Thread>)> exchange);
  void barrier(Thread &thread, const Site &site);
  void namedBarrier(Thread &thread, const Site &site, uint64_t number,
                    uint64_t count);
  void shuffle(Thread &thread, const Site &site, ShuffleMode mode,
               ShuffleScratch &scratch);

  // Mbarriers.cpp
  void initMbarrier(Thread &thread, const Site &site, uint64_t address,
                    int64_t arrivals);
  void invalidateMbarrier(Thread &thread, const Site &site, uint64_t address);
  void arrive(Thread &thread, const Site &site, uint64_t address,
              int64_t expectedBytes);
  void awaitPhase(Thread &thread, const Site &site, uint64_t address,
                  uint64_t parity);

  // TensorCopies.cpp
  void copyTensor(Thread &thread, const Site &site,
                  llvm::ArrayRef<uint64_t> operands);

  // WarpGroups.cpp
  void fenceProxy(Thread &thread);
  WarpProducts &getProducts(const Thread &thread) {
    return products[thread.index / kWarpSize];
  }
  void startProduct(llvm::MutableArrayRef<Thread> warp, const Site &site,
                    const ProductForm &form);
  void awaitProducts(llvm::MutableArrayRef<Thread> warp, uint32_t groupsLeft,
                     unsigned words);

  // UndefinedValues.cpp
  /// Faults because `value` is undefined where `site` needs it for `purpose`.
  void stopOnUndefined(const Thread &thread, const Site &site,
                       const llvm::Value *value, const llvm::Twine &purpose);

  // Launch.cpp
  bool isStopped() const { return fault.has_value(); }
  /// Keeps the first fault, and adds the kernel and thread to its message.
  void stop(FaultKind kind, const Thread &thread, const Site &site,
            const llvm::Twine &message, std::vector<Fault::Note> notes = {});
  static void yield(Thread &thread);

private:
  std::optional<std::string> findExceededLimit(const DeviceArch &arch) const;
  void bindMemory(void **arguments);
  void runBlock();
  void runWarp(llvm::MutableArrayRef<Thread> warp);
  void resume(Thread &thread);
  llvm::MutableArrayRef<Thread> getWarp(const Thread &thread);
  std::string nameThread(uint32_t index) const;
  std::string nameAgent(uint32_t agent) const;
  std::string nameBlock(uint64_t index) const;

  bool checkPlace(const Thread &thread, const Site &site, const Buffer &buffer,
                  int64_t offset, uint64_t address);
  void checkArrivals(const Thread &thread, const Site &site,
                     const Buffer &buffer, uint64_t offset, unsigned bytes);
  Stamp getStamp(const Thread &thread, const Site &site) const;
  /// Gives `thread`'s accesses so far to `clock`, and starts its next epoch.
  void release(Thread &thread, VectorClock &clock);
  /// For an access that `thread` makes, or starts on behalf of another agent.
  void checkRaces(const Thread &thread, const Site &site, Buffer &buffer,
                  uint64_t offset, unsigned bytes, Stamp stamp, bool isWrite);
  void checkRaces(const Thread &thread, const Site &site, Buffer &buffer,
                  uint64_t offset);
  /// The buffer of the shared `address`, which may have lost its tag, if
  /// `bytes` from there are inside it. Leaves the offset in `address`.
  Buffer *findShared(const Thread &thread, const Site &site, uint64_t &address,
                     uint64_t bytes, uint64_t alignment);
  void read(Thread &thread, const Site &site, const Buffer &buffer,
            uint64_t offset, uint8_t *scratch);
  void write(const Thread &thread, const Site &site, const Buffer &buffer,
             uint64_t offset, const uint8_t *scratch);

  Mbarrier *findMbarrier(const Thread &thread, const Site &site,
                         uint64_t address);
  void completeIfDone(Mbarrier &mbarrier, uint64_t address);
  void stopOnDeadlock(const Thread &waiter);

  struct OperandLines;
  OperandLines readOperand(Thread &thread, const Site &site,
                           const ProductForm &form, unsigned side);
  void checkProxyFence(const Thread &thread, const Site &site, uint64_t offset);
  void checkWarpGroups();

  void releaseBarrier();
  void stopOnStuckLane(const Thread &thread);
  Fault::Note noteWhereabouts(const Thread &thread) const;

  const Kernel &kernel;
  runtime::LaunchShape shape;
  Counters &counters;
  std::optional<Traffic> traffic;
  std::optional<Fault> fault;

  std::vector<uint8_t> parameters;
  std::deque<Buffer> variables;
  /// Indexed by a pointer's tag, minus one.
  std::vector<Buffer *> buffers;

  boost::context::pooled_fixedsize_stack stacks;
  std::vector<Thread> threads;
  GlobalMemory *memory = nullptr;
  /// By their address, with its tag.
  std::map<uint64_t, Mbarrier> mbarriers;
  std::vector<WarpProducts> products;
  uint64_t block = 0;
  /// The latest epoch of any agent of the block.
  uint32_t epoch = 0;
  uint32_t agentCount = 0;
};

/// What compiled kernels call.
namespace hooks {
void access(Thread *thread, const Site *site, uint64_t address,
            uint64_t undefined, uint64_t iteration, uint8_t *scratch);
void startLifetime(Thread *thread, uint64_t address);
void barrier(Thread *thread, const Site *site);
void shuffle(Thread *thread, const Site *site, uint64_t mode,
             ShuffleScratch *scratch);
void loadMatrix(Thread *thread, const Site *site, uint64_t address,
                uint64_t undefined, uint64_t iteration, RowScratch *scratch,
                const Operation *operation);
void multiplyMatrix(Thread *thread, const Site *site, uint64_t types,
                    FragmentScratch *scratch);
/// Reads the first `wanted` bytes of an asynchronous copy. The rest are zeros.
void readForCopy(Thread *thread, const Site *site, uint64_t address,
                 uint64_t undefined, uint64_t iteration, uint8_t *scratch,
                 uint64_t wanted);
/// Called after the copy's store. Until the wait, any access to its bytes is a
/// fault.
void startCopy(Thread *thread, const Site *site, uint64_t address);
void commitCopies(Thread *thread);
void awaitCopies(Thread *thread, uint64_t groupsLeft);
void command(Thread *thread, const Site *site, const Operation *operation,
             const uint64_t *operands, uint64_t count, uint64_t undefined);
/// `words` holds a `wgmma`'s operands, then their validity. The hook replaces
/// the sums.
void startProduct(Thread *thread, const Site *site, const ProductForm *form,
                  uint32_t *words);
/// The same for the `count` words that a wait passes on.
void awaitProducts(Thread *thread, const Site *site, uint64_t groupsLeft,
                   uint64_t count, uint32_t *words);
void branch(Thread *thread, const Site *site, uint64_t undefined);
void trap(Thread *thread, const Site *site);
/// 0 if the thread must return.
uint64_t iterate(Thread *thread);
} // namespace hooks

/// The instructions that give no value. Operands come in PTX's order.
namespace commands {
using Command = std::remove_pointer_t<Run>;
Command namedBarrier, initMbarrier, invalidateMbarrier, arrive, awaitPhase,
    copyTensor, fenceProxy, fenceProducts, commitProducts;
} // namespace commands

/// Checks `shape` as CUDA's driver does. Gives what is wrong with it, or "".
std::string encodeTensorMap(const runtime::TensorMapShape &shape,
                            runtime::TensorMap &map);

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_LAUNCH_H
