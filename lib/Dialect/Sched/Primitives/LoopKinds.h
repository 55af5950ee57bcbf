//===- LoopKinds.h - How a loop runs ----------------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_PRIMITIVES_LOOPKINDS_H
#define SELVAGE_LIB_DIALECT_SCHED_PRIMITIVES_LOOPKINDS_H

#include "../Utils/LoopNest.h"

namespace selvage::sched {

/// Checks each mark against what its loop holds in the end, and gives a static
/// extent to each loop that will be unrolled or vectorized.
mlir::LogicalResult settleMarks(mlir::func::FuncOp function);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_PRIMITIVES_LOOPKINDS_H
