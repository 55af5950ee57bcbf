//===- SumsInFlight.cpp - No sum is touched while wgmma adds to it --------===//
//
// A forward traversal keeps the instructions that may be running. A branch
// joins its sides, and a loop's body is traversed twice:
//
//   for tile { store sums; for k { wgmma; wait pending 1 }; wait pending 0 }
//
// Without the last wait, the second traversal finds the store in flight.
// Another `wgmma` may add to sums in flight only in the same shape and places.
//
//===----------------------------------------------------------------------===//

#include "Proof.h"

#include "llvm/ADT/SetOperations.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

using Running = llvm::SetVector<WgmmaOp>;

static bool disturbs(Operation *op, WgmmaOp running) {
  auto next = dyn_cast<WgmmaOp>(op);
  if (!next)
    return llvm::any_of(Access::allOf(op), [&](const Access &access) {
      return access.buffer == running.getSums();
    });
  SmallVector<int64_t> own = running.getSumOffsets(),
                       other = next.getSumOffsets();
  return next.getSums() == running.getSums() && own != other &&
         std::ranges::find_first_of(own, other) != own.end();
}

static void traverse(Block &block, Running &running, Proof &proof) {
  auto refute = [&](Operation *op, WgmmaOp cause, StringRef what) {
    if (!proof.hasFailed())
      (proof.refute(op) << "sums in flight: '"
                        << getDisplayName(cause.getSums()) << "' " << what
                        << " before 'loop.wait_products' leaves none pending")
              .attachNote(cause.getLoc())
          << "this may still add to it";
  };
  for (Operation &op : block) {
    for (WgmmaOp cause : running)
      if (disturbs(&op, cause))
        refute(&op, cause, "is accessed");
    if (auto product = dyn_cast<WgmmaOp>(op))
      running.insert(product);
    if (auto wait = dyn_cast<WaitProductsOp>(op);
        wait && wait.getPending() == 0)
      running.remove_if(
          [&](WgmmaOp it) { return it.getSums() == wait.getSums(); });
    // A region may not run at all, or run again after itself.
    Running before = running;
    for (Region &region : op.getRegions())
      for (Block &inner : region) {
        Running after = before;
        traverse(inner, after, proof);
        if (!isa<IfOp>(op) && !llvm::set_is_subset(after, before))
          traverse(inner, after, proof);
        running.set_union(after);
      }
  }
  for (WgmmaOp cause : running)
    if (cause.getSums().getParentBlock() == &block)
      refute(cause.getSums().getDefiningOp(), cause, "ends");
}

void safety::proveSumsLand(Operation *function, Proof &proof) {
  function->walk([&](MbarriersOp ring) {
    Running running;
    traverse(*ring->getBlock(), running, proof);
  });
}
