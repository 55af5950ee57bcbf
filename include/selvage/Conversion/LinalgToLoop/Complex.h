//===- Complex.h - Complex tensors as two real ones -------------*- C++ -*-===//

#ifndef SELVAGE_CONVERSION_LINALGTOLOOP_COMPLEX_H
#define SELVAGE_CONVERSION_LINALGTOLOOP_COMPLEX_H

#include "selvage/Conversion/LinalgToLoop/Prepare.h"

namespace selvage::importing {

/// Rewrites `function`, which calls no other, to compute on floats alone. Each
/// complex argument and result gains a last dimension of 2, and `kComplexMark`.
mlir::LogicalResult splitComplex(mlir::func::FuncOp function,
                                 StageNames &names);

} // namespace selvage::importing

#endif // SELVAGE_CONVERSION_LINALGTOLOOP_COMPLEX_H
