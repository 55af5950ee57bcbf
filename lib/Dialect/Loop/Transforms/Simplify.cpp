//===- Simplify.cpp - Applies the facts to the IR -------------------------===//
//
// Each op is simplified under the loops, branches and preconditions around it:
//
//   for i in 4
//     if (i < 8)                    =>    for i in 4
//       load a[(8 * j + i) mod 8]           load a[i]
//
//===----------------------------------------------------------------------===//

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

SmallVector<Condition> loop::dropImplied(ArrayRef<Condition> conditions,
                                         const Facts &facts) {
  SmallVector<Condition> kept;
  for (const Condition &condition : conditions)
    if (!facts.provesQuickly(condition) && !llvm::is_contained(kept, condition))
      kept.push_back(condition);

  // The search below grows with the cube of their number.
  constexpr size_t kMaxCompared = 16;
  if (kept.size() > kMaxCompared)
    return kept;

  // Of two equivalent conditions the one with fewer divisions stays, since only
  // a linear one can become a loop's bound.
  SmallVector<Condition> candidates = kept;
  auto getRank = [&](const Condition &it) {
    return std::pair(countDivisions(it.expr),
                     kept.end() - llvm::find(kept, it));
  };
  llvm::sort(candidates, [&](const Condition &a, const Condition &b) {
    return getRank(a) > getRank(b);
  });
  for (const Condition &candidate : candidates) {
    SmallVector<Condition> others = kept;
    llvm::erase(others, candidate);
    Facts given = facts;
    given.assume(others);
    if (given.provesCheaply(candidate))
      kept = others;
  }
  return kept;
}

bool loop::holdsInit(Operation *op) {
  return op
      ->walk([](StageOp stage) {
        return stage.hasInit() ? WalkResult::interrupt()
                               : WalkResult::advance();
      })
      .wasInterrupted();
}

static void simplifyContents(IndexedOp op, const Facts &facts) {
  rewriteExprs(op, [&](const Expr &expr) { return facts.simplify(expr); });
}

static void simplifyBranch(IfOp branch, const Facts &facts) {
  SmallVector<Condition> conditions =
      dropImplied(branch.getConditions(), facts);
  if (conditions.empty()) {
    simplifyRegion(branch.getThenRegion(), facts);
    return inlineBranch(branch, branch.getThenBlock());
  }
  if (facts.excludesCheaply(conditions) && !holdsInit(branch)) {
    simplifyRegion(branch.getElseRegion(), facts);
    return inlineBranch(branch, branch.getElseBlock());
  }
  for (Condition &condition : conditions)
    condition = facts.multiplyOut(facts.simplify(condition));
  branch.setConditions(conditions);
  for (Region &region : branch->getRegions())
    simplifyRegion(region, facts);

  auto inner = dyn_cast<IfOp>(branch.getThenBlock()->front());
  if (inner && isa<YieldOp>(inner->getNextNode()) && !inner.getElseBlock() &&
      !branch.getElseBlock()) {
    llvm::append_range(conditions, inner.getConditions());
    branch.setConditions(conditions);
    inlineBranch(inner, inner.getThenBlock());
  }
}

static void simplifyLoop(ForOp loop, const Facts &facts) {
  simplifyContents(loop, facts);
  Expr extent = loop.getExtent();
  bool isRemovable = !isLaunchAxis(loop.getKind()) && !holdsInit(loop);
  if (isRemovable && facts.provesCheaply(Condition::le(extent, 0)))
    return loop.erase();
  simplifyRegion(loop.getRegion(), facts);
  if (isRemovable && extent == 1)
    unrollLoop(loop);
}

void loop::simplifyRegion(Region &region, const Facts &outer) {
  for (Block &block : region) {
    Facts facts = outer;
    facts.enter(region);
    for (Operation &op : llvm::make_early_inc_range(block)) {
      if (auto require = dyn_cast<RequireOp>(op)) {
        facts.assume(require.getConditions());
      } else if (auto branch = dyn_cast<IfOp>(op)) {
        simplifyBranch(branch, facts);
      } else if (auto loop = dyn_cast<ForOp>(op)) {
        simplifyLoop(loop, facts);
      } else if (isa<MemoryAccessOp, IndexOp>(op)) {
        // Inside a stage they keep their axes, which simplifying would resolve.
        if (!op.getParentOfType<StageOp>())
          simplifyContents(cast<IndexedOp>(op), facts);
      } else if (!op.hasTrait<OpTrait::IsIsolatedFromAbove>()) {
        for (Region &nested : op.getRegions())
          simplifyRegion(nested, facts);
      }
    }
    for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block)))
      if (isOpTriviallyDead(&op))
        op.erase();
  }
}

namespace {
struct SimplifyPass : loop::impl::SimplifyPassBase<SimplifyPass> {
  void runOnOperation() override {
    if (holdsLoopIR(getOperation()))
      simplifyRegion(getOperation().getBody(), Facts());
  }
};
} // namespace
