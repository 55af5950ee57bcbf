//===- AsyncCopy.cpp - The stores that become cp.async --------------------===//

#include "selvage/Analysis/AsyncCopy.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "selvage/Analysis/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

bool selvage::isAsyncCopy(LoadOp load, StoreOp store) {
  auto kernel = store->getParentOfType<KernelOp>();
  Operation *alloc = getRootBuffer(store.getBuffer()).getDefiningOp();
  if (!kernel || !alloc || !alloc->hasAttr(LoopDialect::kAsync) ||
      getScope(store.getBuffer()) != Scope::Shared ||
      getScope(load.getBuffer()) != Scope::Global)
    return false;
  int64_t bytes = getPackedBytes(load.getType());
  auto isAligned = [&](auto op) {
    return std::cmp_greater_equal(
        op.getAlign().value_or(getScalarBytes(load.getType())), bytes);
  };
  return (bytes == 4 || bytes == 8 || bytes == 16) && isAligned(load) &&
         isAligned(store) &&
         !getWrittenBuffers(kernel).contains(getRootBuffer(load.getBuffer()));
}

LoadOp selvage::getAsyncSource(StoreOp store) {
  auto load = store.getValue().getDefiningOp<LoadOp>();
  return load && isAsyncCopy(load, store) ? load : LoadOp();
}

/// The store that ends `side`, if nothing else there has an effect but a load.
static StoreOp getOnlyStore(Block *side) {
  auto store =
      dyn_cast_if_present<StoreOp>(side->getTerminator()->getPrevNode());
  bool isAlone = llvm::all_of(side->without_terminator(), [&](Operation &op) {
    return &op == store || isa<LoadOp, arith::ConstantOp>(op);
  });
  return isAlone ? store : StoreOp();
}

StoreOp selvage::getPaddedCopy(IfOp branch) {
  if (!branch.getElseBlock() || branch.getNumResults() != 0)
    return {};
  StoreOp copy = getOnlyStore(branch.getThenBlock());
  StoreOp fill = getOnlyStore(branch.getElseBlock());
  LoadOp load = copy && fill ? getAsyncSource(copy) : LoadOp();
  if (!load)
    return {};
  auto isGathered = [&](Value index) { return isDefinedInside(index, branch); };
  bool pads = (matchPattern(fill.getValue(), m_Zero()) ||
               matchPattern(fill.getValue(), m_PosZeroFloat())) &&
              fill.getBuffer() == copy.getBuffer() &&
              fill.getIndices() == copy.getIndices() &&
              fill.getAlign() == copy.getAlign() &&
              fill.getValue().getType() == load.getType() &&
              llvm::none_of(load.getSymbols(), isGathered);
  return pads ? copy : StoreOp();
}

bool selvage::isAsynchronous(StoreOp store) {
  auto branch = dyn_cast<IfOp>(store->getParentOp());
  return getAsyncSource(store) || (branch && getPaddedCopy(branch));
}
