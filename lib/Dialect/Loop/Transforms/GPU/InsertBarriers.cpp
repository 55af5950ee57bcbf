//===- InsertBarriers.cpp - Barriers between threads that share memory ----===//
//
// Each basic block is traversed in order, with the accesses made since the last
// barrier. A barrier goes before the first op that conflicts with one of them:
// placed as late as possible, it covers the most later conflicts too. Inner
// blocks come first, so their barriers count for the outer ones. A loop's body
// is then traversed again, for loop-carried conflicts. With 32 threads:
//
//   for k in 4
//     barrier           second: thread 31 may still read s[0] of iteration k -
//     1 s[t] = a[k, t] barrier           first: thread 31 reads the s[0] that
//     thread 0 writes x = s[31 - t]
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
/// The accesses of an op, or a sequence of ops, that no barrier inside it
/// separates from the ops before and after.
struct AccessSummary {
  /// The accesses that may come before its first barrier, and after its last.
  SmallVector<Access, 0> head;
  SmallVector<Access, 0> tail;
  /// Whether some path through it executes no barrier.
  bool maySkipBarriers = true;

  void append(const AccessSummary &next) {
    if (maySkipBarriers)
      llvm::append_range(head, next.head);
    if (!next.maySkipBarriers)
      tail.clear();
    llvm::append_range(tail, next.tail);
    maySkipBarriers &= next.maySkipBarriers;
  }
};

/// The loop that carries a conflict, or null for one within an iteration.
struct Carry {
  ForOp loop;
  /// Every iteration holds a barrier, so only the previous one can interfere.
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
        mayRace.insert(buffer);
  }

  LogicalResult place(Block &block);

private:
  AccessSummary summarize(Operation *op);
  AccessSummary summarize(Block &block);
  bool crossesThreads(const Conflict &conflict, Carry carry);
  std::optional<Conflict> findConflict(ArrayRef<Access> earlier,
                                       ArrayRef<Access> later, Carry carry);
  LogicalResult separate(Operation *op, const Conflict &conflict, Carry carry);
  LogicalResult placeCarried(ForOp loop);

  KernelOp kernel;
  /// The buffers that the kernel writes, and that several threads can see.
  DenseSet<Value> mayRace;
};
} // namespace

AccessSummary BarrierPlacer::summarize(Block &block) {
  AccessSummary summary;
  for (Operation &op : block)
    summary.append(summarize(&op));
  return summary;
}

AccessSummary BarrierPlacer::summarize(Operation *op) {
  if (isBarrier(op))
    return {.head = {}, .tail = {}, .maySkipBarriers = false};
  AccessSummary summary;
  if (auto loop = dyn_cast<ForOp>(op)) {
    summary = summarize(*loop.getBody());
    summary.maySkipBarriers =
        summary.maySkipBarriers ||
        !Facts::at(loop).provesQuickly(Condition::gt(loop.getExtent(), 0));
  } else if (auto branch = dyn_cast<IfOp>(op)) {
    summary = summarize(*branch.getThenBlock());
    AccessSummary other = branch.getElseBlock()
                              ? summarize(*branch.getElseBlock())
                              : AccessSummary();
    llvm::append_range(summary.head, other.head);
    llvm::append_range(summary.tail, other.tail);
    summary.maySkipBarriers |= other.maySkipBarriers;
  } else {
    for (const Access &access : collectAccesses(op))
      if (mayRace.contains(access.buffer))
        summary.head.push_back(access);
    summary.tail = summary.head;
  }
  return summary;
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
    Expr iteration = Expr::of(Value(carry.loop.getIndex()));
    overlap.facts.assume(
        {overlap.inSecond(iteration) - iteration - 1, carry.isAdjacent});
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
      if (first.buffer == second.buffer && first.racesWith(second) &&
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
    text += (" in an earlier iteration of '" + carry.loop.getLoopName() + "'")
                .str();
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
    diag.attachNote(divergence->getLoc()) << "the threads diverge here";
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
  AccessSummary body = summarize(*loop.getBody());
  Carry carry{loop, !body.maySkipBarriers};
  for (Operation &op : *loop.getBody()) {
    AccessSummary next = summarize(&op);
    if (auto conflict = findConflict(body.tail, next.head, carry))
      return separate(&op, *conflict, carry);
    if (!next.maySkipBarriers)
      break;
  }
  return success();
}

LogicalResult BarrierPlacer::place(Block &block) {
  AccessSummary done;
  for (Operation &op : block) {
    if (isa<ForOp, IfOp>(op))
      for (Region &region : op.getRegions())
        if (!region.empty() && failed(place(region.front())))
          return failure();
    if (auto loop = dyn_cast<ForOp>(op); loop && failed(placeCarried(loop)))
      return failure();

    AccessSummary next = summarize(&op);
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
