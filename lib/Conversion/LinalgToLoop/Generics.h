//===- Generics.h - Building and dividing generic ops -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_LINALGTOLOOP_GENERICS_H
#define SELVAGE_LIB_CONVERSION_LINALGTOLOOP_GENERICS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace selvage::importing {

/// Whether each output of `op` can be computed without the others.
bool isSeparable(mlir::linalg::GenericOp op);

/// A copy of the separable `op` that computes one of its outputs.
mlir::linalg::GenericOp separate(mlir::ImplicitLocOpBuilder &b,
                                 mlir::linalg::GenericOp op, unsigned output);

/// A tensor of the sizes of `inputs` and then `more`. Each element is what
/// `compute` gives for those of the inputs at its first indices.
mlir::Value
buildMap(mlir::ImplicitLocOpBuilder &b, mlir::ValueRange inputs,
         llvm::ArrayRef<mlir::OpFoldResult> more, llvm::StringRef name,
         llvm::function_ref<mlir::Value(mlir::OpBuilder &, mlir::ValueRange)>
             compute);

} // namespace selvage::importing

#endif // SELVAGE_LIB_CONVERSION_LINALGTOLOOP_GENERICS_H
