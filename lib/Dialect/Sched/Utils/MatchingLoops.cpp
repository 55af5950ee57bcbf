//===- MatchingLoops.cpp - Loops that follow another stage's --------------===//

#include "MatchingLoops.h"

#include "AccessOrder.h"
#include "AccessPatterns.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

template <typename Rewrite>
static void rewritePlan(NestPlan &plan, Rewrite rewrite) {
  for (Expr &binding : plan.bindings)
    binding = rewrite(binding);
  for (Condition &condition : plan.where)
    condition.expr = rewrite(condition.expr);
  for (NestPlan::Loop &planned : plan.loops)
    planned.extent = rewrite(planned.extent);
}

NestPlan sched::mirror(StageOp stage, ForOp host, Kinds kinds) {
  NestPlan plan;
  for (const Axis &axis : stage.getAxes()) {
    plan.bindings.push_back(axis.reduces ? 0 : axis.binding);
    if (!axis.reduces)
      plan.where.append({Condition::ge(axis.binding, 0),
                         Condition::lt(axis.binding, axis.extent)});
  }
  for (const Condition &condition : stage.getConditions())
    if (!usesReducedLoop(condition.expr, stage))
      plan.where.push_back(condition);

  llvm::SetVector<Value> used;
  for (const Condition &condition : plan.where)
    used.insert_range(condition.expr.getValues());
  Loops loops = getLoopsAround(stage);
  for (ForOp loop : llvm::reverse(loops))
    if (used.contains(loop.getIndex()))
      used.insert_range(loop.getExtent().getValues());

  llvm::erase_if(loops, [&](ForOp loop) {
    return !used.contains(loop.getIndex()) || (host && loop->isAncestor(host));
  });
  for (ForOp loop : loops)
    plan.loops.push_back({loop.getLoopName().str(), loop.getExtent(),
                          kinds == Kinds::Keep ? loop : nullptr});
  rewritePlan(plan, [&](const Expr &expr) { return toVariables(expr, loops); });
  return plan;
}

namespace {
/// Loops that together count through one range without gaps, as `a in 2` and
/// `b in 4` count through 8 in `a * 4 + b`. In `a * 8 + b` they leave gaps.
struct LoopGroup {
  /// The loop of the smallest stride, if there is one.
  std::optional<int64_t> lowest;
  Expr position;
  Expr extent = 1;
};
} // namespace

static std::optional<LoopGroup> findLoopGroup(const Expr &binding,
                                              const NestPlan &plan) {
  SmallVector<std::pair<int64_t, int64_t>> digits;
  for (int64_t loop : getVariables(binding)) {
    if (plan.loops[loop].extent == Expr(1))
      continue;
    auto slope = binding.getMultiples(Expr::variable(loop)).asConstant();
    if (!slope || !getVariables(plan.loops[loop].extent).empty())
      return std::nullopt;
    digits.emplace_back(std::abs(*slope), loop);
  }
  llvm::sort(digits);
  LoopGroup group;
  for (auto [slope, loop] : digits) {
    if (group.extent * digits.front().first != Expr(slope))
      return std::nullopt;
    group.lowest = digits.front().second;
    group.position = group.position + group.extent * Expr::variable(loop);
    group.extent = group.extent * plan.loops[loop].extent;
  }
  return group;
}

bool sched::coalesce(NestPlan &plan, StageOp stage) {
  NestPlan result;
  Exprs toNew(plan.loops.size());
  Exprs toOld;
  llvm::SmallDenseSet<int64_t> taken;
  for (auto [axis, binding] : llvm::zip_equal(stage.getAxes(), plan.bindings)) {
    std::optional<LoopGroup> group = findLoopGroup(binding, plan);
    if (!group)
      return false;
    for (int64_t loop : getVariables(group->position))
      if (!taken.insert(loop).second)
        return false;
    result.addAxis(axis, 0, group->extent);
    if (group->lowest)
      toNew[*group->lowest] = result.bindings.back();
    toOld.push_back(group->position);
  }
  Exprs withoutUnits;
  for (auto [loop, planned] : llvm::enumerate(plan.loops)) {
    auto number = static_cast<int64_t>(loop);
    if (planned.extent != Expr(1) && !taken.contains(number))
      return false;
    withoutUnits.push_back(taken.contains(number) ? Expr::variable(number) : 0);
  }

  // An expression can be rewritten only if it uses each group through its
  // position alone: `a * 4 + b < 7` can, and `b < 3` cannot.
  bool isExact = true;
  NestPlan renamed{{}, plan.bindings, plan.where};
  rewritePlan(renamed, [&](const Expr &expr) {
    Expr rewritten = evaluate(expr, toNew);
    isExact &= evaluate(rewritten, toOld) == evaluate(expr, withoutUnits);
    return rewritten;
  });
  if (isExact)
    plan = {result.loops, renamed.bindings, renamed.where};
  return isExact;
}

FollowerSite::FollowerSite(StageOp leader)
    : host(nullptr), last(getRoot(leader)), isPartial(kPartial.isOn(leader)),
      repeats(kRepeats.isOn(leader)) {
  Accesses own = collectAccesses(leader);
  // A guest that only produces an input of the body does not constrain the
  // follower.
  llvm::SetVector<Value> outputs = getWrittenBuffers(leader);
  llvm::erase_if(own, [&](const Access &access) {
    return !outputs.contains(access.buffer) && !isInInit(access);
  });
  ForOp initLoop = getInitLoop(leader);
  Operation *ownNest = getOwnNest(leader);
  for (ForOp loop : getLoopsAround(leader)) {
    Accesses others = collectAccesses(loop);
    llvm::erase_if(others, [&](const Access &access) {
      return access.getStage() == leader;
    });
    if (loop == initLoop ||
        (ownNest->isAncestor(loop) && !findConflicting(others, own)))
      break;
    host = loop;
    last = loop.getBody()->findAncestorOpInBlock(*leader);
  }
}

LogicalResult FollowerSite::check(StageOp leader, const Refuser &refuse) const {
  llvm::SetVector<Value> outputs = getWrittenBuffers(leader);
  ForOp initLoop = getInitLoop(leader);
  for (const Access &other :
       collectAccesses(initLoop ? initLoop.getOperation() : leader))
    if (other.getStage() != leader && outputs.contains(other.buffer))
      return refuse(describeOwner(other) + " takes part in the same reduction; "
                                           "do this before 'sched.partition'",
                    other.op->getLoc(), describe(other));
  return success();
}

void FollowerSite::placeFollower(StageOp follower, NestPlan loops,
                                 Location loc) const {
  if (isWhole())
    loops = NestPlan::whole(follower);
  else
    coalesce(loops, follower);
  place(follower, loops, after(last), loc);
  kPartial.mark(follower, isPartial);
  kRepeats.mark(follower, repeats && !isWhole());
}
