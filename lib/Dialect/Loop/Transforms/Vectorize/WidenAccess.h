//===- WidenAccess.h - Vectorizing one load or store ------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_WIDENACCESS_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_WIDENACCESS_H

#include "LaneValues.h"

namespace selvage::loop {

/// Writes the load or store `op` for all `iterations` of `loop` at once, as one
/// access for each run of adjacent elements. Alignment is left to
/// `splitAccess`. No two iterations may store to the same element.
void widenAccess(mlir::ImplicitLocOpBuilder &builder, mlir::Operation *op,
                 ForOp loop, int64_t iterations, LaneValues &values);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_WIDENACCESS_H
