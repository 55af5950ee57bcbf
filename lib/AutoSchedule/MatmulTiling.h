//===- MatmulTiling.h - How a matmul is cut up for the GPU ------*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_MATMULTILING_H
#define SELVAGE_LIB_AUTOSCHEDULE_MATMULTILING_H

#include <cstdint>

namespace selvage::autoschedule {

/// One word of each bank of shared memory.
constexpr int64_t kBankBytes = 128;

struct MatmulProblem {
  int64_t batch, rows, columns, depth;
  /// Of one element of the wider factor, and of one sum.
  int64_t factorBytes, sumBytes;
  /// The depth of one tensor core instruction, or 0 if there is none.
  int64_t tensorDepth;
  int64_t maxSharedBytes;
};

struct MatmulTiling {
  /// A worker is a warp on tensor cores, and otherwise a thread.
  struct Side {
    int64_t workers, each;
    int64_t getBlock() const { return workers * each; }
  };

  Side rows, columns;
  /// What one step of the main loop takes of the depth.
  int64_t depth = 0;
  /// The steps that shared memory holds at once.
  int64_t slots = 0;
  /// The blocks that share the depth of one output.
  int64_t splits = 1;
  /// Sliced-K: the groups of workers in one block that share each tile's depth.
  int64_t slices = 1;
};

/// The tiling that a model of the H100 finds fastest.
MatmulTiling chooseTiling(const MatmulProblem &problem);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_MATMULTILING_H
