//===- Partition.cpp - A guard-free body, plus head and tail --------------===//
//
// Working from the outside in, each loop takes the first form that applies:
//
//   for i in N { if (i < n) S }    for i in min(N, n) { S }
//   a serial loop                  head, body and tail, as three loops
//   blocks, or a parallel loop     if (interior) { body } else { edge }
//
// Bodies are partitioned before edges, so the growth that is allowed goes to
// the code that runs most.
//
// For example, `for io in 4` around `for ii in 32 unroll { if (io * 32 + ii <
// 100) S }` becomes a body [0, 3) without the guard, and a tail [3, 4) with it.
//
//===----------------------------------------------------------------------===//

#include "../Vectorize/SplitAccess.h"
#include "EmptyIterations.h"
#include "Interior.h"
#include "Profitability.h"
#include "selvage/Analysis/Index/Clamp.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_PARTITIONPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static std::string join(ArrayRef<Condition> conditions) {
  return llvm::join(llvm::map_range(conditions, std::mem_fn(&Condition::str)),
                    " and ");
}

static std::string describe(const IterationRange &range) {
  return "[" + range.lower.str() + ", " + range.upper.str() + ")";
}

/// The branch that holds all effects of `loop`'s body, if there is one.
static IfOp findWholeGuard(ForOp loop) {
  IfOp guard;
  for (Operation &op : *loop.getBody()) {
    if (isMemoryEffectFree(&op) && !holdsCollective(&op))
      continue;
    if (guard || !isa<IfOp>(op))
      return {};
    guard = cast<IfOp>(op);
  }
  return guard && !guard.getElseBlock() ? guard : IfOp();
}

static void turnGuardIntoBounds(ForOp loop, const Facts &facts) {
  IfOp guard = findWholeGuard(loop);
  if (!guard)
    return;
  auto isOutside = [&](Value value) {
    return value == loop.getIndex() || !isDefinedInside(value, loop);
  };
  IterationRange range{loop.getLower(), loop.getUpper()};
  SmallVector<Condition> moved, kept;
  for (const Condition &condition : guard.getConditions()) {
    bool isBound = llvm::all_of(condition.expr.getValues(), isOutside) &&
                   range.narrow(condition, loop.getIndex());
    (isBound ? moved : kept).push_back(condition);
  }
  if (moved.empty())
    return;
  range = {facts.simplify(range.lower), facts.simplify(range.upper)};
  if (auto note = loop::remark(loop, "partition"))
    note << "loop '" + loop.getLoopName().str() + "' runs over " +
                describe(range) + ", in place of the guard " + join(moved)
         << mlir::remark::metric("loop", loop.getLoopName().str())
         << mlir::remark::metric("body", describe(range))
         << mlir::remark::metric("removed", join(moved));
  loop.setBounds(range.lower, range.upper);
  if (kept.empty())
    inlineBranch(guard, guard.getThenBlock());
  else
    guard.setConditions(kept);
}

/// On the GPU, a constant extent is worth more than a few idle iterations. But
/// nearly all are idle where the bound is that of a segment.
static bool isWorthABound(const Condition &need, ForOp loop) {
  return !need.expr.hasOverflowed() &&
         (!runsOnGpu(loop) ||
          llvm::any_of(need.expr.getValues(), [](Value value) {
            return getClampLimit(value).has_value();
          }));
}

/// Shrinks `loop` to the iterations that may do work. In a ragged tile, most
/// may fail a guard that is nested deep inside.
static void dropIdleIterations(ForOp loop, const Facts &facts) {
  IterationRange range{loop.getLower(), loop.getUpper()};
  Facts inside = facts;
  inside.enter(loop.getRegion());
  SmallVector<Condition> needs;
  for (const Condition &need : findConditionsForWork(loop))
    if (isWorthABound(need, loop) && !inside.provesCheaply(need) &&
        range.narrow(need, loop.getIndex()))
      needs.push_back(need);
  if (needs.empty())
    return;
  range = {facts.simplify(range.lower), facts.simplify(range.upper)};
  if (auto note = loop::remark(loop, "partition"))
    note << "loop '" + loop.getLoopName().str() + "' runs over " +
                describe(range) + ", since an iteration does nothing unless " +
                join(needs)
         << mlir::remark::metric("loop", loop.getLoopName().str())
         << mlir::remark::metric("body", describe(range));
  loop.setBounds(range.lower, range.upper);
  simplifyRegion(loop.getRegion(), facts);
}

namespace {
/// Head and tail are left out where they are proved empty.
struct Pieces {
  std::optional<IterationRange> head;
  IterationRange body;
  std::optional<IterationRange> tail;
};
} // namespace

static Pieces planPieces(ForOp loop, const Interior &interior,
                         const Facts &facts) {
  IterationRange whole{loop.getLower(), loop.getUpper()}, body = whole;
  for (const Condition &condition : interior.conditions)
    body.narrow(condition, loop.getIndex());
  body = {facts.simplify(body.lower), facts.simplify(body.upper)};
  auto unlessEmpty = [&](const Expr &lower,
                         const Expr &upper) -> std::optional<IterationRange> {
    if (facts.proves(Condition::le(upper, lower)))
      return std::nullopt;
    return IterationRange{facts.simplify(lower), facts.simplify(upper)};
  };
  return {unlessEmpty(whole.lower, min(body.lower, whole.upper)), body,
          unlessEmpty(max(body.lower, body.upper), whole.upper)};
}

static void report(ForOp loop, const Pieces &pieces, const Interior &interior) {
  auto note = loop::remark(loop, "partition");
  if (!note)
    return;
  std::string text = "loop '" + loop.getLoopName().str() + "' runs " +
                     describe(pieces.body) + " without the guard " +
                     join(interior.guards);
  if (pieces.head)
    text += "; head " + describe(*pieces.head);
  if (pieces.tail)
    text += "; tail " + describe(*pieces.tail);
  note << text << mlir::remark::metric("loop", loop.getLoopName().str())
       << mlir::remark::metric("body", describe(pieces.body))
       << mlir::remark::metric("removed", join(interior.guards));
  if (pieces.head)
    note << mlir::remark::metric("head", describe(*pieces.head));
  if (pieces.tail)
    note << mlir::remark::metric("tail", describe(*pieces.tail));
}

/// Preconditions, shared buffers and domains apply to all blocks, so they stay
/// in front of the branch. Gives the first op after them, from `first` on.
static Block::iterator gatherPrologue(Block &body, Block::iterator first) {
  auto isDefinedBefore = [&](Value value) {
    Operation *op = value.getDefiningOp();
    return !op || op->getBlock() != &body || op->isBeforeInBlock(&*first);
  };
  for (Operation &op :
       llvm::make_early_inc_range(llvm::make_range(first, body.end()))) {
    if (isa<DomainOp>(op) && &op != &*first &&
        llvm::all_of(op.getOperands(), isDefinedBefore))
      op.moveBefore(&*first);
    else if (isa<RequireOp, DomainOp>(op) ||
             (isa<AllocOp>(op) && getScope(op.getResult(0)) == Scope::Shared))
      first = std::next(op.getIterator());
  }
  return first;
}

/// The op after the last that holds a round of a ring, or waits for one's
/// products. The start where there is none.
static Block::iterator skipRounds(Block &body) {
  for (Operation &op : llvm::reverse(body))
    if (op.walk([](WaitProductsOp) {
            return WalkResult::interrupt();
          }).wasInterrupted())
      return std::next(op.getIterator());
  return body.begin();
}

namespace {
class Partitioner {
public:
  explicit Partitioner(int64_t maxGrowth) : maxGrowth(maxGrowth) {}

  void visit(Region &region, Facts facts) {
    facts.enter(region);
    for (Operation &op : llvm::make_early_inc_range(region.getOps())) {
      if (auto require = dyn_cast<RequireOp>(op))
        facts.assume(require.getConditions());
      else if (isa<ForOp, KernelOp>(op))
        visitSite(&op, facts);
      else if (isa<IfOp>(op))
        for (Region &nested : op.getRegions())
          visit(nested, facts);
    }
  }

private:
  void visitSite(Operation *site, const Facts &facts) {
    if (!site->getParentOfType<ForOp>() && !site->getParentOfType<KernelOp>())
      budget = countOps(site) * (maxGrowth - 1);
    SmallVector<Value> blockIds;
    auto loop = dyn_cast<ForOp>(site);
    Block &body = site->getRegion(0).front();
    if (skipRounds(body) != body.begin()) {
      // A main loop is not worth copying, but what stores its sums is.
      auto kernel =
          loop ? site->getParentOfType<KernelOp>() : cast<KernelOp>(site);
      for (LoopKind axis : kBlockAxes)
        if (Value id = kernel ? kernel.getId(axis) : Value())
          blockIds.push_back(id);
      if (loop)
        blockIds.push_back(loop.getIndex());
      branchOnInterior(site, blockIds);
      return visit(site->getRegion(0), facts);
    }
    if (!loop) {
      for (LoopKind axis : kBlockAxes)
        if (Value id = cast<KernelOp>(site).getId(axis))
          blockIds.push_back(id);
    } else if (isBlockAxis(loop.getKind()) ||
               loop.getKind() == LoopKind::Parallel) {
      blockIds.push_back(loop.getIndex());
    } else if (loop.getKind() == LoopKind::Serial && !isUnderInit(loop)) {
      return splitLoop(loop, facts);
    } else if (loop.getKind() == LoopKind::Vectorize && !runsOnGpu(loop) &&
               !isUnderInit(loop)) {
      // The CPU has vectors of any length, and masks for a run-time one.
      turnGuardIntoBounds(loop, facts);
    }
    if (!blockIds.empty())
      branchOnInterior(site, blockIds);
    visit(site->getRegion(0), facts);
  }

  /// An init runs before the outermost reduction loop, so splitting that loop
  /// or one inside it would run the init twice.
  static bool isUnderInit(ForOp loop) {
    SmallVector<ForOp> loops = getLoopsAround(loop);
    loops.push_back(loop);
    WalkResult result = loop.walk([&](StageOp stage) {
      bool isTied = stage.hasInit() && llvm::any_of(loops, [&](ForOp around) {
                      return reducesOver(stage, around.getIndex());
                    });
      return isTied ? WalkResult::interrupt() : WalkResult::advance();
    });
    return result.wasInterrupted();
  }

  bool afford(Operation *site, int64_t copies) {
    if (copies > 0 && !isWorthCopying(site)) {
      if (auto note = loop::remark(site, "partition"))
        note << "guards stay here: they are rare in a large unrolled body";
      return false;
    }
    int64_t cost = countOps(site) * copies;
    if (cost > budget) {
      if (auto note = loop::remark(site, "partition"))
        note << "guards stay here: the nest would grow more than " +
                    std::to_string(maxGrowth) + " times";
      return false;
    }
    budget -= cost;
    return true;
  }

  void splitLoop(ForOp loop, const Facts &facts) {
    turnGuardIntoBounds(loop, facts);
    dropIdleIterations(loop, facts);
    Facts inside = facts;
    inside.enter(loop.getRegion());
    Interior interior =
        findInterior(loop, loop.getIndex(), loop.getBody()->begin(), inside);
    if (interior.conditions.empty())
      return visit(loop.getRegion(), facts);
    Pieces pieces = planPieces(loop, interior, facts);
    if (!afford(loop,
                int64_t{pieces.head.has_value()} + pieces.tail.has_value()))
      return visit(loop.getRegion(), facts);
    report(loop, pieces, interior);

    OpBuilder builder(loop);
    SmallVector<ForOp> loops{loop};
    auto addEdge = [&](const std::optional<IterationRange> &range) {
      if (!range)
        return;
      loops.push_back(cast<ForOp>(builder.clone(*loop)));
      loops.back().setBounds(range->lower, range->upper);
    };
    addEdge(pieces.head);
    builder.setInsertionPointAfter(loop);
    addEdge(pieces.tail);
    loop.setBounds(pieces.body.lower, pieces.body.upper);
    for (ForOp piece : loops) {
      simplifyRegion(piece.getRegion(), facts);
      visit(piece.getRegion(), facts);
    }
  }

  void branchOnInterior(Operation *site, ValueRange indices) {
    Block &body = site->getRegion(0).front();
    Block::iterator first = gatherPrologue(body, skipRounds(body));
    if (first == body.end())
      return;
    Facts facts = Facts::at(&*first);
    Interior interior = findInterior(site, indices, first, facts);
    if (interior.conditions.empty() || !afford(site, 1))
      return;
    SmallVector<Condition> conditions = dropImplied(interior.conditions, facts);
    if (auto note = loop::remark(site, "partition"))
      note << "where " + join(conditions) + ", a whole " +
                  (isa<KernelOp>(site) ? "block" : "iteration") +
                  " runs without the guard " + join(interior.guards)
           << mlir::remark::metric("body", join(conditions))
           << mlir::remark::metric("removed", join(interior.guards));

    OpBuilder builder = OpBuilder::atBlockEnd(&body);
    auto branch =
        IfOp::create(builder, site->getLoc(), conditions, /*withElse=*/true);
    Block *inner = branch.getThenBlock();
    inner->getOperations().splice(inner->begin(), body.getOperations(), first,
                                  branch->getIterator());
    builder.setInsertionPointToStart(branch.getElseBlock());
    IRMapping mapping;
    for (Operation &op : inner->without_terminator())
      builder.clone(op, mapping);
    for (Region &region : branch->getRegions())
      simplifyRegion(region, facts);
  }

  int64_t maxGrowth;
  /// The ops that the current nest may still gain.
  int64_t budget = 0;
};

struct PartitionPass : loop::impl::PartitionPassBase<PartitionPass> {
  using Base::Base;

  void runOnOperation() override {
    if (!holdsLoopIR(getOperation()))
      return;
    Region &body = getOperation().getBody();
    simplifyRegion(body, Facts());
    Partitioner(maxGrowth).visit(body, Facts());
  }
};
} // namespace
