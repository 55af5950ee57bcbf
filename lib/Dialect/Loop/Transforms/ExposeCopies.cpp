//===- ExposeCopies.cpp - Padded copies become asynchronous ---------------===//
//
// A copy that pads stores what a branch chose, and `cp.async` needs the store
// beside the load:
//
//   store (if (inside) load else 0)    if (inside) store load else store 0
//
// This comes after vectorizing, so that a ragged run is still gathered in
// registers and stored whole.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/AsyncCopy.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"

namespace selvage::loop {
#define GEN_PASS_DEF_EXPOSECOPIESPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// The branch that gives `value` and nothing else, to one use.
static IfOp getChoice(Value value) {
  auto branch = value.getDefiningOp<IfOp>();
  return branch && branch.getNumResults() == 1 && value.hasOneUse() ? branch
                                                                    : IfOp();
}

static bool mayBeCopied(Value value, StoreOp store) {
  if (auto load = value.getDefiningOp<LoadOp>())
    return isAsyncCopy(load, store);
  IfOp branch = getChoice(value);
  return branch && llvm::any_of(branch->getRegions(), [&](Region &side) {
           return mayBeCopied(side.front().getTerminator()->getOperand(0),
                              store);
         });
}

static void sinkStore(StoreOp store) {
  IfOp branch = getChoice(store.getValue());
  if (!branch || branch->getNextNode() != store ||
      !mayBeCopied(store.getValue(), store))
    return;
  OpBuilder builder(branch);
  auto plain = IfOp::create(builder, branch.getLoc(), branch.getConditions());
  for (auto [from, to] :
       llvm::zip_equal(branch->getRegions(), plain->getRegions())) {
    to.takeBody(from);
    Operation *yield = to.front().getTerminator();
    auto copy = cast<StoreOp>(OpBuilder(yield).clone(*store));
    copy.getValueMutable().set(yield->getOperand(0));
    yield->setOperands({});
    sinkStore(copy);
  }
  store.erase();
  branch.erase();
}

namespace {
struct ExposeCopiesPass : loop::impl::ExposeCopiesPassBase<ExposeCopiesPass> {
  void runOnOperation() override {
    SmallVector<StoreOp> stores;
    getOperation().walk([&](StoreOp store) { stores.push_back(store); });
    llvm::for_each(stores, sinkStore);
  }
};
} // namespace
