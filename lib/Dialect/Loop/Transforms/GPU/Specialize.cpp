//===- Specialize.cpp - A loop's iterations become rounds of a ring -------===//
//
//   for k                          for k
//     fetch A to a[k mod 4]          wait_empty; tensor_copy A, B; arrive_full
//     fetch B to b[k mod 4]    =>    wait_full; fence; wgmma; commit
//     sums += a[..] * b[..]          wait for all but 1; arrive_empty
//                                  wait for all
//
// A round's products are still running when the next round's start, so the
// tensor cores never idle. It therefore releases the slot of the round before.
//
//===----------------------------------------------------------------------===//

#include "Specialize.h"

#include "../Partition/Interior.h"
#include "Pipeline.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_SPECIALIZEPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

constexpr int64_t kLag = 1;

/// Replaces `buffer` by the matrix of one slot, which has its last two
/// dimensions. Null unless those are static, and any between have one element.
static Value dropSlots(Value buffer) {
  auto alloc = buffer.getDefiningOp<AllocOp>();
  SmallVector<Expr> sizes = getSizes(buffer);
  if (!alloc || sizes.size() < 3 || !alloc.getType().hasStaticShape() ||
      product(ArrayRef(sizes).drop_front().drop_back(2)) != 1)
    return {};
  OpBuilder builder(alloc);
  Value matrix = AllocOp::create(builder, alloc.getLoc(), alloc.getBufferName(),
                                 alloc.getType().getElementType(),
                                 ArrayRef(sizes).take_back(2), Scope::Shared);
  for (auto access : llvm::make_early_inc_range(buffer.getUsers())) {
    auto indexed = cast<IndexedOp>(access);
    Contents contents = indexed.getContents();
    contents.exprs.erase(contents.exprs.begin(), contents.exprs.end() - 2);
    access->replaceUsesOfWith(buffer, matrix);
    indexed.setContents(contents);
  }
  alloc.erase();
  return matrix;
}

static LogicalResult checkKernel(const PipelinePlan &plan, KernelOp kernel) {
  if (MbarriersOp::of(kernel))
    return plan.refuse() << "its kernel has a specialized loop already";
  if (kernel.getExtent(LoopKind::ThreadZ) != 1 ||
      kernel.getThreadCount() + kGroupThreads > kMaxThreads)
    return plan.refuse()
           << "its kernel may have up to 7 warp groups, on thread_y alone";
  if (!kernel.getRegion().getOps<RequireOp>().empty())
    return plan.refuse() << "its kernel tests a precondition on device memory";
  Value group = kernel.getId(LoopKind::ThreadY);
  for (Operation *fetch : plan.fetches)
    for (const Access &access : collectAccesses(fetch)) {
      if (access.isWrite && group &&
          !Facts::at(access.op).proves(Condition::eq(Expr::of(group), 0)))
        return plan.refuse()
               << "one warp group fetches '" << getDisplayName(access.buffer)
               << "', so its loops may bind only thread_x";
      if (!access.isWrite && getWrittenBuffers(kernel).contains(access.buffer))
        return plan.refuse()
               << "a fetch reads '" << getDisplayName(access.buffer)
               << "', which the kernel writes";
    }
  return success();
}

/// The marked stage of the one nest that follows the fetches, or null.
static StageOp findProduct(const PipelinePlan &plan) {
  SmallVector<StageOp> stages;
  for (Operation &op : *ForOp(plan.loop).getBody()) {
    if (llvm::is_contained(plan.fetches, &op) || isMemoryEffectFree(&op))
      continue;
    op.walk([&](StageOp stage) { stages.push_back(stage); });
    if (stages.size() != 1 || !op.isAncestor(stages.front()))
      return {};
  }
  return stages.size() == 1 && kTensorizeGroup.isOn(stages.front())
             ? stages.front()
             : nullptr;
}

static LogicalResult checkTile(const PipelinePlan &plan, TensorTile &tile,
                               ArrayRef<Value> matrices, KernelOp kernel) {
  ForOp loop = plan.loop;
  auto isFixed = [&](Value value) { return !isDefinedInside(value, loop); };
  if (tile.loops.front()->getParentOp() != loop)
    return tile.refuse()
           << "its tile must lie directly in the specialized loop";
  for (const Condition &condition : tile.guard)
    if (!isUniform(condition.expr, kernel) ||
        !llvm::all_of(condition.expr.getValues(), isFixed))
      return tile.refuse() << "its tile is ragged, since it runs only where "
                           << condition.str() << "; 'sched.as_matmul' pads it";
  for (const TensorTile::Operand &operand : tile.operands)
    if (!llvm::is_contained(matrices, operand.access.buffer))
      return tile.refuse()
             << "'" << getDisplayName(operand.access.buffer)
             << "' must be fetched to shared memory under the specialized loop";
  if (matrices.size() != 2 ||
      tile.operands[0].access.buffer == tile.operands[1].access.buffer)
    return plan.refuse()
           << "it must fetch each of the tile's operands, and nothing else";
  if (getScope(tile.sum.buffer) != Scope::Local || !isFixed(tile.sum.buffer))
    return tile.refuse()
           << "its sums must stay in a local buffer for the whole loop";
  return success();
}

/// Adds the producer's half of a round before `end`.
static void formProducer(const PipelinePlan &plan, Value ring, Operation *end) {
  ImplicitLocOpBuilder builder(plan.request.loc, end);
  WaitEmptyOp::create(builder, ring);
  int64_t bytes = 0;
  SmallVector<Operation *> stores;
  for (Operation *fetch : plan.fetches) {
    if (TensorCopyOp copy = formTensorCopy(builder, fetch)) {
      MemRefType tile = copy.getTile().getType();
      bytes += tile.getNumElements() * getScalarBytes(tile);
      fetch->erase();
    } else {
      stores.push_back(fetch);
    }
  }
  // The copies run while the threads fetch the rest.
  for (Operation *fetch : stores)
    fetch->moveBefore(end);
  if (!stores.empty())
    FenceProxyOp::create(builder);
  ArriveFullOp::create(builder, ring, bytes);
}

/// Makes `guard` the bounds of `outer`, if nothing in it but `loop`
/// has an effect without it, as in the surplus turn of a persistent block.
static bool foldIntoBounds(ForOp outer, ForOp loop, ArrayRef<Condition> guard) {
  IterationRange range{outer.getLower(), outer.getUpper()};
  for (const Condition &condition : guard)
    if (llvm::any_of(condition.expr.getValues(),
                     [&](Value value) {
                       return value != outer.getIndex() &&
                              isDefinedInside(value, outer);
                     }) ||
        !range.narrow(condition, outer.getIndex()))
      return false;
  auto needsGuard = [&](Operation *op) {
    if (op == loop)
      return WalkResult::skip();
    bool isIdle = op->getNumRegions() > 0 || isa<AllocOp, LoadOp>(op) ||
                  isMemoryEffectFree(op);
    return WalkResult(success(isIdle || Facts::at(op).proves(guard)));
  };
  if (outer.walk<WalkOrder::PreOrder>(needsGuard).wasInterrupted())
    return false;
  Facts facts = Facts::at(outer);
  outer.setBounds(facts.simplify(range.lower), facts.simplify(range.upper));
  return true;
}

/// Makes `loop` run only where its tile does.
static void guardRounds(ForOp loop, const TensorTile &tile) {
  SmallVector<Condition> guard = dropImplied(tile.guard, Facts::at(loop));
  auto outer = dyn_cast<ForOp>(loop->getParentOp());
  if (guard.empty() || (outer && outer.getKind() == LoopKind::Serial &&
                        foldIntoBounds(outer, loop, guard)))
    return;
  OpBuilder builder(loop);
  loop->moveBefore(
      IfOp::create(builder, tile.loc, guard).getThenBlock()->getTerminator());
}

static LogicalResult specialize(const PipelinePlan &plan) {
  ForOp loop = plan.loop;
  auto kernel = loop->getParentOfType<KernelOp>();
  StageOp stage = findProduct(plan);
  if (!stage)
    return plan.refuse() << "it must hold one tile of 'sched.tensorize_group', "
                            "and otherwise only fetches";
  if (failed(checkKernel(plan, kernel)))
    return failure();
  SmallVector<Value> matrices;
  for (Value buffer : plan.buffers)
    if (std::string name = getDisplayName(buffer);
        !matrices.emplace_back(dropSlots(buffer)))
      return plan.refuse() << "each slot of '" << name
                           << "' must be a matrix of static size";
  TensorTile tile(stage, kTensorizeGroup.get(stage), kGroupThreads);
  if (failed(tile.recognize()) ||
      failed(checkTile(plan, tile, matrices, kernel)))
    return failure();

  Operation *nest = tile.loops.front();
  ImplicitLocOpBuilder builder(plan.request.loc, nest);
  Operation *first = FenceProductsOp::create(builder);
  FailureOr<std::array<int64_t, 2>> swizzles = formGroupProducts(builder, tile);
  if (failed(swizzles))
    return failure();
  OpBuilder top(kernel);
  top.setInsertionPointToStart(kernel.getBody());
  for (AllocOp alloc : kernel.getRegion().getOps<AllocOp>())
    if (llvm::is_contained(matrices, alloc.getBuffer()))
      top.setInsertionPointAfter(alloc);
  Value ring = MbarriersOp::create(top, builder.getLoc(), builder.getNoneType(),
                                   plan.request.depth, kLag,
                                   ValueRange{tile.operands[0].access.buffer,
                                              tile.operands[1].access.buffer},
                                   *swizzles);
  CommitProductsOp::create(builder);
  WaitProductsOp::create(builder, tile.sum.buffer, kLag);
  ArriveEmptyOp::create(builder, ring);

  guardRounds(loop, tile);
  builder.setInsertionPointAfter(loop);
  WaitProductsOp::create(builder, tile.sum.buffer, 0);
  builder.setInsertionPoint(first);
  formProducer(plan, ring, WaitFullOp::create(builder, ring));
  tile.retire();
  kPipeline.remove(loop);
  kSpecialize.remove(loop);
  loop::remark(loop, "specialize")
      << "a producer warp group fetches for loop '" + loop.getLoopName().str() +
             "', through a ring of " + std::to_string(plan.request.depth) +
             " slots"
      << mlir::remark::metric("depth", plan.request.depth);
  return success();
}

namespace {
struct SpecializePass : loop::impl::SpecializePassBase<SpecializePass> {
  void runOnOperation() override {
    SmallVector<std::pair<ForOp, PipelineRequest>> marked;
    getOperation().walk([&](ForOp loop) {
      if (auto request = PipelineRequest::of(loop);
          request && kSpecialize.isOn(loop))
        marked.emplace_back(loop, *request);
    });
    for (auto [loop, request] : marked) {
      FailureOr<PipelinePlan> plan = planPipeline(loop, request);
      if (failed(plan) || failed(specialize(*plan)))
        return signalPassFailure();
    }
    getOperation().walk([&](StageOp stage) {
      if (Attribute mark = kTensorizeGroup.get(stage)) {
        TensorTile(stage, mark, kGroupThreads).refuse()
            << "a warp group's tile must lie in a loop that 'sched.specialize' "
               "marks";
        signalPassFailure();
      }
    });
  }
};
} // namespace
