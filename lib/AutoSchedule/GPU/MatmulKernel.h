//===- MatmulKernel.h - The primitives of a tiled GPU GEMM ------*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_GPU_MATMULKERNEL_H
#define SELVAGE_LIB_AUTOSCHEDULE_GPU_MATMULKERNEL_H

#include "../ScheduleWriter.h"
#include "MatmulTiling.h"
#include "selvage/Analysis/Reduction/Contraction.h"

namespace selvage::autoschedule {

struct MatmulConfig {
  MatmulTiling tiling;
  /// For each operand, whether a kernel of its own first pads and aligns it.
  std::array<bool, 2> repacks = {};
  /// For each operand, whether it is fetched by scalars, because vector loads
  /// would cost more in indexing than they gain.
  std::array<bool, 2> fetchesScalars = {};

  // The rest is for warp groups.
  /// The blocks that take tile after tile, or 0 for one block for each tile.
  int64_t persistentBlocks = 0;
  /// The rows of tiles that are walked down together, column by column.
  int64_t tileRowsInBand = 1;
  /// The lanes in which the output is stored from shared memory, or 0 to store
  /// it from registers.
  int64_t stagedLanes = 0;
  /// Whether each of its rows is then peeled to an aligned address.
  bool peelsOutput = false;

  std::string str() const;
};

/// A configuration, and the stages that it is for.
struct MatmulPlan : MatmulConfig {
  const Contraction &contraction;
  /// Handles of the sum of products, and of the elementwise stages that are
  /// folded in before and after it.
  mlir::Value stage;
  Handles prologues;
  mlir::Value epilogue;
  /// Reductions of each row, which the prologues read. The last comes first.
  Handles statistics = {};
  /// Whether `contraction` has the rows of an image in its batch.
  bool batchesRows = false;
};

void writeMatmul(const MatmulPlan &plan, ScheduleWriter &writer);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_GPU_MATMULKERNEL_H
