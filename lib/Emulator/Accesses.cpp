//===- Accesses.cpp - Checked loads and stores ----------------------------===//

#include "Launch.h"

#include "llvm/Support/FormatVariadic.h"

#include <cstring>

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

static StringRef getVerb(bool isWrite) { return isWrite ? "store" : "load"; }

/// Shared and local addresses count from the start of their array.
static int64_t getOffset(const Buffer &buffer, size_t index, uint64_t address) {
  return static_cast<int64_t>(
      address -
      tagAddress(index, buffer.space == Space::Global ? buffer.data : nullptr));
}

/// The tag of an address that may have run below zero.
static size_t getBufferIndex(uint64_t address, size_t variableCount) {
  size_t rounded = ((address + (kAddressMask / 2)) >> kTagShift) - 1;
  return rounded < variableCount ? rounded : (address >> kTagShift) - 1;
}

/// Where the thread's own copy of `buffer` starts.
static size_t getCopyStart(const Buffer &buffer, const Thread &thread) {
  return buffer.space == Space::Local ? thread.index * buffer.bytes : 0;
}

bool Launch::checkPlace(const Thread &thread, const Site &site,
                        const Buffer &buffer, int64_t offset,
                        uint64_t address) {
  auto describe = [&] {
    return formatv("{0} of {1} bytes at byte {2} of {3}", getVerb(site.isWrite),
                   site.movedBytes, offset, buffer.name)
        .str();
  };
  if (offset < 0 ||
      static_cast<uint64_t>(offset) + site.movedBytes > buffer.bytes)
    stop(FaultKind::OutOfBounds, thread, site,
         formatv("out-of-bounds {0}, which has {1} bytes", describe(),
                 buffer.bytes));
  else if (uint64_t excess = address & (site.alignment - 1))
    stop(FaultKind::Misaligned, thread, site,
         formatv("misaligned {0}: the address is {1} past a multiple of {2}",
                 describe(), excess, site.alignment));
  else if (site.isWrite && buffer.isReadOnly)
    stop(FaultKind::ReadOnly, thread, site,
         describe() + ", which is read-only");
  return !isStopped();
}

Stamp Launch::getStamp(const Thread &thread, const Site &site) const {
  return {.block = static_cast<uint32_t>(block),
          .epoch = thread.epoch,
          .agent = thread.index,
          .isAtomic = site.isAtomic,
          .site = site.index};
}

void Launch::checkRaces(const Thread &thread, const Site &site, Buffer &buffer,
                        uint64_t offset, unsigned bytes, Stamp stamp,
                        bool isWrite) {
  if (isWrite && !buffer.pins.empty())
    for (uint64_t byte = offset; byte < offset + bytes; ++byte)
      if (buffer.pins[byte / kMaxAccessBytes] != 0)
        return stop(FaultKind::Race, thread, site,
                    formatv("store to byte {0} of {1}, which a wgmma in flight "
                            "may still read",
                            byte, buffer.name));
  std::optional<Race> race =
      buffer.history.record(offset, bytes, stamp, isWrite, thread.past);
  if (!race)
    return;
  bool isSameBlock = race->earlier.block == stamp.block;
  Fault::Note note{
      locate(*kernel.sites[race->earlier.site].instruction),
      formatv("races with this {0} by {1} of {2}",
              getVerb(race->earlierIsWrite), nameAgent(race->earlier.agent),
              isSameBlock ? "the same block, with no barrier between"
                          : nameBlock(race->earlier.block))};
  stop(FaultKind::Race, thread, site,
       formatv("data race on a {0} at byte {1} of {2}", getVerb(isWrite),
               race->offset, buffer.name),
       {note});
}

void Launch::checkRaces(const Thread &thread, const Site &site, Buffer &buffer,
                        uint64_t offset) {
  for (Piece part : site.enabled)
    checkRaces(thread, site, buffer, offset + part.offset, part.bytes,
               getStamp(thread, site), site.isWrite);
}

Buffer *Launch::findShared(const Thread &thread, const Site &site,
                           uint64_t &address, uint64_t bytes,
                           uint64_t alignment) {
  // A 32-bit address has lost its tag, and counts as dynamic shared memory.
  size_t index = std::max<uint64_t>(address >> kTagShift, 1) - 1;
  address &= kAddressMask;
  if (index >= variables.size() || variables[index].space != Space::Shared ||
      address + bytes > variables[index].bytes)
    stop(FaultKind::OutOfBounds, thread, site,
         formatv("the {0} bytes at {1} are outside shared memory", bytes,
                 address));
  else if (address % alignment != 0)
    stop(FaultKind::Misaligned, thread, site,
         formatv("the shared address {0} is no multiple of {1}", address,
                 alignment));
  return isStopped() ? nullptr : &variables[index];
}

void Launch::read(Thread &thread, const Site &site, const Buffer &buffer,
                  uint64_t offset, uint8_t *scratch) {
  size_t start = getCopyStart(buffer, thread) + offset;
  std::memcpy(scratch, buffer.data + start, site.bytes);
  uint8_t *undefined = scratch + site.bytes;
  const uint8_t *validity = buffer.validity.data();
  if (!validity) {
    std::memset(undefined, 0, site.bytes);
    return;
  }
  for (unsigned i = site.bytes; i-- > 0;) {
    undefined[i] = ~validity[start + i];
    if (undefined[i] != 0)
      thread.origins[site.instruction] = {.buffer = &buffer,
                                          .position = offset + i};
  }
}

void Launch::write(const Thread &thread, const Site &site, const Buffer &buffer,
                   uint64_t offset, const uint8_t *scratch) {
  size_t start = getCopyStart(buffer, thread) + offset;
  const uint8_t *undefined = scratch + site.bytes;
  uint8_t *validity = buffer.validity.data();
  for (Piece part : site.enabled) {
    for (unsigned i = part.offset; i < part.offset + part.bytes; ++i) {
      // A local array stands in for registers, so undefined bits may pass.
      if (undefined[i] != 0 && buffer.space != Space::Local) {
        stopOnUndefined(
            thread, site, site.value,
            formatv("stored at byte {0} of {1}", offset + i, buffer.name));
        return;
      }
      buffer.data[start + i] = scratch[i];
      if (validity)
        validity[start + i] = ~undefined[i];
    }
  }
}

void Launch::access(Thread &thread, const Site &site, uint64_t address,
                    uint64_t iteration, uint8_t *scratch) {
  size_t index = getBufferIndex(address, variables.size());
  if (index >= buffers.size()) {
    stop(
        FaultKind::OutOfBounds, thread, site,
        formatv("out-of-bounds {0} of {1} bytes through a pointer to no buffer",
                getVerb(site.isWrite), site.movedBytes));
    return;
  }
  Buffer &buffer = *buffers[index];
  int64_t offset = getOffset(buffer, index, address);
  if (!checkPlace(thread, site, buffer, offset, address))
    return;
  if (buffer.space != Space::Local && (site.isWrite || !site.isUpdate)) {
    if (!buffer.arrivals.empty())
      for (Piece part : site.enabled)
        checkArrivals(thread, site, buffer, offset + part.offset, part.bytes);
    if (!buffer.isReadOnly)
      checkRaces(thread, site, buffer, offset);
    if (traffic)
      traffic->record(kernel.sites[site.index], buffer.space, iteration,
                      thread.getLane(), address);
  }
  if (site.isWrite)
    write(thread, site, buffer, offset, scratch);
  else
    read(thread, site, buffer, offset, scratch);
}

void Launch::startLifetime(const Thread &thread, uint64_t address) {
  size_t index = getBufferIndex(address, variables.size());
  if (index < variables.size())
    variables[index].setWritten(getCopyStart(variables[index], thread),
                                variables[index].bytes, /*isWritten=*/false);
}

void Launch::startCopy(Thread &thread, const Site &site, uint64_t address) {
  size_t index = getBufferIndex(address, variables.size());
  Buffer &buffer = *buffers[index];
  if (buffer.space != Space::Shared) {
    stop(FaultKind::OutOfBounds, thread, site,
         "an asynchronous copy must write shared memory");
    return;
  }
  uint64_t offset = getOffset(buffer, index, address);
  buffer.arrivals.resize(buffer.bytes);
  fill(MutableArrayRef(buffer.arrivals).slice(offset, site.bytes), &site);
  thread.copies.push_back({&site, &buffer, offset, thread.committedGroups});
}

void hooks::access(Thread *thread, const Site *site, uint64_t address,
                   uint64_t undefined, uint64_t iteration, uint8_t *scratch) {
  Launch &launch = *thread->launch;
  if (launch.isStopped())
    return;
  if (undefined != 0)
    launch.stopOnUndefined(*thread, *site, site->pointer, "used as an address");
  else
    launch.access(*thread, *site, address, iteration, scratch);
}

void hooks::startLifetime(Thread *thread, uint64_t address) {
  thread->launch->startLifetime(*thread, address);
}
