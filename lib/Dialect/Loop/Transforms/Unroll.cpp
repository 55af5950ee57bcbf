//===- Unroll.cpp - Loops become copies of their bodies -------------------===//
//
// An extent needs only a static upper bound. Copies that may lie past the end
// are guarded. Where n >= 1 is known:
//
//   for i in min(n, 3) { S(i) }   =>   S(0); if (1 < n) S(1); if (2 < n) S(2)
//
//===----------------------------------------------------------------------===//

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_UNROLLPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// The ops that one unrolled loop may grow to.
constexpr int64_t kMaxUnrolledOps = 8192;
/// LLVM's time grows with the square of a chain of guarded copies, and they
/// branch as often as the loop would.
constexpr int64_t kMaxGuardedCopies = 128;

/// Copies the body of `loop`, at the index `iteration`, without the guards that
/// `facts` prove there.
static void copyIteration(OpBuilder &builder, ForOp loop, const Expr &iteration,
                          const Facts &facts) {
  auto index = IndexOp::create(builder, loop.getLoc(), iteration);
  IRMapping mapping;
  mapping.map(loop.getIndex(), index.getValue());
  SmallVector<IfOp> guards;
  for (Operation &op : *loop.getBody())
    if (auto guard = dyn_cast<IfOp>(builder.clone(op, mapping)))
      guards.push_back(guard);
  for (Operation *user : llvm::to_vector(index->getUsers()))
    if (auto indexed = dyn_cast<IndexedOp>(user))
      indexed.setContents(indexed.getContents());
  for (IfOp guard : guards)
    if (llvm::all_of(guard.getConditions(), [&](const Condition &condition) {
          return facts.provesQuickly(condition);
        }))
      inlineBranch(guard, guard.getThenBlock());
  if (index->use_empty())
    index.erase();
}

/// Makes `iterations` copies, each guarded if the loop may have ended before
/// it.
static void unroll(ForOp loop, int64_t iterations, int64_t certainIterations,
                   const Facts &facts) {
  // One buffer serves every iteration, since none reads what another left
  // there.
  for (AllocOp alloc : llvm::to_vector(loop.getBody()->getOps<AllocOp>()))
    if (iterations > 1 && alloc.getSymbols().empty())
      alloc->moveBefore(loop);
  for (int64_t iteration = 0; iteration < iterations; ++iteration) {
    OpBuilder builder(loop);
    if (iteration >= certainIterations)
      builder.setInsertionPointToStart(
          IfOp::create(builder, loop.getLoc(),
                       Condition::lt(iteration, loop.getExtent()))
              .getThenBlock());
    copyIteration(builder, loop, loop.getLower() + iteration, facts);
  }
  loop.erase();
}

void loop::unrollLoop(ForOp loop) {
  checkInvariant(loop.getExtent().asConstant().has_value(),
                 "an unrolled loop has a constant extent");
  int64_t iterations = loop.getExtent().getConstantTerm();
  unroll(loop, iterations, iterations, Facts());
}

/// Whether the whole body is one branch on the index, as in a ragged tile.
static bool guardsEachIteration(ForOp loop) {
  auto branch = llvm::hasSingleElement(*loop.getBody())
                    ? dyn_cast<IfOp>(loop.getBody()->front())
                    : IfOp();
  return branch && llvm::is_contained(branch->getOperands(), loop.getIndex());
}

static void unrollIfSmall(ForOp loop) {
  Facts facts = Facts::at(loop);
  std::optional<int64_t> iterations = facts.getUpperBound(loop.getExtent());
  int64_t certain = facts.getRange(loop.getExtent()).lower.value_or(0);
  int64_t unguarded =
      guardsEachIteration(loop) ? 0 : std::max<int64_t>(certain, 0);
  std::string obstacle;
  if (!iterations)
    obstacle = "its extent has no static bound";
  else if (*iterations > kMaxUnrolledOps / countOps(loop))
    obstacle =
        "unrolled, it would exceed " + std::to_string(kMaxUnrolledOps) + " ops";
  else if (*iterations - unguarded > kMaxGuardedCopies)
    obstacle = "over " + std::to_string(kMaxGuardedCopies) +
               " of its copies would need a guard";
  else
    return unroll(loop, *iterations, certain, facts);
  if (auto note = loop::remark(loop, "unroll"))
    note << "loop '" + loop.getLoopName().str() + "' stays a loop: " + obstacle;
  loop.setKind(LoopKind::Serial);
}

namespace {
struct UnrollPass : loop::impl::UnrollPassBase<UnrollPass> {
  void runOnOperation() override {
    getOperation().walk([](ForOp loop) {
      constexpr LoopKind kUnrolled[] = {LoopKind::Unroll, LoopKind::VThread,
                                        LoopKind::Vectorize};
      if (llvm::is_contained(kUnrolled, loop.getKind()) && !holdsInit(loop))
        unrollIfSmall(loop);
    });
  }
};
} // namespace
