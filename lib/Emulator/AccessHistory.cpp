//===- AccessHistory.cpp - Finding races by happens-before ----------------===//

#include "AccessHistory.h"

#include <bit>

using namespace selvage::emulator;

static constexpr uint64_t kPageBytes = 4096;
static constexpr uint64_t kCoarsestBytes = 16;

static bool races(Stamp earlier, Stamp later) {
  if (earlier.epoch == 0 || (earlier.isAtomic && later.isAtomic))
    return false;
  return earlier.block != later.block ||
         (earlier.epoch == later.epoch && earlier.thread != later.thread);
}

void AccessHistory::Readers::add(Stamp stamp) {
  // A reader of an earlier block stays, since it races with any later write.
  if (first.epoch == 0 ||
      (first.block == stamp.block && first.epoch < stamp.epoch))
    *this = {.first = stamp, .second = {}};
  else if (first.thread != stamp.thread)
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

std::optional<Race> AccessHistory::record(uint64_t offset, unsigned bytes,
                                          Stamp stamp, bool isWrite) {
  unsigned shift = std::countr_zero(offset | bytes | kCoarsestBytes);
  for (uint64_t end = offset + bytes; offset < end;) {
    Page &page = getPage(offset / kPageBytes, shift);
    size_t entry = (offset % kPageBytes) >> page.shift;
    if (races(page.writers[entry], stamp))
      return Race{page.writers[entry], /*earlierIsWrite=*/true, offset};
    if (isWrite) {
      page.writers[entry] = stamp;
      if (!page.readers.empty())
        for (Stamp reader :
             {page.readers[entry].first, page.readers[entry].second})
          if (races(reader, stamp))
            return Race{reader, /*earlierIsWrite=*/false, offset};
    } else {
      page.readers.resize(page.writers.size());
      page.readers[entry].add(stamp);
    }
    offset += uint64_t{1} << page.shift;
  }
  return std::nullopt;
}
