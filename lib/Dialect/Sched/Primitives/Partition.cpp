//===- Partition.cpp - Cutting a loop into consecutive loops --------------===//
//
// Each piece is a loop from zero around its own copy of the body. Points 1 and
// -1 cut an extent of 10 at 0, 1, 9 and 10:
//
//                                    for i in 1: B[i] = ...       stage B
//   for i in 10: B[i] = ...     ->   for i in 8: B[i + 1] = ...   stage B.1
//                                    for i in 1: B[i + 9] = ...   stage B.2
//
// Cuts are clamped to a run-time extent, so a piece may be empty.
//
//===----------------------------------------------------------------------===//

#include "../Utils/AccessOrder.h"
#include "DecomposeReduction.h"
#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Threads/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr size_t kMaxPoints = 16;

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
    kSource.remove(stage);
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

/// Primitives assume that a loop runs if a stage does not use its index, as it
/// may not that of a unit loop. So in an empty piece, such a stage gets a
/// `where` that is false.
static void emptyStagesIfEmpty(ForOp piece) {
  if (!Facts::at(piece).proves(Condition::le(piece.getExtent(), 0)))
    return;
  for (StageOp stage : getStages(piece)) {
    if (usesIndex(stage, piece.getIndex()))
      continue;
    Conditions conditions = stage.getConditions();
    conditions.push_back(Condition::gt(0, 0));
    stage.setConditions(conditions);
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
    kPartial.mark(stage);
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
  llvm::for_each(pieces, emptyStagesIfEmpty);
  handles.erase(loop);
  return success();
}
