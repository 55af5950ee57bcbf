//===- LaneShuffles.h - Taking vectors apart and joining them ---*- C++ -*-===//
//
// A single lane is always a scalar here, never a vector of one.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_LANESHUFFLES_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_LANESHUFFLES_H

#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace selvage::loop {

/// `count` lanes of the scalar that `type` is made of.
mlir::Type getLanesType(mlir::Type type, int64_t count);

/// The lanes of `value` at `positions`. A scalar has the one lane 0.
mlir::Value pickLanes(mlir::ImplicitLocOpBuilder &builder, mlir::Value value,
                      llvm::ArrayRef<int64_t> positions);

/// The adjacent lanes of `value` from `first` on, as a value of `type`.
mlir::Value sliceLanes(mlir::ImplicitLocOpBuilder &builder, mlir::Value value,
                       int64_t first, mlir::Type type);

/// Each lane of `value`, as a scalar.
llvm::SmallVector<mlir::Value> splitLanes(mlir::ImplicitLocOpBuilder &builder,
                                          mlir::Value value);

/// The lanes of all `parts`, which are scalars or vectors, in a row.
mlir::Value joinLanes(mlir::ImplicitLocOpBuilder &builder,
                      llvm::ArrayRef<mlir::Value> parts);

/// A copy of the elementwise `op` on `operands`, with results of `count` lanes.
mlir::Operation *cloneWithLanes(mlir::OpBuilder &builder, mlir::Operation *op,
                                mlir::ValueRange operands, int64_t count);

/// Erases the values in `scope` that are computed for nobody.
void eraseUnusedValues(mlir::Operation *scope);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_LANESHUFFLES_H
