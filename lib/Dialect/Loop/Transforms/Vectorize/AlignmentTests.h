//===- AlignmentTests.h - The tests that would widen a nest -----*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_ALIGNMENTTESTS_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_ALIGNMENTTESTS_H

#include "selvage/Analysis/Index/Facts.h"

namespace selvage::loop {

/// Conditions on addresses, sizes and strides under which the accesses of
/// `nest` take fewer pieces, once its vector loops are vectorized. The launcher
/// can test each, and without any one of them some access would be narrower.
llvm::SmallVector<Condition> findAlignmentTests(mlir::Operation *nest);

/// The `getEdgeTests` of the vectors that the scalar `load` will become.
llvm::SmallVector<Condition> predictEdgeTests(LoadOp load);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_ALIGNMENTTESTS_H
