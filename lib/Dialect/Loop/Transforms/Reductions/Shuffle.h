//===- Shuffle.h - Moving a value of any type between lanes -----*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_SHUFFLE_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_SHUFFLE_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace selvage::loop {

/// The operands of `gpu.shuffle`, but for the value.
struct Shuffle {
  mlir::gpu::ShuffleMode mode;
  mlir::Value offset;
  mlir::Value width;

  /// The hardware moves 32-bit words, so `value` travels in as many as it
  /// needs.
  mlir::Value build(mlir::ImplicitLocOpBuilder &builder,
                    mlir::Value value) const;
};

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_SHUFFLE_H
