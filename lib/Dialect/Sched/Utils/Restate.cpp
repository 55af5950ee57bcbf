//===- Restate.cpp - What inlining, permute and coalesce share ------------===//

#include "selvage/Dialect/Sched/Primitives/Restate.h"
#include "mlir/Transforms/RegionUtils.h"

#include "AccessPatterns.h"

#include "selvage/Dialect/Sched/Finish/StoragePlan.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

Restater::Restater(Handles &handles)
    : Restater(handles.getFunction(),
               [&handles](Operation *op) { handles.erase(op); }) {}

Facts Restater::getFactsAround(Operation *op) const {
  Facts inside = facts;
  auto stage = op->getParentOfType<StageOp>();
  bool isInInit = stage.getInit().isAncestor(op->getParentRegion());
  for (auto [position, axis] : llvm::enumerate(stage.getAxes()))
    if (!isInInit || !axis.reduces)
      inside.assumeInRange(Expr::variable(static_cast<int64_t>(position)),
                           axis.extent);
  return inside;
}

Exprs Restater::getPlainPattern(Operation *access) const {
  Facts inside = getFactsAround(access);
  return llvm::map_to_vector(getPattern(access), [&](const Expr &index) {
    return inside.simplify(index);
  });
}

/// Gives `stage` new axes, and a loop for each. `map` takes each expression of
/// its regions from the old axes to the new, both as variables.
void Restater::setAxes(StageOp stage, ArrayRef<Axis> axes,
                       function_ref<Expr(Operation *, const Expr &)> map) {
  size_t oldRank = stage.getReduces().size();
  for (Region &region : stage->getRegions()) {
    if (region.empty())
      continue;
    // An axis that is computed with becomes an expression too.
    for (Value axis : region.getArguments())
      replaceIndex(axis, Expr::of(axis));
    Exprs point = llvm::map_to_vector(axes, [&](const Axis &) {
      return Expr::of(Value(region.addArgument(
          IndexType::get(stage.getContext()), stage.getLoc())));
    });
    SmallVector<std::pair<IndexedOp, Contents>, 0> rewritten;
    region.walk([&](IndexedOp op) {
      Contents contents = op.getContents();
      auto rewrite = [&](Expr &expr) {
        expr = evaluate(map(op, toPattern(expr).front()), point);
      };
      llvm::for_each(contents.exprs, rewrite);
      for (Condition &condition : contents.conditions)
        rewrite(condition.expr);
      rewritten.emplace_back(op, contents);
    });
    for (auto &[op, contents] : rewritten)
      op.setContents(contents);
    region.front().eraseArguments(0, oldRank);
  }

  Operation *old = getOwnNest(stage);
  OpBuilder builder(old);
  SmallVector<Axis> bound(axes);
  for (Axis &axis : bound) {
    NestPlan plan;
    plan.addAxis(axis, 0, axis.extent);
    auto loop =
        ForOp::create(builder, stage.getLoc(), plan.loops[0].name, axis.extent);
    kOwner.set(loop, kOwner.get(stage));
    builder.setInsertionPointToStart(loop.getBody());
    axis.binding = indexOf(loop);
  }
  stage->moveBefore(builder.getInsertionBlock(), builder.getInsertionPoint());
  stage.setAxes(bound);
  if (old != stage)
    erase(old);
  eraseDeadOps(stage);
}

LogicalResult sched::checkRestatable(StageOp stage, const Refuser &refuse) {
  if (failed(checkUnscheduled(stage, refuse)))
    return failure();
  if (getHost(stage) || kPartial.isOn(stage))
    return refuse("it was moved into another stage's loop; restate it first",
                  getBlamed(stage, kPlacedAt), "placed here");
  Operation *nest = getOwnNest(stage);
  auto isOwn = [&](Value value) { return isDefinedInside(value, nest); };
  llvm::SetVector<Value> captured;
  getUsedValuesDefinedAbove(stage->getRegions(), captured);
  for (const Axis &axis : stage.getAxes())
    captured.insert_range(axis.extent.getValues());
  for (const Condition &condition : stage.getContents().conditions)
    captured.insert_range(condition.expr.getValues());
  if (llvm::any_of(captured, isOwn))
    return refuse("its domain or its body depends on its own loops",
                  stage.getLoc(), "the stage is here");
  return success();
}

bool sched::isReshapable(Value buffer) {
  auto alloc = buffer.getDefiningOp<AllocOp>();
  auto isAccess = [](Value memref, const auto &self) -> bool {
    return llvm::all_of(memref.getUsers(), [&](Operation *user) {
      if (auto view = dyn_cast<ViewOp>(user))
        return self(view, self);
      std::optional<Access> access = Access::of(user);
      return access && access->getElementCount() == 1 && access->getStage();
    });
  };
  return isOwnedBySchedule(buffer) && !alloc.getScope() &&
         !kStorage.isOn(alloc) && isAccess(buffer, isAccess);
}

void sched::eraseUnusedBuffer(Value buffer) {
  for (Operation *user : llvm::make_early_inc_range(buffer.getUsers()))
    if (auto view = dyn_cast<ViewOp>(user))
      eraseUnusedBuffer(view);
  if (buffer.use_empty() &&
      isa_and_present<AllocOp, ViewOp>(buffer.getDefiningOp()))
    buffer.getDefiningOp()->erase();
}
