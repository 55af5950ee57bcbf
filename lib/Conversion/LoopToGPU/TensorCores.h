//===- TensorCores.h - Fragments as NVVM's registers ------------*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_LOOPTOGPU_TENSORCORES_H
#define SELVAGE_LIB_CONVERSION_LOOPTOGPU_TENSORCORES_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage {

/// `address` is that of the row that `op` takes.
mlir::Value emitLoadMatrix(mlir::OpBuilder &builder, loop::SpreadMatrixOp op,
                           mlir::Value address);

/// `operands` stand for those of `op`.
mlir::Value emitMma(mlir::OpBuilder &builder, loop::MmaOp op,
                    mlir::ValueRange operands);

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_LOOPTOGPU_TENSORCORES_H
