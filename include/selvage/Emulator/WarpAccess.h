//===- WarpAccess.h - The cost of one warp-wide access ----------*- C++ -*-===//

#ifndef SELVAGE_EMULATOR_WARPACCESS_H
#define SELVAGE_EMULATOR_WARPACCESS_H

#include "llvm/ADT/SmallVector.h"

#include <array>
#include <cstdint>

#include "selvage/TargetInfo/Gpu.h"

namespace selvage::emulator {

/// The bytes that one PTX instruction moves, from each lane's address.
struct Piece {
  unsigned offset;
  unsigned bytes;
};

/// Where the lanes of a warp point in one access. A piece is at most 16 bytes,
/// and aligned to its size.
struct WarpAccess {
  void add(unsigned lane, uint64_t address) {
    lanes |= 1U << lane;
    addresses[lane] = address;
  }

  /// The distinct sectors that it touches in global memory, in order.
  llvm::SmallVector<uint64_t, kWarpSize> findSectors(Piece piece) const;
  /// Its shared memory wavefronts, beyond the fewest that the width needs.
  unsigned countBankConflicts(Piece piece) const;

  /// A bit for each lane that takes part.
  uint32_t lanes = 0;
  std::array<uint64_t, kWarpSize> addresses = {};
};

} // namespace selvage::emulator

#endif // SELVAGE_EMULATOR_WARPACCESS_H
