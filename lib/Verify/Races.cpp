//===- Races.cpp - No two threads touch one element unordered -------------===//
//
// For each two accesses to a buffer, of which one writes: suppose that they
// touch the same element, and show that they are then in the same thread. That
// holds wherever a stage's mapping is injective, and costs one question. Only
// where threads do share elements must a barrier be found between them.
//
// With 32 threads, a store to `s[t]` and a load of `s[t']` collide only where t
// = t'. A load of `s[31 - t']` collides at t = 0 and t' = 31, so it needs a
// barrier.
//
//===----------------------------------------------------------------------===//

#include "AsyncCopies.h"
#include "BarrierPaths.h"
#include "Collision.h"
#include "ThreadPair.h"

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

/// Visits each two of `runs` that could race, and each store with itself.
static void
forEachConflict(ArrayRef<Run> runs, const Proof &proof,
                function_ref<void(const Run &, const Run &)> visit) {
  for (auto [position, first] : llvm::enumerate(runs))
    for (const Run &second : runs.drop_front(position))
      if (first.racesWith(second) && !proof.isHopeless())
        visit(first, second);
}

/// Reports a race unless the two executions have the same `ids` wherever they
/// collide on `path`. Gives whether they do.
static bool proveSame(Collision &collision, ArrayRef<Expr> ids,
                      const Path &path, const Twine &how) {
  collision.facts.assume(path.conditions);
  if (collision.agreesOn(ids) ||
      collision.proof.retry([&] { return collision.agreesOn(ids); }))
    return true;
  collision.facts.assumeNotAll(getAgreement(collision, ids));
  collision.report(path.isExact, "data race", how, "free of races");
  return false;
}

/// Proves that threads of one block collide only across a barrier, with the
/// first access running first. Gives whether the other order needs no check.
static bool proveOrdered(Collision collision, KernelOp kernel,
                         BarrierPaths &barriers) {
  collision.facts.assume(getAgreement(collision, getIds(kernel, kBlockAxes)));
  Paths paths = barriers.between(
      collision.first.op, collision.second.op,
      [&](const Expr &expr) { return collision.inSecond(expr); });
  return llvm::any_of(paths, [&](const Path &path) {
    Collision onPath = collision;
    return !proveSame(onPath, getIds(kernel, kThreadAxes), path,
                      "with no barrier between") ||
           path.conditions.empty();
  });
}

static void proveKernel(KernelOp kernel, const RowCrossers &crossers,
                        Proof &proof) {
  BarrierPaths barriers(kernel);
  auto provePair = [&](const Run &first, const Run &second) {
    Collision collision(first, second, kernel, proof);
    if (getScope(first.buffer) == Scope::Global &&
        !proveSame(collision, getIds(kernel, kBlockAxes), {},
                   "in another block"))
      return;
    if (!proveOrdered(std::move(collision), kernel, barriers) &&
        first.op != second.op)
      proveOrdered({second, first, kernel, proof}, kernel, barriers);
  };
  auto isShared = [](Value buffer) { return getScope(buffer) != Scope::Local; };
  for (ArrayRef<Run> runs : collectRuns(kernel, crossers, proof, isShared)) {
    if (kernel.getBody()->getNumArguments() > 0)
      forEachConflict(runs, proof, provePair);
    proveCopiesLand(kernel, runs, proof);
  }
}

/// Before kernels are formed, a stage that omits a bound loop is run once for
/// all of its iterations, and one that reduces over threads is yet to be
/// lowered.
static bool isSpreadOver(const Access &access, ForOp loop) {
  StageOp stage = access.getStage();
  if (!stage || !isLaunchAxis(loop.getKind()))
    return true;
  bool isCombined = isThreadAxis(loop.getKind()) &&
                    reducesOver(stage, loop.getIndex()) &&
                    getWrittenBuffers(stage).contains(access.buffer);
  return usesIndex(stage, loop.getIndex()) && !isCombined;
}

static void proveLoop(ForOp loop, const RowCrossers &crossers, Proof &proof) {
  auto isShared = [&](Value buffer) {
    return !isDefinedInside(buffer, loop) || getScope(buffer) == Scope::Global;
  };
  Expr index = Expr::of(Value(loop.getIndex()));
  auto provePair = [&](const Run &first, const Run &second) {
    if (!isSpreadOver(first, loop) || !isSpreadOver(second, loop))
      return;
    Collision collision(first, second, loop, proof);
    proveSame(collision, index, {},
              "in another iteration of the " +
                  stringifyLoopKind(loop.getKind()) + " loop '" +
                  loop.getLoopName() + "'");
  };
  for (ArrayRef<Run> runs : collectRuns(loop, crossers, proof, isShared))
    forEachConflict(runs, proof, provePair);
}

void safety::proveRaceFreedom(Operation *function, const RowCrossers &crossers,
                              Proof &proof) {
  function->walk([&](Operation *op) {
    if (auto kernel = dyn_cast<KernelOp>(op))
      proveKernel(kernel, crossers, proof);
    auto loop = dyn_cast<ForOp>(op);
    if (loop &&
        (loop.getKind() == LoopKind::Parallel || isLaunchAxis(loop.getKind())))
      proveLoop(loop, crossers, proof);
  });
}
