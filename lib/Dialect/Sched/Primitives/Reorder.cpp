//===- Reorder.cpp - reorder, fuse and add_unit_loop ----------------------===//
//
// All three work on a band: perfectly nested loops, with no stage between them.
//
// `fuse` of `i in 3` and `j in 5` gives `f in 15`, with `i = f floordiv 5` and
// `j = f mod 5`.
//
// `reorder` must not reverse a dependence. `A[i, j] = A[i - 1, j - 1]` has the
// distance (1, 1), so i and j may be swapped. `A[i, j] = A[i - 1, j + 1]` has
// (1, -1), which would become (-1, 1), and is refused.
//
//===----------------------------------------------------------------------===//

#include "../Utils/AccessOrder.h"
#include "DecomposeReduction.h"
#include "selvage/Analysis/Reduction/Reduction.h"
#include "selvage/Analysis/Threads/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

static LogicalResult checkBand(ArrayRef<ForOp> band, const Refuser &refuse) {
  for (auto [outer, inner] : llvm::zip(band, band.drop_front()))
    for (StageOp stage : getStages(outer))
      if (!inner->isAncestor(stage))
        return refuse(describe(stage) + " runs between " + describe(outer) +
                          " and " + describe(inner) +
                          "; shape the loops before moving a stage into them",
                      getBlamed(stage, kPlacedAt), "it was placed here");
  return success();
}

/// Refuses if a loop's extent uses one that `order` does not put outside it.
static LogicalResult checkExtents(ArrayRef<ForOp> order,
                                  const Refuser &refuse) {
  for (auto [position, loop] : llvm::enumerate(order))
    for (ForOp other : order.drop_front(position))
      if (ForOp(loop).getExtent().uses(other.getIndex()))
        return refuse("the extent of " + describe(loop) + " depends on " +
                      describe(other));
  return success();
}

/// Whether a condition on the reduction of `stage` would become one on its
/// outputs alone, once only the `kept` loops of `band` are left.
static bool wouldGuardInit(StageOp stage, ArrayRef<ForOp> band,
                           ArrayRef<ForOp> kept) {
  return llvm::any_of(stage.getConditions(), [&](const Condition &condition) {
    Expr rest = condition.expr;
    for (ForOp loop : band)
      if (!llvm::is_contained(kept, loop))
        rest = rest.replace(loop.getIndex(), 0);
    return usesReducedLoop(condition.expr, stage) &&
           !usesReducedLoop(rest, stage) && rest.asConstant().value_or(-1) < 0;
  });
}

LogicalResult sched::apply(FuseOp op, Handles &handles) {
  Loops band = handles.getLoops(op.getLoops());
  Refuser refuse(op.getLoc(), "fuse these loops");
  if (band.size() < 2)
    return refuse("it takes two or more");
  for (auto [outer, inner] : llvm::zip(band, llvm::drop_begin(band)))
    if (inner->getParentOp() != outer)
      return refuse(describe(inner) + " is not directly inside " +
                    describe(outer) + "; 'sched.reorder' can put it there");
  for (ForOp loop : band)
    if (failed(checkUnmarked(loop, refuse)))
      return failure();
  if (failed(checkBand(band, refuse)) ||
      failed(checkExtents(llvm::to_vector(llvm::reverse(band)), refuse)))
    return failure();

  // A loop of extent 1 adds nothing to the fused index, so fusing it does not
  // mix output axes with reduction axes.
  Loops digits = llvm::filter_to_vector(
      band, [](ForOp loop) { return loop.getExtent() != Expr(1); });
  if (digits.empty())
    digits.push_back(band.back());
  for (StageOp stage : getStages(band.back())) {
    auto reduced = llvm::count_if(digits, [&](ForOp loop) {
      return reducesOver(stage, loop.getIndex());
    });
    if ((wouldGuardInit(stage, band, digits) ||
         (reduced != 0 && reduced != std::ssize(digits))) &&
        failed(hoistInit(stage, band.front(), refuse)))
      return failure();
  }

  Facts facts = Facts::at(band.front());
  Exprs extents = llvm::map_to_vector(digits, [&](ForOp loop) {
    Expr extent = loop.getExtent();
    return facts.proves(Condition::ge(extent, 0)) ? extent : max(extent, 0);
  });
  std::string name;
  for (ForOp loop : band) {
    name += (name.empty() ? "" : "_") + loop.getLoopName().str();
    markScheduled(loop, op.getLoc());
  }
  OpBuilder builder(band.front());
  ForOp fused = addLoopLike(builder, band.front(), name, product(extents));
  moveBody(band.back(), fused);
  for (auto [loop, index] :
       llvm::zip_equal(digits, delinearize(indexOf(fused), extents)))
    substitute(fused, loop, index);
  for (ForOp loop : band)
    substitute(fused, loop, 0);
  handles.erase(band.front());
  handles.define(op.getFused(), fused);
  return success();
}

namespace {
/// A band, and the order that it is to take.
struct Permutation final : NewOrder {
  Loops from;
  Loops to;

  bool mayReverse(const Access &first, const Access &second) const override;
  bool reordersReduction(StageOp stage) const override;
};
} // namespace

/// Whether a dependence from `first` to `second` may be reversed: its first
/// nonzero distance is positive, at loop `early`, in the old order, and
/// negative, at loop `late`, in the new one.
bool Permutation::mayReverse(const Access &first, const Access &second) const {
  Overlap overlap(first, second, from.front());
  auto distance = [&](ForOp loop) {
    return overlap.inSecond(indexOf(loop)) - indexOf(loop);
  };
  Conditions outside;
  for (ForOp early : from) {
    Conditions path = outside;
    path.push_back(Condition::gt(distance(early), 0));
    outside.push_back(Condition::eq(distance(early), 0));
    for (ForOp late : to) {
      if (late == early)
        break;
      path.push_back(Condition::lt(distance(late), 0));
      if (early->isAncestor(late) && overlap.isPossible(path))
        return true;
      path.back() = Condition::eq(distance(late), 0);
    }
  }
  return false;
}

bool Permutation::reordersReduction(StageOp stage) const {
  auto isReduced = [&](ForOp loop) {
    return reducesOver(stage, loop.getIndex()) && loop.getExtent() != Expr(1);
  };
  return llvm::filter_to_vector(from, isReduced) !=
         llvm::filter_to_vector(to, isReduced);
}

/// The part of the nest that `listed` changes, which may be empty.
static FailureOr<Permutation> getPermutation(ArrayRef<ForOp> listed,
                                             const Refuser &refuse) {
  ForOp innermost = listed.front();
  for (auto [position, loop] : llvm::enumerate(listed)) {
    if (llvm::is_contained(listed.take_front(position), loop))
      return refuse(describe(loop) + " is listed twice");
    if (innermost->isAncestor(loop))
      innermost = loop;
    else if (!loop->isAncestor(innermost))
      return refuse(describe(loop) + " and " + describe(innermost) +
                    " are not nested in each other");
  }
  Permutation order;
  order.from = getLoopsUpTo(innermost);
  ArrayRef<ForOp> rest = listed;
  for (ForOp loop : order.from)
    order.to.push_back(llvm::is_contained(listed, loop) ? rest.consume_front()
                                                        : loop);
  for (int end = 0; end < 2; ++end) {
    while (!order.to.empty() && order.to.back() == order.from.back()) {
      order.to.pop_back();
      order.from.pop_back();
    }
    std::ranges::reverse(order.to);
    std::ranges::reverse(order.from);
  }
  return order;
}

/// Moves the loops themselves, so that their handles follow.
static void permute(const Permutation &order) {
  ForOp innermost = order.from.back();
  for (ForOp loop : ArrayRef(order.from).drop_front())
    loop->moveBefore(order.from.front());
  if (innermost != order.to.back())
    moveBody(innermost, order.to.back());
  for (auto [outer, inner] : llvm::zip(order.to, llvm::drop_begin(order.to)))
    inner->moveBefore(ForOp(outer).getBody(), ForOp(outer).getBody()->end());
}

LogicalResult sched::apply(ReorderOp op, Handles &handles) {
  Refuser refuse(op.getLoc(), "reorder these loops");
  if (op.getLoops().empty())
    return refuse("none is listed");
  FailureOr<Permutation> order =
      getPermutation(handles.getLoops(op.getLoops()), refuse);
  if (failed(order) || order->from.empty())
    return order;
  if (failed(checkBand(order->from, refuse)) ||
      failed(checkExtents(order->to, refuse)) ||
      failed(checkNewOrder(order->from, *order, refuse)))
    return failure();
  permute(*order);
  for (ForOp loop : order->to)
    markScheduled(loop, op.getLoc());
  for (StageOp stage : getStages(order->to.back())) {
    ForOp initLoop = getInitLoop(stage);
    if (llvm::is_contained(order->to, initLoop) &&
        failed(checkCountsOnce(stage, initLoop, refuse)))
      return failure();
  }
  return success();
}

LogicalResult sched::apply(AddUnitLoopOp op, Handles &handles) {
  StageOp stage = handles.getStage(op.getStage());
  Operation *nest = getOwnNest(stage);
  OpBuilder builder(nest);
  auto unit = ForOp::create(builder, stage.getLoc(), "unit", Expr(1));
  kOwner.set(unit, kOwner.get(stage));
  nest->moveBefore(unit.getBody(), unit.getBody()->end());
  markScheduled(unit, op.getLoc());
  handles.define(op.getLoop(), unit);
  return success();
}
