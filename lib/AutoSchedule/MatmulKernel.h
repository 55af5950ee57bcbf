//===- MatmulKernel.h - The primitives of a tiled GPU matmul ----*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_MATMULKERNEL_H
#define SELVAGE_LIB_AUTOSCHEDULE_MATMULKERNEL_H

#include "MatmulTiling.h"
#include "ScheduleWriter.h"
#include "selvage/Analysis/Contraction.h"

namespace selvage::autoschedule {

struct MatmulPlan {
  const Contraction &contraction;
  MatmulTiling tiling;
  /// For each factor, whether a kernel of its own first pads and aligns it.
  std::array<bool, 2> repacks;
  /// Handles of the sum of products, and of the elementwise stages that are
  /// folded in before and after it.
  mlir::Value stage;
  Handles prologues;
  mlir::Value epilogue;
  /// Reductions of each row, which the prologues read. The last comes first.
  Handles statistics = {};
  /// Whether `contraction` has the rows of an image in its batch.
  bool batchesRows = false;
  /// Of each factor: whether its runs are too hard to find for what they gain.
  std::array<bool, 2> fetchesScalars = {};
};

void writeMatmul(const MatmulPlan &plan, ScheduleWriter &writer);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_MATMULKERNEL_H
