//===- Shuffle.h - Moving a value of any type between lanes -----*- C++ -*-===//

#ifndef SELVAGE_DIALECT_LOOP_TRANSFORMS_SHUFFLE_H
#define SELVAGE_DIALECT_LOOP_TRANSFORMS_SHUFFLE_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace selvage::loop {

/// The operands of `gpu.shuffle`, but for the value.
struct Shuffle {
  mlir::gpu::ShuffleMode mode;
  mlir::Value offset;
  mlir::Value width;

  /// The hardware shuffles 32 bits at a time: an f64 takes two shuffles, and an
  /// f16 is widened for one.
  mlir::Value build(mlir::ImplicitLocOpBuilder &builder,
                    mlir::Value value) const;
};

/// `registers`, a vector of i32, without its first `bytes` bytes. That is an
/// i32 below 16, and a multiple of `unit`.
mlir::Value shiftDown(mlir::ImplicitLocOpBuilder &builder,
                      mlir::Value registers, mlir::Value bytes, int64_t unit);

} // namespace selvage::loop

#endif // SELVAGE_DIALECT_LOOP_TRANSFORMS_SHUFFLE_H
