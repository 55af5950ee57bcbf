//===- ComputeAt.cpp - Moving a producer into its consumers' loop ---------===//
//
// Each iteration of the loop computes a bounding box of what the consumers in
// it read. For `C[i] = B[i] + B[i + 2]`, with i in 24 split by 8:
//
//   for io in 3:
//     for i in 10: B[io * 8 + i] = ...      [0, 10), [8, 18), [16, 26)
//     for ii in 8: C[io * 8 + ii] = ...
//
// No value is kept from one iteration to the next. Boxes may overlap, as here,
// and together they may leave out points that no consumer reads.
//
//===----------------------------------------------------------------------===//

#include "../Interpreter/LaterMarks.h"
#include "../Utils/AccessOrder.h"
#include "../Utils/ProducerCoverage.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

namespace {
class ProducerMove {
public:
  ProducerMove(ComputeAtOp op, Handles &handles)
      : handles(handles), stage(handles.getStage(op.getStage())),
        host(handles.getLoop(op.getLoop())),
        refuse(op.getLoc(),
               "compute " + describe(stage) + " under " + describe(host)),
        neighbours(stage), outputs(getWrittenBuffers(stage)) {}

  LogicalResult run();

private:
  LogicalResult findConsumers();
  Loops getCooperatingLoops();
  SmallVector<Need, 0> collectNeeds();
  LogicalResult stayWithinSupply(NestPlan &plan);
  LogicalResult checkWhole();
  LogicalResult checkRunsOnce();

  Handles &handles;
  StageOp stage;
  ForOp host;
  Refuser refuse;
  Neighbours neighbours;
  llvm::SetVector<Value> outputs;
  /// The reads of its outputs in the host, and those after the host's nest.
  Accesses inside;
  Accesses behind;
  /// Every other access that came after the stage.
  Accesses crossed;
};
} // namespace

LogicalResult ProducerMove::findConsumers() {
  const Access *unserved = nullptr;
  for (const Access &access : neighbours.after) {
    if (access.isWrite || !outputs.contains(access.buffer))
      crossed.push_back(access);
    else if (host->isProperAncestor(getRunPoint(access)))
      inside.push_back(access);
    else if (getRoot(host)->isBeforeInBlock(getRoot(access.op)))
      behind.push_back(access);
    else if (!unserved)
      unserved = &access;
  }
  if (unserved && host->isAncestor(unserved->op))
    return refuse("the init of " + describeOwner(*unserved) +
                      " reads it before that loop; choose a loop outside the "
                      "reduction",
                  unserved->op->getLoc(), describe(*unserved));
  if (inside.empty())
    return refuse("no stage in that loop reads it; 'sched.reverse_compute_at' "
                  "moves a consumer instead",
                  stage.getLoc(), "the stage is here");
  if (unserved)
    return refuse(describeOwner(*unserved) +
                      " reads it outside that loop; choose a loop around all "
                      "consumers, or move that one in first",
                  unserved->op->getLoc(), describe(*unserved));
  return success();
}

/// The thread loops whose threads fill a `shared` stage's box together, so that
/// it must cover what all of them read. A scope or a binding counts even if the
/// schedule gives it later.
Loops ProducerMove::getCooperatingLoops() {
  auto isShared = [](Value buffer) {
    return getScope(buffer) == Scope::Shared;
  };
  if (llvm::none_of(outputs, isShared) && !willBeShared(stage, handles))
    return {};
  return llvm::filter_to_vector(getLoopsUpTo(host), [&](ForOp loop) {
    return willRunOnThreads(loop, handles);
  });
}

/// If the stage was moved before, its own producers may have been sized to its
/// old box. Restricts the new box to the old one, or refuses.
LogicalResult ProducerMove::stayWithinSupply(NestPlan &plan) {
  ForOp oldHost = getHost(stage);
  if (!oldHost)
    return kPartial.isOn(stage) ? refuse("it computes one piece of a partition")
                                : success();
  Accesses near = neighbours.before;
  llvm::erase_if(near, [&](const Access &access) {
    return getRoot(access.op) != getRoot(stage);
  });
  const Access *supply = findConflicting(near, collectAccesses(stage));
  if (!supply)
    return success();

  Loops own = getLoopsAround(stage);
  llvm::erase_if(own, [&](ForOp loop) { return loop->isAncestor(oldHost); });
  Exprs indices;
  for (auto [loop, old, binding] :
       llvm::zip(own, getBindings(stage), plan.bindings)) {
    Expr offset = old - indexOf(loop);
    if (!getVariables(toVariables(offset, own)).empty())
      break;
    indices.push_back(binding - offset);
    plan.where.append({Condition::ge(indices.back(), 0),
                       Condition::lt(indices.back(), loop.getExtent())});
  }
  if (!oldHost->isAncestor(host) || own.size() != plan.bindings.size() ||
      indices.size() != own.size())
    return refuse(describeOwner(*supply) +
                      " was placed for where it is now; move consumers before "
                      "their producers",
                  supply->op->getLoc(), describe(*supply));
  for (const Condition &condition : stage.getConditions())
    plan.where.push_back(
        condition.with(evaluate(toVariables(condition.expr, own), indices)));
  return success();
}

LogicalResult ProducerMove::checkWhole() {
  if (!kPartial.isOn(stage))
    return success();
  constexpr StringLiteral advice =
      ", and the stages in that loop may not need all of it; leave it outside, "
      "or give them a copy with 'sched.cache_read'";
  for (Value output : outputs)
    if (isVisible(output))
      return refuse(describe(output) + " is a result" + advice,
                    inside.front().op->getLoc(), describe(inside.front()));
  if (!behind.empty())
    return refuse(describeOwner(behind.front()) + " reads it later" + advice,
                  behind.front().op->getLoc(), describe(behind.front()));
  return success();
}

LogicalResult ProducerMove::checkRunsOnce() {
  if (isIdempotent(stage))
    return success();
  for (const auto &[first, second] : collectConflicts(stage))
    if (mayCross(first, second, getLoopsUpTo(host)))
      return refuse(
          "it updates " + describe(first.buffer) +
              " in place, and different iterations of the loop would "
              "touch one element; choose a loop whose iterations need "
              "separate parts",
          first.op->getLoc(), describe(first));
  kRepeats.mark(stage, false);
  return success();
}

/// The `where` of a stage that `rfactor` made, with `Expr::variable(k)` for
/// axis k. Nothing if new loops under `host` would lose a primitive's work: the
/// splits of its reduction live on in its axes, but any other split or mark
/// does not.
static std::optional<Conditions> getFactoredDomain(StageOp stage, ForOp host) {
  ForOp oldHost = getHost(stage);
  if (!kFactored.isOn(stage) || (oldHost && !oldHost->isAncestor(host)))
    return std::nullopt;
  Loops own = getLoopsAround(stage);
  llvm::erase_if(
      own, [&](ForOp loop) { return oldHost && loop->isAncestor(oldHost); });
  Exprs bindings = getBindings(stage);
  // The factored loop may stand anywhere, and its axis is the first.
  ForOp *factored = llvm::find_if(
      own, [&](ForOp loop) { return indexOf(loop) == bindings.front(); });
  if (factored == own.end() || own.size() > bindings.size())
    return std::nullopt;
  std::rotate(own.begin(), factored, factored + 1);

  Exprs indices;
  for (auto [axis, binding] : llvm::enumerate(bindings)) {
    Expr offset = axis < own.size() ? binding - indexOf(own[axis]) : binding;
    if (!getVariables(toVariables(offset, own)).empty() ||
        (axis < own.size() && own[axis].getKind() != LoopKind::Serial))
      return std::nullopt;
    indices.push_back(Expr::variable(static_cast<int64_t>(axis)) - offset);
  }
  return llvm::map_to_vector(stage.getConditions(), [&](const Condition &one) {
    return one.with(evaluate(toVariables(one.expr, own), indices));
  });
}

/// The points of the stage that the consumers read. If it also reads its own
/// output at another point, as `B[i, j] = f(B[i - 1, j])` does, the axes that
/// differ (here i) stay whole.
SmallVector<Need, 0> ProducerMove::collectNeeds() {
  SmallVector<Need, 0> needs;
  for (const Access &read : inside)
    needs.push_back(
        {read.op, getWritingPoint(stage, read.buffer, read.indices)});
  for (const Access &own : collectAccesses(stage)) {
    if (own.isWrite || !outputs.contains(own.buffer))
      continue;
    for (auto [axis, source] : llvm::enumerate(
             getWritingPoint(stage, own.buffer, getPattern(own.op))))
      if (source != Expr::variable(static_cast<int64_t>(axis)))
        needs.front().point[axis].reset();
  }
  return needs;
}

LogicalResult ProducerMove::run() {
  std::optional<Conditions> factored = getFactoredDomain(stage, host);
  if (failed(factored ? checkAlone(stage, refuse)
                      : checkUnscheduled(stage, refuse)) ||
      failed(findConsumers()))
    return failure();

  Loops cooperating = getCooperatingLoops();
  auto varies = [&](Value value) {
    return llvm::is_contained(cooperating, ForOp::ofIndex(value)) ||
           variesWithin(value, host);
  };
  SmallVector<Span> region = getAxisRegion(stage, collectNeeds(), varies, host);
  NestPlan plan;
  for (auto [axis, span] : llvm::zip_equal(stage.getAxes(), region))
    plan.addAxis(axis, span.offset, span.extent);
  plan.where = getSharedGuards(inside, varies);
  if (failed(stayWithinSupply(plan)))
    return failure();
  Conditions domain = factored.value_or(Conditions());
  for (const Condition &condition : domain)
    plan.where.push_back(
        condition.with(evaluate(condition.expr, plan.bindings)));

  kPartial.mark(stage, !coversDomain(stage, region, inside, host));
  kRepeats.mark(stage);
  Operation *first = host.getBody()->findAncestorOpInBlock(*inside.front().op);
  relocate(stage, plan, OpBuilder(first), refuse.getLoc(), handles);
  // Another move would take those conditions for guards, and drop them.
  if (!domain.empty())
    kScheduledAt.set(stage, LocationAttr(refuse.getLoc()));
  return success(succeeded(checkWhole()) && succeeded(checkRunsOnce()) &&
                 succeeded(checkOrder(collectAccesses(stage), crossed, stage,
                                      refuse, "leave it outside that loop")));
}

LogicalResult sched::apply(ComputeAtOp op, Handles &handles) {
  return ProducerMove(op, handles).run();
}
