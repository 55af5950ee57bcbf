//===- SkipEmptyNests.cpp - Extents without their clamps ------------------===//
//
// A loop from 1 to `n - 1` has `max(n - 2, 0)` iterations. Once such loops are
// fused, every question on their indices is one on a product of maxima. A
// single test before the nest leaves plain extents inside it:
//
//   for f in max(m, 0) * max(n, 0)       if (m > 0, n > 0) { for f in m * n }
//
// At m = -1 and n = -2, `m * n` alone would run 2 iterations. The test skips
// them.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_SKIPEMPTYNESTSPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// An init runs even where the loops that it precedes have no iteration.
static bool precedesInit(ForOp loop) {
  WalkResult walk = loop.walk([&](StageOp stage) -> WalkResult {
    return failure(stage.hasInit() && reducesOver(stage, loop.getIndex()));
  });
  return walk.wasInterrupted();
}

/// The `max(x, 0)` that the launcher knows, and that leave `nest` nothing to do
/// where they are 0.
static SmallVector<Atom> findClamps(ForOp nest) {
  SmallVector<Atom> clamps;
  for (ForOp loop = nest; loop && !precedesInit(loop);) {
    Expr extent = loop.getExtent();
    extent.walk([&](const Atom &atom) {
      if (atom.getKind() == Atom::Kind::Max && atom.getRhs() == 0 &&
          extent.replace(atom, 0) == 0 && isKnownAtLaunch(atom, nest) &&
          !llvm::is_contained(clamps, atom))
        clamps.push_back(atom);
    });
    auto working = llvm::make_filter_range(
        *loop.getBody(), [](Operation &op) { return !isa<AllocOp>(op); });
    loop = llvm::hasSingleElement(working) ? dyn_cast<ForOp>(*working.begin())
                                           : nullptr;
  }
  return clamps;
}

static void skipIfEmpty(ForOp nest) {
  SmallVector<Atom> clamps = findClamps(nest);
  if (clamps.empty())
    return;
  auto hasIterations = llvm::map_to_vector(clamps, [](const Atom &clamp) {
    return Condition::gt(clamp.getLhs(), 0);
  });
  OpBuilder builder(nest);
  auto branch = IfOp::create(builder, nest.getLoc(), hasIterations);
  nest->moveBefore(branch.getThenBlock()->getTerminator());
  nest.walk([&](IndexedOp op) {
    rewriteExprs(op, [&](Expr expr) {
      for (const Atom &clamp : clamps)
        expr = expr.replace(clamp, clamp.getLhs());
      return expr;
    });
  });
}

namespace {
struct SkipEmptyNestsPass
    : loop::impl::SkipEmptyNestsPassBase<SkipEmptyNestsPass> {
  void runOnOperation() override {
    SmallVector<ForOp> nests;
    getOperation().walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (auto loop = dyn_cast<ForOp>(op))
        nests.push_back(loop);
      return isa<func::FuncOp, IfOp>(op) ? WalkResult::advance()
                                         : WalkResult::skip();
    });
    llvm::for_each(nests, skipIfEmpty);
  }
};
} // namespace
