//===- MatmulTiling.h - Tile sizes of a GEMM on the GPU ---------*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_GPU_MATMULTILING_H
#define SELVAGE_LIB_AUTOSCHEDULE_GPU_MATMULTILING_H

#include "selvage/TargetInfo/Gpu.h"

#include <array>
#include <cstdint>
#include <optional>

namespace selvage::autoschedule {

struct MatmulProblem {
  int64_t batch, m, n, k;
  /// The bytes of an element of the wider operand, and of an accumulator.
  int64_t operandBytes, accumulatorBytes;
  /// The K of one tensor core instruction, or 0 if there is none.
  int64_t mmaK;
};

struct MatmulTiling {
  /// M or N of a block's tile: the workers along it, and the outputs of each. A
  /// worker is a warp on tensor cores, and otherwise a thread.
  struct Side {
    int64_t workers, workerTile;
    int64_t getBlockTile() const { return workers * workerTile; }
  };

  Side m, n;
  /// The part of K that one iteration of the main loop takes.
  int64_t tileK = 0;
  /// The iterations whose tiles shared memory holds at once.
  int64_t pipelineStages = 0;
  /// The blocks that share the K of one output tile.
  int64_t splitK = 1;
  /// The groups of workers in one block that share each `tileK`.
  int64_t slicedK = 1;
  /// Whether a worker is a warp group, which a producer feeds.
  bool usesWarpGroups = false;
};

/// The tiling that a model of `gpu` finds fastest.
MatmulTiling chooseTiling(const MatmulProblem &problem, const DeviceArch &gpu);

/// The same with warp groups, whose ring leaves room for a tile of outputs of
/// `stagedBytes` each. Nothing where too few SMs would have work.
std::optional<MatmulTiling> chooseGroupTiling(const MatmulProblem &problem,
                                              int64_t stagedBytes,
                                              const DeviceArch &gpu);

/// Which of the operands with misaligned rows the producer's threads should
/// fetch in place, with shifts. The others are repacked for TMA.
std::array<bool, 2> chooseShifts(const MatmulTiling &tiling,
                                 const MatmulProblem &problem,
                                 std::array<bool, 2> isMisaligned,
                                 const DeviceArch &gpu);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_GPU_MATMULTILING_H
