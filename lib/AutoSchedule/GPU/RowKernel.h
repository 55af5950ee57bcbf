//===- RowKernel.h - Primitives for threads that share a row ----*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_GPU_ROWKERNEL_H
#define SELVAGE_LIB_AUTOSCHEDULE_GPU_ROWKERNEL_H

#include "RowGroupWriter.h"

namespace selvage::autoschedule {

struct RowConfig {
  enum class Strategy : uint8_t {
    /// A block stages many short rows in shared memory, one for each thread.
    Staged,
    /// The row is read once, and kept for all passes.
    InRegisters,
    InShared,
    /// Each pass reads the row from global memory.
    Streamed,
    /// Several blocks share the row, and a second kernel merges their results.
    Split,
  };
  Strategy strategy;
  /// Along the adjacent columns of a row, or for `Staged`, in a block.
  int64_t threads;
  /// Whether each row is peeled to an aligned address.
  bool peels = true;
  /// Along the columns that are not adjacent.
  int64_t sliceThreads = 1;
  /// For `Split`: the vectors that a block takes, and in how many slices.
  int64_t partVectors = 0, sliceIterations = 0;
  /// For `Staged`.
  int64_t tileRows = 0;
  /// For `InShared` and `Staged`: the vectors that a thread fetches at once.
  int64_t batch = kLoadsInFlight;

  std::string str() const;
};

/// `reread` are the inputs that several members read.
void emitRows(const RowConfig &config, llvm::ArrayRef<Reads> reread,
              RowGroupWriter &nests);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_GPU_ROWKERNEL_H
