//===- AccessHistory.cpp - Finding races by happens-before ----------------===//

#include "AccessHistory.h"

#include <algorithm>
#include <bit>

using namespace selvage::emulator;

static constexpr uint64_t kPageBytes = 4096;
static constexpr uint64_t kCoarsestBytes = 16;

void VectorClock::join(const VectorClock &other) {
  epochs.resize(std::max(epochs.size(), other.epochs.size()));
  for (size_t agent = 0; agent < other.epochs.size(); ++agent)
    epochs[agent] = std::max(epochs[agent], other.epochs[agent]);
}

void VectorClock::include(Stamp stamp) {
  epochs.resize(std::max<size_t>(epochs.size(), stamp.agent + 1));
  epochs[stamp.agent] = std::max(epochs[stamp.agent], stamp.epoch + 1);
}

static bool races(Stamp earlier, Stamp later, const Past &past) {
  if (earlier.epoch == 0 || (earlier.isAtomic && later.isAtomic))
    return false;
  return earlier.block != later.block || !past.includes(earlier);
}

static void addReader(std::vector<Stamp> &readers, Stamp stamp,
                      const Past &past) {
  // A reader of an earlier block races with any later write.
  if (!readers.empty() && readers.front().block != stamp.block)
    return;
  std::erase_if(readers, [&](Stamp reader) {
    return reader.agent == stamp.agent || past.includes(reader);
  });
  readers.push_back(stamp);
}

void AccessHistory::Readers::add(Stamp stamp) {
  // A reader of an earlier block stays, since it races with any later write.
  if (first.epoch == 0 ||
      (first.block == stamp.block && first.epoch < stamp.epoch))
    *this = {.first = stamp, .second = {}};
  else if (first.agent != stamp.agent)
    second = stamp;
}

template <typename T>
static void repeatEach(std::vector<T> &entries, unsigned log2Times) {
  std::vector<T> repeated(entries.size() << log2Times);
  for (size_t i = 0; i < repeated.size(); ++i)
    repeated[i] = entries[i >> log2Times];
  entries = std::move(repeated);
}

void AccessHistory::Page::refine(unsigned newShift) {
  repeatEach(writers, shift - newShift);
  repeatEach(readers, shift - newShift);
  repeatEach(atomics, shift - newShift);
  repeatEach(allReaders, shift - newShift);
  shift = newShift;
}

AccessHistory::Page &AccessHistory::getPage(uint64_t index, unsigned shift) {
  if (index >= pages.size())
    pages.resize(index + 1);
  std::unique_ptr<Page> &page = pages[index];
  if (!page) {
    page = std::make_unique<Page>();
    page->shift = shift;
    page->writers.resize(kPageBytes >> shift);
  } else if (shift < page->shift) {
    page->refine(shift);
  }
  return *page;
}

Stamp AccessHistory::getWriter(uint64_t offset) const {
  const Page &page = *pages[offset / kPageBytes];
  return page.writers[(offset % kPageBytes) >> page.shift];
}

std::optional<Race> AccessHistory::record(uint64_t offset, unsigned bytes,
                                          Stamp stamp, bool isWrite,
                                          const Past &past) {
  unsigned shift = std::countr_zero(offset | bytes | kCoarsestBytes);
  for (uint64_t end = offset + bytes; offset < end;) {
    Page &page = getPage(offset / kPageBytes, shift);
    size_t entry = (offset % kPageBytes) >> page.shift;
    if (races(page.writers[entry], stamp, past))
      return Race{page.writers[entry], /*earlierIsWrite=*/true, offset};
    if (!page.atomics.empty())
      for (Stamp atomic :
           {page.atomics[entry].first, page.atomics[entry].second})
        if (races(atomic, stamp, past))
          return Race{atomic, /*earlierIsWrite=*/true, offset};
    if (isWrite) {
      if (stamp.isAtomic) {
        page.atomics.resize(page.writers.size());
        page.atomics[entry].add(stamp);
      } else {
        page.writers[entry] = stamp;
      }
      if (!page.readers.empty())
        for (Stamp reader :
             {page.readers[entry].first, page.readers[entry].second})
          if (races(reader, stamp, past))
            return Race{reader, /*earlierIsWrite=*/false, offset};
      if (!page.allReaders.empty())
        for (Stamp reader : page.allReaders[entry])
          if (races(reader, stamp, past))
            return Race{reader, /*earlierIsWrite=*/false, offset};
    } else if (past.clock.epochs.empty()) {
      page.readers.resize(page.writers.size());
      page.readers[entry].add(stamp);
    } else {
      page.allReaders.resize(page.writers.size());
      addReader(page.allReaders[entry], stamp, past);
    }
    offset += uint64_t{1} << page.shift;
  }
  return std::nullopt;
}
