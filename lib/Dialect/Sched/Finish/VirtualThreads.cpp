//===- VirtualThreads.cpp - Interleaving virtual threads ------------------===//
//
// Virtual threads go in lockstep from stage to stage, as real ones do. So they
// share the loops inside them, and a fetch that serves them all runs once. Here
// that is 8 fetches in place of 32:
//
//   for v in 4 vthread:         for k in 8:
//     for k in 8:        ->       fetch(k)
//       fetch(k)                  for v in 4 vthread: update(v, k)
//       update(v, k)
//
//===----------------------------------------------------------------------===//

#include "VirtualThreads.h"

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// Whether several iterations of `index` update one element through `stage`,
/// and so cannot be interleaved. That is also so if the stage updates its
/// output and uses `index` only in a guard: each iteration then restarts the
/// update.
static bool mustRunSerially(StageOp stage, Value index) {
  if (usesIndex(stage, index))
    return reducesOver(stage, index);
  llvm::SetVector<Value> outputs = getWrittenBuffers(stage);
  return llvm::any_of(
             index.getUsers(),
             [&](Operation *user) { return stage->isAncestor(user); }) &&
         llvm::any_of(collectAccesses(stage), [&](const Access &access) {
           return !access.isWrite && outputs.contains(access.buffer);
         });
}

/// Loop IR that was written with accesses outside stages keeps its order.
static bool canInterleave(ForOp threads) {
  if (threads.getLower() != Expr(0) ||
      threads.getUpper().asConstant().value_or(0) < 1)
    return false;
  WalkResult walk = threads.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto stage = dyn_cast<StageOp>(op))
      return mustRunSerially(stage, threads.getIndex())
                 ? WalkResult::interrupt()
                 : WalkResult::skip();
    // A buffer that is allocated inside has one copy for all virtual threads,
    // so neither its size nor its contents may depend on which one runs.
    if (auto alloc = dyn_cast<AllocOp>(op))
      return WalkResult(failure(
          llvm::is_contained(alloc->getOperands(), threads.getIndex()) ||
          llvm::any_of(alloc->getUsers(), [&](Operation *user) {
            auto stage = user->getParentOfType<StageOp>();
            return isa<StoreOp>(user) && stage &&
                   usesIndex(stage, threads.getIndex());
          })));
    return WalkResult(success(isa<ForOp, DimOp, StrideOp, AddressOp>(op)));
  });
  return !walk.wasInterrupted();
}

/// Whether the virtual thread `index` can sink into `loop`. It cannot if the
/// bounds use it, or the loop is vectorized, parallel or itself a `vthread`.
static bool canSinkInto(ForOp loop, Value index) {
  LoopKind kind = loop.getKind();
  return (kind == LoopKind::Serial || kind == LoopKind::Unroll ||
          isLaunchAxis(kind)) &&
         !llvm::is_contained(loop->getOperands(), index);
}

static void sinkInto(Block &block, ForOp threads) {
  Value index = threads.getIndex();
  for (Operation &op : llvm::make_early_inc_range(block)) {
    auto isInside = [&](Operation *user) { return op.isAncestor(user); };
    if (llvm::none_of(index.getUsers(), isInside))
      continue;
    if (auto loop = dyn_cast<ForOp>(op); loop && canSinkInto(loop, index)) {
      sinkInto(*loop.getBody(), threads);
      continue;
    }
    OpBuilder builder(&op);
    auto own = ForOp::create(builder, threads.getLoc(), threads.getLoopName(),
                             threads.getUpper(), LoopKind::VThread);
    op.moveBefore(own.getBody(), own.getBody()->end());
    index.replaceUsesWithIf(own.getIndex(), [&](OpOperand &use) {
      return isInside(use.getOwner());
    });
  }
}

void sched::interleaveVirtualThreads(func::FuncOp function) {
  SmallVector<ForOp> innermostFirst;
  function.walk([&](ForOp loop) {
    if (loop.getKind() == LoopKind::VThread && canInterleave(loop))
      innermostFirst.push_back(loop);
  });
  for (ForOp threads : innermostFirst) {
    sinkInto(*threads.getBody(), threads);
    // What is left of the loop still holds its nest together as one kernel.
    threads.setKind(LoopKind::Serial);
    threads.setBounds(0, 1);
  }
}
