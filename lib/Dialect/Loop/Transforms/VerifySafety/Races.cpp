//===- Races.cpp - No two threads touch one element unordered -------------===//
//
// For each two accesses to a buffer, of which one writes: suppose that they
// touch the same element, and show that they are then in the same thread. That
// holds wherever a stage's mapping is injective, and costs one question. Only
// where threads do share elements must a barrier be found between them.
//
//===----------------------------------------------------------------------===//

#include "BarrierPaths.h"
#include "Counterexample.h"
#include "Proof.h"
#include "ThreadPair.h"

#include "selvage/Analysis/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

namespace {
/// Two executions, within one run of a scope, that touch the same element.
class Meeting : public InstancePair {
public:
  Meeting(const Conflict &conflict, Operation *scope,
          const RowCrossers &crossers)
      : InstancePair(conflict.first.op, conflict.second.op, scope),
        first(conflict.first), second(conflict.second) {
    bool isFlat = crossers.contains(first.op) || crossers.contains(second.op);
    if (isFlat || first.indices.empty()) {
      Expr offset = assumeOverlap(first.getOffset(), second.getOffset());
      element = delinearize(offset, getSizes(first.buffer));
      return;
    }
    element = first.indices;
    for (size_t dim = 0; dim + 1 < element.size(); ++dim)
      facts.assume(Condition::eq(element[dim], inSecond(second.indices[dim])));
    element.back() = assumeOverlap(element.back(), second.indices.back());
  }

  bool agreesOn(ArrayRef<Expr> exprs) {
    return holds(facts, getAgreement(*this, exprs));
  }

  /// Reports that they may meet on `path` while some of `ids` differ.
  void report(ArrayRef<Expr> ids, const Path &path, StringRef how,
              Proof &proof) {
    Facts apart = facts;
    apart.assumeNotAll(getAgreement(*this, ids));
    std::optional<Counterexample> example;
    if (path.isExact)
      example =
          Counterexample::find(apart, path.conditions, {first.op, second.op});
    if (!example)
      return proof.leaveOpen(first.op, describe(first) + " is free of races",
                             explainOpen({first.op, second.op}));
    InFlightDiagnostic error = proof.refute(first.op);
    error << "data race: element " << example->format(element) << " of '"
          << getDisplayName(first.buffer) << "' is " << getVerb(first) << " at "
          << example->describe(first.op);
    error.attachNote(second.op->getLoc())
        << "and " << getVerb(second) << " at "
        << example->describe(second.op,
                             [&](const Expr &expr) { return inSecond(expr); })
        << ", " << how;
    example->noteSizes(error, first.op);
  }

private:
  static StringRef getVerb(const Access &access) {
    return access.isWrite ? "written" : "read";
  }

  /// Gives the first position that both runs of elements hold.
  Expr assumeOverlap(const Expr &start, const Expr &secondStart) {
    Expr other = inSecond(secondStart);
    int64_t count = first.getElementCount();
    int64_t otherCount = second.getElementCount();
    if (count == 1 && otherCount == 1)
      facts.assume(Condition::eq(start, other));
    else
      facts.assume({Condition::lt(start, other + otherCount),
                    Condition::lt(other, start + count)});
    return max(start, other);
  }

  Access first, second;
  SmallVector<Expr> element;
};
} // namespace

/// Unlike `collectConflicts`, this keeps the buffers that `scope` allocates: a
/// `shared` one is the same memory in all threads and in all steps of a loop.
static SmallVector<Conflict, 0>
findConflicts(Operation *scope, function_ref<bool(Value)> isShared) {
  llvm::MapVector<Value, SmallVector<Access, 0>> byBuffer;
  for (const Access &access : collectAccesses(scope))
    if (isShared(access.buffer))
      byBuffer[access.buffer].push_back(access);
  SmallVector<Conflict, 0> conflicts;
  for (auto &[buffer, accesses] : byBuffer)
    for (auto [position, first] : llvm::enumerate(accesses))
      for (const Access &second : llvm::drop_begin(accesses, position))
        if (first.isWrite || second.isWrite)
          conflicts.push_back({first, second});
  return conflicts;
}

static void proveOrdered(const Conflict &conflict, KernelOp kernel,
                         BarrierPaths &barriers, const RowCrossers &crossers,
                         Proof &proof) {
  Meeting meeting(conflict, kernel, crossers);
  meeting.facts.assume(getAgreement(meeting, getIds(kernel, kBlockAxes)));
  SmallVector<Expr> threads = getIds(kernel, kThreadAxes);
  Paths paths = barriers.between(
      conflict.first.op, conflict.second.op,
      [&](const Expr &expr) { return meeting.inSecond(expr); });
  for (const Path &path : paths) {
    Facts facts = meeting.facts;
    facts.assume(path.conditions);
    if (!holds(facts, getAgreement(meeting, threads)))
      return meeting.report(threads, path, "with no barrier between", proof);
  }
}

static void proveKernel(KernelOp kernel, const RowCrossers &crossers,
                        Proof &proof) {
  BarrierPaths barriers(kernel);
  SmallVector<Expr> blocks = getIds(kernel, kBlockAxes);
  SmallVector<Expr> threads = getIds(kernel, kThreadAxes);
  if (blocks.empty() && threads.empty())
    return;
  auto isShared = [](Value buffer) { return getScope(buffer) != Scope::Local; };
  for (const Conflict &conflict : findConflicts(kernel, isShared)) {
    if (proof.hasFailed())
      return;
    if (getScope(conflict.first.buffer) == Scope::Global) {
      Meeting meeting(conflict, kernel, crossers);
      if (!meeting.agreesOn(blocks)) {
        meeting.report(blocks, {}, "in another block", proof);
        continue;
      }
    }
    proveOrdered(conflict, kernel, barriers, crossers, proof);
    if (conflict.first.op != conflict.second.op && !proof.hasFailed())
      proveOrdered({conflict.second, conflict.first}, kernel, barriers,
                   crossers, proof);
  }
}

/// Before kernels are formed, a stage that omits a bound loop is run once for
/// all of its steps, and one that reduces over threads is yet to be lowered.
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
  for (const Conflict &conflict : findConflicts(loop, isShared)) {
    if (proof.hasFailed())
      return;
    if (!isSpreadOver(conflict.first, loop) ||
        !isSpreadOver(conflict.second, loop))
      continue;
    Meeting meeting(conflict, loop, crossers);
    if (!meeting.agreesOn(index))
      meeting.report(index, {},
                     ("in another step of the " +
                      stringifyLoopKind(loop.getKind()) + " loop '" +
                      loop.getLoopName() + "'")
                         .str(),
                     proof);
  }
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
