//===- Vectorize.cpp - Vector code for `vectorize` loops ------------------===//
//
// A loop is first brought to a constant trip count, with a scalar copy for
// where it is shorter:
//
//   for v in min(4, n - i) vectorize     if (n - i >= 4) { 4 lanes at once }
//                                        else { for v in min(4, n - i) }
//
// Inner loops go first, and an outer one takes their vectors as its elements.
// Accesses are cut to their alignment last, when their full length is known.
//
//===----------------------------------------------------------------------===//

#include "ContiguousRuns.h"
#include "LaneShuffles.h"
#include "RowEnds.h"
#include "SplitAccess.h"
#include "Widen.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_VECTORIZEPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

constexpr int64_t kLeastLongTail = 15;

static void report(ForOp loop, const Twine &text) {
  if (auto note = loop::remark(loop, "vector"))
    note << ("loop '" + loop.getLoopName() + "' " + text).str();
}

/// Whether each iteration can have a copy of `alloc` in one buffer before
/// `loop`.
static bool canExpand(AllocOp alloc, ForOp loop) {
  Scope scope = getScope(alloc);
  bool isPrivate =
      scope == Scope::Local || (scope == Scope::Shared && !runsOnGpu(loop));
  return isPrivate && alloc.getType().hasStaticShape() &&
         llvm::all_of(alloc->getUsers(), llvm::IsaPred<LoadOp, StoreOp>);
}

static bool isInParallelLoop(Operation *op, ForOp within) {
  return llvm::any_of(getLoopsAround(op), [&](ForOp loop) {
    return loop.getKind() == LoopKind::Parallel && within->isAncestor(loop);
  });
}

/// Why `op` keeps `loop` from being vectorized, or nothing.
static StringRef findObstacle(Operation *op, ForOp loop) {
  if (auto stage = dyn_cast<StageOp>(op); stage && stage.hasInit())
    return "it holds an init that is not lowered yet";
  if (isa<KernelOp>(op))
    return "it holds a kernel";
  if (op->getNumRegions() == 0 && holdsCollective(op))
    return "it holds a barrier or a shuffle";
  if (auto alloc = dyn_cast<AllocOp>(op); alloc && !canExpand(alloc, loop))
    return "it allocates a buffer that is not private and of a static size";
  if (isa<AllocOp>(op) && isInParallelLoop(op, loop))
    return "a parallel loop inside it allocates a buffer for each iteration";
  if (!isa<LoadOp, StoreOp>(op) && !isMemoryEffectFree(op) &&
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>))
    return "it reaches a buffer other than by a load or a store";
  return {};
}

static StringRef findObstacle(ForOp loop, int64_t iterations) {
  StringRef obstacle;
  loop.getBody()->walk([&](Operation *op) {
    if (obstacle.empty())
      obstacle = findObstacle(op, loop);
    for (Type type : op->getOperandTypes())
      if (obstacle.empty() && getLaneCount(type) > kMaxVectorLanes / iterations)
        obstacle = "the vectors inside it are too long already";
  });
  return obstacle;
}

/// Moves `alloc` in front of `loop`, with a dimension for the iteration. That
/// comes last, so that iterations are adjacent, unless it would tear a vector
/// apart.
static void expand(AllocOp alloc, ForOp loop, int64_t iterations) {
  Type element = alloc.getType().getElementType();
  bool comesLast = llvm::all_of(alloc->getUsers(), [&](Operation *user) {
    return Access::of(user)->type == element;
  });
  auto extend = [&](SmallVector<Expr> &exprs, const Expr &expr) {
    exprs.insert(comesLast ? exprs.end() : exprs.begin(), expr);
  };
  SmallVector<Expr> sizes = alloc.getSizes();
  extend(sizes, iterations);
  OpBuilder builder(loop);
  auto expanded =
      AllocOp::create(builder, alloc.getLoc(), alloc.getBufferName(), element,
                      sizes, alloc.getScope());
  for (Operation *user : alloc->getUsers()) {
    Contents contents = cast<IndexedOp>(user).getContents();
    extend(contents.exprs, Expr::of(Value(loop.getIndex())));
    cast<IndexedOp>(user).setContents(contents);
  }
  alloc->replaceAllUsesWith(expanded);
  alloc.erase();
}

/// Makes `loop` run `iterations` iterations from `origin` on, all at once.
static void vectorizeWindow(ForOp loop, const Expr &origin,
                            int64_t iterations) {
  if (origin != 0)
    replaceIndex(loop.getIndex(), Expr::of(Value(loop.getIndex())) + origin);
  loop.setBounds(0, iterations);
  loop.walk([&](AllocOp alloc) { expand(alloc, loop, iterations); });
  widenLoop(loop, iterations);
}

/// Makes `loop` a scalar loop over at most `iterations` iterations from
/// `origin` on.
static void makeScalar(ForOp loop, const Expr &origin, int64_t iterations) {
  loop.setKind(getScalarKind(loop));
  if (loop.getKind() != LoopKind::Unroll)
    return;
  // Only constant bounds can be unrolled, so the true ones become a guard.
  Expr index = Expr::of(Value(loop.getIndex()));
  auto builder = OpBuilder::atBlockEnd(loop.getBody());
  auto guard = IfOp::create(builder, loop.getLoc(),
                            ArrayRef{Condition::ge(index, loop.getLower()),
                                     Condition::lt(index, loop.getUpper())});
  Block *body = loop.getBody(), *guarded = guard.getThenBlock();
  guarded->getOperations().splice(guarded->begin(), body->getOperations(),
                                  body->begin(), guard->getIterator());
  replaceIndex(loop.getIndex(), index + origin);
  loop.setBounds(0, iterations);
}

/// Where the vector of `loop` starts. A lower bound such as `max(0, p - i)`
/// only cuts the first vector short, and the others start at the constant.
static Expr findOrigin(ForOp loop, int64_t iterations, const Facts &facts) {
  std::optional<int64_t> lowest = facts.getRange(loop.getLower()).lower;
  if (lowest &&
      facts.proves(Condition::le(loop.getUpper(), *lowest + iterations)))
    return *lowest;
  return loop.getLower();
}

/// Vectorizes a loop of at most `iterations` iterations.
static void vectorizeBounded(ForOp loop, int64_t iterations,
                             const Facts &facts) {
  Expr origin = findOrigin(loop, iterations, facts);
  SmallVector<Condition> isFull;
  for (const Condition &condition :
       {Condition::le(loop.getLower(), origin),
        Condition::ge(loop.getUpper(), origin + iterations)})
    if (!facts.proves(condition))
      isFull.push_back(facts.simplify(condition));
  // A bound such as 15 or 31 marks the tail of a longer vector. That is seldom
  // full, and the CPU can mask a tail of any length.
  if (!isFull.empty() && !runsOnGpu(loop) && iterations >= kLeastLongTail &&
      llvm::isPowerOf2_64(iterations + 1)) {
    report(loop, "is a tail of up to " + Twine(iterations) + " iterations");
    return makeScalar(loop, origin, iterations);
  }
  report(loop, "runs " + Twine(iterations) + " iterations at once" +
                   (isFull.empty() ? "" : ", and fewer one by one"));
  if (!isFull.empty()) {
    OpBuilder builder(loop);
    auto test = IfOp::create(builder, loop.getLoc(), isFull, /*withElse=*/true);
    builder.setInsertionPointToStart(test.getElseBlock());
    makeScalar(cast<ForOp>(builder.clone(*loop)), origin, iterations);
    loop->moveBefore(test.getThenBlock()->getTerminator());
  }
  vectorizeWindow(loop, origin, iterations);
}

static void vectorize(ForOp loop);

/// Vectorizes a loop of many iterations, chunk by chunk.
static void vectorizeInChunks(ForOp loop) {
  Expr lower = loop.getLower();
  Expr chunks = floorDiv(max(loop.getExtent(), 0), kChunkIterations);
  report(loop, "runs in chunks of " + Twine(kChunkIterations) + " iterations");

  OpBuilder builder(loop);
  auto outer = ForOp::create(
      builder, loop.getLoc(), loop.getLoopName().str() + "_chunk", chunks,
      chunks.asConstant() ? getScalarKind(loop) : LoopKind::Serial);
  auto rest = cast<ForOp>(builder.clone(*loop));
  rest.setBounds(lower + chunks * kChunkIterations, loop.getUpper());
  loop->moveBefore(outer.getBody(), outer.getBody()->end());
  vectorizeWindow(loop,
                  lower + Expr::of(Value(outer.getIndex())) * kChunkIterations,
                  kChunkIterations);
  if (rest.getExtent() == 0)
    rest.erase();
  else if (rest.getExtent().asConstant())
    vectorize(rest);
  else
    rest.setKind(LoopKind::Serial);
}

static void vectorize(ForOp loop) {
  Facts facts = Facts::at(loop);
  std::optional<int64_t> iterations = facts.getUpperBound(loop.getExtent());
  if (iterations && *iterations < 2) {
    loop.setKind(LoopKind::Serial);
    return;
  }
  bool isBounded = iterations && *iterations <= kMaxVectorIterations;
  StringRef obstacle =
      findObstacle(loop, isBounded ? *iterations : kChunkIterations);
  if (!obstacle.empty())
    return report(loop, "stays scalar: " + obstacle);
  loop.walk([](StageOp stage) { guardStage(stage); });
  // Only an init makes this fail.
  (void)inlineStages(loop);
  if (isBounded)
    vectorizeBounded(loop, *iterations, facts);
  else
    vectorizeInChunks(loop);
}

namespace {
struct VectorizePass : loop::impl::VectorizePassBase<VectorizePass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    SmallVector<ForOp> loops;
    function.walk([&](ForOp loop) {
      if (loop.getKind() == LoopKind::Vectorize)
        loops.push_back(loop);
    });
    if (loops.empty())
      return markAllAnalysesPreserved();

    for (ForOp loop : loops)
      if (runsOnGpu(loop) && llvm::none_of(getLoopsAround(loop), [](ForOp it) {
            return it.getKind() == LoopKind::Vectorize;
          }))
        optimizeRowEnds(loop);
    llvm::for_each(loops, vectorize);
    eraseUnusedValues(function);
    for (const Access &access : collectAccesses(function)) {
      if (!access.getStage())
        flattenIndices(access.op);
      if (isUnsplitAccess(access.op))
        splitAccess(access.op);
    }
    eraseUnusedValues(function);
  }
};
} // namespace
