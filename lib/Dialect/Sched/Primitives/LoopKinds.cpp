//===- LoopKinds.cpp - bind, vectorize, unroll, parallel and assume -------===//
//
// Later primitives change what a marked loop holds, so each mark is checked
// again when the schedule ends. Races depend on where buffers live, and are
// left to `finishSchedule`.
//
//===----------------------------------------------------------------------===//

#include "LoopKinds.h"

#include "../Utils/AccessOrder.h"
#include "selvage/Analysis/Threads/Placement.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr int64_t kMaxLanes = 1024;
/// The most copies of a stage that all unrolled loops around it may make.
constexpr int64_t kMaxCopies = 4096;

static Refuser getRefuser(Location loc, ForOp loop, LoopKind kind) {
  StringRef name = stringifyLoopKind(kind);
  if (kind == LoopKind::Parallel)
    return {loc, "make " + describe(loop) + " parallel"};
  if (kind == LoopKind::Unroll || kind == LoopKind::Vectorize)
    return {loc, name + " " + describe(loop)};
  return {loc, "bind " + describe(loop) + " to " + name};
}

static Refuser getRefuser(ForOp loop) {
  return getRefuser(getBlamed(loop, kMarkedAt), loop, loop.getKind());
}

/// An algorithm's clauses say which processor it is for.
static LogicalResult checkAlgorithmTarget(Operation *op, Processor target) {
  Refuser refuse(op->getLoc(),
                 op->getName().stripDialect() + " for this target");
  bool isGpu = target == Processor::Gpu;
  if (isa<RollOp, RollTilesOp>(op))
    return op->hasAttr("lanes") == isGpu
               ? refuse("the CPU needs 'lanes', and the GPU takes none")
               : success();
  return op->hasAttr("threads") != isGpu
             ? refuse("the GPU needs 'threads', and the CPU takes none")
             : success();
}

LogicalResult sched::checkTarget(Operation *scope, Processor target) {
  WalkResult walk =
      scope->walk<WalkOrder::PreOrder>([&](Operation *op) -> WalkResult {
        auto loop = dyn_cast<ForOp>(op);
        LoopKind kind = loop ? loop.getKind() : LoopKind::Serial;
        Location loc = getBlamed(op, kMarkedAt);
        if (target == Processor::Cpu && (isa<BindOp>(op) || isLaunchAxis(kind)))
          return Refuser(loc, "bind a loop for the CPU")(
              "it has no blocks or threads; use 'sched.parallel'");
        if (target == Processor::Cpu &&
            isa<TensorizeOp, TensorizeGroupOp, PipelineOp, SpecializeOp>(op))
          return Refuser(loc, "use '" + op->getName().getStringRef() +
                                  "' for the CPU")(
              "it has no tensor cores, and no shared memory to fetch into");
        if (op->hasTrait<IsAlgorithm>() &&
            failed(checkAlgorithmTarget(op, target)))
          return failure();
        if (target == Processor::Gpu &&
            (isa<ParallelOp>(op) || kind == LoopKind::Parallel))
          return Refuser(loc, "make a loop parallel for the GPU")(
              "that is for the CPU's threads; use 'sched.bind'");
        return success();
      });
  return failure(walk.wasInterrupted());
}

static LogicalResult checkReductions(ForOp loop) {
  Refuser refuse = getRefuser(loop);
  LoopKind kind = loop.getKind();
  if (kind == LoopKind::Unroll || kind == LoopKind::VThread ||
      loop.getExtent() == Expr(1))
    return success();
  for (StageOp stage : getStages(loop)) {
    if (!reducesOver(stage, loop.getIndex())) {
      if (changesHands(stage, loop) && failed(makeOrderFree(stage, refuse)))
        return failure();
      continue;
    }
    if (isBlockAxis(kind) || kind == LoopKind::Parallel)
      return refuse(describe(stage) +
                        " reduces over it, so its iterations write the same "
                        "elements; give each a partial result with "
                        "'sched.rfactor' first",
                    stage.getLoc(), "the reduction is here");
    if (ForOp mixed = findMixedLoop(stage))
      return refuse((mixed == loop ? "it" : describe(mixed)) +
                        " was fused from a loop that " + describe(stage) +
                        " reduces over and one that it does not; keep them "
                        "apart",
                    stage.getLoc(), "the reduction is here");
    if (failed(makeOrderFree(stage, refuse)))
      return failure();
  }
  return success();
}

static bool isRestrictedBy(StageOp stage, ForOp loop) {
  return llvm::any_of(stage.getDomain(), [&](const Condition &condition) {
    return condition.expr.uses(loop.getIndex());
  });
}

/// Two nested loops on one axis take the same id. That is right only for a
/// cooperative fetch: a moved stage whose domain does not use the outer loop.
static LogicalResult checkSameAxis(ForOp outer, ForOp inner, ForOp blamed) {
  for (StageOp stage : getStages(inner)) {
    bool isGuest = outer->isProperAncestor(getOwnNest(stage));
    if (isGuest && isThreadAxis(outer.getKind()) &&
        !isRestrictedBy(stage, outer))
      continue;
    ForOp other = blamed == outer ? inner : outer;
    return getRefuser(blamed)(
        describe(other) + " of " + describe(stage) +
            " already takes that axis" +
            (isGuest && isThreadAxis(outer.getKind())
                 ? "; for a cooperative fetch, put the stage in 'shared' and "
                   "bind the outer loop before 'sched.compute_at'"
                 : "; fuse the two, or use another axis"),
        getBlamed(other, kMarkedAt), "bound here");
  }
  return success();
}

static LogicalResult checkAxisIsFree(ForOp loop) {
  if (!isLaunchAxis(loop.getKind()))
    return success();
  for (ForOp outer : getLoopsAround(loop))
    if (outer.getKind() == loop.getKind() &&
        failed(checkSameAxis(outer, loop, loop)))
      return failure();
  WalkResult walk = loop.getRegion().walk([&](ForOp inner) -> WalkResult {
    return inner.getKind() == loop.getKind() ? checkSameAxis(loop, inner, loop)
                                             : success();
  });
  return failure(walk.wasInterrupted());
}

/// A stage whose axes ignore a bound loop may run at id 0 alone, so `where`
/// must hold there if it holds anywhere.
static LogicalResult checkRunsAtFirstId(ForOp loop) {
  for (StageOp stage : getStages(loop)) {
    if (!isLaunchAxis(loop.getKind()) || usesIndex(stage, loop.getIndex()))
      continue;
    Facts facts = Facts::at(stage);
    facts.assume(stage.getConditions());
    for (const Condition &condition : stage.getConditions())
      if (!facts.proves(
              condition.with(condition.expr.replace(loop.getIndex(), 0))))
        return getRefuser(loop)(
            describe(stage) +
                " runs in only some of its iterations; compute it "
                "outside this loop",
            getBlamed(stage, kPlacedAt), "it was placed here");
  }
  return success();
}

static bool isUnrolled(ForOp loop) {
  return llvm::is_contained(
      {LoopKind::Unroll, LoopKind::Vectorize, LoopKind::VThread},
      loop.getKind());
}

/// Replaces a run-time extent by its static bound and a guard: `for i in n`
/// with `n <= 4` becomes `for i in 4`, with `i < n` in each stage's `where`.
/// The loops around `loop` must have been through this already.
static LogicalResult makeExtentStatic(ForOp loop) {
  Refuser refuse = getRefuser(loop);
  Expr extent = loop.getExtent();
  std::optional<int64_t> most = Facts::at(loop).getUpperBound(extent);
  if (!most)
    return refuse("its extent, " + extent.str() +
                  ", has no static bound; split it, or give it one with "
                  "'sched.assume'");
  int64_t room = kMaxCopies;
  for (ForOp outer : getLoopsAround(loop))
    if (isUnrolled(outer))
      room /= std::max<int64_t>(outer.getExtent().getConstantTerm(), 1);
  if (loop.getKind() == LoopKind::Vectorize && *most > kMaxLanes)
    return refuse("it has up to " + Twine(*most) +
                  " iterations, and the limit is " + Twine(kMaxLanes) +
                  "; split it first");
  if (*most > room)
    return refuse("its body would be written out more than " +
                  Twine(kMaxCopies) + " times; split it first");
  if (!extent.asConstant()) {
    loop.setBounds(0, std::max<int64_t>(*most, 0));
    for (StageOp stage : getStages(loop))
      restrict(stage, Condition::lt(indexOf(loop), extent));
  }
  return success();
}

LogicalResult sched::settleMarks(func::FuncOp function) {
  Loops loops;
  function.walk<WalkOrder::PreOrder>([&](ForOp loop) {
    if (kMarkedAt.isOn(loop))
      loops.push_back(loop);
  });
  for (ForOp loop : loops)
    if (failed(checkReductions(loop)) || failed(checkAxisIsFree(loop)) ||
        failed(checkRunsAtFirstId(loop)) ||
        (isUnrolled(loop) && failed(makeExtentStatic(loop))))
      return failure();
  return success();
}

static LogicalResult mark(Operation *op, ForOp loop, LoopKind kind) {
  if (loop.getKind() == kind)
    return success();
  if (failed(checkUnmarked(loop, getRefuser(op->getLoc(), loop, kind))))
    return failure();
  loop.setKind(kind);
  kMarkedAt.set(loop, LocationAttr(op->getLoc()));
  markScheduled(loop, op->getLoc());
  return success(succeeded(checkReductions(loop)) &&
                 succeeded(checkAxisIsFree(loop)));
}

LogicalResult sched::apply(BindOp op, Handles &handles) {
  ForOp loop = handles.getLoop(op.getLoop());
  if (!isLaunchAxis(op.getAxis()) && op.getAxis() != LoopKind::VThread)
    return Refuser(op.getLoc(), "bind " + describe(loop))(
        "the axes are block_x, thread_x, their y and z, and vthread");
  return mark(op, loop, op.getAxis());
}

LogicalResult sched::apply(VectorizeOp op, Handles &handles) {
  return mark(op, handles.getLoop(op.getLoop()), LoopKind::Vectorize);
}

LogicalResult sched::apply(UnrollOp op, Handles &handles) {
  return mark(op, handles.getLoop(op.getLoop()), LoopKind::Unroll);
}

LogicalResult sched::apply(ParallelOp op, Handles &handles) {
  return mark(op, handles.getLoop(op.getLoop()), LoopKind::Parallel);
}

LogicalResult sched::apply(AssumeOp op, Handles &handles) {
  ForOp loop = handles.getLoop(op.getLoop());
  Expr extent = loop.getExtent();
  int64_t most = op.getMaxAttr().getInt();
  Refuser refuse(op.getLoc(), "bound " + describe(loop));
  if (most < 0 || most > kMaxIndex)
    return refuse("the bound must be from 0 to 2^40");
  Condition bound = Condition::le(extent, most);
  Facts facts = Facts::at(loop);
  if (extent.asConstant() ? *bound.asConstant()
                          : usesLoop(extent) && facts.proves(bound))
    return success();
  if (facts.excludes(bound))
    return refuse("its extent, " + extent.str() + ", is always above " +
                  Twine(most));
  if (usesLoop(extent))
    return refuse("its extent, " + extent.str() +
                  ", depends on another loop; bound that one");
  OpBuilder builder = afterDefinitions(bound, handles.getFunction());
  RequireOp::create(builder, op.getLoc(), bound,
                    "the schedule assumes that " + describe(loop) +
                        " has at most " + Twine(most) + " iterations");
  return success();
}
