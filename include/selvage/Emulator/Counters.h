//===- Counters.h - What the emulator counts --------------------*- C++ -*-===//

#ifndef SELVAGE_EMULATOR_COUNTERS_H
#define SELVAGE_EMULATOR_COUNTERS_H

#include <cstdint>
#include <map>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace selvage::emulator {

/// Accesses of single threads, by the bytes that one PTX instruction moves.
using AccessCounts = std::map<unsigned, uint64_t>;

/// Sums over all launches.
struct Counters {
  uint64_t launches = 0;
  uint64_t threads = 0;
  AccessCounts globalLoads, globalStores, sharedLoads, sharedStores;
  /// Read-modify-writes, which count as neither loads nor stores.
  AccessCounts globalAtomics, sharedAtomics;
  /// Distinct 32-byte sectors of global memory within each warp-wide access.
  uint64_t sectorsRequested = 0;
  /// The same, within each block.
  uint64_t sectorsTouched = 0;
  /// Each thread that takes part counts once.
  uint64_t shuffles = 0, barriers = 0, matrixProducts = 0;
  /// Shared memory wavefronts beyond the fewest that the access width needs.
  uint64_t bankConflicts = 0;

  /// Writes the file of `--stats`.
  void printJson(llvm::raw_ostream &os) const;
};

} // namespace selvage::emulator

#endif // SELVAGE_EMULATOR_COUNTERS_H
