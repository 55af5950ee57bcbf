//===- SharedMemory.h - Where a kernel's shared buffers lie -----*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_LOOPTOGPU_SHAREDMEMORY_H
#define SELVAGE_LIB_CONVERSION_LOOPTOGPU_SHAREDMEMORY_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace selvage {

constexpr unsigned kSharedAddressSpace = 3;

struct SharedBuffer {
  int64_t bytes;
  /// The result of an op that stands for its address until it is placed.
  mlir::Value placeholder;
  /// Whether it must start the dynamic shared memory, on a swizzle's boundary.
  bool isRing = false;
};

/// Replaces the placeholders, and returns the bytes of dynamic shared memory
/// that a launch of `kernel` must ask for.
int64_t placeSharedBuffers(mlir::gpu::GPUFuncOp kernel,
                           llvm::ArrayRef<SharedBuffer> buffers);

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_LOOPTOGPU_SHAREDMEMORY_H
