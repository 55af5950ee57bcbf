//===- Traffic.cpp - Counting a warp's accesses ---------------------------===//

#include "Traffic.h"

#include <bit>

using namespace selvage::emulator;

static constexpr size_t kMaxHeldRequests = 1 << 16;

void Traffic::record(const Site &site, Space space, uint64_t iteration,
                     unsigned lane, uint64_t address) {
  auto [entry, isNew] = indices.try_emplace({&site, iteration}, 0);
  // A generic pointer may lead each lane to a different space.
  if (isNew || requests[entry->second].space != space) {
    entry->second = requests.size();
    requests.push_back({.site = &site, .space = space});
  }
  requests[entry->second].access.add(lane, address & kAddressMask);
}

void Traffic::recordCopiedVector(uint64_t address) {
  ++counters.globalLoads[kMaxAccessBytes];
  ++counters.sharedStores[kMaxAccessBytes];
  uint64_t sector = address / kSectorBytes;
  counters.sectorsRequested +=
      std::exchange(lastCopiedSector, sector) != sector;
  blockSectors.insert(sector);
}

bool Traffic::isFull() const { return requests.size() > kMaxHeldRequests; }

void Traffic::count(const Request &request) {
  bool isGlobal = request.space == Space::Global;
  AccessCounts &loads = isGlobal ? counters.globalLoads : counters.sharedLoads;
  AccessCounts &stores =
      isGlobal ? counters.globalStores : counters.sharedStores;
  AccessCounts &atomics =
      isGlobal ? counters.globalAtomics : counters.sharedAtomics;
  const Site &site = *request.site;
  AccessCounts &counts = site.isUpdate  ? atomics
                         : site.isWrite ? stores
                                        : loads;
  for (Piece piece : site.pieces) {
    counts[piece.bytes] += std::popcount(request.access.lanes);
    if (isGlobal) {
      auto sectors = request.access.findSectors(piece);
      counters.sectorsRequested += sectors.size();
      blockSectors.insert_range(sectors);
    } else {
      counters.bankConflicts += request.access.countBankConflicts(piece);
    }
  }
}

void Traffic::flush() {
  for (const Request &request : requests)
    count(request);
  requests.clear();
  indices.clear();
}

void Traffic::finishBlock() {
  counters.sectorsTouched += blockSectors.size();
  blockSectors.clear();
}
