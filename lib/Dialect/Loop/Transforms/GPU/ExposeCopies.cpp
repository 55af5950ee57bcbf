//===- ExposeCopies.cpp - Stores to a ring become asynchronous copies -----===//
//
// A store to a `loop.ring` of 4, 8 or 16 aligned bytes that were just loaded
// from global memory becomes one op. A padded copy stores the value that a
// branch chose, so its store first moves into the branch:
//
//   x = if (i < n) load a[i] else 0        if (i < n) async_copy a[i] to s[j]
//   store x, s[j]                          else       async_fill s[j]
//
// This comes after vectorizing, so that a ragged vector is still gathered in
// registers and stored whole.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/IR/Matchers.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_EXPOSECOPIESPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// Whether a `cp.async` can do the work of `load` and of `store`, to a ring.
static bool isAsyncCopy(LoadOp load, StoreOp store) {
  auto kernel = store->getParentOfType<KernelOp>();
  if (!kernel || getScope(load.getBuffer()) != Scope::Global ||
      isa<VectorType>(getElementTypeOrSelf(load.getBuffer())) ||
      isa<VectorType>(getElementTypeOrSelf(store.getBuffer())))
    return false;
  return isAsyncCopySize(getPackedBytes(load.getType()),
                         std::min(Access::of(load)->getClaimedAlignment(),
                                  Access::of(store)->getClaimedAlignment())) &&
         !getWrittenBuffers(kernel).contains(getRootBuffer(load.getBuffer()));
}

/// The branch whose only result is `value`, if that has one use.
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

static void formCopy(StoreOp store) {
  auto load = store.getValue().getDefiningOp<LoadOp>();
  if (!load || !isAsyncCopy(load, store))
    return;
  OpBuilder builder(store);
  AsyncCopyOp::create(builder, store.getLoc(), load, store);
  store.erase();
  if (load->use_empty())
    load.erase();
}

/// Forms a fill from a store of zeros in the `else` of a branch whose `then`
/// copies to the same buffer.
static void formFill(StoreOp store) {
  auto branch = dyn_cast<IfOp>(store->getParentOp());
  if (!branch || store->getBlock() != branch.getElseBlock() ||
      !(matchPattern(store.getValue(), m_Zero()) ||
        matchPattern(store.getValue(), m_PosZeroFloat())))
    return;
  auto copies = branch.getThenBlock()->getOps<AsyncCopyOp>();
  if (copies.empty() || (*copies.begin()).getBuffer() != store.getBuffer())
    return;
  OpBuilder builder(store);
  AsyncFillOp::create(builder, store.getLoc(), store);
  Operation *zeros = store.getValue().getDefiningOp();
  store.erase();
  if (zeros->use_empty())
    zeros->erase();
}

/// Version 1 marked a ring with an attribute, and used NVVM's commits and
/// waits.
static void upgradeVersion1(Operation *function) {
  IRRewriter rewriter(function->getContext());
  function->walk([&](Operation *op) {
    rewriter.setInsertionPointAfter(op);
    if (auto wait = dyn_cast<NVVM::CpAsyncWaitGroupOp>(op)) {
      rewriter.replaceOpWithNewOp<WaitCopiesOp>(op, wait.getN());
    } else if (isa<NVVM::CpAsyncCommitGroupOp>(op)) {
      rewriter.replaceOpWithNewOp<CommitCopiesOp>(op);
    } else if (kAsync.isOn(op)) {
      kAsync.remove(op);
      if (getScope(op->getResult(0)) == Scope::Shared)
        RingOp::create(rewriter, op->getLoc(), op->getResult(0));
    }
  });
}

void loop::formAsyncCopies(Operation *function) {
  upgradeVersion1(function);
  DenseSet<Value> rings;
  function->walk([&](RingOp ring) {
    rings.insert(ring.getBuffer());
    ring.erase();
  });
  if (rings.empty())
    return;
  for (auto *rewrite : {sinkStore, formCopy, formFill}) {
    SmallVector<StoreOp> stores;
    function->walk([&](StoreOp store) {
      if (rings.contains(getRootBuffer(store.getBuffer())))
        stores.push_back(store);
    });
    llvm::for_each(stores, rewrite);
  }
}

namespace {
struct ExposeCopiesPass : loop::impl::ExposeCopiesPassBase<ExposeCopiesPass> {
  void runOnOperation() override { formAsyncCopies(getOperation()); }
};
} // namespace
