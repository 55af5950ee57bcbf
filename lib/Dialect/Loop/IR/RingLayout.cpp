//===- RingLayout.cpp - Where a ring lies in shared memory ----------------===//

#include "selvage/Dialect/Loop/IR/RingLayout.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage::loop;

RingLayout::RingLayout(MbarriersOp ring) {
  int64_t depth = ring.getDepthAttr().getInt();
  for (Value tile : ring.getTiles()) {
    offsets[tile] = llvm::alignToPowerOf2(mbarrierOffset, kRingAlignment);
    mbarrierOffset = offsets[tile] + (depth * getSlotBytes(tile));
  }
  bytes = mbarrierOffset + (2 * depth * kMbarrierBytes);
}

int64_t RingLayout::getSlotBytes(Value tile) {
  auto type = cast<MemRefType>(tile.getType());
  return type.getNumElements() * getScalarBytes(type);
}
