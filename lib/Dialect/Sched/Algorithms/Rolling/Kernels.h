//===- Kernels.h - The nests that roll a chain ------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_KERNELS_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_KERNELS_H

#include "Recurrence.h"

#include "selvage/Analysis/Rolling/Attention.h"

namespace selvage::sched {

/// One pass along each row for all folds, and another for the outputs that have
/// a key. A row has a block of `threads`, or on the CPU a vector of `lanes`.
void rollRowsOnGpu(NestBuilder &b, llvm::StringRef name,
                   const rolling::Chain &chain, int64_t threads);
void rollRowsOnCpu(NestBuilder &b, llvm::StringRef name,
                   const rolling::Chain &chain, int64_t lanes);

/// Under a mask, the number of a tile of keys fits so many bits. In segments,
/// so does that of a key.
constexpr unsigned kTileBits = 30;

/// The queries and keys whose scores are held at once.
struct ScoreTile {
  int64_t rows, keys;
};

/// With several `parts`, each block takes a part of the keys, and a second
/// kernel merges their states.
void rollTilesOnGpu(NestBuilder &b, llvm::StringRef name,
                    const rolling::Attention &attention, ScoreTile tile,
                    int64_t parts);
/// `lanes` divides the tile's rows.
void rollTilesOnCpu(NestBuilder &b, llvm::StringRef name,
                    const rolling::Attention &attention, ScoreTile tile,
                    int64_t lanes);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_KERNELS_H
