//===- Merge.cpp - Running sibling loops as one ---------------------------===//
//
// The merged loop is as long as the longest, and each stage keeps its old
// extent as a condition:
//
//   for bi in 5: B[bi] = ...        for i in 9:
//   for ci in 9: C[ci] = ...   ->     if i < 5: B[i] = ...
//                                     C[i] = ...
//
// C may read `B[i]` or `B[i - 1]`. Reading `B[i + 1]` is refused, since that
// element is now written one iteration too late.
//
//===----------------------------------------------------------------------===//

#include "../Utils/AccessOrder.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

/// Marks the buffers that have a loop-carried dependence in `loop`, so that no
/// later primitive takes them for private to an iteration.
static void markCarried(ArrayRef<Access> earlier, ArrayRef<Access> later,
                        ForOp loop) {
  for (const Access &early : earlier)
    for (const Access &late : later)
      if (auto alloc = early.buffer.getDefiningOp<AllocOp>();
          alloc && conflicts(early, late) && mayCross(early, late, loop))
        kCarried.mark(alloc);
}

/// Moves the body of `loop` to the end of `merged`, an earlier sibling.
static LogicalResult absorb(ForOp merged, ForOp loop, const Refuser &refuse,
                            Handles &handles) {
  if (failed(hoistOpsBetween(merged, loop, refuse)))
    return failure();
  Accesses earlier;
  for (Operation &op :
       llvm::make_range(merged->getIterator(), loop->getIterator()))
    earlier.append(collectAccesses(&op));

  SmallVector<StageOp> stages = getStages(loop);
  Expr extent = loop.getExtent();
  moveBody(loop, merged);
  substitute(merged, loop, indexOf(merged));
  handles.erase(loop);
  Accesses later;
  for (StageOp stage : stages) {
    restrict(stage, Condition::lt(indexOf(merged), extent));
    later.append(collectAccesses(stage));
  }
  if (!stages.empty() &&
      failed(checkOrder(earlier, later, stages.front(), refuse,
                        "'sched.compute_at' moves a producer by what is "
                        "needed of it")))
    return failure();
  llvm::erase_if(
      earlier, [&](const Access &one) { return !merged->isAncestor(one.op); });
  markCarried(earlier, later, merged);
  return success();
}

static LogicalResult checkSiblings(ArrayRef<ForOp> loops,
                                   const Refuser &refuse) {
  if (loops.size() < 2)
    return refuse("it takes two or more");
  for (auto [position, loop] : llvm::enumerate(loops)) {
    if (llvm::is_contained(loops.take_front(position), loop))
      return refuse(describe(loop) + " is listed twice");
    if (loop->getBlock() != loops.front()->getBlock())
      return refuse(describe(loops.front()) + " and " + describe(loop) +
                    " are not siblings; merge the loops around them first");
    if (failed(checkUnmarked(loop, refuse)))
      return failure();
  }
  return success();
}

LogicalResult sched::apply(MergeOp op, Handles &handles) {
  Loops loops = handles.getLoops(op.getLoops());
  Refuser refuse(op.getLoc(), "merge these loops");
  if (failed(checkSiblings(loops, refuse)))
    return failure();
  llvm::sort(loops, [](ForOp a, ForOp b) { return a->isBeforeInBlock(b); });
  // The merged loop's extent needs the sizes of all.
  for (ForOp loop : llvm::drop_begin(loops))
    if (!llvm::all_of(loop.getSymbols(), [&](Value size) {
          return DominanceInfo().properlyDominates(size, loops.front());
        }))
      return refuse("the extent of " + describe(loop) +
                    " is not known before the first of them runs");

  Facts facts = Facts::at(loops.front());
  Expr extent = loops.front().getExtent();
  for (ForOp loop : loops) {
    extent = facts.simplify(max(extent, loop.getExtent()));
    markScheduled(loop, op.getLoc());
  }
  OpBuilder builder(loops.front());
  ForOp merged =
      addLoopLike(builder, loops.front(), loops.front().getLoopName(), extent);
  for (ForOp loop : loops)
    if (failed(absorb(merged, loop, refuse, handles)))
      return failure();
  handles.define(op.getMerged(), merged);
  return success();
}
