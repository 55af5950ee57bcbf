//===- ReverseComputeAt.cpp - Moving a consumer into its producer's loop --===//
//
// Say that iteration `io` of the loop computes `B[io * 4]` to `B[io * 4 + 3]`.
//
// A consumer whose axes map one to one onto the producer's gets a mirror: a
// copy of the producer's inner loops, which is exact. `C[i] = f(B[i])` runs for
// the same 4 values of i.
//
// Any other gets a box: the points at which its anchor, the load that
// LockstepConsumer.h picks, falls in the bounding box of what the iteration
// computes. `C[i] = B[2 * i] + B[2 * i + 1]` runs for 2 values of i, from
// `io * 2`. The dependence analysis must then prove that all it reads is from
// this iteration, so `C[i] = B[2 * i] + B[2 * i + 2]` is refused.
//
//===----------------------------------------------------------------------===//

#include "../Utils/AccessPatterns.h"
#include "../Utils/LockstepConsumer.h"
#include "../Utils/MatchingLoops.h"
#include "selvage/Analysis/Threads/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

namespace {
class ConsumerMove {
public:
  ConsumerMove(StageOp stage, ForOp host, ProducerLink link,
               const Refuser &refuse, Handles &handles)
      : stage(stage), host(host), link(std::move(link)), refuse(refuse),
        handles(handles), neighbours(stage), oldHost(getHost(stage)) {}

  LogicalResult run();

private:
  LogicalResult checkProducer();
  std::optional<NestPlan> planMirror();
  std::optional<NestPlan> planReshapedMirror();
  Exprs getWindowStart();
  NestPlan planBox();
  void moveTo(const NestPlan &plan);
  bool isBoxExact();
  LogicalResult checkInputs(bool isMirror);
  LogicalResult checkReduction();
  LogicalResult checkOutputs(bool isMirror);

  StageOp stage;
  ForOp host;
  ProducerLink link;
  const Refuser &refuse;
  Handles &handles;
  Neighbours neighbours;
  ForOp oldHost;
};
} // namespace

LogicalResult ConsumerMove::checkProducer() {
  StageOp producer = link.producer;
  if (ForOp first = getInitLoop(producer); first && first->isAncestor(host))
    return refuse(describe(producer) + " reduces over " + describe(first) +
                      ", so no output is finished inside it; choose a loop "
                      "outside that one",
                  producer.getLoc(), "the reduction is here");
  if (!kPartial.isOn(producer))
    return success();
  // A partial producer will do if the consumer is partial too, mirrors it, and
  // reads no other writer's elements, as the copy of a `cache_write` does.
  bool isOnlyWriter = llvm::none_of(neighbours.before, [&](const Access &one) {
    return one.isWrite && one.getStage() != producer &&
           one.buffer == getRootBuffer(link.store.getBuffer());
  });
  if (kPartial.isOn(stage) && isOnlyWriter && isIdempotent(stage) &&
      planMirror())
    return success();
  return refuse(describe(producer) +
                    " computes only a part of its output there; move this "
                    "stage before that one is moved or partitioned",
                getBlamed(producer, kPlacedAt), "that stage is placed here");
}

std::optional<NestPlan> ConsumerMove::planMirror() {
  if (findMixedLoop(link.producer))
    return std::nullopt;
  NestPlan plan = mirror(link.producer, host);
  PartialPoint bindings(stage.getReduces().size());
  for (auto [index, followed] : llvm::zip_equal(link.point, plan.bindings)) {
    std::optional<Line> line = Line::of(index, stage);
    if (getVariables(index).empty())
      plan.where.push_back(Condition::eq(followed, index));
    else if (!line || std::abs(line->stride) != 1 || bindings[line->axis])
      return planReshapedMirror();
    else
      bindings[line->axis] = (followed - line->base) * line->stride;
  }
  plan.bindings.clear();
  for (auto [axis, binding] : llvm::zip_equal(stage.getAxes(), bindings)) {
    if (binding)
      plan.bindings.push_back(*binding);
    else
      plan.addAxis(axis, 0, axis.extent);
  }
  return plan;
}

/// For a consumer that reads each element at no more than one point.
std::optional<NestPlan> ConsumerMove::planReshapedMirror() {
  NestPlan plan = mirror(link.producer, host);
  Exprs element = evaluate(getPattern(link.store), plan.bindings);
  std::optional<Exprs> point = findPoint(link.anchor, element);
  if (!point || stage.isReduction())
    return std::nullopt;
  plan.bindings = *point;
  plan.where.append(touchesAt(link.anchor, *point, element));
  return plan;
}

/// The producer's point at the start of each window that the anchor reads. For
/// `2 * i + k`, with k a reduction axis, that is `2 * i`.
Exprs ConsumerMove::getWindowStart() {
  SmallVector<Axis> axes = stage.getAxes();
  Facts facts = Facts::at(getRoot(stage));
  Exprs start =
      llvm::map_to_vector(llvm::seq(std::ssize(axes)), Expr::variable);
  for (const Expr &index : link.point) {
    llvm::SetVector<int64_t> used = getVariables(index);
    for (int64_t axis : used)
      if (used.size() > 1 && axes[axis].reduces &&
          facts.proves(Condition::gt(axes[axis].extent, 0)))
        start[axis] = 0;
  }
  return evaluate(link.point, start);
}

NestPlan ConsumerMove::planBox() {
  auto varies = [&](Value value) { return variesWithin(value, host); };
  Need written{link.store, llvm::to_vector_of<std::optional<Expr>>(
                               getBindings(link.producer))};
  SmallVector<Span> box = getAxisRegion(link.producer, written, varies, host);
  Exprs point = getWindowStart();

  SmallVector<Axis> axes = stage.getAxes();
  // This bounds the axes that a reshape joins. Those of a window stay whole.
  Need read{link.store, invert(link.anchor, Access::of(link.store)->indices)};
  for (auto [axis, value] : llvm::zip_equal(axes, read.point))
    if (axis.reduces)
      value.reset();
  SmallVector<Span> spans = getAxisRegion(stage, read, varies, host);
  for (auto [index, span] : llvm::zip_equal(point, box)) {
    std::optional<Line> line = Line::of(index, stage);
    if (!line || !usesLoop(span.offset))
      continue;
    int64_t stride = std::abs(line->stride);
    Expr nearest = line->stride > 0
                       ? span.offset - line->base
                       : line->base - (span.offset + span.extent - 1);
    spans[line->axis] = {ceilDiv(nearest, stride),
                         ceilDiv(span.extent, stride)};
  }
  NestPlan plan;
  for (auto [axis, span] : llvm::zip_equal(axes, spans))
    plan.addAxis(axis, span.offset, span.extent);
  plan.where = getFixedGuards(link.producer, varies, /*withInit=*/true);
  for (auto [index, span] :
       llvm::zip_equal(evaluate(point, plan.bindings), box))
    if (usesLoop(span.offset))
      plan.where.append({Condition::ge(index, span.offset),
                         Condition::lt(index, span.offset + span.extent)});
  return plan;
}

/// Places the stage just after the last op of the host that it depends on.
void ConsumerMove::moveTo(const NestPlan &plan) {
  Accesses own = collectAccesses(stage);
  Operation *last = nullptr;
  for (const Access &access : neighbours.before)
    if (host->isAncestor(access.op) && findConflicting(access, own))
      last = host.getBody()->findAncestorOpInBlock(*access.op);
  relocate(stage, plan, after(last), refuse.getLoc(), handles);
}

bool ConsumerMove::isBoxExact() {
  return !mayCross(*Access::of(link.store), *Access::of(link.anchor),
                   getLoopsUpTo(host));
}

LogicalResult ConsumerMove::checkInputs(bool isMirror) {
  Accesses mirrored;
  Accesses others;
  for (const Access &access : collectAccesses(stage))
    (isMirror && link.isAtAnchor(access) ? mirrored : others).push_back(access);
  // What a mirror reads is complete, unless a later stage writes it again.
  Accesses rewriting = Neighbours(link.producer).after;
  llvm::erase_if(rewriting, [&](const Access &access) {
    return llvm::none_of(neighbours.before, [&](const Access &old) {
      return old.op == access.op;
    });
  });
  return success(
      succeeded(link.checkSupply(neighbours.before, others, refuse)) &&
      succeeded(link.checkSupply(rewriting, mirrored, refuse)));
}

LogicalResult ConsumerMove::checkReduction() {
  Loops own = getLoopsAround(stage);
  llvm::erase_if(own, [&](ForOp loop) { return loop->isAncestor(host); });
  bool keepsOrder = own.size() == stage.getReduces().size();
  for (auto [axis, loop] : llvm::zip(stage.getAxes(), own))
    keepsOrder &= !axis.reduces || axis.binding == indexOf(loop);
  if (!stage.isReduction())
    return success();
  bool isEntangled = !keepsOrder && findMixedLoop(stage);
  // An init cannot be guarded by a condition on both output and reduction
  // loops.
  for (const Condition &condition : stage.getConditions())
    for (Value value : condition.expr.getValues())
      isEntangled |= ForOp::ofIndex(value) && !reducesOver(stage, value) &&
                     usesReducedLoop(condition.expr, stage);
  if (isEntangled)
    return refuse("one loop there would run over both its outputs and its "
                  "reduction; choose an outer loop",
                  stage.getLoc(), "the reduction is here");
  return success(keepsOrder || succeeded(makeOrderFree(stage, refuse)));
}

LogicalResult ConsumerMove::checkOutputs(bool isMirror) {
  kPartial.mark(stage, kPartial.isOn(link.producer));
  kRepeats.mark(stage, !isMirror || kRepeats.isOn(link.producer));
  ForOp first = getInitLoop(stage);
  bool mustRunOnce = !isIdempotent(stage) || (first && first->isAncestor(host));
  if (mustRunOnce && mayRepeat(stage, cast<ForOp>(getRoot(host))))
    return refuse(
        "some of its points would run twice, since the iterations of " +
            describe(link.producer) + " overlap; choose an outer loop",
        stage.getLoc(), "it updates its output here");
  // Within its old host the stage only runs earlier than it did.
  if (oldHost && oldHost->isAncestor(host))
    return success();
  Accesses own = collectAccesses(stage);
  Accesses near = neighbours.after;
  llvm::erase_if(near, [&](const Access &access) {
    return getRoot(host)->isBeforeInBlock(getRoot(access.op));
  });
  if (const Access *other = findConflicting(near, own))
    return refuse(describeOwner(*other) +
                      " needs it where it is; move producers before their "
                      "consumers",
                  other->op->getLoc(), describe(*other));
  return success();
}

LogicalResult ConsumerMove::run() {
  if (failed(checkProducer()) ||
      failed(hoistOpsBetween(getRoot(host), getRoot(stage), refuse)))
    return failure();
  std::optional<NestPlan> mirrored = planMirror();
  bool isMirror =
      mirrored && (coalesce(*mirrored, stage) || kPartial.isOn(link.producer));
  // A box gives one loop for each axis where the mirror does not.
  if (!isMirror) {
    moveTo(planBox());
    isMirror = mirrored && !isBoxExact();
  }
  if (isMirror)
    moveTo(*mirrored);
  return success(succeeded(checkReduction()) &&
                 succeeded(checkInputs(isMirror)) &&
                 succeeded(checkOutputs(isMirror)));
}

LogicalResult sched::apply(ReverseComputeAtOp op, Handles &handles) {
  StageOp stage = handles.getStage(op.getStage());
  ForOp host = handles.getLoop(op.getLoop());
  Refuser refuse(op.getLoc(),
                 "compute " + describe(stage) + " under " + describe(host));
  FailureOr<ProducerLink> link = ProducerLink::find(stage, host, refuse);
  if (failed(link))
    return failure();
  return ConsumerMove(stage, host, *link, refuse, handles).run();
}
