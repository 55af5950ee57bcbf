//===- MatmulTiling.h - How a matmul is cut up for the GPU ------*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_GPU_MATMULTILING_H
#define SELVAGE_LIB_AUTOSCHEDULE_GPU_MATMULTILING_H

#include "selvage/TargetInfo/Gpu.h"

#include <cstdint>

namespace selvage::autoschedule {

struct MatmulProblem {
  int64_t batch, rows, columns, depth;
  /// Of one element of the wider factor, and of one sum.
  int64_t operandBytes, sumBytes;
  /// The depth of one tensor core instruction, or 0 if there is none.
  int64_t tensorDepth;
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

/// The tiling that a model of `gpu` finds fastest.
MatmulTiling chooseTiling(const MatmulProblem &problem, const DeviceArch &gpu);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_GPU_MATMULTILING_H
