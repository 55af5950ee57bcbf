//===- Collectives.cpp - Collective ops are reached by all ----------------===//
//
// A barrier names the threads of its block, a shuffle the first `width` lanes
// of its warp, and a matrix op the whole warp. If one of them reaches the op,
// each other must take the same branches, pass the same preconditions and run
// each loop as often.
//
// In a block of 64 threads, a shuffle under `t < 32` is proved, since each warp
// takes one side. A barrier there is refuted: thread 0 reaches it, and thread
// 32 does not.
//
//===----------------------------------------------------------------------===//

#include "Counterexample.h"
#include "Proof.h"
#include "ThreadPair.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

/// The linear thread id, by which the hardware groups threads into warps.
static Expr getThreadNumber(KernelOp kernel) {
  Expr number;
  for (LoopKind axis : llvm::reverse(kThreadAxes))
    if (Value id = kernel.getId(axis))
      number = number * kernel.getExtent(axis) + Expr::of(id);
  return number;
}

static std::optional<Expr> readWidth(CollectiveOp collective) {
  Value width = collective.getLaneCount();
  if (!width)
    return kWarpSize;
  if (std::optional<int64_t> lanes = getConstantIntValue(width))
    return *lanes;
  if (auto cast = width.getDefiningOp<arith::IndexCastOp>())
    return Expr::of(cast.getIn());
  return std::nullopt;
}

/// The ops that decide whether, and how often, a thread reaches `op`.
static SmallVector<Operation *> getGates(Operation *op, KernelOp kernel) {
  SmallVector<Operation *> gates;
  for (; op->getParentOp() != kernel; op = op->getParentOp())
    gates.push_back(op->getParentOp());
  for (RequireOp require : kernel.getRegion().getOps<RequireOp>())
    if (require->isBeforeInBlock(op))
      gates.push_back(require);
  return gates;
}

static SmallVector<Condition> getEntryConditions(Operation *gate) {
  if (auto stage = dyn_cast<StageOp>(gate))
    return stage.getDomain();
  return cast<IndexedOp>(gate).getConditions();
}

static bool isUniformGate(Operation *gate, KernelOp kernel) {
  if (auto loop = dyn_cast<ForOp>(gate))
    return isUniform(loop.getExtent(), kernel);
  return llvm::all_of(getEntryConditions(gate), [&](const Condition &entry) {
    return isUniform(entry.expr, kernel);
  });
}

namespace {
class Collective {
public:
  Collective(CollectiveOp op, KernelOp kernel, Proof &proof)
      : op(op), kernel(kernel), proof(proof), name(op.getNoun()) {}

  void prove() {
    if (!isBarrier(op)) {
      width = readWidth(cast<CollectiveOp>(op));
      if (!width)
        return reportUnproved("its width is no index expression");
      proveLanesExist();
      proveWidthIsShared();
    }
    for (Operation *gate : getGates(op, kernel))
      if (!proof.hasFailed())
        proveGate(gate);
  }

private:
  void reportUnproved(const Twine &reason) {
    proof.reportUnproved(
        op, "all threads that this " + name + " names reach it", reason);
  }

  /// Pairs a thread at the op with another that must take part in it, which is
  /// at `other` in the same iteration of each loop.
  InstancePair pairWith(Operation *other) {
    InstancePair pair(proof.getFacts(op), proof.getFacts(other), kernel);
    SmallVector<Expr> same = getIds(kernel, kBlockAxes);
    for (ForOp loop : getLoopsAround(other))
      same.push_back(Expr::of(Value(loop.getIndex())) - loop.getLower());
    if (width) {
      Expr thread = getThreadNumber(kernel);
      same.push_back(floorDiv(thread, kWarpSize));
      pair.facts.assume(
          Condition::lt(pair.inSecond(mod(thread, kWarpSize)), *width));
    }
    pair.facts.assume(getAgreement(pair, same));
    return pair;
  }

  /// Proves that the two threads of `pair` cannot meet `conditions`.
  void exclude(InstancePair &pair, ArrayRef<Condition> conditions,
               Operation *other, StringRef fault) {
    if (proof.hasFailed() || neverHolds(pair.facts, conditions))
      return;
    auto example = proof.findExample(pair.facts, conditions, {op, other});
    if (!example)
      return reportUnproved(explainUnproved({op, other}));
    InFlightDiagnostic error = proof.refute(op);
    error << "divergent " << name << ": it is reached at "
          << example->describe(op);
    error.attachNote(other->getLoc())
        << "but "
        << example->describe(
               other, [&](const Expr &expr) { return pair.inSecond(expr); })
        << ' ' << fault;
    example->noteSizes(error, op);
  }

  void proveLanesExist() {
    Expr thread = getThreadNumber(kernel);
    Expr lane = mod(thread, kWarpSize);
    Expr present = min(kernel.getThreadCount() - (thread - lane), kWarpSize);
    const Facts &facts = proof.getFacts(op);
    for (const Condition &fault :
         {Condition::gt(*width, present), Condition::ge(lane, *width)}) {
      if (proof.hasFailed() || neverHolds(facts, fault))
        continue;
      auto example = proof.findExample(facts, fault, op);
      if (!example)
        return reportUnproved(explainUnproved(op));
      InFlightDiagnostic error = proof.refute(op);
      error << "bad " << name << ": lane " << example->format(lane) << " names "
            << example->format(*width) << " lanes in a warp of "
            << example->format(present);
      example->noteExecution(error, op);
    }
  }

  void proveWidthIsShared() {
    if (isUniform(*width, kernel))
      return;
    InstancePair pair = pairWith(op);
    for (const Condition &differs : getAgreement(pair, *width)[0].negate())
      exclude(pair, differs, op, "names other lanes");
  }

  void proveGate(Operation *gate) {
    if (!isa<ForOp, IfOp, StageOp, RequireOp>(gate)) {
      if (findDivergence(op) || !gate->hasTrait<OpTrait::NoRegionArguments>())
        reportUnproved(explainUnproved(op));
      return;
    }
    if (isUniformGate(gate, kernel))
      return;
    if (auto loop = dyn_cast<ForOp>(gate);
        loop && width && isUniformInWarp(loop.getExtent(), kernel))
      return;
    InstancePair pair = pairWith(gate);
    if (auto loop = dyn_cast<ForOp>(gate)) {
      Expr iteration = Expr::of(Value(loop.getIndex())) - loop.getLower();
      return exclude(pair,
                     Condition::ge(iteration, pair.inSecond(loop.getExtent())),
                     gate, "has left this loop by then");
    }
    auto entry = llvm::map_to_vector(
        getEntryConditions(gate), [&](const Condition &condition) {
          return condition.with(pair.inSecond(condition.expr));
        });
    auto branch = dyn_cast<IfOp>(gate);
    if (branch && !branch.getThenRegion().isAncestor(op->getParentRegion()))
      return exclude(pair, entry, gate, "takes the other branch");
    pair.facts.assumeNotAll(entry);
    exclude(pair, {}, gate, "fails this condition");
  }

  Operation *op;
  KernelOp kernel;
  Proof &proof;
  StringRef name;
  /// The lanes that it names. Nothing for a barrier.
  std::optional<Expr> width;
};
} // namespace

void safety::proveCollectives(Operation *function, Proof &proof) {
  function->walk([&](CollectiveOp op) {
    if (proof.hasFailed() || op.getParticipants() == Participants::Thread)
      return;
    if (auto kernel = op->getParentOfType<KernelOp>())
      Collective(op, kernel, proof).prove();
    else
      proof.reportUnproved(op, "all threads reach this op",
                           "it is outside any 'loop.kernel'");
  });
}
