//===- Ties.h - Argmax ties that iteration order settles --------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_TIES_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_TIES_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop {

/// Drops an argmax's comparisons of positions, if a thread meets those in
/// rising order within `scope`. Its accumulators must start there, at the
/// identity or at the init.
void settleTiesByOrder(StageOp stage, mlir::Operation *scope);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_TIES_H
