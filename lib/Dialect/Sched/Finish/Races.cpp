//===- Races.cpp - Races between concurrent iterations --------------------===//
//
// Nothing orders blocks or the iterations of a parallel loop, so they may share
// only what none of them writes. Threads go in lockstep from stage to stage,
// thanks to barriers, and vector lanes from op to op. They may touch one
// element wherever lockstep keeps the order of the serial loop. With B shared:
//
//   for t in 32 thread_x:
//     B[t] = ...
//     C[t] = B[t - 1]     accepted: the serial loop also writes it first
//     D[t] = B[t + 1]     refused: the serial loop reads the old value
//
// If the loop is bound to blocks and B is global, both reads are refused.
//
//===----------------------------------------------------------------------===//

#include "Races.h"

#include "Blame.h"
#include "Launch.h"

#include "selvage/Analysis/Memory/Coverage.h"
#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Analysis/Reduction/Accumulator.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;
using loop::LoopKind;

/// The pairs of accesses in `scope` to one buffer that iterations of `kind`
/// share, of which at least one writes. Each pair is in program order.
static SmallVector<Conflict, 0> collectShared(Operation *scope, LoopKind kind) {
  llvm::MapVector<Value, SmallVector<Access, 0>> byBuffer;
  for (const Access &access : collectAccesses(scope)) {
    bool isPrivate = loop::isLaunchAxis(kind)
                         ? isPrivateAlong(loop::getScope(access.buffer), kind)
                         : loop::isDefinedInside(access.buffer, scope);
    if (!isPrivate)
      byBuffer[access.buffer].push_back(access);
  }
  SmallVector<Conflict, 0> conflicts;
  for (const auto &[buffer, accesses] : byBuffer)
    for (auto [position, first] : llvm::enumerate(accesses))
      for (const Access &second : llvm::drop_begin(accesses, position))
        if (first.isWrite || second.isWrite)
          conflicts.push_back({first, second});
  return conflicts;
}

static StringRef describeIterations(LoopKind kind) {
  if (loop::isBlockAxis(kind))
    return "blocks";
  return kind == LoopKind::Vectorize ? "lanes" : "threads";
}

static LogicalResult refuse(loop::ForOp loop, const Conflict &conflict) {
  const auto &[first, second] = conflict;
  loop::StageOp stage = first.getStage();
  InFlightDiagnostic diag =
      emitError(
          blame({loop, stage, second.getStage(), first.buffer.getDefiningOp()}))
      << "the " << describeIterations(loop.getKind()) << " of loop '"
      << loop.getLoopName() << "' may race on '" << getDisplayName(first.buffer)
      << "': ";
  if (stage && stage == second.getStage() &&
      getIndexRole(stage, loop.getIndex()) == IndexRole::Reduce)
    diag << "they reduce into one element; use 'rfactor'";
  else if (first.isWrite && second.isWrite)
    diag << "two of them write one element";
  else
    diag << "one reads an element that another writes";
  noteAccess(diag, first);
  if (first.op != second.op)
    noteAccess(diag, second);
  return diag;
}

static LogicalResult checkBlocks(Operation *nest, LoopKind axis) {
  loop::ForOp anyLoop;
  nest->walk([&](loop::ForOp loop) {
    if (loop.getKind() == axis)
      anyLoop = loop;
  });
  for (const Conflict &conflict : collectShared(nest, axis)) {
    Placement first = getPlacement(conflict.first, axis);
    Placement second = getPlacement(conflict.second, axis);
    std::optional<Expr> firstId = getId(first);
    std::optional<Expr> secondId = getId(second);
    Overlap overlap(conflict.first, conflict.second, nest);
    if (firstId && secondId ? overlap.mayDiffer(*firstId, *secondId)
                            : overlap.isPossible())
      return refuse(second.loop ? second.loop : anyLoop, conflict);
  }
  return success();
}

/// Whether each iteration of `loop` runs `access` for itself. A stage that
/// omits the loop computes the same in every iteration, so it does not matter
/// how often.
static bool runsPerIteration(const Access &access, loop::ForOp loop) {
  if (loop::isLaunchAxis(loop.getKind()))
    return getPlacement(access, loop.getKind()).loop == loop;
  return !access.getStage() || usesIndex(access.getStage(), loop.getIndex());
}

/// Whether the iterations combine their values, rather than each updating
/// memory.
static bool isCombined(const Conflict &conflict, loop::ForOp loop) {
  loop::StageOp stage = conflict.first.getStage();
  return stage && stage == conflict.second.getStage() &&
         getIndexRole(stage, loop.getIndex()) == IndexRole::Reduce &&
         conflict.first.indices == conflict.second.indices;
}

/// Whether lockstep runs the first access of all iterations before the second
/// of any.
static bool isOrderedByLockstep(const Conflict &conflict, loop::ForOp loop) {
  const auto &[first, second] = conflict;
  Block *common = getCommonBlock({first, second});
  bool areSeparated = loop::isThreadAxis(loop.getKind())
                          ? first.getStage() != second.getStage()
                          : first.op != second.op;
  return areSeparated && getRunPoint(second) == second.op &&
         loop::getLoopsAround(&common->front()).back() == loop;
}

static LogicalResult checkLoop(loop::ForOp loop) {
  bool isLockstep = loop.getKind() != LoopKind::Parallel;
  Expr index = Expr::of(loop.getIndex());
  for (const Conflict &conflict : collectShared(loop, loop.getKind())) {
    if (isLockstep && (!runsPerIteration(conflict.first, loop) ||
                       !runsPerIteration(conflict.second, loop) ||
                       isCombined(conflict, loop)))
      continue;
    Overlap overlap(conflict.first, conflict.second, loop);
    bool staysInside = loop->isProperAncestor(getRunPoint(conflict.first)) &&
                       loop->isProperAncestor(getRunPoint(conflict.second));
    bool races =
        isLockstep && staysInside && isOrderedByLockstep(conflict, loop)
            ? overlap.isPossible(Condition::gt(index, overlap.inSecond(index)))
            : overlap.mayDiffer(index, index);
    if (races)
      return refuse(loop, conflict);
  }
  return success();
}

LogicalResult sched::checkRaces(Operation *nest) {
  for (LoopKind axis : getLaunchedAxes(nest))
    if (loop::isBlockAxis(axis) && failed(checkBlocks(nest, axis)))
      return failure();
  WalkResult walk = nest->walk<WalkOrder::PreOrder>([](loop::ForOp loop) {
    LoopKind kind = loop.getKind();
    bool isConcurrent =
        loop::isThreadAxis(kind) || kind == LoopKind::Parallel ||
        kind == LoopKind::Vectorize || kind == LoopKind::VThread;
    return WalkResult(isConcurrent && loop.getExtent() != 1 ? checkLoop(loop)
                                                            : success());
  });
  return failure(walk.wasInterrupted());
}
