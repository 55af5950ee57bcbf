//===- WarpGroups.cpp - wgmma, its groups and its fences ------------------===//
//
// Warp w of a group of four computes rows 16 * w to 16 * w + 15. Its lane
// `4 * g + t` holds, as sum r, row `g + 8 * (r / 2 % 2)` of those and column
// `8 * (r / 4) + 2 * t + r % 2`. So sum 7 of lane 6 of warp 1 is C[25, 13].
//
// The sums are computed at once. Until the wait for their group they count as
// undefined, by a pattern of validity bits that holds the group's number. Only
// another `wgmma` or a wait accepts it. Their operands stay pinned as long.
//
//===----------------------------------------------------------------------===//

#include "Launch.h"

#include "llvm/Support/FormatVariadic.h"

#include <cstring>

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

static constexpr unsigned kWarpRows = 16, kGroupWarps = 4;
/// The pattern: this top byte, the group, and whether the sum is undefined.
static constexpr uint32_t kInFlight = 0xa5000000, kPatternMask = 0xff000000;

static bool isInFlight(uint32_t undefined) {
  return (undefined & kPatternMask) == kInFlight;
}

static uint32_t markInFlight(uint32_t group, bool isUndefined) {
  return kInFlight | ((group << 1) & ~kPatternMask) | (isUndefined ? 1 : 0);
}

namespace {
/// A thread's operands of one `wgmma`: the sums, two descriptors of two words
/// each, and the flags.
struct ProductWords {
  ProductWords(const Thread &thread, const ProductForm &form)
      : sums(&thread.getScratch<uint32_t>(), form.getSumCount()),
        controls(sums.end(), 4 + form.getFlagCount()),
        undefinedSums(controls.end(), sums.size()),
        undefinedControls(undefinedSums.end(), controls.size()) {}

  MatrixDescriptor getDescriptor(size_t side) const {
    return MatrixDescriptor(
        Make_64(controls[(2 * side) + 1], controls[2 * side]));
  }
  bool addsToSums() const { return controls[4] != 0; }
  bool isNegated(size_t side) const {
    return controls.size() > 5 && controls[5 + side] != 1;
  }
  bool isTransposed(size_t side) const {
    return controls.size() > 7 && controls[7 + side] != 0;
  }

  MutableArrayRef<uint32_t> sums, controls, undefinedSums, undefinedControls;
};
} // namespace

/// A warp's rows of A, or the columns of B.
struct Launch::OperandLines {
  std::vector<float> elements;
  /// For each line, a byte of it that is undefined.
  std::vector<std::optional<uint32_t>> holes;
};

void Launch::fenceProxy(Thread &thread) {
  thread.fences.push_back(thread.epoch);
  thread.fenced = thread.past;
  thread.epoch = ++epoch;
}

/// An ordinary store reaches the tensor cores only through a proxy fence, which
/// either its own thread or the reading one may execute.
void Launch::checkProxyFence(const Thread &thread, const Site &site,
                             uint64_t offset) {
  Stamp write = variables.front().history.getWriter(offset);
  if (write.epoch == 0 || write.agent >= threads.size() ||
      kernel.sites[write.site].needsNoFence)
    return;
  ArrayRef<uint32_t> fences = threads[write.agent].fences;
  const uint32_t *next = lower_bound(fences, write.epoch);
  if (next != fences.end() &&
      thread.past.includes({.epoch = *next, .agent = write.agent}))
    return;
  if (write.agent != thread.index && !thread.fences.empty() &&
      thread.fenced.includes(write))
    return;
  stop(
      FaultKind::Race, thread, site,
      formatv("wgmma reads byte {0} of shared memory with no proxy fence after "
              "its store",
              offset),
      {{locate(*kernel.sites[write.site].instruction),
        nameThread(write.agent) + " stored it here"}});
}

Launch::OperandLines Launch::readOperand(Thread &thread, const Site &site,
                                         const ProductForm &form,
                                         unsigned side) {
  ProductWords words(thread, form);
  MatrixDescriptor descriptor = words.getDescriptor(side);
  if (descriptor.baseOffset != 0)
    stop(FaultKind::Unsupported, thread, site,
         "a descriptor's base offset is not emulated");
  Buffer &shared = variables.front();
  shared.pins.resize(divideCeil(shared.bytes, kMaxAccessBytes));
  unsigned warp = thread.index / kWarpSize;
  unsigned first = side == 0 ? warp % kGroupWarps * kWarpRows : 0;
  unsigned count = side == 0 ? kWarpRows : form.columns;
  Stamp stamp = getStamp(thread, site);
  stamp.agent = threads.size() + warp;
  stamp.epoch = epoch;

  OperandLines lines;
  lines.holes.resize(count);
  for (unsigned line = 0; line < count; ++line)
    for (unsigned k = 0; k < kProductDepthBytes / form.elementBytes; ++k) {
      uint64_t at = descriptor.getAddress(first + line, k, form.elementBytes,
                                          words.isTransposed(side));
      // The first element of each vector comes before the others.
      if (at % kMaxAccessBytes == 0) {
        if (!findShared(thread, site, at, kMaxAccessBytes, kMaxAccessBytes))
          return lines;
        if (!shared.arrivals.empty())
          checkArrivals(thread, site, shared, at, kMaxAccessBytes);
        checkRaces(thread, site, shared, at, kMaxAccessBytes, stamp,
                   /*isWrite=*/false);
        ++shared.pins[at / kMaxAccessBytes];
        getProducts(thread).pending.back().vectors.push_back(at);
      }
      checkProxyFence(thread, site, at);
      uint32_t bits = 0, valid = UINT32_MAX;
      std::memcpy(&bits, shared.data + at, form.elementBytes);
      std::memcpy(&valid, shared.validity.data() + at, form.elementBytes);
      if (valid != UINT32_MAX)
        lines.holes[line] = at;
      float value = form.decode[side](bits);
      lines.elements.push_back(words.isNegated(side) ? -value : value);
    }
  return lines;
}

void Launch::startProduct(MutableArrayRef<Thread> warp, const Site &site,
                          const ProductForm &form) {
  Thread &leader = warp.front();
  WarpProducts &own = getProducts(leader);
  ArrayRef<uint32_t> controls = ProductWords(leader, form).controls;
  for (const Thread &thread : warp) {
    ProductWords words(thread, form);
    if (any_of(words.undefinedControls, identity()))
      return stopOnUndefined(thread, site, site.instruction,
                             "used as a descriptor");
    if (!controls.equals(words.controls))
      return stop(FaultKind::BadDescriptor, thread, site,
                  "the lanes of a warp give wgmma different descriptors");
    if (!own.isFenced && !all_of(words.undefinedSums, isInFlight))
      return stop(FaultKind::Race, thread, site,
                  "wgmma takes registers with no wgmma.fence before it");
  }
  own.last = &site;
  own.hash = hash_combine(own.hash, &site, hash_combine_range(controls));
  own.pending.push_back({&site, {}, own.committedGroups});
  ++epoch;
  OperandLines rows = readOperand(leader, site, form, 0);
  OperandLines columns = readOperand(leader, site, form, 1);
  if (isStopped())
    return;

  size_t depth = kProductDepthBytes / form.elementBytes;
  for (Thread &thread : warp) {
    ProductWords words(thread, form);
    Origin origin{.isInFlight = true};
    for (auto [r, sum, undefined] :
         enumerate(words.sums, words.undefinedSums)) {
      size_t row = (thread.getLane() / 4) + (8 * (r / 2 % 2));
      size_t column =
          (8 * (r / 4)) + (size_t{2} * (thread.getLane() % 4)) + (r % 2);
      double products = 0;
      for (size_t k = 0; k < depth; ++k)
        products += double{rows.elements[(row * depth) + k]} *
                    columns.elements[(column * depth) + k];
      if (!words.addsToSums())
        sum = undefined = 0;
      sum = addToSum(sum, products, form.isInteger);
      std::optional<uint32_t> hole =
          rows.holes[row] ? rows.holes[row] : columns.holes[column];
      if (hole)
        origin = {.buffer = &variables.front(), .position = *hole};
      bool wasUndefined =
          isInFlight(undefined) ? undefined % 2 != 0 : undefined != 0;
      undefined = markInFlight(own.committedGroups, hole || wasUndefined);
    }
    if (Origin &kept = thread.origins[site.instruction]; !kept.buffer)
      kept = origin;
  }
}

void Launch::awaitProducts(MutableArrayRef<Thread> warp, uint32_t groupsLeft,
                           unsigned words) {
  Thread &leader = warp.front();
  WarpProducts &own = getProducts(leader);
  auto isDone = [&](uint32_t group) {
    return group + groupsLeft < own.committedGroups;
  };
  Buffer &shared = variables.front();
  Stamp stamp{.block = static_cast<uint32_t>(block),
              .epoch = ++epoch,
              .agent = static_cast<uint32_t>(threads.size() +
                                             (leader.index / kWarpSize))};
  erase_if(own.pending, [&](const PendingProduct &product) {
    if (!isDone(product.group))
      return false;
    stamp.site = product.site->index;
    for (uint32_t at : product.vectors) {
      --shared.pins[at / kMaxAccessBytes];
      checkRaces(leader, *product.site, shared, at, kMaxAccessBytes, stamp,
                 /*isWrite=*/false);
    }
    return true;
  });
  for (Thread &thread : warp) {
    thread.past.clock.include(stamp);
    bool isAnyLeft = false;
    for (uint32_t &undefined :
         MutableArrayRef(&thread.getScratch<uint32_t>() + words, words)) {
      if (isInFlight(undefined) && isDone((undefined & ~kPatternMask) >> 1))
        undefined = undefined % 2 != 0 ? UINT32_MAX : 0;
      isAnyLeft |= isInFlight(undefined);
    }
    if (!isAnyLeft && own.pending.empty() && words > 0)
      for (auto &[inst, origin] : make_early_inc_range(thread.origins))
        if (origin.isInFlight)
          thread.origins.erase(inst);
  }
}

void Launch::checkWarpGroups() {
  for (auto [warp, own] : enumerate(products)) {
    size_t first = alignDown(warp, kGroupWarps);
    for (size_t other = first; own.last && other < first + kGroupWarps; ++other)
      if (other >= products.size() || products[other].hash != own.hash)
        stop(FaultKind::BadMask, threads[warp * kWarpSize], *own.last,
             formatv("wgmma needs a whole warp group, and warp {0} does not "
                     "run the same ones",
                     other));
  }
}

void hooks::startProduct(Thread *thread, const Site *site,
                         const ProductForm *form, uint32_t *words) {
  thread->launch->syncWholeWarp(
      *thread, *site, words, [&](MutableArrayRef<Thread> warp) {
        thread->launch->startProduct(warp, *site, *form);
      });
}

void hooks::awaitProducts(Thread *thread, const Site *site, uint64_t groupsLeft,
                          uint64_t count, uint32_t *words) {
  thread->launch->syncWholeWarp(
      *thread, *site, words, [&](MutableArrayRef<Thread> warp) {
        thread->launch->awaitProducts(warp, groupsLeft, count);
      });
}

void commands::fenceProxy(Thread &thread, const Site &, ArrayRef<uint64_t>) {
  thread.launch->fenceProxy(thread);
}

void commands::fenceProducts(Thread &thread, const Site &site,
                             ArrayRef<uint64_t>) {
  thread.launch->syncWholeWarp(thread, site, nullptr, [&](auto) {
    thread.launch->getProducts(thread).isFenced = true;
  });
}

void commands::commitProducts(Thread &thread, const Site &site,
                              ArrayRef<uint64_t>) {
  thread.launch->syncWholeWarp(thread, site, nullptr, [&](auto) {
    WarpProducts &own = thread.launch->getProducts(thread);
    ++own.committedGroups;
    own.isFenced = false;
  });
}
