//===- Traffic.cpp - Counting a warp's accesses ---------------------------===//

#include "Traffic.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>

using namespace llvm;
using namespace selvage::emulator;

static constexpr unsigned kSectorBytes = 32;
static constexpr unsigned kBanks = 32;
static constexpr unsigned kBankBytes = 4;
static constexpr size_t kMaxHeldAccesses = 1 << 16;

void Traffic::record(const Site &site, Space space, uint64_t iteration,
                     unsigned lane, uint64_t address) {
  auto [entry, isNew] = indices.try_emplace({&site, iteration}, 0);
  // A generic pointer may lead each lane to a different space.
  if (isNew || accesses[entry->second].space != space) {
    entry->second = accesses.size();
    accesses.push_back({.site = &site, .space = space});
  }
  WarpAccess &access = accesses[entry->second];
  access.lanes |= 1U << lane;
  access.addresses[lane] = address & kAddressMask;
}

bool Traffic::isFull() const { return accesses.size() > kMaxHeldAccesses; }

/// The distinct units of `unitBytes` in which a piece starts, over some lanes.
static SmallVector<uint64_t, kWarpSize> findUnits(ArrayRef<uint64_t> addresses,
                                                  uint32_t lanes, Piece piece,
                                                  unsigned unitBytes) {
  SmallVector<uint64_t, kWarpSize> units;
  for (; lanes != 0; lanes &= lanes - 1) {
    uint64_t unit =
        (addresses[std::countr_zero(lanes)] + piece.offset) / unitBytes;
    if (units.empty() || units.back() != unit)
      units.push_back(unit);
  }
  sort(units);
  units.erase(unique(units), units.end());
  return units;
}

void Traffic::countSectors(const WarpAccess &access, Piece piece) {
  // A piece is aligned to its size, so it lies in one sector.
  auto sectors = findUnits(access.addresses, access.lanes, piece, kSectorBytes);
  counters.sectorsRequested += sectors.size();
  blockSectors.insert_range(sectors);
}

/// One pass moves a word from each bank, so 8-byte accesses are served by half
/// warps and 16-byte ones by quarters. Lanes that want one word share it.
void Traffic::countBankConflicts(const WarpAccess &access, Piece piece) {
  unsigned unitBytes = std::max(piece.bytes, kBankBytes);
  unsigned unitsPerPass = kBanks * kBankBytes / unitBytes;
  for (unsigned first = 0; first < kWarpSize; first += unitsPerPass) {
    uint32_t lanes =
        access.lanes & (maskTrailingOnes<uint32_t>(unitsPerPass) << first);
    if (lanes == 0)
      continue;
    std::array<unsigned, kBanks> passes = {};
    for (uint64_t unit : findUnits(access.addresses, lanes, piece, unitBytes))
      ++passes[unit % unitsPerPass];
    counters.bankConflicts += *max_element(passes) - 1;
  }
}

void Traffic::flush() {
  for (const WarpAccess &access : accesses) {
    bool isGlobal = access.space == Space::Global;
    AccessCounts &loads =
        isGlobal ? counters.globalLoads : counters.sharedLoads;
    AccessCounts &stores =
        isGlobal ? counters.globalStores : counters.sharedStores;
    for (Piece piece : access.site->pieces) {
      (access.site->isWrite ? stores : loads)[piece.bytes] +=
          std::popcount(access.lanes);
      if (isGlobal)
        countSectors(access, piece);
      else
        countBankConflicts(access, piece);
    }
  }
  accesses.clear();
  indices.clear();
}

void Traffic::finishBlock() {
  counters.sectorsTouched += blockSectors.size();
  blockSectors.clear();
}
