//===- RareUpdate.cpp - Skips an argmax's rare updates --------------------===//

#include "RareUpdate.h"

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;

/// In a shorter loop, too many iterations update some lane.
constexpr int64_t kMinIterations = 256;

/// Whether `store` leaves its accumulator as it is wherever `mask` is clear.
static bool keepsUnless(Value mask, loop::StoreOp store, loop::ForOp loop) {
  auto select = store.getValue().getDefiningOp<arith::SelectOp>();
  if (!select || select.getCondition() != mask)
    return false;
  auto load = select.getFalseValue().getDefiningOp<loop::LoadOp>();
  if (!load || load->getBlock() != store->getBlock())
    return false;
  Access old = *Access::of(load), fresh = *Access::of(store);
  auto overwrites = [&](const Access &other) {
    return other.isWrite && other.buffer == fresh.buffer && other.op != store;
  };
  return old.buffer == fresh.buffer && old.indices == fresh.indices &&
         fresh.buffer.getDefiningOp<loop::AllocOp>() &&
         llvm::all_of(fresh.buffer.getUsers(),
                      llvm::IsaPred<loop::LoadOp, loop::StoreOp>) &&
         !fresh.getOffset().uses(loop.getIndex()) &&
         llvm::none_of(collectAccesses(loop), overwrites);
}

bool selvage::startsRareUpdate(arith::SelectOp select, const Facts &facts) {
  Value mask = select.getCondition();
  auto loop = dyn_cast<loop::ForOp>(select->getParentOp());
  if (!loop || !isa<VectorType>(mask.getType()))
    return false;
  int64_t selects = 0;
  for (Operation &op : *loop.getBody()) {
    auto other = dyn_cast<arith::SelectOp>(op);
    bool isOnMask = other && other.getCondition() == mask;
    auto store = dyn_cast<loop::StoreOp>(op);
    if (op.isBeforeInBlock(select) ? isOnMask
        : store                    ? !keepsUnless(mask, store, loop)
                                   : !isPure(&op))
      return false;
    selects += isOnMask;
  }
  // One select alone is cheaper than the test.
  return selects > 1 &&
         facts.getRange(loop.getExtent()).upper.value_or(kMinIterations) >=
             kMinIterations;
}
