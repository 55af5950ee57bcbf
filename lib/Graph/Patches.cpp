//===- Patches.cpp - An insertion without its copy ------------------------===//
//
//   for i in 32, j in 16:                      for i in 2, j in 16:
//     R[i, j] = 3 <= i < 5 ? S[i - 3, j]   ->    R[i + 3, j] = S[i, j]
//                          : A[i, j]
//
// The body stays the same, so the bounds need only hold the whole patch.
//
//===----------------------------------------------------------------------===//

#include "selvage/Graph/Group.h"

#include "selvage/Analysis/Memory/InPlace.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// The start and the extent along `axis` of where `patch` is taken.
static std::pair<Expr, Expr> findSpan(IfOp patch, ForOp axis) {
  Operation *nest = getRoot(axis);
  Facts outside = Facts::at(nest);
  Expr lower = 0, upper = axis.getExtent();
  for (const Condition &stated : patch.getConditions()) {
    Condition condition =
        outside.multiplyOut(stated.with(resolveAxes(stated.expr)));
    auto line = condition.expr.asLinearIn(axis.getIndex());
    if (!line || (line->first != 1 && line->first != -1) ||
        llvm::any_of(line->second.getValues(),
                     [&](Value value) { return isDefinedInside(value, nest); }))
      continue;
    Expr edge = -line->first * line->second;
    if (condition.isEquality || line->first == 1)
      lower = edge;
    if (condition.isEquality || line->first == -1)
      upper = edge + 1;
  }
  Expr extent = outside.simplify(max(upper - lower, 0));
  return dependsOnMemory(extent) ? std::pair(Expr(0), axis.getExtent())
                                 : std::pair(lower, extent);
}

/// Adds a nest before that of `stage`, for the points of `patch`.
static void addPatch(StageOp stage, IfOp patch, const Twine &name) {
  OpBuilder builder(getRoot(stage));
  Location loc = stage.getLoc();
  SmallVector<Axis> axes = stage.getAxes();
  SmallVector<Expr> starts, extents;
  for (auto [axis, old] : llvm::zip_equal(axes, getLoopsAround(stage))) {
    extents.push_back(axis.extent);
    std::tie(starts.emplace_back(), axis.extent) = findSpan(patch, old);
    auto loop = ForOp::create(builder, loc, old.getLoopName(), axis.extent);
    axis.binding = Expr::of(Value(loop.getIndex()));
    builder.setInsertionPointToStart(loop.getBody());
  }
  auto narrowed =
      StageOp::create(builder, loc, name.str(), axes, stage.getConditions());
  builder.setInsertionPointToStart(narrowed.getBody());
  IRMapping mapping;
  SmallVector<Condition> isInside;
  for (auto [old, own, start, extent] :
       llvm::zip_equal(stage.getBody()->getArguments(),
                       narrowed.getBody()->getArguments(), starts, extents)) {
    Expr index = start + Expr::of(Value(own));
    mapping.map(Value(old), IndexOp::create(builder, loc, index).getValue());
    isInside.append({Condition::ge(index, 0), Condition::lt(index, extent)});
  }
  builder.setInsertionPointToStart(
      IfOp::create(builder, loc, isInside).getThenBlock());
  for (Operation &op : *stage.getBody())
    builder.clone(op, mapping)->walk([](IndexedOp copy) {
      copy.setContents(copy.getContents());
    });
  // Only the branches that are decided go: the others must keep their axes.
  narrowed.walk<WalkOrder::PostOrder>([](IfOp branch) {
    Facts facts = Facts::at(branch);
    branch.setConditions(dropImplied(branch.getConditions(), facts));
    if (branch.getConditions().empty())
      inlineBranch(branch, branch.getThenBlock());
  });
}

graph::Group graph::keepPatches(const Group &group) {
  Group kept{group.module.get().clone(), group.operands};
  Block *primitives = kept.getSchedule().getBody();
  while (!primitives->empty())
    primitives->back().erase();
  StageOp stage;
  kept.getFunction().walk([&](StageOp only) { stage = only; });
  std::optional<PatchedCopy> copy = PatchedCopy::recognize(stage);
  checkInvariant(copy.has_value(), "the group is a patched copy");
  for (auto [number, patch] : llvm::enumerate(copy->patches))
    addPatch(stage, patch, stage.getStageName() + ".patch" + Twine(number));
  getRoot(stage)->erase();
  return kept;
}
