//===- WarpAccess.cpp - The cost of one warp-wide access ------------------===//
//
// Where lane `l` reads an `f32` of a buffer that starts on a sector:
//
//   element    sectors, if global    bank conflicts, if shared
//   l          4 (coalesced)         0
//   l + 1      5                     0
//   2 * l      8                     1
//   32 * l     32                    31
//   33 * l     32                    0
//
//===----------------------------------------------------------------------===//

#include "selvage/Emulator/WarpAccess.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <bit>

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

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

SmallVector<uint64_t, kWarpSize> WarpAccess::findSectors(Piece piece) const {
  return findUnits(addresses, lanes, piece, kSectorBytes);
}

/// One wavefront moves a 4-byte word from each bank, so 8-byte accesses are
/// served by half warps and 16-byte ones by quarters. Lanes that want the same
/// word get it by broadcast.
unsigned WarpAccess::countBankConflicts(Piece piece) const {
  unsigned unitBytes = std::max<unsigned>(piece.bytes, kBankBytes);
  unsigned unitsPerPass = kBanks * kBankBytes / unitBytes;
  unsigned conflicts = 0;
  for (unsigned first = 0; first < kWarpSize; first += unitsPerPass) {
    uint32_t served =
        lanes & (maskTrailingOnes<uint32_t>(unitsPerPass) << first);
    if (served == 0)
      continue;
    std::array<unsigned, kBanks> passes = {};
    for (uint64_t unit : findUnits(addresses, served, piece, unitBytes))
      ++passes[unit % unitsPerPass];
    conflicts += *max_element(passes) - 1;
  }
  return conflicts;
}
