//===- FormKernels.cpp - Each outermost nest becomes a kernel -------------===//

#include "FormKernels.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_FORMKERNELSPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// The launcher cannot decide `branch`, so each nest in it gets a copy.
static LogicalResult distribute(IfOp branch,
                                SmallVectorImpl<Operation *> &nests) {
  Block *body = branch.getThenBlock();
  size_t writers = 0;
  for (Region &region : branch->getRegions())
    writers += llvm::count_if(region.getOps(), [](Operation &op) {
      return !getWrittenBuffers(&op).empty();
    });
  if (writers <= 1) {
    nests.push_back(branch);
    return success();
  }
  if (branch.getElseBlock() || llvm::any_of(*body, [](Operation &op) {
        return op.getNumResults() != 0;
      }))
    return branch.emitError("a branch around several kernels cannot depend on "
                            "device memory, which the launcher cannot read");
  OpBuilder builder(branch);
  for (Operation &op : llvm::make_early_inc_range(body->without_terminator())) {
    auto copy = IfOp::create(builder, branch.getLoc(), branch.getConditions());
    op.moveBefore(copy.getThenBlock()->getTerminator());
    nests.push_back(copy);
  }
  branch.erase();
  return success();
}

static LogicalResult collectNests(Block &block,
                                  SmallVectorImpl<Operation *> &nests) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    auto branch = dyn_cast<IfOp>(op);
    if (branch ? isDecidedAtLaunch(branch)
               : isa<ForOp>(op) && holdsKernel(&op)) {
      for (Region &region : op.getRegions())
        if (!region.empty() && failed(collectNests(region.front(), nests)))
          return failure();
    } else if (!isa<KernelOp>(op) && holdsKernel(&op)) {
      return op.emitError("only a loop or a branch that the launcher can "
                          "decide may hold a kernel");
    } else if (branch && op.getNumResults() == 0) {
      if (failed(distribute(branch, nests)))
        return failure();
    } else if (isa<ForOp, StageOp>(op) ||
               (!isa<KernelOp>(op) && !getWrittenBuffers(&op).empty())) {
      if (op.getNumResults() != 0)
        return op.emitError("a nest that writes memory cannot have results");
      nests.push_back(&op);
    }
  }
  return success();
}

static void collectUsingKernels(Value buffer,
                                llvm::SetVector<Operation *> &kernels,
                                SmallVectorImpl<Operation *> &outside) {
  for (Operation *user : buffer.getUsers()) {
    if (auto kernel = user->getParentOfType<KernelOp>()) {
      kernels.insert(kernel);
      continue;
    }
    outside.push_back(user);
    for (Value result : user->getResults())
      collectUsingKernels(result, kernels, outside);
  }
}

/// Moves a shared or local buffer into the one kernel that uses it.
static LogicalResult moveIntoKernel(AllocOp alloc) {
  llvm::SetVector<Operation *> kernels;
  SmallVector<Operation *> outside{alloc};
  collectUsingKernels(alloc, kernels, outside);
  bool escapes =
      !llvm::all_of(ArrayRef(outside).drop_front(), isMemoryEffectFree) ||
      isReturned(alloc);
  if (kernels.size() > 1 || escapes)
    return alloc.emitError() << "buffer '" << alloc.getBufferName() << "' is "
                             << stringifyScope(getScope(alloc))
                             << ", so it cannot outlive one kernel";
  if (kernels.empty())
    return success();
  Block *body = cast<KernelOp>(kernels.front()).getBody();
  Block::iterator start = body->begin();
  for (Operation *op : outside)
    op->moveBefore(body, start);
  return success();
}

static LogicalResult formKernels(func::FuncOp function) {
  WalkResult search = function.walk([](ForOp loop) -> WalkResult {
    if (loop.getKind() != LoopKind::Parallel)
      return WalkResult::advance();
    return loop.emitError()
           << "loop '" << loop.getLoopName()
           << "' is parallel, which is for the CPU: bind it to "
              "blocks or threads";
  });
  SmallVector<Operation *> nests;
  if (search.wasInterrupted() || failed(collectNests(function.front(), nests)))
    return failure();
  for (Operation *nest : nests)
    if (failed(formKernel(nest)))
      return failure();

  SmallVector<AllocOp> buffers;
  function.walk([&](AllocOp alloc) {
    if (getScope(alloc) != Scope::Global && !alloc->getParentOfType<KernelOp>())
      buffers.push_back(alloc);
  });
  for (AllocOp alloc : buffers)
    if (failed(moveIntoKernel(alloc)))
      return failure();
  return sinkDeviceValues(function);
}

namespace {
struct FormKernelsPass : loop::impl::FormKernelsPassBase<FormKernelsPass> {
  void runOnOperation() override {
    if (holdsLoopIR(getOperation()) && failed(formKernels(getOperation())))
      signalPassFailure();
  }
};
} // namespace
