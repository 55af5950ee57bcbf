//===- Mbarriers.cpp - Phases, arrivals and byte counts -------------------===//
//
// A phase ends when all its arrivals have come, and as many bytes as they
// announced. A wait names a phase by its parity alone, and passes while the
// current phase has the other parity.
//
// After `init 1`, a wait for parity 1 passes at once, and one for parity 0
// blocks. `arrive.expect_tx 4096` and a copy of 4096 bytes, in either order,
// end phase 0. The waiter then follows the copy, and all that the arriving
// thread did before.
//
//===----------------------------------------------------------------------===//

#include "Launch.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

static constexpr uint64_t kMbarrierBytes = 8;
/// Of arrivals, and of bytes.
static constexpr int64_t kMaxCount = (1 << 20) - 1;

static uint64_t withTag(uint64_t address) {
  return address >> kTagShift ? address : tagAddress(0, nullptr) | address;
}

void Launch::initMbarrier(Thread &thread, const Site &site, uint64_t address,
                          int64_t arrivals) {
  uint64_t offset = address;
  Buffer *buffer =
      findShared(thread, site, offset, kMbarrierBytes, kMbarrierBytes);
  if (!buffer)
    return;
  if (arrivals < 1 || arrivals > kMaxCount)
    return stop(FaultKind::BadMbarrier, thread, site,
                formatv("an mbarrier cannot count {0} arrivals", arrivals));
  if (agentCount == kMaxAgents)
    return stop(FaultKind::Unsupported, thread, site,
                "so many mbarriers are not emulated");
  buffer->arrivals.resize(buffer->bytes);
  checkArrivals(thread, site, *buffer, offset, kMbarrierBytes);
  checkRaces(thread, site, *buffer, offset, kMbarrierBytes,
             getStamp(thread, site), /*isWrite=*/true);
  fill(MutableArrayRef(buffer->arrivals).slice(offset, kMbarrierBytes), &site);
  Mbarrier &added = mbarriers[withTag(address)] = {};
  added.initialized = getStamp(thread, site);
  added.copier = agentCount++;
  added.arrivals = added.pendingArrivals = arrivals;
}

Mbarrier *Launch::findMbarrier(const Thread &thread, const Site &site,
                               uint64_t address) {
  auto found = mbarriers.find(withTag(address));
  if (found != mbarriers.end() &&
      thread.past.includes(found->second.initialized))
    return &found->second;
  stop(FaultKind::BadMbarrier, thread, site,
       formatv("the mbarrier at byte {0} may not be initialized",
               address & kAddressMask));
  return nullptr;
}

void Launch::invalidateMbarrier(Thread &thread, const Site &site,
                                uint64_t address) {
  if (!findMbarrier(thread, site, address))
    return;
  mbarriers.erase(withTag(address));
  Buffer *buffer =
      findShared(thread, site, address, kMbarrierBytes, kMbarrierBytes);
  fill(MutableArrayRef(buffer->arrivals).slice(address, kMbarrierBytes),
       nullptr);
}

void Launch::completeIfDone(Mbarrier &mbarrier, uint64_t address) {
  if (mbarrier.pendingArrivals != 0 || mbarrier.pendingBytes != 0)
    return;
  ++mbarrier.phase;
  mbarrier.pendingArrivals = mbarrier.arrivals;
  mbarrier.completed = mbarrier.current;
  for (Thread &thread : threads)
    if (thread.state == Thread::AtMbarrier &&
        thread.waitsOn == withTag(address))
      thread.state = Thread::Ready;
}

void Launch::arrive(Thread &thread, const Site &site, uint64_t address,
                    int64_t expectedBytes) {
  Mbarrier *mbarrier = findMbarrier(thread, site, address);
  if (!mbarrier)
    return;
  if (mbarrier->pendingArrivals == 0)
    return stop(FaultKind::BadMbarrier, thread, site,
                formatv("one arrival too many at an mbarrier, which waits for "
                        "{0} bytes",
                        mbarrier->pendingBytes));
  if (expectedBytes > kMaxCount)
    return stop(FaultKind::BadMbarrier, thread, site,
                formatv("an mbarrier cannot count {0} bytes", expectedBytes));
  release(thread, mbarrier->current);
  mbarrier->pendingBytes += expectedBytes;
  --mbarrier->pendingArrivals;
  completeIfDone(*mbarrier, address);
}

void Launch::awaitPhase(Thread &thread, const Site &site, uint64_t address,
                        uint64_t parity) {
  while (const Mbarrier *mbarrier = findMbarrier(thread, site, address)) {
    if (mbarrier->phase % 2 != parity % 2)
      return thread.past.clock.join(mbarrier->completed);
    if (isStopped())
      return;
    thread.state = Thread::AtMbarrier;
    thread.waitsAt = &site;
    thread.waitsOn = withTag(address);
    yield(thread);
  }
}

void Launch::stopOnDeadlock(const Thread &waiter) {
  const Thread *blamed = &waiter;
  // Wrong byte counts come first, since the other waits follow from them.
  for (const Thread &thread : threads)
    if (thread.state == Thread::AtMbarrier &&
        mbarriers[blamed->waitsOn].pendingBytes == 0 &&
        mbarriers[thread.waitsOn].pendingBytes != 0)
      blamed = &thread;
  const Mbarrier &mbarrier = mbarriers[blamed->waitsOn];
  stop(
      FaultKind::BadMbarrier, *blamed, *blamed->waitsAt,
      formatv("deadlock: phase {0} of the mbarrier at byte {1} still needs {2} "
              "arrivals and {3} bytes",
              mbarrier.phase, blamed->waitsOn & kAddressMask,
              mbarrier.pendingArrivals, mbarrier.pendingBytes));
}

void commands::initMbarrier(Thread &thread, const Site &site,
                            ArrayRef<uint64_t> operands) {
  thread.launch->initMbarrier(thread, site, operands[0],
                              static_cast<int64_t>(operands[1]));
}

void commands::invalidateMbarrier(Thread &thread, const Site &site,
                                  ArrayRef<uint64_t> operands) {
  thread.launch->invalidateMbarrier(thread, site, operands[0]);
}

void commands::arrive(Thread &thread, const Site &site,
                      ArrayRef<uint64_t> operands) {
  thread.launch->arrive(thread, site, operands[0],
                        operands.size() > 1 ? static_cast<int64_t>(operands[1])
                                            : 0);
}

void commands::awaitPhase(Thread &thread, const Site &site,
                          ArrayRef<uint64_t> operands) {
  thread.launch->awaitPhase(thread, site, operands[0], operands[1]);
}
