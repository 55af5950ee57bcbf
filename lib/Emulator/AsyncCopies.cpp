//===- AsyncCopies.cpp - cp.async and its groups --------------------------===//
//
// A copy may land at any time from its start to the wait for its group. So it
// is checked as a store at both ends, and in between any access to its bytes is
// a fault, by its own thread too.
//
// After a thread has committed groups 0, 1 and 2, `cp.async.wait_group 1`
// completes groups 0 and 1. A load of what group 2 copies is still a fault.
//
//===----------------------------------------------------------------------===//

#include "Launch.h"

#include "llvm/Support/FormatVariadic.h"

#include <cstring>

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

void Launch::checkArrivals(const Thread &thread, const Site &site,
                           const Buffer &buffer, uint64_t offset,
                           unsigned bytes) {
  for (uint64_t byte = offset; byte < offset + bytes; ++byte)
    if (const Site *owner = buffer.arrivals[byte]) {
      bool isCopy = owner->isWrite;
      stop(FaultKind::Race, thread, site,
           formatv("access to byte {0} of {1} {2}", byte, buffer.name,
                   isCopy ? "before its asynchronous copy was waited for"
                          : "while it holds an mbarrier"),
           {{locate(*owner->instruction),
             isCopy ? "the copy started here" : "it was initialized here"}});
      return;
    }
}

void Launch::awaitCopies(Thread &thread, uint64_t groupsLeft) {
  erase_if(thread.copies, [&](const PendingCopy &copy) {
    if (copy.group + groupsLeft >= thread.committedGroups)
      return false;
    fill(MutableArrayRef(copy.buffer->arrivals)
             .slice(copy.offset, copy.site->bytes),
         nullptr);
    checkRaces(thread, *copy.site, *copy.buffer, copy.offset);
    return true;
  });
}

void hooks::readForCopy(Thread *thread, const Site *site, uint64_t address,
                        uint64_t undefined, uint64_t iteration,
                        uint8_t *scratch, uint64_t wanted) {
  if (wanted == site->bytes || undefined != 0) {
    access(thread, site, address, undefined, iteration, scratch);
    return;
  }
  if (wanted > site->bytes) {
    thread->launch->stop(FaultKind::OutOfBounds, *thread, *site,
                         formatv("a copy of {0} bytes is told to read {1}",
                                 site->bytes, wanted));
    return;
  }
  std::memset(scratch, 0, size_t{2} * site->bytes);
  if (wanted == 0)
    return;
  Site part = *site;
  part.bytes = part.movedBytes = part.enabled.front().bytes = wanted;
  std::array<uint8_t, sizeof(RowScratch)> read = {};
  access(thread, &part, address, undefined, iteration, read.data());
  std::memcpy(scratch, read.data(), wanted);
  std::memcpy(scratch + site->bytes, &read[wanted], wanted);
}

void hooks::startCopy(Thread *thread, const Site *site, uint64_t address) {
  if (!thread->launch->isStopped())
    thread->launch->startCopy(*thread, *site, address);
}

void hooks::commitCopies(Thread *thread) { ++thread->committedGroups; }

void hooks::awaitCopies(Thread *thread, uint64_t groupsLeft) {
  thread->launch->awaitCopies(*thread, groupsLeft);
}
