//===- Siblings.cpp - merge and partition ---------------------------------===//

#include "Order.h"
#include "Reductions.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr size_t kMaxPoints = 16;

/// Keeps a buffer outside `loop` if one step reads what another wrote.
static void markCarried(ArrayRef<Access> earlier, ArrayRef<Access> later,
                        ForOp loop) {
  for (const Access &early : earlier)
    for (const Access &late : later)
      if (auto alloc = early.buffer.getDefiningOp<AllocOp>();
          alloc && conflicts(early, late) && mayCross(early, late, loop))
        setFlag(alloc, kCarried);
}

/// Moves the body of `loop` to the end of `merged`, an earlier sibling.
static LogicalResult absorb(ForOp merged, ForOp loop, const Refuser &refuse,
                            Handles &handles) {
  if (failed(clearWay(merged, loop, refuse)))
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

/// Where each piece starts, and the last one ends. They never decrease.
static FailureOr<Exprs> getCuts(PartitionOp op, ForOp loop,
                                const Refuser &refuse) {
  ArrayRef<int64_t> points = op.getPoints();
  if (points.empty() || points.size() > kMaxPoints)
    return refuse("it takes from 1 to " + Twine(kMaxPoints) + " points");
  if (op.getNumResults() != points.size() + 1)
    return refuse("it gives " + Twine(points.size() + 1) + " loops, but " +
                  Twine(op.getNumResults()) + " are named");
  Facts facts = Facts::at(loop);
  Expr extent = loop.getExtent();
  Exprs cuts{0};
  Expr previous = 0;
  for (int64_t point : points) {
    if (point > kMaxIndex || point < -kMaxIndex)
      return refuse("a point may be at most 2^40 from its end");
    Expr cut = point < 0 ? extent + point : point;
    if (facts.proves(Condition::lt(cut, previous)) ||
        facts.proves(Condition::gt(cut, extent)))
      return refuse("the points must rise, from 0 to its extent, " +
                    extent.str());
    cuts.push_back(facts.simplify(max(min(cut, extent), cuts.back())));
    previous = cut;
  }
  cuts.push_back(extent);
  return cuts;
}

/// Copies `buffer` and its views, and notes each copy in `mapping`.
static void cloneBuffer(Value buffer, IRMapping &mapping) {
  SmallVector<Operation *> users(buffer.getUsers());
  after(buffer.getDefiningOp()).clone(*buffer.getDefiningOp(), mapping);
  for (Operation *user : users)
    if (auto view = dyn_cast<ViewOp>(user))
      cloneBuffer(view, mapping);
}

/// Fills `piece` with a copy of the body of `loop`, whose `temporaries` it does
/// not share.
static void copyBody(ForOp loop, ForOp piece, ArrayRef<Value> temporaries) {
  IRMapping mapping;
  for (Value buffer : temporaries)
    cloneBuffer(buffer, mapping);
  OpBuilder builder = OpBuilder::atBlockEnd(piece.getBody());
  for (Operation &op : *loop.getBody())
    builder.clone(op, mapping);
  auto function = piece->getParentOfType<func::FuncOp>();
  for (StageOp stage : getStages(piece)) {
    stage.setStageName(getFreshName(function, stage.getStageName()));
    stage->removeAttr(kSource);
  }
}

/// Drops the sides of branches that `piece` never takes, as of a pad or a
/// concatenation, so that it no longer depends on what those read. A guest is
/// left alone, since it may yet move to where it takes them.
static void dropUntakenBranches(ForOp piece) {
  for (StageOp stage : getStages(piece)) {
    if (!getOwnNest(stage)->isAncestor(piece))
      continue;
    stage.getRegion().walk([](IfOp branch) {
      Facts facts = Facts::at(branch);
      if (facts.proves(branch.getConditions()))
        inlineBranch(branch, branch.getThenBlock());
      else if (facts.excludes(branch.getConditions()))
        inlineBranch(branch, branch.getElseBlock());
    });
  }
}

LogicalResult sched::apply(PartitionOp op, Handles &handles) {
  ForOp loop = handles.getLoop(op.getLoop());
  Refuser refuse(op.getLoc(), "partition " + describe(loop));
  FailureOr<Exprs> cuts = getCuts(op, loop, refuse);
  if (failed(cuts) || failed(checkUnmarked(loop, refuse)) ||
      failed(checkGrowth(handles.getFunction(),
                         countOps(loop) * std::ssize(op.getPoints()), refuse)))
    return failure();

  for (StageOp stage : getStages(loop)) {
    // All pieces of a reduction update what one init began.
    if (reducesOver(stage, loop.getIndex()) &&
        failed(hoistInit(stage, loop, refuse)))
      return failure();
    setFlag(stage, kPartial);
  }
  markScheduled(loop, op.getLoc());

  auto temporaries =
      llvm::filter_to_vector(getWrittenBuffers(loop), [&](Value buffer) {
        return isPrivateTo(buffer, loop);
      });
  Loops pieces;
  for (auto [position, result] : llvm::enumerate(op.getPieces())) {
    OpBuilder builder(loop);
    pieces.push_back(addLoopLike(builder, loop, loop.getLoopName(),
                                 (*cuts)[position + 1] - (*cuts)[position]));
    handles.define(result, pieces.back());
    if (position != 0)
      copyBody(loop, pieces.back(), temporaries);
  }
  moveBody(loop, pieces.front());
  for (auto [piece, start] : llvm::zip(pieces, *cuts))
    substitute(piece, loop, start + indexOf(piece));
  llvm::for_each(pieces, dropUntakenBranches);
  handles.erase(loop);
  return success();
}
