//===- Specialize.h - The two halves of a specialized loop ------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_SPECIALIZE_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_SPECIALIZE_H

#include "TensorTile.h"

namespace selvage::loop {

/// Adds the TMA copy that fills a matrix as `fetch` does. Null where that is
/// not proved, and a remark then says why.
TensorCopyOp formTensorCopy(mlir::OpBuilder &builder, mlir::Operation *fetch);

/// Adds the instructions that compute `tile`, whose operands are matrices.
/// Gives the widest swizzle that each of those can have.
mlir::FailureOr<std::array<int64_t, 2>>
formGroupProducts(mlir::OpBuilder &builder, TensorTile &tile);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_SPECIALIZE_H
