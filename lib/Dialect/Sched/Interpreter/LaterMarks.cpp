//===- LaterMarks.cpp - Marks that a schedule gives later -----------------===//

#include "LaterMarks.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

bool sched::willRunConcurrently(Value loop, bool orLanes) {
  return llvm::any_of(loop.getUsers(), [&](Operation *use) {
    if (isa<BindOp, ParallelOp>(use) || (orLanes && isa<VectorizeOp>(use)))
      return true;
    return isa<SplitOp, FuseOp, MergeOp, PartitionOp>(use) &&
           llvm::any_of(use->getResults(), [&](Value derived) {
             return willRunConcurrently(derived, orLanes);
           });
  });
}

static bool sharesMemory(LoopKind kind) {
  return isThreadAxis(kind) || kind == LoopKind::VThread;
}

/// Whether `use` binds its loop to threads, or fuses it into one that will be.
static bool bindsThreads(Operation *use) {
  if (auto bind = dyn_cast<BindOp>(use))
    return sharesMemory(bind.getAxis());
  return isa<FuseOp>(use) && llvm::any_of(use->getUsers(), bindsThreads);
}

bool sched::willRunOnThreads(ForOp loop, const Handles &handles) {
  return sharesMemory(loop.getKind()) ||
         llvm::any_of(handles.getLaterUses(loop), bindsThreads);
}

bool sched::willBeShared(StageOp stage, const Handles &handles) {
  return llvm::any_of(handles.getLaterUses(stage), [](Operation *use) {
    auto op = dyn_cast<SetScopeOp>(use);
    return op && op.getScope() == Scope::Shared;
  });
}
