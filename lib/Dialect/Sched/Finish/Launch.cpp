//===- Launch.cpp - Thread and block ids, and launch limits ---------------===//

#include "Launch.h"

#include "Blame.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using loop::LoopKind;

Operation *sched::getNest(Operation *op) {
  Operation *nest = nullptr;
  for (; op; op = op->getParentOp())
    if (isa<loop::ForOp, loop::StageOp>(op))
      nest = op;
  return nest;
}

SmallVector<LoopKind> sched::getLaunchedAxes(Operation *nest) {
  SmallVector<LoopKind> axes;
  nest->walk([&](loop::ForOp loop) {
    if (loop::isLaunchAxis(loop.getKind()) &&
        !llvm::is_contained(axes, loop.getKind()) &&
        loop.getUpper().asConstant().value_or(2) > 1)
      axes.push_back(loop.getKind());
  });
  return axes;
}

bool sched::isPrivateAlong(loop::Scope scope, LoopKind axis) {
  if (loop::isThreadAxis(axis))
    return scope == loop::Scope::Local;
  return scope != loop::Scope::Global &&
         (loop::isBlockAxis(axis) || axis == LoopKind::Parallel);
}

Placement sched::getPlacement(const Access &access, LoopKind axis) {
  if (loop::StageOp stage = access.getStage())
    return selvage::getPlacement(stage, axis, getWidestWrittenScope(stage));
  SmallVector<loop::ForOp> around = loop::getLoopsAround(access.op);
  for (loop::ForOp loop : llvm::reverse(around))
    if (loop.getKind() == axis)
      return {Placement::Kind::AlongLoop, loop};
  return {Placement::Kind::First, nullptr};
}

std::optional<Expr> sched::getId(Placement placement) {
  if (placement.kind == Placement::Kind::Everywhere)
    return std::nullopt;
  return placement.loop ? Expr::of(placement.loop.getIndex()) : Expr(0);
}

/// Refuses a stage that uses two nested loops bound to one axis: a thread has
/// only one `thread_x`, which cannot be the index of both.
static LogicalResult checkRebinding(loop::StageOp stage) {
  SmallVector<loop::ForOp> used;
  for (loop::ForOp inner : loop::getLoopsAround(stage)) {
    if (!loop::isLaunchAxis(inner.getKind()) ||
        !usesIndex(stage, inner.getIndex()))
      continue;
    for (loop::ForOp outer : used) {
      if (outer.getKind() != inner.getKind())
        continue;
      InFlightDiagnostic diag =
          emitError(sched::blame({inner, outer, stage}))
          << "stage '" << stage.getStageName() << "' uses loops '"
          << outer.getLoopName() << "' and '" << inner.getLoopName()
          << "', which are both bound to " << stringifyLoopKind(inner.getKind())
          << "; for a cooperative fetch, bind the outer loop and make the "
             "buffer shared before 'compute_at'";
      diag.attachNote(sched::blame({outer})) << "the outer one is bound here";
      return diag;
    }
    used.push_back(inner);
  }
  return success();
}

/// A block is as wide along each axis as its longest loop there. Loops of 32
/// and 64 on `thread_x` and one of 32 on `thread_y` need 64 x 32 = 2048
/// threads, which is refused.
static LogicalResult checkThreadCount(ArrayRef<loop::ForOp> loops) {
  SmallVector<Operation *> widest;
  SmallVector<std::string> shape;
  int64_t count = 1;
  for (LoopKind axis : loop::kThreadAxes) {
    int64_t extent = 1;
    loop::ForOp chosen;
    for (loop::ForOp loop : loops) {
      if (loop.getKind() != axis)
        continue;
      std::optional<int64_t> bound =
          Facts::at(loop).getUpperBound(loop.getUpper());
      if (!bound)
        return emitError(sched::blame({loop}))
               << "loop '" << loop.getLoopName() << "' is bound to threads, "
               << "but its extent " << loop.getUpper().str()
               << " has no static bound; split it, or state one with 'assume'";
      if (*bound > extent)
        std::tie(extent, chosen) = std::pair(*bound, loop);
    }
    int64_t limit = axis == LoopKind::ThreadZ ? kMaxThreadsAlongZ : kMaxThreads;
    if (extent > limit)
      return emitError(sched::blame({chosen}))
             << "loop '" << chosen.getLoopName() << "' needs " << extent
             << " threads along " << stringifyLoopKind(axis)
             << ", but a block has at most " << limit << "; split it first";
    if (chosen)
      widest.push_back(chosen);
    shape.push_back(std::to_string(extent));
    count *= extent;
  }
  if (count <= kMaxThreads)
    return success();
  return emitError(sched::blame(widest))
         << "a block would have " << llvm::join(shape, " x ") << " = " << count
         << " threads, but may have at most " << kMaxThreads;
}

LogicalResult sched::checkMarks(Operation *nest) {
  SmallVector<loop::ForOp> loops;
  WalkResult walk = nest->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto stage = dyn_cast<loop::StageOp>(op))
      return WalkResult(checkRebinding(stage));
    if (auto loop = dyn_cast<loop::ForOp>(op))
      loops.push_back(loop);
    return WalkResult::advance();
  });
  return walk.wasInterrupted() ? failure() : checkThreadCount(loops);
}

static int64_t getBytes(loop::AllocOp alloc) {
  int64_t bytes = loop::getPackedBytes(alloc.getType().getElementType());
  Facts facts = Facts::at(alloc);
  for (const Expr &size : alloc.getSizes())
    bytes *= std::max<int64_t>(facts.getUpperBound(size).value_or(0), 0);
  return bytes;
}

LogicalResult sched::checkSharedMemory(Operation *nest, int64_t maxBytes) {
  SmallVector<Operation *> buffers;
  uint64_t total = 0;
  nest->walk([&](loop::AllocOp alloc) {
    if (alloc.getScope() != loop::Scope::Shared)
      return;
    buffers.push_back(alloc);
    total = llvm::SaturatingAdd(
        total, llvm::alignTo(getBytes(alloc), kMaxAccessBytes));
  });
  if (std::cmp_less_equal(total, maxBytes))
    return success();
  InFlightDiagnostic diag = emitError(blame(buffers))
                            << "a block would need " << total << " bytes of "
                            << "shared memory, but the target has " << maxBytes
                            << "; use smaller tiles";
  for (Operation *buffer : buffers) {
    auto alloc = cast<loop::AllocOp>(buffer);
    diag.attachNote(blame(buffer))
        << "'" << alloc.getBufferName() << "' takes " << getBytes(alloc);
  }
  return diag;
}
