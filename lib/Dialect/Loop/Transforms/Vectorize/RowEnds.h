//===- RowEnds.h - Vector loops at the end of a row -------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_ROWENDS_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_ROWENDS_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop {

/// Prepares an outermost `vectorize` loop of the GPU whose body is one guard,
/// so that threads in which not every iteration passes it cost little.
void optimizeRowEnds(ForOp loop);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_ROWENDS_H
