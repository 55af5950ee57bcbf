//===- InsertBarriers.cpp - Barriers between threads that share memory ----===//
//
// Each block is walked in order, with the accesses made since the last barrier.
// A barrier goes before the first op that conflicts with one of them: as late
// as possible, it serves the most later conflicts too. Inner blocks come first,
// so their barriers count for the outer ones. A loop's body is then walked once
// more, starting from what its previous step left behind.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "llvm/Support/FormatVariadic.h"

namespace selvage::loop {
#define GEN_PASS_DEF_INSERTBARRIERSPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

namespace {
/// What an op, or a run of ops, shows to its neighbours.
struct Exposure {
  /// The accesses that may come before its first barrier, and after its last.
  SmallVector<Access, 0> head;
  SmallVector<Access, 0> tail;
  /// Whether a path through it meets no barrier.
  bool isOpen = true;

  void append(const Exposure &next) {
    if (isOpen)
      llvm::append_range(head, next.head);
    if (!next.isOpen)
      tail.clear();
    llvm::append_range(tail, next.tail);
    isOpen &= next.isOpen;
  }
};

/// Two executions in different steps of `loop`.
struct Carry {
  ForOp loop;
  /// Every step holds a barrier, so only the previous one can interfere.
  bool isAdjacent = false;
};

class BarrierPlacer {
public:
  explicit BarrierPlacer(KernelOp kernel) : kernel(kernel) {
    auto isOrdered = [&](Value buffer) {
      return kOwnBarriers.isOn(
          isDefinedInside(buffer, kernel) ? buffer.getDefiningOp() : kernel);
    };
    for (Value buffer : getWrittenBuffers(kernel))
      if (getScope(buffer) != Scope::Local && !isOrdered(buffer))
        contested.insert(buffer);
  }

  LogicalResult place(Block &block);

private:
  Exposure expose(Operation *op);
  Exposure expose(Block &block);
  bool crossesThreads(const Conflict &conflict, Carry carry);
  std::optional<Conflict> findConflict(ArrayRef<Access> earlier,
                                       ArrayRef<Access> later, Carry carry);
  LogicalResult separate(Operation *op, const Conflict &conflict, Carry carry);
  LogicalResult placeCarried(ForOp loop);

  KernelOp kernel;
  /// The buffers that the kernel writes, and that several threads can see.
  DenseSet<Value> contested;
};
} // namespace

Exposure BarrierPlacer::expose(Block &block) {
  Exposure exposure;
  for (Operation &op : block)
    exposure.append(expose(&op));
  return exposure;
}

Exposure BarrierPlacer::expose(Operation *op) {
  if (isBarrier(op))
    return {.head = {}, .tail = {}, .isOpen = false};
  Exposure exposure;
  if (auto loop = dyn_cast<ForOp>(op)) {
    exposure = expose(*loop.getBody());
    exposure.isOpen =
        exposure.isOpen ||
        !Facts::at(loop).provesQuickly(Condition::gt(loop.getExtent(), 0));
  } else if (auto branch = dyn_cast<IfOp>(op)) {
    exposure = expose(*branch.getThenBlock());
    Exposure other =
        branch.getElseBlock() ? expose(*branch.getElseBlock()) : Exposure();
    llvm::append_range(exposure.head, other.head);
    llvm::append_range(exposure.tail, other.tail);
    exposure.isOpen |= other.isOpen;
  } else {
    for (const Access &access : collectAccesses(op))
      if (contested.contains(access.buffer))
        exposure.head.push_back(access);
    exposure.tail = exposure.head;
  }
  return exposure;
}

bool BarrierPlacer::crossesThreads(const Conflict &conflict, Carry carry) {
  Overlap overlap(conflict.first, conflict.second, kernel);
  auto assumeShared = [&](Value value) {
    Expr expr = Expr::of(value);
    overlap.facts.assume(Condition::eq(overlap.inSecond(expr), expr));
  };
  for (LoopKind axis : kBlockAxes)
    if (Value id = kernel.getId(axis))
      assumeShared(id);
  for (ForOp loop : getLoopsAround(conflict.first.op)) {
    if (loop == carry.loop || !loop->isAncestor(conflict.second.op))
      break;
    assumeShared(loop.getIndex());
  }
  if (carry.loop) {
    Expr step = Expr::of(Value(carry.loop.getIndex()));
    overlap.facts.assume({overlap.inSecond(step) - step - 1, carry.isAdjacent});
  }
  return llvm::any_of(kernel.getThreadIds(), [&](Value id) {
    return overlap.mayDiffer(Expr::of(id), Expr::of(id));
  });
}

std::optional<Conflict> BarrierPlacer::findConflict(ArrayRef<Access> earlier,
                                                    ArrayRef<Access> later,
                                                    Carry carry) {
  for (const Access &first : earlier)
    for (const Access &second : later)
      if (first.buffer == second.buffer && (first.isWrite || second.isWrite) &&
          crossesThreads({first, second}, carry))
        return Conflict{first, second};
  return std::nullopt;
}

static std::string describe(const Conflict &conflict, Carry carry) {
  auto verb = [](const Access &it) { return it.isWrite ? "write" : "read"; };
  std::string text = llvm::formatv(
      "one thread may {0} an element of '{1}' after another's {2}",
      verb(conflict.second), getDisplayName(conflict.first.buffer),
      verb(conflict.first));
  if (carry.loop)
    text += (" in an earlier step of '" + carry.loop.getLoopName() + "'").str();
  return text;
}

/// Puts a barrier before `op`.
LogicalResult BarrierPlacer::separate(Operation *op, const Conflict &conflict,
                                      Carry carry) {
  Location loc = conflict.second.op->getLoc();
  if (Operation *divergence = findDivergence(op)) {
    InFlightDiagnostic diag =
        emitError(loc) << describe(conflict, carry)
                       << ", and not all threads would reach a barrier there";
    diag.attachNote(conflict.first.op->getLoc()) << "the other access";
    diag.attachNote(divergence->getLoc()) << "the threads part ways here";
    return diag;
  }
  OpBuilder builder(op);
  loop::remark(gpu::BarrierOp::create(builder, loc), "barrier")
      << "a barrier, because " + describe(conflict, carry);
  return success();
}

LogicalResult BarrierPlacer::placeCarried(ForOp loop) {
  if (Facts::at(loop).provesQuickly(Condition::le(loop.getExtent(), 1)))
    return success();
  Exposure body = expose(*loop.getBody());
  Carry carry{loop, !body.isOpen};
  for (Operation &op : *loop.getBody()) {
    Exposure next = expose(&op);
    if (auto conflict = findConflict(body.tail, next.head, carry))
      return separate(&op, *conflict, carry);
    if (!next.isOpen)
      break;
  }
  return success();
}

LogicalResult BarrierPlacer::place(Block &block) {
  Exposure done;
  for (Operation &op : block) {
    if (isa<ForOp, IfOp>(op))
      for (Region &region : op.getRegions())
        if (!region.empty() && failed(place(region.front())))
          return failure();
    if (auto loop = dyn_cast<ForOp>(op); loop && failed(placeCarried(loop)))
      return failure();

    Exposure next = expose(&op);
    if (auto conflict = findConflict(done.tail, next.head, {})) {
      if (failed(separate(&op, *conflict, {})))
        return failure();
      done.tail.clear();
    }
    done.append(next);
  }
  return success();
}

namespace {
struct InsertBarriersPass
    : loop::impl::InsertBarriersPassBase<InsertBarriersPass> {
  void runOnOperation() override {
    WalkResult result = getOperation().walk([](KernelOp kernel) -> WalkResult {
      if (kernel.getThreadCount() == 1)
        return success();
      return BarrierPlacer(kernel).place(*kernel.getBody());
    });
    if (result.wasInterrupted())
      signalPassFailure();
  }
};
} // namespace
