//===- BindIds.cpp - Bound loops become the ids of a kernel ---------------===//
//
// Each launch axis is as long as its longest loop:
//
//   for b in 8 block_x                  kernel (b in 8, t in 32)
//     for t in 32 thread_x: A     =>      A
//     for t in 20 thread_x: B             B where t < 20
//
// A shorter loop's extent becomes a condition of each stage inside it. A branch
// around its whole body would make any barrier in there divergent.
//
//===----------------------------------------------------------------------===//

#include "FormKernels.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// The grid size for a loop whose extent the launcher cannot know.
constexpr int64_t kStridingBlocks = 1024;

static SmallVector<ForOp> collectBoundLoops(Operation *nest) {
  SmallVector<ForOp> loops;
  nest->walk<WalkOrder::PreOrder>([&](ForOp loop) {
    if (isLaunchAxis(loop.getKind()))
      loops.push_back(loop);
  });
  return loops;
}

/// Makes `loop` a grid-stride loop. Of 2500 iterations, block 0 runs 0, 1024
/// and 2048, and block 500 runs 500 and 1524.
static void strideOverBlocks(ForOp loop) {
  OpBuilder builder = OpBuilder::atBlockEnd(loop.getBody());
  Expr id = Expr::of(Value(loop.getIndex())), lower = loop.getLower();
  auto rounds = ForOp::create(builder, loop.getLoc(),
                              loop.getLoopName().str() + "_round", 0);
  rounds.getBody()->getOperations().splice(
      rounds.getBody()->end(), loop.getBody()->getOperations(),
      loop.getBody()->begin(), rounds->getIterator());
  replaceIndex(loop.getIndex(),
               lower + Expr::of(Value(rounds.getIndex())) * kStridingBlocks +
                   id);
  rounds.setBounds(0, ceilDiv(loop.getExtent() - id, kStridingBlocks));
  loop.setBounds(0, kStridingBlocks);
}

/// An extent that covers `loop`, and that the launcher can compute.
static FailureOr<Expr> getLaunchExtent(ForOp loop, Operation *nest) {
  Expr extent = loop.getExtent();
  if (isBlockAxis(loop.getKind()) && isKnownAtLaunch(extent, nest))
    return extent;
  std::optional<int64_t> most = Facts::at(loop).getUpperBound(extent);
  if (most && (isThreadAxis(loop.getKind()) || *most <= kStridingBlocks))
    return Expr(std::max<int64_t>(*most, 1));
  if (isThreadAxis(loop.getKind()))
    return loop.emitError() << "loop '" << loop.getLoopName()
                            << "' is bound to threads, but its extent "
                            << extent.str() << " has no static upper bound";
  strideOverBlocks(loop);
  return Expr(kStridingBlocks);
}

static LogicalResult checkThreadCount(ArrayRef<LaunchAxis> axes,
                                      Operation *nest) {
  int64_t threads = 1;
  for (const LaunchAxis &axis : axes) {
    if (!isThreadAxis(axis.kind))
      continue;
    int64_t extent = axis.extent.getConstantTerm();
    int64_t limit = std::min(kMaxThreads / threads,
                             axis.kind == LoopKind::ThreadZ ? kMaxThreadsAlongZ
                                                            : kMaxThreads);
    if (extent > limit)
      return nest->emitError()
             << "loop '" << axis.name << "' needs " << extent
             << " threads along " << stringifyLoopKind(axis.kind)
             << ", but this block allows " << limit;
    threads *= extent;
  }
  return success();
}

/// Whether anything in `nest` has to run although `loop` may be empty.
static bool runsWithout(ForOp loop, Operation *nest) {
  WalkResult result = nest->walk([&](StoreOp store) {
    return loop->isAncestor(store) ? WalkResult::advance()
                                   : WalkResult::interrupt();
  });
  return result.wasInterrupted();
}

static FailureOr<SmallVector<LaunchAxis>> planLaunch(Operation *nest) {
  SmallVector<LaunchAxis> axes;
  for (ForOp loop : collectBoundLoops(nest)) {
    FailureOr<Expr> extent = getLaunchExtent(loop, nest);
    if (failed(extent))
      return failure();
    if (runsWithout(loop, nest))
      extent = max(*extent, 1);
    auto *same = llvm::find_if(axes, [&](const LaunchAxis &axis) {
      return axis.kind == loop.getKind();
    });
    if (same == axes.end())
      axes.push_back({loop.getLoopName().str(), loop.getKind(), *extent});
    else
      same->extent = max(same->extent, *extent);
  }
  llvm::sort(axes, [](auto &a, auto &b) { return a.kind < b.kind; });
  if (failed(checkThreadCount(axes, nest)))
    return failure();
  Facts facts = Facts::at(nest);
  for (LaunchAxis &axis : axes)
    axis.extent = facts.simplify(axis.extent);
  return axes;
}

namespace {
/// Restricts each stage and op of a kernel to the ids that must run it. It
/// needs the bound loops, so it runs before they are erased.
class Placer {
public:
  explicit Placer(KernelOp kernel)
      : kernel(kernel), facts(Facts::at(&kernel.getBody()->front())) {}

  LogicalResult place(Block &block) {
    SmallVector<Operation *> sequence;
    for (Operation &op : llvm::make_early_inc_range(block)) {
      if (isPlain(&op)) {
        sequence.push_back(&op);
        continue;
      }
      placePlainOps(std::exchange(sequence, {}));
      if (auto stage = dyn_cast<StageOp>(op)) {
        if (failed(placeStage(stage)))
          return failure();
        continue;
      }
      for (Region &region : op.getRegions())
        if (!region.empty() && failed(place(region.front())))
          return failure();
    }
    placePlainOps(sequence);
    return success();
  }

private:
  /// Whether `op` can go under a guard as a whole: it holds no stage, buffer,
  /// bound loop or collective.
  static bool isPlain(Operation *op) {
    WalkResult result = op->walk([](Operation *nested) {
      auto loop = dyn_cast<ForOp>(nested);
      bool isSpecial = isa<StageOp, AllocOp>(nested) ||
                       (loop && isLaunchAxis(loop.getKind()));
      return isSpecial ? WalkResult::interrupt() : WalkResult::advance();
    });
    return !result.wasInterrupted() && !holdsCollective(op) &&
           !op->hasTrait<OpTrait::IsTerminator>();
  }

  void addCondition(Placement placement, LoopKind axis,
                    SmallVectorImpl<Condition> &conditions) {
    if (placement.kind == Placement::Kind::Everywhere)
      return;
    Expr id = Expr::of(kernel.getId(axis));
    Condition condition = placement.loop
                              ? Condition::lt(id, placement.loop.getExtent())
                              : Condition::eq(id, 0);
    if (!facts.proves(condition) && !llvm::is_contained(conditions, condition))
      conditions.push_back(condition);
  }

  LogicalResult placeStage(StageOp stage) {
    SmallVector<Condition> where = stage.getConditions();
    Scope scope = getWidestWrittenScope(stage);
    for (const LaunchAxis &axis : kernel.getLaunchAxes()) {
      Placement placement = getPlacement(stage, axis.kind, scope);
      for (ForOp outer : getLoopsAround(stage)) {
        if (outer.getKind() != axis.kind || !placement.loop ||
            outer == placement.loop)
          continue;
        if (usesIndex(stage, outer.getIndex()))
          return placement.loop.emitError()
                 << "stage '" << stage.getStageName() << "' has two loops on "
                 << stringifyLoopKind(axis.kind) << ": '" << outer.getLoopName()
                 << "' and '" << placement.loop.getLoopName() << "'";
        // A cooperative fetch needs every thread, even those that the outer
        // loop's conditions exclude.
        llvm::erase_if(where, [&](const Condition &condition) {
          return condition.expr.uses(outer.getIndex());
        });
      }
      addCondition(placement, axis.kind, where);
    }
    stage.setConditions(where);
    return success();
  }

  /// Ops outside any stage belong to the innermost loop on each axis.
  void guardPlainOps(ArrayRef<Operation *> ops) {
    Scope scope = Scope::Local;
    for (Operation *op : ops)
      for (Value buffer : getWrittenBuffers(op))
        scope = std::max(scope, getScope(buffer));
    SmallVector<Condition> conditions;
    for (const LaunchAxis &axis : kernel.getLaunchAxes()) {
      Placement placement = Placement::ofOmitted(axis.kind, scope);
      for (ForOp loop : getLoopsAround(ops.front()))
        if (loop.getKind() == axis.kind)
          placement = {Placement::Kind::AlongLoop, loop};
      addCondition(placement, axis.kind, conditions);
    }
    if (conditions.empty())
      return;

    Operation *last = ops.back();
    bool yields = !last->use_empty();
    OpBuilder builder(ops.front());
    auto guard =
        IfOp::create(builder, last->getLoc(), conditions, yields,
                     yields ? TypeRange(last->getResults()) : TypeRange());
    for (Operation *op : ops)
      op->moveBefore(guard.getThenBlock()->getTerminator());
    if (!yields)
      return;
    last->replaceAllUsesWith(guard);
    zeroFilled.insert_range(guard.getResults());
    guard.getThenBlock()->getTerminator()->setOperands(last->getResults());
    builder.setInsertionPointToStart(guard.getElseBlock());
    guard.getElseBlock()->getTerminator()->setOperands(
        llvm::map_to_vector(last->getResultTypes(), [&](Type type) -> Value {
          return arith::ConstantOp::create(builder, last->getLoc(),
                                           builder.getZeroAttr(type));
        }));
  }

  bool needsGuard(Operation *op) const {
    auto readsZeroFilled = [&](Value result) {
      return dependsOn(result,
                       [&](Value it) { return zeroFilled.contains(it); });
    };
    return !isMemoryEffectFree(op) ||
           (!isSafeOnAnyValues(op) &&
            llvm::any_of(op->getResults(), readsZeroFilled));
  }

  void placePlainOps(ArrayRef<Operation *> sequence) {
    if (llvm::none_of(sequence, [&](Operation *op) { return needsGuard(op); }))
      return;
    bool isClosed = llvm::all_of(sequence, [&](Operation *op) {
      return llvm::all_of(op->getUsers(), [&](Operation *user) {
        return !sequence.back()->isBeforeInBlock(
            op->getBlock()->findAncestorOpInBlock(*user));
      });
    });
    if (isClosed)
      return guardPlainOps(sequence);
    for (Operation *op : sequence)
      if (needsGuard(op))
        guardPlainOps(op);
  }

  KernelOp kernel;
  Facts facts;
  /// Results of guarded ops, which are zero in the threads that fail the guard.
  DenseSet<Value> zeroFilled;
};
} // namespace

/// Shared memory is allocated once for each block, so all iterations of a loop
/// reuse the same buffer.
static LogicalResult hoistSharedBuffers(KernelOp kernel) {
  SmallVector<AllocOp> buffers;
  kernel.walk([&](AllocOp alloc) {
    if (getScope(alloc) == Scope::Shared)
      buffers.push_back(alloc);
  });
  for (AllocOp alloc : llvm::reverse(buffers)) {
    if (llvm::any_of(alloc.getSymbols(),
                     [&](Value size) { return isDefinedInside(size, kernel); }))
      return alloc.emitError() << "shared buffer '" << alloc.getBufferName()
                               << "' needs a size that the launcher knows";
    for (ForOp loop : getLoopsAround(alloc))
      if (loop.getKind() == LoopKind::Vectorize)
        loop.setKind(LoopKind::Unroll);
    alloc.setContents(alloc.getContents());
    alloc->moveBefore(kernel.getBody(), kernel.getBody()->begin());
  }
  return success();
}

FailureOr<KernelOp> loop::formKernel(Operation *nest) {
  FailureOr<SmallVector<LaunchAxis>> axes = planLaunch(nest);
  if (failed(axes))
    return failure();
  OpBuilder builder(nest);
  auto kernel = KernelOp::create(builder, nest->getLoc(), *axes);
  nest->moveBefore(kernel.getBody(), kernel.getBody()->end());
  if (failed(Placer(kernel).place(*kernel.getBody())) ||
      failed(hoistSharedBuffers(kernel)))
    return failure();
  for (ForOp loop : collectBoundLoops(kernel)) {
    replaceIndex(loop.getIndex(),
                 loop.getLower() + Expr::of(kernel.getId(loop.getKind())));
    loop->getBlock()->getOperations().splice(loop->getIterator(),
                                             loop.getBody()->getOperations());
    loop.erase();
  }
  return kernel;
}
