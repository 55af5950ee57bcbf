//===- Pipeline.cpp - Software pipelining of shared memory fetches --------===//
//
// A marked loop's shared buffers hold one slot for each pipeline stage, and
// iteration k uses slot `k mod depth`. At a depth of 3:
//
//   fetch 0; commit; fetch 1; commit
//   for k { wait for all but 1; barrier; fetch k + 2; commit; compute k }
//
// One barrier does two jobs. At k = 4 it makes the data in slot 1 visible to
// all threads, and shows that all have finished iteration 3, whose slot 0 fetch
// 6 overwrites.
//
//===----------------------------------------------------------------------===//

#include "Pipeline.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"

namespace selvage::loop {
#define GEN_PASS_DEF_PIPELINEPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

using Plan = PipelinePlan;

InFlightDiagnostic PipelinePlan::refuse() const {
  return emitError(request.loc)
         << "cannot " << (kSpecialize.isOn(loop) ? "specialize" : "pipeline")
         << " loop '" << ForOp(loop).getLoopName() << "': ";
}

static bool hasSlots(Value buffer, ForOp loop, int64_t depth) {
  Expr slot = mod(Expr::of(Value(loop.getIndex())) - loop.getLower(), depth);
  return getScope(buffer) == Scope::Shared &&
         llvm::all_of(buffer.getUsers(), [&](Operation *user) {
           std::optional<Access> access = Access::of(user);
           return access && loop->isAncestor(user) &&
                  !access->indices.empty() &&
                  Facts::at(user).proves(
                      Condition::eq(access->indices.front(), slot));
         });
}

/// Whether `nest` only fills slots, from memory that the loop does not write,
/// and uses no value that the loop's body computes outside it.
static bool isFetch(Operation *nest, const Plan &plan,
                    const llvm::SetVector<Value> &changing) {
  llvm::SetVector<Value> written = getWrittenBuffers(nest);
  auto isSlotted = [&](Value buffer) {
    return hasSlots(buffer, plan.loop, plan.request.depth);
  };
  auto readsChanging = [&](const Access &access) {
    return !access.isWrite && changing.contains(access.buffer);
  };
  bool usesBodyValue = false;
  nest->walk([&](Operation *op) {
    for (Value operand : op->getOperands())
      usesBodyValue |= operand.getParentBlock() == nest->getBlock() &&
                       isa<OpResult>(operand);
  });
  return nest->getNumRegions() > 0 && !written.empty() &&
         llvm::all_of(written, isSlotted) && !usesBodyValue &&
         llvm::none_of(collectAccesses(nest), readsChanging) &&
         !holdsCollective(nest);
}

FailureOr<Plan> loop::planPipeline(ForOp loop, PipelineRequest request) {
  Plan plan{loop, request, {}, {}};
  if (!loop->getParentOfType<KernelOp>() || loop.getKind() != LoopKind::Serial)
    return plan.refuse() << "it must be a serial loop on the GPU";
  llvm::SetVector<Value> changing = getWrittenBuffers(loop);
  llvm::SetVector<Value> touched;
  for (Operation &op : *loop.getBody()) {
    if (isFetch(&op, plan, changing) &&
        llvm::none_of(getWrittenBuffers(&op),
                      [&](Value buffer) { return touched.contains(buffer); })) {
      plan.fetches.push_back(&op);
      plan.buffers.set_union(getWrittenBuffers(&op));
      continue;
    }
    for (const Access &access : collectAccesses(&op))
      touched.insert(access.buffer);
  }
  if (plan.fetches.empty())
    return plan.refuse()
           << "no stage directly under it fills a shared buffer from "
              "memory that the loop leaves alone";
  if (Operation *divergence = findDivergence(plan.fetches.front())) {
    InFlightDiagnostic diag = plan.refuse();
    diag << "not all threads of a block run the same iterations";
    diag.attachNote(divergence->getLoc()) << "they diverge here";
    return diag;
  }
  return plan;
}

/// Adds the fetches of `iteration`, if the loop gets that far, and commits
/// their group.
static void addFetches(OpBuilder &builder, const Plan &plan,
                       const Expr &iteration) {
  ForOp loop = plan.loop;
  Location loc = plan.request.loc;
  auto branch =
      IfOp::create(builder, loc, Condition::lt(iteration, loop.getUpper()));
  OpBuilder inside = OpBuilder::atBlockBegin(branch.getThenBlock());
  auto index = IndexOp::create(inside, loc, iteration);
  IRMapping mapping;
  mapping.map(loop.getIndex(), index.getValue());
  for (Operation *fetch : plan.fetches)
    inside.clone(*fetch, mapping)->walk([](IndexedOp copy) {
      copy.setContents(copy.getContents());
    });
  CommitCopiesOp::create(builder, loc);
}

/// Whether the last tile of `write` may be shifted back onto the one before.
static bool mayOverlapItself(const Access &write, Operation *fetch) {
  auto isClamp = [&](const Atom &atom) {
    return atom.getKind() == Atom::Kind::Min &&
           llvm::any_of(Expr(atom).getValues(), [&](Value value) {
             return isDefinedInside(value, fetch);
           });
  };
  return llvm::any_of(write.indices, [&](const Expr &index) {
    return index.contains(isClamp);
  });
}

/// Marks the buffers whose copies may be asynchronous. One that is written
/// twice in an iteration is left out, since the second write would race with
/// the copy.
static void allowAsyncCopies(const Plan &plan) {
  llvm::SetVector<Value> buffers = plan.buffers;
  for (Operation &op : *ForOp(plan.loop).getBody())
    if (!llvm::is_contained(plan.fetches, &op))
      buffers.set_subtract(getWrittenBuffers(&op));
  for (Operation *fetch : plan.fetches)
    for (const Access &access : collectAccesses(fetch))
      if (access.isWrite && mayOverlapItself(access, fetch))
        buffers.remove(access.buffer);
  OpBuilder builder(plan.loop->getContext());
  for (Value buffer : buffers) {
    builder.setInsertionPointAfterValue(buffer);
    RingOp::create(builder, plan.request.loc, buffer);
  }
}

static void applyPipeline(const Plan &plan) {
  checkInvariant(!plan.fetches.empty(), "a pipeline fetches something");
  ForOp loop = plan.loop;
  Location loc = plan.request.loc;
  int64_t ahead = plan.request.depth - 1;
  allowAsyncCopies(plan);

  OpBuilder builder(loop);
  auto prologue =
      ForOp::create(builder, loc, loop.getLoopName().str() + "_ahead", ahead);
  builder.setInsertionPointToStart(prologue.getBody());
  addFetches(builder, plan,
             loop.getLower() + Expr::of(Value(prologue.getIndex())));

  builder.setInsertionPointToStart(loop.getBody());
  WaitCopiesOp::create(builder, loc, ahead - 1);
  gpu::BarrierOp::create(builder, loc);
  addFetches(builder, plan, Expr::of(Value(loop.getIndex())) + ahead);
  for (Operation *fetch : plan.fetches)
    fetch->erase();
  kPipeline.remove(loop);
  loop::remark(loop, "pipeline")
      << "loop '" + loop.getLoopName().str() + "' fetches " +
             std::to_string(ahead) + " iteration(s) ahead"
      << mlir::remark::metric("depth", plan.request.depth);
}

namespace {
struct PipelinePass : loop::impl::PipelinePassBase<PipelinePass> {
  void runOnOperation() override {
    WalkResult result = getOperation().walk([](ForOp loop) {
      std::optional<PipelineRequest> request = PipelineRequest::of(loop);
      if (!request || kSpecialize.isOn(loop))
        return WalkResult::advance();
      FailureOr<Plan> plan = planPipeline(loop, *request);
      if (failed(plan))
        return WalkResult::interrupt();
      applyPipeline(*plan);
      return WalkResult::advance();
    });
    if (result.wasInterrupted())
      signalPassFailure();
  }
};
} // namespace
