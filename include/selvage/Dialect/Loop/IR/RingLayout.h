//===- RingLayout.h - Where a ring lies in shared memory --------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_LOOP_IR_RINGLAYOUT_H
#define SELVAGE_DIALECT_LOOP_IR_RINGLAYOUT_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop {

/// The widest swizzle repeats after so many bytes.
constexpr int64_t kRingAlignment = 1024;
constexpr int64_t kMbarrierBytes = 8;

/// Each tile's slots, then the full mbarriers, then the empty ones. At a depth
/// of 3, tiles of 16 and 32 KiB start at 0 and 48 KiB, and the six mbarriers at
/// 144 KiB.
struct RingLayout {
  explicit RingLayout(MbarriersOp ring);
  static int64_t getSlotBytes(mlir::Value tile);

  llvm::DenseMap<mlir::Value, int64_t> offsets;
  int64_t mbarrierOffset = 0, bytes = 0;
};

} // namespace selvage::loop

#endif // SELVAGE_DIALECT_LOOP_IR_RINGLAYOUT_H
